// Tells each line of code how far it is indented, so that code.css can wrap it under its own start.

import { make } from "../make.js";

/** @param {HTMLElement} line */
export function hang(line) {
  const indent = line.textContent.search(/[^ ]|$/);
  if (indent) line.style.setProperty("--indent", `${indent}ch`);
  return line;
}

/** Plain text, as lines like the highlighter's. @param {string} text */
export const linesOf = (text) =>
  (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => hang(make("span", {}, line)));
