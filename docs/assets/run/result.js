// The panel under an example: a run's progress, with Stop, and then what came of it.

import { make } from "../make.js";
import { linesOf } from "./lines.js";
import * as python from "./python.js";

/** @param {string} svg */
function figure(svg) {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return make("img", { src, alt: "The figure that this code drew" });
}

/** @param {string} className @param {string} text */
const printed = (className, text) =>
  text.trim() ? [make("samp", { className, tabIndex: 0 }, ...linesOf(text.trimEnd()))] : [];

export class Result {
  #status = make("div", { role: "status" });
  #stop = make("button", { type: "button", hidden: true, onclick: python.stop }, "Stop");
  #outdated = make(
    "p",
    { className: "run-note", hidden: true },
    "You have changed the code since this run. Press Run again.",
  );
  element = make("div", { className: "run-result" }, this.#outdated, this.#status, this.#stop);
  /** @type {string | undefined} The code of the run that is shown. */
  #code;
  #runButton;

  /** @param {HTMLElement} runButton Takes the focus when Stop goes. */
  constructor(runButton) {
    this.#runButton = runButton;
  }

  /** Pressing Run again, as a double click does, leaves the same code running. @param {string} code */
  run(code) {
    if (this.#stop.hidden || code !== this.#code) {
      python.run(code, this);
      this.#code = code;
      this.compare(code);
    }
    this.#reveal();
  }

  /** Says so if the run was of other code than this. @param {string} code */
  compare(code) {
    this.#outdated.hidden = this.#code === undefined || this.#code === code;
  }

  clear() {
    if (!this.#stop.hidden) python.stop();
    this.#code = undefined;
    this.#outdated.hidden = true;
    this.#status.replaceChildren();
  }

  /** @param {string} text */
  progress(text) {
    this.#stop.hidden = false;
    this.#status.replaceChildren(make("p", {}, make("progress"), text));
  }

  /** @param {string} text */
  fail(text) {
    this.#finish([make("p", {}, text)]);
  }

  /** @param {python.Outcome} outcome */
  show({ output, figures, error }) {
    const parts = [...printed("", output), ...figures.map(figure), ...printed("error", error)];
    this.#finish(parts.length ? parts : [make("p", {}, "It ran, and printed nothing.")]);
  }

  /** The page moves only if she is still watching. @param {HTMLElement[]} parts */
  #finish(parts) {
    const { top, bottom } = this.element.getBoundingClientRect();
    if (document.activeElement === this.#stop) this.#runButton.focus({ preventScroll: true });
    this.#stop.hidden = true;
    this.#status.replaceChildren(...parts);
    if (bottom < 0 || top > innerHeight) return;
    for (const part of parts) part.onload = () => this.#reveal(); // a figure has no height till then
    this.#reveal();
  }

  #reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }
}
