// A mock exam: the paper while she sits it, and the same paper once it is marked.

import { make } from "../make.js";
import { entries, get, update, watch } from "../work/store.js";
import { actions, all, aside, button, DIGITS, equipProblem, link, without } from "./sheet.js";

/** @import { Outline } from "../work/place.js" */
/** @import { Sheet, View } from "./sheet.js" */
/** @typedef {ReturnType<typeof equipProblem>} Parts */

const EXAM = /^exam:(exam-(\d+)(?:-\d+)?)@(\d+)$/;

/** The exams of this edition that she has begun, the latest first. @param {Outline} book */
export function exams({ edition }) {
  return [...entries("exam:")]
    .flatMap(([key, entry]) => {
      const [, address, seed, itsEdition] = key.match(EXAM) ?? [];
      return Number(itsEdition) === edition ? [{ address, seed, ...entry }] : [];
    })
    .sort((a, b) => b.time - a.time);
}

/** @type {View} */
export function exam(sheet) {
  const { content, seed, address, book, redraw } = sheet;
  const key = `exam:${address}@${book.edition}`;
  const isMarked = Boolean(get(key)?.handedIn);
  without(content, isMarked ? ".evidence, .tip, .marks" : ".evidence, details, .marks");
  const sections = all(content, "section");
  const paper = make("div", { className: isMarked ? "marked" : "" });
  // First, so that a paper which is cleared, or handed in from another tab, is redrawn at once.
  watch(paper, key, (entry) => {
    if (Boolean(entry?.handedIn) === isMarked) return;
    paper.remove();
    redraw();
  });
  const problems = sections.map((section) =>
    equipProblem(section, address, isMarked ? "marked" : "exam"),
  );

  if (isMarked) {
    const bar = actions(
      button("Print", () => print()),
      link("Revise next", "#revise"),
      link("All topics", "#"),
    );
    paper.append(scoreCard(sections, problems, book), ...sections, bar);
  } else {
    const rules = `One mark for each of the ${problems.flat().length} parts. ${DIGITS} Hand in at the end.`;
    const handIn = button("Hand in", () => {
      if (!isReady(problems)) return;
      update(key, { handedIn: Date.now() });
      redraw();
    });
    paper.append(aside(rules), ...sections, actions(handIn, link("All topics", "#")));
    paper.oninput = () => update(key, {});
  }
  return [`Mock exam ${seed}`, paper];
}

/** @param {number} problem @param {number} part */
const partName = (problem, part) => `${problem + 1}(${String.fromCharCode(97 + part)})`;

/** Whether every part can be read, or she wants to hand in all the same. @param {Parts[]} problems */
function isReady(problems) {
  /** @type {Record<string, string[]>} */
  const doubts = { Blank: [], "Cannot be read": [] };
  for (const [i, parts] of problems.entries()) {
    for (const [j, { key, judged }] of parts.entries()) {
      if (judged().verdict !== "unread") continue;
      doubts[get(key)?.given?.some((text) => text.trim()) ? "Cannot be read" : "Blank"].push(
        partName(i, j),
      );
    }
  }
  const lines = Object.entries(doubts).flatMap(([why, names]) =>
    names.length ? `${why}: ${names.join(", ")}.` : [],
  );
  return !lines.length || confirm([...lines, "Hand in all the same?"].join("\n\n"));
}

/** @param {HTMLElement[]} sections @param {Parts[]} problems @param {Outline} book */
function scoreCard(sections, problems, book) {
  const isRight = (/** @type {Parts[0]} */ { box }) => box.dataset.verdict === "right";
  const score = (/** @type {Parts} */ parts) =>
    `${parts.filter(isRight).length} of ${parts.length}`;
  const lines = problems.map((parts, i) => {
    const { kind = "" } = sections[i].dataset;
    const slips = parts.flatMap((part, j) =>
      isRight(part) ? [] : [" ", jump(partName(i, j), part.box)],
    );
    const again = make("a", { href: `#${kind}` }, book.kinds[kind].title);
    return make("li", {}, again, `: ${score(parts)}`, ...slips);
  });
  const total = `Your score: ${score(problems.flat())}`;
  const advice =
    "Tap a lost mark to go to it, or a topic for more practice. This paper stays in the menu.";
  return make(
    "div",
    { className: "score", tabIndex: -1, role: "group", ariaLabel: total },
    make("h2", {}, total),
    make("ol", {}, ...lines),
    make("p", { className: "screen-only" }, advice),
  );
}

/** @param {string} name @param {HTMLElement} box */
function jump(name, box) {
  const onclick = () => {
    box.tabIndex = -1;
    box.focus({ preventScroll: true });
    box.scrollIntoView({ block: "center" });
  };
  return make("button", { className: "jump", onclick }, name);
}
