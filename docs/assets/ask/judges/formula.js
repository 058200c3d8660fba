// Judges what is typed in symbols: a formula by its values, a map by its inner products, and an
// example by the conditions that it must meet.

import { asFunction, finiteValue } from "../../maths/evaluate.js";
import { agree } from "../../maths/operations.js";
import { attempt, NoValue, Unreadable } from "../../maths/problems.js";
import { readAnswer } from "../../maths/read.js";
import { freeNames, isCondition } from "../../maths/tree.js";
import {
  asMatrix,
  entriesOf,
  haveOneShape,
  isVector,
  misfit,
  numberIn,
  shapeOf,
  shown,
  total,
  vector,
} from "../../maths/values.js";
import { almost, right, wrong } from "./result.js";
import { authored, expecting, letter, scopes, setting } from "./samples.js";

/** @import { Scope } from "../../maths/evaluate.js" */
/** @import { Tree } from "../../maths/tree.js" */
/** @import { Value } from "../../maths/values.js" */
/** @import { Question, Result } from "./result.js" */

/**
 * @typedef {object} Assessment
 * @property {Result} result
 * @property {(number | string)[]} behaviour What it gave. A slip is known by giving the same.
 */
/** @typedef {(trees: Tree[], question: Question) => Assessment} Assess */

const TELLING = 7; // once an answer is wrong, every seventh sample is enough to tell its slip
const ROUNDED_CONSTANTS = 2e-3; // as far as 1.414 for √2 moves a result

/**
 * Runs `test` at every sample. The first, and so simplest, failure decides.
 * @param {Question} question
 * @param {(scope: Scope) => string} describe
 * @param {(scope: Scope) => {gave: Value[], failure?: () => Result, isClose?: boolean}} test
 * @returns {Assessment}
 */
function atEverySample(question, describe, test) {
  /** @type {Assessment["behaviour"]} */
  const behaviour = [];
  let result;
  let isClose = true;
  for (const [i, scope] of scopes(question).entries()) {
    const isTelling = i % TELLING === 0;
    if (!isClose && !isTelling) continue;
    const outcome = attempt(() => test(scope));
    if (outcome instanceof NoValue) {
      if (isTelling) behaviour.push(outcome.message);
      result ??= wrong(`${describe(scope)} yours has no value: ${outcome.message}.`);
      isClose = false;
    } else if (outcome instanceof Unreadable) throw outcome;
    else {
      if (isTelling) behaviour.push(...outcome.gave.flatMap(entriesOf));
      result ??= outcome.failure?.();
      isClose &&= !outcome.failure || outcome.isClose === true;
    }
  }
  if (result && isClose)
    result = almost("Close, but not exact. Do not round: write √2, not 1.414.");
  return { result: result ?? right(), behaviour };
}

/** @param {Tree[]} trees @param {Question} question @param {string[]} [also] */
function describer(trees, question, also) {
  return (/** @type {Scope} */ scope) => {
    const [ours] = readAnswer(question.answers[0][0], expecting(question, question.fields[0]));
    return setting(scope, [...trees, ours], question, also);
  };
}

/** @type {Assess} */
export function assessFormula(trees, question) {
  const describe = describer(trees, question);
  return atEverySample(question, describe, (scope) => {
    const value = finiteValue(trees[0], scope);
    const expected = /** @type {Value} */ (scope.expected);
    if (!haveOneShape(value, expected)) {
      throw misfit(`that is ${shapeOf(value)}, but this answer is ${shapeOf(expected)}`);
    }
    if (isCondition(trees[0]) && entriesOf(expected).some((x) => x !== 0 && x !== 1)) {
      throw new Unreadable("That is a comparison. Give only the formula that is asked for.");
    }
    if (agree(value, expected)) return { gave: [value] };
    const failure = () =>
      wrong(`${describe(scope)} yours gives ${shown(value)}, but it should be ${shown(expected)}.`);
    return { gave: [value], failure, isClose: agree(value, expected, ROUNDED_CONSTANTS, 0) };
  });
}

/** @type {Assess} */
export function assessMap(trees, question) {
  if (freeNames(trees[0]).some(({ text }) => text === "y")) {
    return {
      result: wrong("A feature map sees one point, so φ(x) must not mention y."),
      behaviour: [],
    };
  }
  const describe = describer(trees, question, ["x", "y"]);
  const indices = question.indices.map(letter);

  /** @param {Scope} scope */
  function features(scope) {
    if (!indices.length) return entriesOf(finiteValue(trees[0], scope));
    const rows = asMatrix(/** @type {Value} */ (scope.indices));
    return Array.from({ length: rows.rows }, (_, row) => {
      for (const [i, name] of indices.entries()) scope[name] = rows.at(row, i);
      return numberIn(finiteValue(trees[0], scope), "one feature");
    });
  }

  return atEverySample(question, describe, (scope) => {
    const [u, v] = [scope.x, scope.y].map((x) => features({ ...scope, x }));
    if (u.length !== v.length) throw misfit("every point needs the same number of features");
    const products = u.map((feature, i) => feature * v[i]);
    const [inner, size] = [total(products), total(products.map(Math.abs))];
    const kernel = /** @type {number} */ (scope.expected);
    if (agree(inner, kernel, undefined, Math.max(1, size))) return { gave: [inner] };
    const start = (/** @type {number[]} */ xs) =>
      xs.length > 6 ? shown(vector(xs.slice(0, 4))).replace(")", ", …)") : shown(vector(xs));
    const failure = () =>
      wrong(
        `${describe(scope)} your features are ${start(u)} and ${start(v)}. ` +
          `Their inner product is ${shown(inner)}, but the kernel is ${shown(kernel)}.`,
      );
    return { gave: [inner], failure, isClose: agree(inner, kernel, ROUNDED_CONSTANTS, size) };
  });
}

/** @type {Assess} */
export function assessExample(trees, question) {
  const needs = question.needs.map(({ test, values }) => ({
    test: authored(test, question),
    values: values.map((text) => authored(text, question)),
  }));
  return atEverySample(question, describer(trees, question), (given) => {
    const scope = { ...given };
    for (const [i, { name, parameters }] of question.fields.entries()) {
      if (parameters.length)
        scope[letter(name)] = asFunction(parameters.map(letter), trees[i], given);
      else {
        const value = finiteValue(trees[i], given);
        scope[letter(name)] = isVector(value) ? vector(entriesOf(value)) : value;
      }
    }
    const unmet = needs.findIndex(({ test }) => !numberIn(finiteValue(test, scope), "this answer"));
    if (unmet < 0) return { gave: [] };
    const gave = needs[unmet].values.map((value) => finiteValue(value, scope));

    return {
      gave: [unmet, ...gave],
      failure: () => ({ ...wrong(), need: unmet, values: gave.map(shown) }),
    };
  });
}
