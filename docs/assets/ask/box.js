// Gives each answer box its controls. Without JavaScript, a box is just its question.

import { judge } from "./judge.js";

// A text field, because the number pads of phones lack the minus sign or the slash.
const FIELD = `<input name="answer" type="text" autocomplete="off" autocapitalize="off"
  autocorrect="off" spellcheck="false" enterkeyhint="done" placeholder="Your answer">`;
const CHOICES = `<span role="radiogroup">
  <label><input name="answer" type="radio" value="Yes"> Yes</label>
  <label><input name="answer" type="radio" value="No"> No</label></span>`;

let count = 0;

/**
 * In an `exam` the box speaks only of text that it cannot read. The function returned ends that:
 * it shows the verdict and says whether the answer is right.
 */
export function equip(box, exam = false) {
  const answer = JSON.parse(box.dataset.answer);
  const reasons = [...box.querySelectorAll("[data-mistake]")];
  const mistakes = reasons.map((reason) => JSON.parse(reason.dataset.mistake));
  const id = `ask-${++count}`;
  box.insertAdjacentHTML(
    "beforeend",
    `<div class="ask-controls">${typeof answer === "boolean" ? CHOICES : FIELD}
      <button class="md-button">Check</button></div>
    <div class="ask-result" id="${id}-result" role="status"></div>`,
  );
  const [control, button] = box.querySelector(".ask-controls").children;
  const result = box.querySelector(".ask-result");
  box.querySelector(".ask-prompt").id = id;
  control.setAttribute("aria-labelledby", id);
  control.setAttribute("aria-describedby", result.id);
  button.hidden = exam;

  function check() {
    const { verdict, message, mistake } = judge(box.elements.answer.value, answer, mistakes);
    if (exam && verdict !== "unread") return;
    box.dataset.verdict = verdict;
    result.replaceChildren(message);
    if (mistake !== undefined) result.append(" ", ...reasons[mistake].cloneNode(true).childNodes);
  }

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  box.addEventListener("change", () => exam && box.elements.answer.value && check());
  box.addEventListener("input", () => {
    delete box.dataset.verdict;
    result.replaceChildren();
  });
  box.addEventListener("focusin", () => result.removeAttribute("aria-live"));
  // Outside a text field the theme takes letters as shortcuts, and N would turn the page.
  box.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.target.type !== "radio" || event.ctrlKey || event.metaKey || event.altKey) return;
    const choice = [...box.elements.answer].find(({ value }) => value[0] === event.key.toUpperCase());
    choice?.focus();
    choice?.click();
  });

  return function mark() {
    exam = button.hidden = false;
    result.setAttribute("aria-live", "off"); // or a whole exam's verdicts are read out at once
    check();
    return box.dataset.verdict === "right";
  };
}

for (const box of document.querySelectorAll("form.ask")) equip(box);
