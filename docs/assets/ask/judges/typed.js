// Judges the fields of a box in each way that they can be read, and knows a named slip.

import { attempt, NoValue, resetWork } from "../../maths/problems.js";
import { readAnswer } from "../../maths/read.js";
import { tree } from "../../maths/tree.js";
import { unread, wrong } from "./result.js";
import { expecting } from "./samples.js";

/** @import { Tree } from "../../maths/tree.js" */
/** @import { Assess, Assessment } from "./formula.js" */
/** @import { Question, Result } from "./result.js" */

const MAX_READINGS = 8;

/** @param {Assess} assess @returns {(typed: string[], question: Question) => Result} */
export const byAssessing = (assess) => (typed, question) => {
  const outcomes = readings(typed, question).map((trees) => {
    const outcome = attempt(() => assess(trees, question));
    if (!(outcome instanceof Error)) return { trees, ...outcome };
    const result =
      outcome instanceof NoValue
        ? wrong(`That has no value: ${outcome.message}.`)
        : unread(outcome.message);
    return { trees, result, behaviour: [] };
  });
  // A less likely reading may save an answer, but never turns one that is unread into a wrong one.
  const saved = ["right", "almost"].flatMap((verdict) =>
    outcomes.filter(({ result }) => result.verdict === verdict),
  );
  const best = saved[0] ?? outcomes[0];
  const result = { ...best.result };
  if (best !== outcomes[0])
    result.readings = [{ tree: best.trees.length > 1 ? tree("list", best.trees) : best.trees[0] }];
  if (result.verdict !== "wrong") return result;
  const slip = question.slips.findIndex((texts) => {
    resetWork();
    return areAlike(best.behaviour, assess(readings(texts, question)[0], question).behaviour);
  });
  return slip < 0 ? result : { ...result, slip };
};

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
