// The box in which she edits an example.

import { make } from "../make.js";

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
  element = make("div", { className: "run-editor" }, this.#field);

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
  }

  focus() {
    this.#fit();
    this.#field.focus();
  }

  /** Shows a text that came from elsewhere, such as another tab. @param {string} value */
  replace(value) {
    this.#field.value = value;
    this.#fit();
  }

  #fit() {
    const { style, scrollHeight, offsetHeight, clientHeight } = this.#field;
    style.minHeight = `${scrollHeight + offsetHeight - clientHeight}px`;
  }
}
