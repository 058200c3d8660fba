// Gives each answer box its controls and shows its verdict. Without JavaScript, a box is just its
// question.

import { make } from "../make.js";
import { typeset } from "../maths/typeset.js";
import { choices, fields } from "./fields.js";
import { judge } from "./judge.js";
import { steps } from "./steps.js";

/** @import { Question, Result } from "./judges/result.js" */

const SAMPLED = ["formula", "map", "example", "working"];

/**
 * In an `exam` the box speaks only of text that it cannot read. The function returned ends that:
 * it shows the verdict and says whether the answer is right.
 * @param {HTMLFormElement} box
 */
export function equip(box, exam = false) {
  const prompt = /** @type {HTMLElement} */ (box.querySelector(".ask-prompt"));
  /** @type {Question} */
  const question = { ...JSON.parse(box.dataset.question ?? ""), prompt: prompt.textContent };
  const button = make("button", { className: "md-button", hidden: exam }, "Check");
  const status = make("div", { className: "ask-result", id: `${box.id}-result`, role: "status" });
  prompt.id = `${box.id}-prompt`;
  const equipKind =
    question.kind === "proof" ? steps : question.kind === "choice" ? choices : fields;
  const controls = equipKind(box, question, button);
  box.append(status);

  function check() {
    const result = judge(controls.read(), question);
    if (exam && result.verdict !== "unread") return;
    box.dataset.verdict = result.verdict;
    controls.point?.(result.place);
    status.replaceChildren(...readAs(result), result.message, ...notes(box, result));
    if (
      result.verdict === "right" &&
      SAMPLED.includes(question.kind) &&
      question.samples.length > 1
    ) {
      status.append(` It held at all ${question.samples.length} sample values.`);
    }
  }

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  box.addEventListener("change", () => exam && controls.read().some(Boolean) && check());
  box.addEventListener("input", () => {
    delete box.dataset.verdict;
    controls.point?.();
    status.replaceChildren();
  });
  box.addEventListener("focusin", () => status.removeAttribute("aria-live"));
  // Outside a text field the theme takes letters as shortcuts, and N would turn the page.
  box.addEventListener("keydown", (event) => event.stopPropagation());

  return function mark() {
    exam = button.hidden = false;
    status.setAttribute("aria-live", "off"); // or a whole exam's verdicts are read out at once
    check();
    return box.dataset.verdict === "right";
  };
}

/** @param {Result} result @returns {(Node | string)[]} */
function readAs({ readings = [] }) {
  const parts = readings.flatMap(({ tree, value }, i) => [
    i ? ", or as " : "Read as ",
    typeset(tree),
    value ? `, which is ${value}` : "",
  ]);
  return parts.length ? [...parts, ". "] : [];
}

/** The author's words on the condition that fails, and on her slip. @param {HTMLFormElement} box @param {Result} result */
function notes(box, { need = -1, slip = -1, values = [] }) {
  const found = [
    box.querySelectorAll("[data-need]")[need],
    box.querySelectorAll("[data-slip]")[slip],
  ];
  return found.filter(Boolean).flatMap((original) => {
    const note = /** @type {Element} */ (original.cloneNode(true));
    for (const [i, gap] of note.querySelectorAll(".ask-gap").entries()) gap.textContent = values[i];
    return [" ", ...note.childNodes];
  });
}

for (const box of document.querySelectorAll("form")) if (box.matches(".ask")) equip(box);
