// Keeps which folds are open and which checklist items are ticked.

import { digest, PAGE } from "./place.js";
import { get, update, watch } from "./store.js";

let printing = false;
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    printing = type === "beforeprint";
  });
}

/** The theme opens every fold to print, and that is none of the reader's doing. */
export const isPrinting = () => printing;

/**
 * A fold is known by its section and its title, or for a figure by its code.
 * @param {Element} root
 * @param {string} scope What sets them apart from those of other roots.
 */
export function keepFolds(root, scope) {
  let section = "";
  for (const element of root.querySelectorAll("h2[id], h3[id], details")) {
    if (!(element instanceof HTMLDetailsElement)) {
      section = element.id;
      continue;
    }
    const title = element.querySelector(element.matches(".figure-code") ? "code" : "summary");
    const key = `fold:${scope}#${section}:${digest(title?.textContent ?? "")}`;
    const save = () => {
      if (!isPrinting() && element.open !== Boolean(get(key)?.on))
        update(key, { on: element.open });
    };
    if (element.open) save(); // she was quicker than this script
    watch(element, key, (entry) => {
      element.open = Boolean(entry?.on);
    });
    element.addEventListener("toggle", save);
  }
}

/** @param {Element} root */
export function keepTicks(root) {
  for (const label of root.querySelectorAll(".tick")) {
    const tick = /** @type {HTMLInputElement} */ (label.querySelector("input"));
    const key = `tick:${PAGE}#${digest(label.textContent)}`;
    watch(tick, key, (entry) => {
      tick.checked = Boolean(entry?.on);
    });
    tick.onchange = () => update(key, { on: tick.checked });
  }
}
