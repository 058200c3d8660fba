// The box in which she edits an example. It is a plain text area at once, so that a phone opens
// its keyboard and a slow link loses no key. prism-code-editor takes its place when it arrives.

import { make } from "../make.js";
import { loadEditor } from "./library.js";

const KEYS = "Tab indents, Esc leaves the editor, and Ctrl+Enter runs.";
const PLAIN =
  "The full editor could not be loaded, so there are no line numbers. You can still edit here.";

/**
 * @typedef {object} Actions
 * @property {(text: string) => void} change
 * @property {() => void} run
 * @property {() => void} leave
 */

/** @param {HTMLTextAreaElement} field */
function prepare(field) {
  // Edit is the keyboard's way in, so that tabbing down the page never indents her code.
  Object.assign(field, { ariaLabel: "Python code", tabIndex: -1, spellcheck: false });
  for (const name of ["autocapitalize", "autocorrect", "autocomplete"]) {
    field.setAttribute(name, "off");
  }
  return field;
}

export class Editor {
  #field = prepare(make("textarea"));
  #note = make("p", { className: "run-note", ariaLive: "polite" });
  element = make("div", { className: "run-editor" }, this.#field, this.#note);
  /** @type {import("prism-code-editor").PrismEditor | undefined} */
  #full;

  /** @param {string} text @param {Actions} actions */
  constructor(text, { change, run, leave }) {
    this.#field.value = text;
    this.#field.setSelectionRange(0, 0);
    this.#field.oninput = () => {
      change(this.#field.value);
      this.#fit();
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.key === "Escape") leave();
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.element.addEventListener("keydown", onKey, { capture: true });
    loadEditor().then(
      (create) => this.#upgrade(create(this.#field.value, change)),
      () => this.#note.append(PLAIN),
    );
  }

  focus() {
    this.#fit();
    this.#field.focus();
  }

  /** Shows a text that came from elsewhere, such as another tab. @param {string} value */
  replace(value) {
    if (this.#full) this.#full.setOptions({ value });
    else this.#field.value = value;
    this.#fit();
  }

  #fit() {
    const { style, scrollHeight, offsetHeight, clientHeight } = this.#field;
    if (!this.#full) style.minHeight = `${scrollHeight + offsetHeight - clientHeight}px`;
  }

  /** @param {import("prism-code-editor").PrismEditor} full */
  #upgrade(full) {
    const plain = this.#field;
    this.#full = full;
    this.#field = prepare(full.textarea);
    plain.after(full.container);
    this.#field.setSelectionRange(plain.selectionStart, plain.selectionEnd);
    if (document.activeElement === plain) this.#field.focus({ preventScroll: true });
    plain.remove();
    this.#note.append(make("span", { className: "run-keys" }, KEYS));
  }
}
