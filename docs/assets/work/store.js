// Keeps a reader's work in her browser. Each thing has a storage item of its own, so two tabs
// never write over each other's. Items of another format or another book are never touched.

import { make } from "../make.js";
import { FORMAT, isEntry } from "./format.js";
import { BOOK } from "./place.js";

/** @import { Entry } from "./format.js" */

const PREFIX = `probkernel/${FORMAT}:${BOOK.pathname}:`;
const BESIDE = "~"; // new work goes beside a damaged item, under its key and this
const CANNOT_SAVE =
  "This browser cannot save your work: its storage is blocked or full. The book still works, " +
  "but what you type now is gone when you leave the page.";

/** @type {Map<string, Entry>} What the storage refused. */
const unsaved = new Map();
/** @type {Set<{element: Element, key: string, show: (entry?: Entry) => void}>} */
const watchers = new Set();
let hasWarned = false;

/** The storage, unless the browser blocks it. */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {{name: string, entry?: Entry}} */
function item(key) {
  for (let name = PREFIX + key; ; name += BESIDE) {
    const text = storage()?.getItem(name);
    if (typeof text !== "string") return { name };
    try {
      const entry = JSON.parse(text);
      if (isEntry(key, entry)) return { name, entry };
    } catch {} // damaged, like one that is no entry
  }
}

/** @param {string} name */
const keyOf = (name) => name.slice(PREFIX.length).replace(/~+$/, "");
const names = () => Object.keys(storage() ?? {}).filter((name) => name.startsWith(PREFIX));

/** @param {string} key */
export const get = (key) => unsaved.get(key) ?? item(key).entry;

/** The entries whose keys begin with `start`. */
export function entries(start = "") {
  /** @type {Map<string, Entry>} */
  const found = new Map();
  for (const key of [...names().map(keyOf), ...unsaved.keys()]) {
    const entry = key.startsWith(start) && get(key);
    if (entry) found.set(key, entry);
  }
  return found;
}

/** Throws if the storage refuses it. @param {string} key @param {Entry} entry */
function write(key, entry) {
  localStorage.setItem(item(key).name, JSON.stringify(entry));
  unsaved.delete(key);
}

/** Changes some fields of an entry, as it is stored now. @param {string} key @param {Partial<Entry>} fields */
export function update(key, fields) {
  const entry = { ...get(key), time: Date.now(), ...fields };
  try {
    write(key, entry);
  } catch {
    unsaved.set(key, entry);
    warn();
  }
  dispatchEvent(new Event("work"));
}

/** Writes all of them, or throws and writes none. @param {Map<string, Entry>} changes */
export function replace(changes) {
  const slots = [...changes].map(([key, entry]) => ({ name: item(key).name, entry }));
  const before = slots.map(({ name }) => localStorage.getItem(name));
  try {
    for (const { name, entry } of slots) localStorage.setItem(name, JSON.stringify(entry));
  } catch (error) {
    for (const { name } of slots) localStorage.removeItem(name); // or the old ones may not fit
    for (const [i, text] of before.entries()) if (text) localStorage.setItem(slots[i].name, text);
    throw error;
  }
  for (const key of changes.keys()) unsaved.delete(key);
  refresh();
}

/** @param {(key: string) => boolean} isMeant */
export function remove(isMeant) {
  for (const name of names()) if (isMeant(keyOf(name))) localStorage.removeItem(name);
  for (const key of unsaved.keys()) if (isMeant(key)) unsaved.delete(key);
  refresh(isMeant);
}

/**
 * Calls `show` now, and whenever another tab, an import or a clearing changes the entry.
 * @param {Element} element Its watch ends when this leaves the page.
 * @param {string} key
 * @param {(entry?: Entry) => void} show
 */
export function watch(element, key, show) {
  watchers.add({ element, key, show });
  show(get(key));
}

/** The keys of everything that is on the page. */
export const watched = () => [...watchers].filter((w) => w.element.isConnected).map((w) => w.key);

/** @param {(key: string) => boolean} hasChanged */
function refresh(hasChanged = () => true) {
  for (const watcher of [...watchers]) {
    if (!watcher.element.isConnected) watchers.delete(watcher);
    else if (hasChanged(watcher.key)) watcher.show(get(watcher.key));
  }
  dispatchEvent(new Event("work"));
}

function warn() {
  if (hasWarned) return;
  hasWarned = true;
  const close = make("button", { className: "md-button", onclick: () => notice.remove() }, "OK");
  const notice = make(
    "div",
    { className: "md-typeset cannot-save", role: "alert" },
    CANNOT_SAVE,
    close,
  );
  document.body.append(notice);
}

addEventListener("storage", ({ key: name }) => {
  if (name === null || name.startsWith(PREFIX)) refresh((key) => !name || key === keyOf(name));
});
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
