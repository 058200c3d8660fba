// Adds Run, Edit and Reset to each Python example. Nothing more loads until one is pressed.

import { make } from "../make.js";
import { remove, update, watch } from "../work/store.js";
import { Editor } from "./editor.js";
import { hang, linesOf } from "./lines.js";
import { Result } from "./result.js";
import { keyOf, showOrphans } from "./saved.js";

/** Phones type curly quotes and no-break spaces, which Python rejects. @param {string} text */
const straightened = (text) =>
  text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\xa0/g, " ");

/** @param {string} name @param {() => void} onclick */
const button = (name, onclick) => make("button", { type: "button", onclick }, name);

/** @param {HTMLElement} block */
function equip(block) {
  const listing = /** @type {HTMLElement} */ (block.querySelector("code"));
  const highlighted = [...listing.childNodes];
  const original = listing.textContent.trimEnd();
  const key = keyOf(original);
  let typed = original;
  /** What runs, and what Copy gives. */
  let code = original;
  /** @type {Editor | undefined} */
  let editor;

  const runButton = button("Run", run);
  const editButton = button("Edit", edit);
  const resetButton = button("Reset", reset);
  const result = new Result(runButton);
  block.prepend(make("div", { className: "run-bar" }, runButton, editButton, resetButton));
  block.append(result.element);

  // Run moves the page, so the second half of a double click may land in the code.
  let beganOnRun = false;
  block.addEventListener("mousedown", (event) => {
    if (event.detail < 2) beganOnRun = event.target === runButton;
    else if (beganOnRun) event.preventDefault();
  });

  function run() {
    resetButton.hidden = false;
    result.run(code);
  }

  function edit() {
    resetButton.hidden = false;
    editor ??= new Editor(typed, { change, run, leave: () => editButton.focus() });
    if (!editor.element.isConnected) result.element.before(editor.element);
    editor.focus();
  }

  function reset() {
    remove((other) => other === key); // whose watcher restores the code
    runButton.focus();
  }

  /** @param {string} text */
  function change(text) {
    if (text === typed) return;
    show(text);
    update(key, { code: text });
  }

  /** @param {string} text */
  function show(text) {
    const isEdited = text.trimEnd() !== original;
    typed = text;
    code = isEdited ? straightened(text).trimEnd() : original;
    block.dataset.copy = code; // the theme's copy button reads it
    block.classList.toggle("edited", isEdited);
    listing.replaceChildren(...(isEdited ? linesOf(text) : highlighted));
    result.compare(code);
  }

  watch(block, key, (entry) => {
    show(entry?.code ?? original);
    resetButton.hidden = !entry;
    if (entry) return editor?.replace(typed);
    editor?.element.remove();
    editor = undefined;
    result.clear();
  });
}

const article = /** @type {HTMLElement} */ (document.querySelector("article"));
/** @param {string} selector @returns {NodeListOf<HTMLElement>} */
const all = (selector) => article.querySelectorAll(selector);

all("pre > code > span[id]").forEach(hang);
all("div.language-python:not(.doc-signature, .lab *)").forEach(equip);
showOrphans();
