// Turns typed text into the formulas that it can mean. Numbers and formulas both come this way.

import { Parser } from "./parse.js";
import { attempt, MAX_LENGTH, Unreadable } from "./problems.js";
import { stylesFor } from "./styles.js";
import { bare, bound, tidy, withoutDomain } from "./tidy.js";
import { partedBySpaces, tokenize } from "./tokens.js";
import { fingerprint, freeNames, tree } from "./tree.js";

/** @import { Token } from "./tokens.js" */
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} Expecting
 * @property {string[]} symbols Names that have a value. "x_" is x with a subscript.
 * @property {string[]} functions Names that take arguments.
 * @property {"number" | "list" | "any"} shape
 */

const CONSTANTS = ["e", "π", "∞"];

/** @param {string} typed */
export function tidied(typed) {
  if (typed.length > MAX_LENGTH) throw new Unreadable(`That is over ${MAX_LENGTH} characters.`);
  const text = tidy(typed);
  if (!text) throw new Unreadable("There is no answer yet.");
  return text;
}

/**
 * The readings of an answer, which may have a lead-in. The likeliest is first.
 * @param {string} typed
 * @param {Expecting} expecting
 */
export function readAnswer(typed, expecting) {
  const text = withoutCapital(bare(tidied(typed)).text, expecting);
  const limit = expecting.shape === "number" ? bound(withoutDomain(text)) : { text, strict: false };
  const trees = read(limit.text || typed.trim(), expecting);
  return limit.strict ? trees.map((node) => tree("below", [node])) : trees;
}

/**
 * A phone makes the first letter a capital, and a sample is written Xᵢ as often as xᵢ.
 * @param {string} text
 * @param {Expecting} expecting
 */
function withoutCapital(text, expecting) {
  return text.replace(
    /^[A-Z](?=[\d^₁₂₃])|(?<![A-Z])[A-HJ-Z](?=[_ᵢ])|(?<=mean\()[A-Z](?=\))/g,
    (capital) => inOtherCase(capital, expecting) ?? capital,
  );
}

/** The symbol that `letter` would be in the other case. @param {string} letter @param {Expecting} expecting */
function inOtherCase(letter, expecting) {
  if (!/^[a-z]$/i.test(letter) || isKnown(letter, expecting)) return undefined;
  const cases = [letter.toLowerCase(), letter.toUpperCase()];
  return cases.find((other) => !CONSTANTS.includes(other) && isKnown(other, expecting));
}

/**
 * The readings of tidied text. If there is none, the first reading's problem is thrown.
 * @param {string} text
 * @param {Expecting} expecting
 * @returns {Tree[]}
 */
export function read(text, expecting) {
  /** @type {Map<string, Tree>} */
  const readings = new Map();
  let problem;
  for (const tokens of tokenLists(text, expecting)) {
    if (tokens instanceof Error) {
      problem ??= tokens;
      continue;
    }
    for (const style of stylesFor(tokens)) {
      const reading = attempt(() =>
        checked(new Parser(text, tokens, expecting, style).whole(), expecting),
      );
      if (reading instanceof Error) problem ??= unknownWord(tokens, expecting) ?? reading;
      else readings.set(fingerprint(reading), reading);
    }
  }
  if (!readings.size) throw problem;
  return [...readings.values()];
}

/**
 * A comma may part a list or be within a number, and a space may part a list or multiply.
 * And (3e+1) may be 30, or 3e plus 1.
 * @param {string} text
 * @param {Expecting} expecting
 */
function tokenLists(text, { symbols, functions, shape }) {
  const mayBeGrouped =
    /[\d ][., ] ?\d|^,\d/.test(text) && (shape === "number" || text.includes(";"));
  const names = [...symbols, ...functions];
  const lists = (mayBeGrouped ? ["", ".", ","] : [""]).map((mark) =>
    attempt(() => tokenize(text, names, mark)),
  );
  const withEuler = text.replace(/(?<=\d)e(?=[-+−][\d.]+\))/g, "(e)");
  if (withEuler !== text) lists.push(attempt(() => tokenize(withEuler, names, "")));
  const [plain] = lists;
  if (shape === "number" || plain instanceof Error || text.includes(",")) return lists;
  return shape === "list" ? [partedBySpaces(plain), ...lists] : [...lists, partedBySpaces(plain)];
}

/** @param {Tree} node @param {Expecting} expecting */
function checked(node, expecting) {
  const unknown = freeNames(node).find(({ text }) => !isKnown(text, expecting));
  if (unknown) throw lacking(unknown.word ?? unknown.text, expecting);
  if (expecting.shape === "number" && node.op === "list") {
    throw new Unreadable("That is a list, but this answer is a single value.");
  }
  return node;
}

/** @param {string} name @param {Expecting} expecting */
function isKnown(name, { symbols, functions }) {
  return [name, `${name}_`].some((n) => [...symbols, ...functions, ...CONSTANTS].includes(n));
}

/**
 * Prose fails to parse in many ways, and its first strange word explains them best.
 * @param {Token[]} tokens
 * @param {Expecting} expecting
 */
function unknownWord(tokens, expecting) {
  const strange = tokens.find(
    ({ kind, text, word }) =>
      kind === "name" && word.length > 3 && !"Tij".includes(text) && !isKnown(text, expecting),
  );
  const miscased = tokens.find(
    ({ text, word }) => text === "binom" && inOtherCase(word, expecting),
  );
  const culprit = strange ?? miscased;
  return culprit && lacking(culprit.word, expecting);
}

/** @param {string} word @param {Expecting} expecting */
function lacking(word, expecting) {
  const { symbols, functions } = expecting;
  const meant = inOtherCase(word, expecting);
  if (meant) return new Unreadable(`Capitals matter: this answer uses “${meant}”, not “${word}”.`);
  if (!symbols.length && /^(?:Φ|\\?[Pp]hi)$/.test(word)) {
    return new Unreadable(
      "Finding the value of Φ is part of the question, so put that in its place.",
    );
  }
  const names = [...symbols, ...functions].map((name) => name.replace("_", "ᵢ"));
  if (!names.length) return new Unreadable(`“${word}” cannot be read as a number.`);
  return new Unreadable(
    `“${word}” is not a symbol of this answer. It may use ${names.join(", ")}.`,
  );
}
