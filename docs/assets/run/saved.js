// Keeps an edited example under a digest of the book's own code.

import { make } from "../make.js";
import { digest, PAGE } from "../work/place.js";
import { entries, watch, watched } from "../work/store.js";
import { linesOf } from "./lines.js";

/** @param {string} original */
export const keyOf = (original) => `code:${PAGE}#${digest(original)}`;

/** Her edits of examples that the book has since changed go to the end of the page. */
export function showOrphans() {
  const placed = watched();
  for (const key of entries(`code:${PAGE}#`).keys()) {
    if (placed.includes(key)) continue;
    const code = make("code");
    const note = make(
      "p",
      {},
      "You edited an example that has since changed. This is your version:",
    );
    const orphan = make("div", { className: "screen-only" }, note, make("pre", {}, code));
    document.querySelector("article")?.append(orphan);
    watch(orphan, key, (entry) => {
      code.replaceChildren(...linesOf(entry?.code ?? ""));
      orphan.hidden = !entry;
    });
  }
}
