// A sheet and its key, to print.

import { make } from "../make.js";
import { actions, all, button, link, without } from "./sheet.js";

/** @import { Sheet, View } from "./sheet.js" */

/** @type {View} */
export function studentCopy(sheet) {
  without(sheet.content, "details, .for-key");
  for (const section of all(sheet.content, "section")) section.className = "with-room";
  return onPaper(sheet, `Practice sheet ${sheet.seed}`, link("Its key", `#key-${sheet.seed}`));
}

/** @type {View} */
export function key(sheet) {
  without(sheet.content, ".tip, .for-student");
  for (const solution of all(sheet.content, "details")) {
    without(solution, "summary");
    solution.firstElementChild?.prepend(make("em", {}, "Solution."), " ");
    solution.replaceWith(...solution.childNodes);
  }
  const other = link("Student’s copy", `#sheet-${sheet.seed}`);
  return onPaper(sheet, `Practice sheet ${sheet.seed}: solutions`, other);
}

/** @param {Sheet} sheet @param {string} title @param {Node} otherCopy @returns {ReturnType<View>} */
function onPaper({ content, next, book }, title, otherCopy) {
  without(content, ".evidence");
  for (const box of all(content, ".ask")) box.replaceWith(...all(box, ".ask-prompt"));
  const runningHead = `@page { @top-right { content: "${title}, edition ${book.edition}"; font: 9pt sans-serif; } }`;
  const bar = actions(
    button("Print", () => print()),
    otherCopy,
    link("New numbers", `#${next}`),
    link("All topics", "#"),
  );
  return [title, bar, content, make("style", {}, runningHead)];
}
