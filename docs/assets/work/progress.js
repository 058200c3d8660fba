// Shows what she has done: beside each page in the menu and the tables, and for each objective.

import { make } from "../make.js";
import { BOOK, outline, pageAt } from "./place.js";
import { MASTERED, rounds, standings } from "./schedule.js";
import { entries, get } from "./store.js";

/** @import { Outline } from "./place.js" */
/** @import { Standing } from "./schedule.js" */

/** @param {Outline} book */
export const standingsNow = (book) => standings(Object.keys(book.kinds), rounds(entries("box:")));

/** Calls `draw` now, and soon after each change to her work. @param {(book: Outline) => void} draw */
export async function keepDrawn(draw) {
  const book = await outline().catch(() => undefined);
  if (!book) return; // offline, the page works without its progress marks
  let timer = 0;
  addEventListener("work", () => {
    clearTimeout(timer);
    timer = setTimeout(() => draw(book), 200);
  });
  draw(book);
}

/** @param {Outline} book */
export function drawProgress(book) {
  for (const old of document.querySelectorAll(".done")) old.remove();
  for (const link of document.querySelectorAll("a.md-nav__link, article td:first-child > a")) {
    const { origin, pathname, hash } = /** @type {HTMLAnchorElement} */ (link);
    const boxes = Object.entries(book.pages[pageAt(pathname)] ?? {});
    if (hash || origin !== BOOK.origin || !boxes.some(([key]) => get(`box:${key}`)?.given))
      continue;
    const done = boxes.filter(([key, question]) => isRight(key, question)).length;
    const count = done === boxes.length ? "✓" : `${done}/${boxes.length}`;
    const words = make("span", { className: "unseen" }, `${done} of ${boxes.length} right`);
    const mark = make(
      "span",
      { className: "done" },
      make("span", { ariaHidden: "true" }, count),
      words,
    );
    if (link.matches(".md-nav__link")) link.append(mark);
    else link.after(mark);
  }

  const objectives = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(".objective")
  );
  const all = objectives.length ? standingsNow(book) : [];
  const questions = Object.assign({}, ...Object.values(book.pages));
  for (const objective of objectives) {
    const { boxes = "", kinds = "" } = objective.dataset;
    const keys = boxes.split(" ").flatMap((name) => Object.keys(book.pages[name] ?? { [name]: 0 }));
    const drills = all.filter(({ kind }) => kinds.split(" ").includes(kind));
    objective.textContent = objective.dataset.status = status(keys, questions, drills);
  }
}

/** A verdict on an earlier form of the question does not count. @param {string} key @param {string} question */
function isRight(key, question) {
  const entry = get(`box:${key}`);
  return entry?.verdict === "right" && entry.question === question;
}

/**
 * @param {string[]} keys The boxes that test an objective.
 * @param {Record<string, string>} questions
 * @param {Standing[]} drills The kinds of practice that do.
 */
function status(keys, questions, drills) {
  const boxes = keys.map((key) => get(`box:${key}`));
  const areSolved = boxes.every((box, i) => box?.solved && box.question === questions[keys[i]]);
  const isSlipping = drills.some(({ last }) => last?.passed === false);
  const areMastered = drills.length > 0 && drills.every(({ level }) => level === MASTERED);
  if ((areSolved && !isSlipping) || areMastered) return "solid";
  const isTried = boxes.some((box) => box?.verdict || box?.solved || box?.missed);
  return isTried || drills.some(({ last }) => last) ? "shaky" : "not tried";
}
