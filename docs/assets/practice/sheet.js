// One sheet of problems, as the build wrote it, and what its views share.

import { equip } from "../ask/box.js";
import { make } from "../make.js";
import { keepFolds } from "../work/marks.js";

/** @import { Setting } from "../ask/box.js" */
/** @import { Outline } from "../work/place.js" */

/**
 * @typedef {object} Sheet
 * @property {DocumentFragment} content Two headers for paper, and a section for each problem.
 * @property {string} name The topic, or "exam", "sheet" or "key".
 * @property {number} seed
 * @property {string} address As in the page's own, without the #.
 * @property {string} next The address of the next variant.
 * @property {Outline} book
 * @property {() => void} redraw
 */
/** @typedef {(sheet: Sheet) => [string, ...Node[]]} View A title, and what goes under it. */

export const DIGITS = "Give each answer exactly, or to at least two significant digits.";

/** @param {ParentNode} root @param {string} selector @returns {HTMLElement[]} */
export const all = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {ParentNode} root @param {string} selector */
export function without(root, selector) {
  for (const element of all(root, selector)) element.remove();
}

/** @param {string} text @param {string} href */
export const link = (text, href) => make("a", { className: "md-button", href }, text);

/** @param {string} text @param {() => void} onclick */
export const button = (text, onclick) =>
  make("button", { className: "md-button md-button--primary", onclick }, text);

/** @param {Node[]} controls */
export const actions = (...controls) => make("p", { className: "actions" }, ...controls);

/** @param {(Node | string)[]} content */
export const aside = (...content) => make("p", { className: "aside" }, ...content);

/**
 * Brings a problem to life. Its work is saved under a digest of its numbers, so it is never shown
 * against others.
 * @param {HTMLElement} section
 * @param {string} address
 * @param {Setting["mode"]} mode
 */
export function equipProblem(section, address, mode) {
  const { kind, numbers } = section.dataset;
  const scope = `${address}/${kind}@${numbers}`;
  const parts = all(section, ".ask:not(.evidence)");
  keepFolds(section, scope);
  return all(section, ".ask").map((box) => {
    const key = `box:${scope}/${box.dataset.key}`;
    const labels = parts.includes(box) ? { kind, parts: parts.length } : {};
    return { box, key, judged: equip(/** @type {HTMLFormElement} */ (box), { key, mode, labels }) };
  });
}
