// The controls of a box in which she types or chooses: fields, their echo, and keys for symbols.

import { make } from "../make.js";
import { typeset } from "../maths/typeset.js";
import { preview } from "./judge.js";
import { expecting } from "./judges/samples.js";

/** @import { Question } from "./judges/result.js" */

/**
 * @typedef {object} Controls
 * @property {() => string[]} read
 * @property {(given: string[]) => void} write
 * @property {(place?: number) => void} [point] Marks the step at which a proof fails.
 */
/** @typedef {(box: HTMLFormElement, question: Question, check: HTMLElement) => Controls} Equip */

const SCRIPTS = ["ᵀ", "ᵢ", "₁", "⁻¹", "²"];
const PLAIN_NUMBER = /^\s*-?\d*\.?\d*\s*$/;

/** @type {Equip} */
export function choices(box, _, check) {
  const radios = ["Yes", "No"].map((value) =>
    make("input", { name: "answer", type: "radio", value }),
  );
  const labels = radios.map((radio) => make("label", {}, radio, ` ${radio.value}`));
  const group = describedBy(box, make("span", { role: "radiogroup" }, ...labels));
  group.onkeydown = ({ key, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    const radio = radios.find(({ value }) => value[0] === key.toUpperCase());
    radio?.focus();
    radio?.click();
  };
  box.append(make("div", { className: "ask-controls" }, group, check));
  return {
    read: () => [radios.find((radio) => radio.checked)?.value ?? ""],
    write([choice]) {
      for (const radio of radios) radio.checked = radio.value === choice;
    },
  };
}

/** @type {Equip} */
export function fields(box, question, check) {
  const labels = [...box.querySelectorAll(".ask-label")];
  const inputs = (question.fields ?? [{}]).map((_, i) => {
    const input = textField(question);
    const echo = make("div", { className: "ask-echo" });
    input.oninput = () => echo.replaceChildren(...echoed(input.value, question, i));
    const row = make("div", { className: "ask-controls" }, describedBy(box, input, labels[i]));
    if (labels[i]) row.prepend(labels[i]);
    box.append(row, echo);
    return input;
  });
  if (question.kind === "value") inputs[0].after(check);
  else box.append(keys(question, inputs), make("div", { className: "ask-controls" }, check));
  return {
    read: () => inputs.map((input) => input.value),
    write(given) {
      for (const [i, input] of inputs.entries()) {
        input.value = given[i] ?? "";
        input.dispatchEvent(new Event("input"));
      }
    },
  };
}

/** What she handed in, as text. @type {Equip} */
export function handedIn(box) {
  const answer = make("p", { className: "ask-given" }, "Left blank.");
  /** @type {string[]} */
  let texts = [""];
  box.append(answer);
  return {
    read: () => texts,
    write(given) {
      texts = [given[0] ?? ""];
      answer.replaceChildren(
        ...(texts[0].trim() ? ["Your answer: ", make("b", {}, texts[0])] : ["Left blank."]),
      );
    },
  };
}

/** A text field, because the number pads of phones lack the minus sign or the slash. @param {Question} question */
function textField({ kind, answer }) {
  const field =
    kind === "working"
      ? make("textarea", { rows: 5, placeholder: "One step on each line" })
      : make("input", { type: "text", enterKeyHint: "done", placeholder: placeholder(answer) });
  Object.assign(field, {
    name: "answer",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  field.setAttribute("autocorrect", "off");
  // After Back, WebKit resets a field without autocomplete to this attribute.
  field.addEventListener("input", () => field.setAttribute("value", field.value));
  return field;
}

/** @param {Question["answer"]} answer */
function placeholder(answer) {
  if (!Array.isArray(answer)) return "Your answer";
  return Array.isArray(answer[0]) ? "Rows, as in a, b; c, d" : "Entries, as in a, b";
}

/** @template {HTMLElement} T @param {HTMLFormElement} box @param {T} control @param {Element} [label] */
function describedBy(box, control, label) {
  if (label) label.id = `${box.id}-label-${box.querySelectorAll(".ask-controls").length}`;
  control.setAttribute("aria-labelledby", `${box.id}-prompt ${label?.id ?? ""}`.trim());
  control.setAttribute("aria-describedby", `${box.id}-result`);
  return control;
}

/** @param {string} typed @param {Question} question @param {number} field @returns {(Node | string)[]} */
function echoed(typed, question, field) {
  if (!typed.trim() || (question.kind === "value" && PLAIN_NUMBER.test(typed))) return [];
  const rows = preview(typed, question, field);
  // A number is short, and its problems can wait for the Check button.
  if (rows instanceof Error) return question.kind === "value" ? [] : [rows.message];
  return rows.map(({ opening, tree }) => make("div", {}, `${opening} `, typeset(tree)));
}

/**
 * Keys for the symbols and signs that a phone's keyboard hides. Each has a spelling in plain
 * letters, so they stay out of the tab order.
 * @param {Question} question
 * @param {(HTMLInputElement | HTMLTextAreaElement)[]} inputs
 */
function keys(question, inputs) {
  let [current] = inputs;
  for (const input of inputs)
    input.addEventListener("focus", () => {
      current = input;
    });
  const buttons = keyTexts(question).map((text) => {
    const key = make("button", { type: "button", tabIndex: -1 }, text);
    key.classList.toggle("script", SCRIPTS.includes(text));
    key.onmousedown = (event) => event.preventDefault(); // or the phone's keyboard would close
    key.onclick = () => {
      const { selectionStart, selectionEnd } = current;
      current.setRangeText(text, selectionStart ?? 0, selectionEnd ?? 0, "end");
      current.focus();
      current.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return key;
  });
  return make("div", { className: "ask-keys", role: "group", ariaLabel: "Symbols" }, ...buttons);
}

/** @param {Question} question */
function keyTexts(question) {
  const { symbols, functions } = expecting(question, question.fields[0]);
  const sizes = (/** @type {string} */ name) =>
    new Set(question.samples.map(({ [name]: v }) => (Array.isArray(v) ? v.flat().length : 1)));
  const names = symbols.flatMap((name) => {
    const [size, ...others] = sizes(name);
    if (name === "y" && question.kind === "map") return [];
    if (name.endsWith("_")) return [`${name[0]}ᵢ`];
    return size > 1 && size < 4 && !others.length
      ? [..."₁₂₃".slice(0, size)].map((i) => name + i)
      : [name];
  });
  const arrays = question.symbols.filter((name) => sizes(name).size > 1);
  const signs = arrays.length ? ["ᵀ", "‖", "Σᵢ", "ᵢ", "₁", "⁻¹"] : ["√", "!"];
  const relations = question.kind === "working" ? ["="] : question.indices.length ? ["≥"] : [];
  if (!names.length) return [",", "−", "/", "(", ")"];
  return [...names, ...functions.map((name) => `${name}(`), ...signs, ...relations, ..."²^/()+−,"];
}
