// The four ways to set out a sheet's problems. Each gives a title, and then what goes under it.

import { equip } from "../ask/box.js";
import { make } from "../make.js";

const DIGITS = "Give each answer exactly, or to at least two significant digits.";

const all = (sections, selector) => sections.flatMap((s) => [...s.querySelectorAll(selector)]);
const topicOf = (section) => section.querySelector("h2").textContent.replace(/^\d+\. /, "");
const link = (text, href) => make("a", { className: "md-button", href }, text);
const button = (text, onclick) =>
  make("button", { className: "md-button md-button--primary", onclick }, text);
const actions = (...controls) => make("p", { className: "actions" }, ...controls);
const onwards = (next) => [link("New numbers", next), link("All topics", "#")];

export function topic(sections, { name, seed, next }) {
  const section = sections.find(({ dataset }) => dataset.kind === name);
  const title = topicOf(section);
  section.querySelector("h2").remove();
  for (const box of all([section], ".ask")) equip(box);
  const note = make("p", { className: "aside" }, `Variant ${seed}. ${DIGITS}`);
  return [title, note, section, actions(...onwards(next))];
}

// Exams that were begun and not handed in, by variant. Back returns to one; a reload would lose it.
const unfinished = new Map();
addEventListener("beforeunload", (event) => {
  if (unfinished.size) event.preventDefault();
});

export function exam(sections, { seed, next }) {
  if (unfinished.has(seed)) return unfinished.get(seed);
  for (const box of all(sections, ".follow-up")) box.remove();
  const solutions = new Map(all(sections, ".ask").map((box) => [box, box.nextElementSibling]));
  const markers = sections.map((section) => all([section], ".ask").map((box) => equip(box, true)));
  for (const solution of solutions.values()) solution.remove();
  const rules = `One mark for each of the ${solutions.size} parts. ${DIGITS} Hand in at the end.`;
  const note = make("p", { className: "aside" }, rules);
  const bar = actions(button("Hand in", handIn), link("All topics", "#"));
  const paper = make("div", { oninput: () => unfinished.set(seed, view) }, note, ...sections, bar);
  const view = [`Mock exam ${seed}`, paper];

  function handIn() {
    unfinished.delete(seed);
    paper.oninput = null;
    const marks = markers.map((parts) => parts.map((mark) => mark()));
    for (const [box, solution] of solutions) box.after(solution);
    bar.replaceChildren(...onwards(next));
    const card = scoreCard(sections, marks);
    note.replaceWith(card);
    card.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  return view;
}

function scoreCard(sections, marks) {
  const score = (parts) => `${parts.filter(Boolean).length} of ${parts.length}`;
  const lines = sections.map((section, i) => {
    // A new tab, because the marked exam is kept nowhere else.
    const again = make("a", { href: `#${section.dataset.kind}`, target: "_blank" }, topicOf(section));
    return make("li", {}, again, `: ${score(marks[i])}`);
  });
  const total = `Your score: ${score(marks.flat())}`;
  return make(
    "div",
    { className: "score", tabIndex: -1, role: "group", ariaLabel: total },
    make("h2", {}, total),
    make("ol", {}, ...lines),
    make("p", {}, "Your slips and the solutions are below. A topic opens more practice in a new tab."),
  );
}

export function sheet(sections, { seed, next }) {
  for (const solution of all(sections, "details")) solution.remove();
  for (const section of sections) section.className = "in-one-piece";
  return onPaper(`Practice sheet ${seed}`, sections, link("Its key", `#key-${seed}`), next);
}

export function key(sections, { seed, next }) {
  for (const solution of all(sections, "details")) {
    solution.querySelector("summary").remove();
    solution.firstElementChild.prepend(make("em", {}, "Solution."), " ");
    solution.replaceWith(...solution.childNodes);
  }
  const other = link("Student’s copy", `#sheet-${seed}`);
  return onPaper(`Practice sheet ${seed}: solutions`, sections, other, next);
}

function onPaper(title, sections, otherCopy, next) {
  for (const box of all(sections, ".follow-up")) box.remove();
  for (const box of all(sections, ".ask")) box.replaceWith(box.querySelector(".ask-prompt"));
  const bar = actions(button("Print", () => print()), otherCopy, ...onwards(next));
  return [title, bar, ...sections];
}
