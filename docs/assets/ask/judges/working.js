// Judges a derivation a line at a time, and names its first false step.

import { finiteValue } from "../../maths/evaluate.js";
import { agree, related } from "../../maths/operations.js";
import { attempt, NoValue, Unreadable } from "../../maths/problems.js";
import { read, tidied } from "../../maths/read.js";
import { fingerprint, tree, ungrouped } from "../../maths/tree.js";
import { entriesOf, haveOneShape, misfit, shapeOf, shown } from "../../maths/values.js";
import { almost, right, wrong } from "./result.js";
import { authored, expecting, scopes, setting } from "./samples.js";

/** @import { Scope } from "../../maths/evaluate.js" */
/** @import { Tree } from "../../maths/tree.js" */
/** @import { Value } from "../../maths/values.js" */
/** @import { Question, Result } from "./result.js" */

/**
 * @typedef {object} Line
 * @property {number} number
 * @property {string} opening The relation with which it goes on from the line before, if any.
 * @property {Tree[]} readings
 */

const MAX_LINES = 30;
const CONNECTIVES =
  /^(?:(?:so|hence|thus|therefore|then|and|also|similarly|add(?:ing)?(?: them)?|gives|sum(?=:))\b[ ,:]*|(?:[⇒⟹∴]|=>|\\implies) ?)+/i;
const OPENING = /^(?:[=≈]|<=|>=|[≤≥]|[<>](?![^,]*,))/;
/** @type {Record<string, string>} */
const RELATIONS = { "≈": "=", "<=": "≤", ">=": "≥" };

/** @param {string} typed @param {Question} question @returns {Line[]} */
export function readLines(typed, question) {
  const rows = typed.split("\n", MAX_LINES + 1);
  if (rows.length > MAX_LINES) throw new Unreadable(`That is over ${MAX_LINES} lines.`);
  /** @type {{number: number, text: string}[]} */
  const joined = [];
  for (const [i, row] of rows.entries()) {
    if (!row.trim()) continue;
    const text = onLine(i + 1, () => tidied(row))
      .replace(CONNECTIVES, "")
      .replace(/&|\\\\$|[∎□]|\bqed\b/gi, "")
      .trim();
    const last = joined.at(-1);
    if (last && (/^\+/.test(text) || /[-+=]$/.test(last.text))) last.text += ` ${text}`;
    else if (text) joined.push({ number: i + 1, text });
  }
  if (!joined.length) throw new Unreadable("There is no working yet.");
  return joined.map(({ number, text }) => {
    const [opening = ""] = text.match(OPENING) ?? [];
    const rest = text
      .slice(opening.length)
      .replace(
        /\b([LR])HS\b/gi,
        (_, side) => `(${question.ends["LR".indexOf(side.toUpperCase())]})`,
      )
      .trim();
    const readings = onLine(number, () =>
      read(tidied(rest), expecting(question, question.fields[0])),
    );
    return { number, opening: RELATIONS[opening] ?? opening, readings };
  });
}

/** @template T @param {number} number @param {() => T} action */
function onLine(number, action) {
  const result = attempt(action);
  if (result instanceof NoValue)
    throw new Unreadable(`Line ${number} has no value: ${result.message}.`);
  if (result instanceof Unreadable) throw new Unreadable(`Line ${number}: ${result.message}`);
  return result;
}

/** @param {Tree} reading */
const sidesOf = (reading) => (reading.op === "chain" ? reading.args : [reading]);

/** @param {string[]} typed @param {Question} question @returns {Result} */
export function judgeWorking([typed], question) {
  const samples = scopes(question);
  const [start, end] = question.ends.map((text) => authored(text, question));
  const written = [start];
  for (const { number, opening, readings } of readLines(typed, question)) {
    const before = written[written.length - 1];
    const faults = readings.map((reading) =>
      onLine(number, () => {
        if (opening)
          return falseStep([before, ...sidesOf(reading)], opening + relationsOf(reading));
        if (reading.op === "chain") return falseStep(reading.args, reading.text);
        // A line with no relation goes on from the last, or takes up the whole sum again.
        return falseStep([start, reading], "=") && falseStep([before, reading], "=");
      }),
    );
    const sound = faults.indexOf(undefined);
    if (sound < 0) return wrong(`The first false step is on line ${number}. ${faults[0]}`);
    written.push(...sidesOf(readings[sound]));
  }

  const forms = written.map(formOf);
  const slip = question.slips.findIndex(([text]) => {
    const [from, to] = readLines(text, question).map(({ readings }) => formOf(readings[0]));
    return forms.find((form) => form !== from) === to; // after other steps, it may have been earned
  });
  if (slip >= 0) return { ...wrong(), slip };
  const runsBack = forms[1] === formOf(end);
  if (!forms.slice(1).includes(formOf(runsBack ? start : end))) {
    return almost("Every step is true so far. Go on until you reach the other side.");
  }
  const ends = [start, end].map(fingerprint);
  if (written.every((side) => ends.includes(fingerprint(side)))) {
    return almost("That is the claim itself. Show the steps between its two sides.");
  }
  return right("Every step holds.");

  /** @param {Tree[]} sides @param {string} relations */
  function falseStep(sides, relations) {
    const values = sides.map((side) => samples.map((scope) => finiteValue(side, scope)));
    for (const [step, relation] of [...relations].entries()) {
      const [left, then] = [values[step], values[step + 1]];
      const i = left.findIndex((value, i) => !holds(value, relation, then[i]));
      if (i < 0) continue;
      const at = setting(samples[i], sides, question);
      return `${at} it says ${shown(left[i])} ${relation} ${shown(then[i])}.`;
    }
    return undefined;
  }

  /** Two sides have one form if their terms are equal one by one, in any order. @param {Tree} side */
  function formOf(side) {
    const values = (/** @type {Tree} */ term) =>
      samples.slice(-3).flatMap((scope) => entriesOf(finiteValue(term, scope)).map(shown));
    return String(termsOf(side).map(values).map(String).sort());
  }
}

/** @param {Tree} reading */
const relationsOf = (reading) => (reading.op === "chain" ? reading.text : "");

/** @param {Value} a @param {string} relation @param {Value} b */
function holds(a, relation, b) {
  if (!haveOneShape(a, b)) throw misfit(`${shapeOf(a)} is compared with ${shapeOf(b)}`);
  return agree(a, b) ? "=≤≥".includes(relation) : entriesOf(related(a, relation, b)).every(Boolean);
}

/** The terms of a sum, with a factor such as the 2 of 2(a + b) multiplied out. @param {Tree} node @returns {Tree[]} */
function termsOf(node) {
  const { op, args } = ungrouped(node);
  if (op === "+") return args.flatMap(termsOf);
  if (op === "-") return [...termsOf(args[0]), ...termsOf(args[1]).map((t) => tree("negate", [t]))];
  if (["beside", "*", "·"].includes(op) && args[0].op === "number") {
    return termsOf(args[1]).map((term) => tree(op, [args[0], term]));
  }
  return [node];
}
