// Reads a typed number, vector or matrix, with the digits to which each entry was given.

import { finiteValue } from "../../maths/evaluate.js";
import { attempt, NoValue, Unreadable } from "../../maths/problems.js";
import { readAnswer, tidied } from "../../maths/read.js";
import { bare } from "../../maths/tidy.js";
import { isCondition, ungrouped } from "../../maths/tree.js";
import { entriesOf, fromJson, haveOneShape, misfit, shapeOf } from "../../maths/values.js";

/** @import { Tree } from "../../maths/tree.js" */
/** @import { Json, Value } from "../../maths/values.js" */
/** @import { Question } from "./result.js" */

/**
 * @typedef {object} Entry
 * @property {number} value
 * @property {{unit: number, digits: number}[]} precisions For a decimal, the place value of its
 *   last digit and its count of significant digits. 120 has one for each zero that may be padding.
 * @property {boolean} trailsOff As 0.666… does.
 */
/** @typedef {{tree: Tree, value: Value, entries: Entry[]}} Reading */

const NOISE = 1e-9; // expected values are good to ten digits
const ABBREVIATIONS = { hours: ["h", "hr", "hrs"], gigabytes: ["gb"] };
const RESTATED = /^(.+?)(?: \((.+)\)|(?:,? or|,|;) (.+))$/;
// What may come before the number, if the prompt has this word: "x > 2/3", or "at most 12".
const LEAD_INS = {
  threshold: /^[^<>=≤≥]*?(?:>=?|≥|\\geq?\b)/,
  bound: /^(?:at most|<=|≤|\\leq?\b)/i,
};
const TRAILING_DOTS = /(\d) ?(?:\.{3}|…|\\l?dots)/;

/**
 * The readings that have the answer's shape, and whether earlier steps were `dropped`.
 * @param {string} typed
 * @param {Question} question
 * @returns {{readings: Reading[], dropped: boolean}}
 */
export function readNumber(typed, { answer, prompt = "" }) {
  const expected = fromJson(/** @type {Json} */ (answer));
  const { text, dropped } = bare(withoutUnit(tidied(typed), prompt));
  const [, leadIn] = Object.entries(LEAD_INS).find(([word]) => prompt.includes(word)) ?? [];
  const rest = text.replace(leadIn ?? "", "").trim();
  const once = typeof expected === "number" ? statedOnce(rest) : undefined;
  return { readings: once ?? readings(rest || typed, expected), dropped: /\d/.test(dropped) };
}

/** A unit is a plural in the prompt, as in "The median, in hours". @param {string} text @param {string} prompt */
function withoutUnit(text, prompt) {
  const plurals = [...(prompt.toLowerCase().match(/[a-z]{4,}s\b/g) ?? [])];
  const short = Object.entries(ABBREVIATIONS).filter(([word]) => plurals.includes(word));
  const units = [...plurals.map((word) => `${word}?`), ...short.flatMap(([, forms]) => forms)];
  if (!units.length) return text;
  return text.replace(new RegExp(`([^a-z])(?:${units.join("|")})\\b`, "gi"), "$1").trim();
}

/** "10/11 (0.909)" is one answer, and the more exact form counts. @param {string} text */
function statedOnce(text) {
  const [, first, ...rest] = text.match(RESTATED) ?? [];
  if (!first) return undefined;
  const [a, b] = [first, rest.join("")].map((part) => attempt(() => readings(part, 0)));
  if (a instanceof Error || b instanceof Error) return undefined;
  const [[x], [y]] = [a[0].entries, b[0].entries];
  if (x.precisions.length && (agrees(x, y.value, 1) || isCut(x, y.value))) {
    return equals(x, y.value) ? a : b;
  }
  return y.precisions.length && (agrees(y, x.value, 1) || isCut(y, x.value)) ? a : undefined;
}

/** @param {string} typed @param {Value} expected @returns {Reading[]} */
function readings(typed, expected) {
  const isNumber = typeof expected === "number";
  const trailsOff = TRAILING_DOTS.test(typed);
  const text = typed
    .replace(TRAILING_DOTS, "$1")
    .replace(/^(-?) ?(\d+) (\d+ ?\/ ?\d+)$/, "$1($2+$3)");
  const trees = readAnswer(text, {
    symbols: [],
    functions: [],
    shape: isNumber ? "number" : "list",
  });
  /** @type {Map<string, Reading>} */
  const found = new Map();
  let problem;
  for (const tree of trees.map((node) => (node.op === "below" ? node.args[0] : node))) {
    if (isCondition(tree)) throw new Unreadable("That is a comparison, not a value.");
    const value = attempt(() => finiteValue(tree, {}));
    if (value instanceof NoValue)
      problem ??= new Unreadable(`That has no value: ${value.message}.`);
    else if (value instanceof Error) problem ??= value;
    else if (!haveOneShape(value, expected)) {
      problem ??= misfit(`that is ${shapeOf(value)}, but this answer is ${shapeOf(expected)}`);
    } else if (!found.has(String(entriesOf(value)))) {
      const leaves = leavesOf(tree);
      const entries = entriesOf(value).map((x, i, all) => {
        const precisions = leaves.length === all.length ? precisionsOf(leaves[i]) : [];
        return { value: x, precisions, trailsOff };
      });
      found.set(String(entriesOf(value)), { tree, value, entries });
    }
  }
  if (!found.size) throw problem;
  return [...found.values()];
}

/** @param {Tree} node @returns {Tree[]} */
const leavesOf = (node) => (node.op === "list" ? node.args.flatMap(leavesOf) : [node]);

/** @param {Tree} node @param {number} shift The power of ten that multiplies it. @returns {Entry["precisions"]} */
function precisionsOf(node, shift = 0) {
  const { op, args, text } = ungrouped(node);
  if (op === "negate") return precisionsOf(args[0], shift);
  if (op === "%") return precisionsOf(args[0], shift - 2);
  if ("*·".includes(op) && args[1].op === "^" && args[1].args[0].text === "10") {
    const exponent = Number(finiteValue(args[1].args[1], {}));
    return Number.isInteger(exponent) ? precisionsOf(args[0], shift + exponent) : [];
  }
  if (op !== "number") return [];
  const [mantissa, exponent = 0] = text.split("e");
  const [whole, decimals = ""] = mantissa.split(".");
  const place = Number(exponent) + shift - decimals.length;
  const digits = (whole + decimals).replace(/^0+/, "");
  // A bare 0 may stand for something tiny, but hardly for 0.4.
  if (!digits) return [{ unit: 10 ** Math.min(place, -1), digits: 0 }];
  const padding = decimals ? 0 : digits.length - digits.replace(/0+$/, "").length;
  return Array.from({ length: padding + 1 }, (_, zeros) => ({
    unit: 10 ** (place + zeros),
    digits: digits.length - zeros,
  }));
}

/** @param {number} x */
export const isWhole = (x) => Math.abs(x - Math.round(x)) <= NOISE * Math.abs(x);

/** @param {Entry} entry @param {number} target */
export function equals({ value, precisions }, target) {
  if (!isWhole(target)) return Math.abs(value - target) <= NOISE * Math.abs(target);
  const scale = Math.abs(target) || (precisions.length ? 0 : 1); // 0.3 - 3 * 0.1 is 0; 1e-20 is not
  return Math.abs(value - Math.round(target)) <= 1e-14 * scale;
}

/**
 * Equal, or rounded rightly to at least `least` significant digits. A half may go either way.
 * @param {Entry} entry
 * @param {number} target
 * @param {number} least
 */
export function agrees(entry, target, least) {
  if (equals(entry, target) || (entry.trailsOff && isCut(entry, target, least))) return true;
  const error = Math.abs(entry.value - target) - NOISE * Math.abs(target);
  // 10 has two digits, but it is 9.8 to only one.
  if (least && error > 10 ** (Math.floor(Math.log10(Math.abs(target))) + 1 - least) / 2)
    return false;
  return !isWhole(target) && entry.precisions.some((p) => p.digits >= least && error <= p.unit / 2);
}

/** Whether it is the first `least` or more digits of `target`. @param {Entry} entry @param {number} target */
export function isCut({ value, precisions: [last] }, target, least = 3) {
  const lost = (target - value) * Math.sign(target);
  return !isWhole(target) && last?.digits >= least && lost > 0 && lost < last.unit * (1 - 1e-6);
}
