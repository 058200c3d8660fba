// Puts a verdict into words, with the author's notes.

import { make } from "../make.js";
import { typeset } from "../maths/typeset.js";
import { inBook } from "../work/place.js";

/** @import { Question, Result } from "./judges/result.js" */

const SAMPLED = ["formula", "map", "example", "working"];

/** The author's note on her slip. @param {Element} box @param {Result} result @returns {HTMLElement | undefined} */
export const slipNote = (box, { slip = -1 }) =>
  /** @type {HTMLElement} */ (box.querySelectorAll("[data-slip]")[slip]);

/**
 * @param {Element} box
 * @param {Question} question
 * @param {Result} result
 * @returns {(Node | string)[]}
 */
export function message(box, question, result) {
  const { verdict, readings = [], need = -1, values = [] } = result;
  const parts = readings.flatMap(({ tree, value }, i) => [
    i ? ", or as " : "Read as ",
    typeset(tree),
    value ? `, which is ${value}` : "",
  ]);
  parts.push(parts.length ? ". " : "", result.message);
  if (verdict === "right" && SAMPLED.includes(question.kind) && question.samples.length > 1) {
    parts.push(` It held at all ${question.samples.length} sample values.`);
  }
  const slip = slipNote(box, result);
  const notes = [box.querySelectorAll("[data-need]")[need], slip].flatMap((original) => {
    if (!original) return [];
    const note = /** @type {Element} */ (original.cloneNode(true));
    for (const [i, gap] of note.querySelectorAll(".ask-gap").entries()) gap.textContent = values[i];
    return [" ", ...note.childNodes];
  });
  const learn = slip?.dataset.learn;
  const link = learn ? [" ", make("a", { href: inBook(learn) }, "Read up on this")] : [];
  return [...parts, ...notes, ...link];
}
