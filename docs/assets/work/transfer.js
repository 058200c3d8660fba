// Carries a reader's work to another device, as a file.

import { FORMAT, isEntry, merged } from "./format.js";
import { entries, get, replace } from "./store.js";

const MAX_MEGABYTES = 5;
const NAME = "probkernel saved work";

/** The file cannot be imported, and nothing has changed. */
export class Refused extends Error {}

export function exported() {
  const file = { name: NAME, format: FORMAT, entries: Object.fromEntries(entries()) };
  const name = `probkernel-${new Date().toISOString().slice(0, 10)}.json`;
  return new File([JSON.stringify(file)], name, { type: "application/json" });
}

/** Merges the file into her work, and says how many entries it held. @param {File} file */
export async function merge(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Refused(`That file is over ${MAX_MEGABYTES} MB, which is more than this book saves.`);
  }
  const { name, format, entries: found } = parsed(await file.text()) ?? {};
  if (name !== NAME) throw new Refused("That is not a file of work from this book.");
  if (format > FORMAT) throw new Refused("That file comes from a newer edition of the book.");
  const pairs = Object.entries(found ?? {});
  const isWhole = format === FORMAT && found?.constructor === Object;
  if (!isWhole || !pairs.every(([key, entry]) => isEntry(key, entry))) {
    throw new Refused("That file is damaged. Export it again.");
  }
  try {
    replace(new Map(pairs.map(([key, entry]) => [key, merged(get(key) ?? entry, entry)])));
  } catch {
    throw new Refused("This browser cannot store it: its storage is blocked or full.");
  }
  return pairs.length;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("That file is damaged, or is not a file of work from this book.");
  }
}
