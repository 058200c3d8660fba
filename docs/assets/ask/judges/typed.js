// Judges the fields of a box in each way that they can be read, and knows a named slip.

import { attempt, NoValue, resetWork } from "../../maths/problems.js";
import { readAnswer } from "../../maths/read.js";
import { tree } from "../../maths/tree.js";
import { unread, wrong } from "./result.js";
import { expecting } from "./samples.js";

/** @import { Tree } from "../../maths/tree.js" */
/** @import { Assess, Assessment } from "./formula.js" */
/** @import { Question, Result } from "./result.js" */

const MAX_READINGS = 32;

/** @param {Assess} assess @returns {(typed: string[], question: Question) => Result} */
export const byAssessing = (assess) => (typed, question) => {
  const [likeliest, ...others] = readings(typed, question);
  const { result, behaviour } = assessed(likeliest, question, assess);
  if (result.verdict === "right") return result;
  // A less likely reading may save an answer, but never turns one that is unread into a wrong one.
  for (const trees of others) {
    const other = assessed(trees, question, assess).result;
    if (other.verdict !== "right" && other.verdict !== "almost") continue;
    return { ...other, readings: [{ tree: trees.length > 1 ? tree("list", trees) : trees[0] }] };
  }
  if (result.verdict !== "wrong") return result;
  const slip = question.slips.findIndex((texts) => {
    resetWork();
    return areAlike(behaviour, assess(readings(texts, question)[0], question).behaviour);
  });
  return slip < 0 ? result : { ...result, slip };
};

/** @param {Tree[]} trees @param {Question} question @param {Assess} assess @returns {Assessment} */
function assessed(trees, question, assess) {
  resetWork();
  const outcome = attempt(() => assess(trees, question));
  if (!(outcome instanceof Error)) return outcome;
  const { message } = outcome;
  const result =
    outcome instanceof NoValue ? wrong(`That has no value: ${message}.`) : unread(message);
  return { result, behaviour: [] };
}

/**
 * Each way to read all the fields, the likeliest first.
 * @param {string[]} typed
 * @param {Question} question
 */
function readings(typed, question) {
  /** @type {Tree[][]} */
  let ways = [[]];
  for (const [i, field] of question.fields.entries()) {
    const trees = readAnswer(typed[i] ?? "", expecting(question, field));
    ways = trees.flatMap((reading) => ways.map((way) => [...way, reading])).slice(0, MAX_READINGS);
  }
  return ways;
}

/** @param {Assessment["behaviour"]} a @param {Assessment["behaviour"]} b */
function areAlike(a, b) {
  const isSame = (/** @type {number | string} */ x, /** @type {number} */ i) =>
    x === b[i] || Math.abs(Number(x) - Number(b[i])) <= 1e-8 * Math.max(1, Math.abs(Number(x)));
  return a.length === b.length && a.every(isSame);
}
