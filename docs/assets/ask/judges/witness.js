// Judges points and weights that should show a function to be no kernel. The function may be made
// of kernels that the reader chose, and then each of those is put to the same test.

import { asFunction, finiteValue } from "../../maths/evaluate.js";
import { agree } from "../../maths/operations.js";
import { attempt, NoValue, Unreadable } from "../../maths/problems.js";
import { eigen } from "../../maths/spectral.js";
import {
  asMatrix,
  entriesOf,
  fromJson,
  isVector,
  matrix,
  numberIn,
  shown,
  total,
  vector,
} from "../../maths/values.js";
import { right, wrong } from "./result.js";
import { authored } from "./samples.js";

/** @import { Operation, Scope } from "../../maths/evaluate.js" */
/** @import { Matrix, Value } from "../../maths/values.js" */
/** @import { Assess } from "./formula.js" */
/** @import { Question } from "./result.js" */

const MAX_POINTS = 12;
const ROUNDING = 1e-9; // as a share of the terms of cᵀKc
const ORDINALS = ["first", "second", "third"];

/** @type {Assess} */
export function assessWitness(trees, question) {
  const [listed, weighted] = trees.slice(-2).map((tree) => finiteValue(tree, {}));
  const c = entriesOf(weighted);
  const points = asPoints(listed, c.length, question);
  /** @type {Scope} */
  const scope = {};
  const verdict = (/** @type {import("./result.js").Result} */ result) => ({
    result,
    behaviour: [result.message],
  });

  const outside = points.find((x) => question.points?.includes(Number(x)) === false);
  if (outside !== undefined) return verdict(wrong(`${shown(outside)} is not a point of this set.`));
  for (const [i, tree] of trees.slice(0, -2).entries()) {
    const k = asFunction(["x", "y"], tree, {});
    scope[question.fields[i].name] = k;
    const flaw = flawOf(k, points, question);
    if (flaw) return verdict(wrong(`Your ${ORDINALS[i]} function is no kernel: ${flaw}.`));
  }

  const K = gram(asFunction(["x", "y"], authored(question.function, question), scope), points);
  const { sum, isNegative } = form(K, c);
  const facts = `K = ${shown(K)}, and the weights ${shown(weighted)} give cᵀKc = ${shown(sum)}`;
  if (isNegative) return verdict(right(`${facts}.`));
  const lopsided = asymmetry(K, points);
  return verdict(lopsided ? right(`Here ${lopsided}.`) : wrong(`${facts}, which is not negative.`));
}

/**
 * One point for each weight. With one weight, (1, 1) is a point of the plane.
 * @param {Value} listed
 * @param {number} n
 * @param {Question} question
 */
function asPoints(listed, n, { takesVectors }) {
  const entries = entriesOf(listed);
  const isOnePoint = n === 1 && takesVectors && isVector(listed);
  const count = isOnePoint ? 1 : isVector(listed) ? entries.length : asMatrix(listed).rows;
  const d = entries.length / count;
  if (d > 1 && !takesVectors) throw new Unreadable("Each point is a single number here.");
  if (count !== n)
    throw new Unreadable(`Give one weight for each point: you have ${n} for ${count}.`);
  if (Math.max(n, d) > MAX_POINTS) {
    throw new Unreadable(`Give at most ${MAX_POINTS} points, of at most as many coordinates.`);
  }
  return Array.from({ length: n }, (_, i) => vector(entries.slice(i * d, (i + 1) * d)));
}

/** @param {Operation} k @param {Value[]} points */
function gram(k, points) {
  const K = matrix(points.length, points.length, (i, j) =>
    numberIn(k(points[i], points[j]), "a kernel's value"),
  );
  if (!K.entries.every(Number.isFinite))
    throw new Unreadable("Those values are too large to work out.");
  return K;
}

/** @param {Matrix} K @param {number[]} c */
function form(K, c) {
  const terms = c.flatMap((a, i) => c.map((b, j) => a * b * K.at(i, j)));
  const noise = ROUNDING * total(terms.map(Math.abs));
  const sum = Math.abs(total(terms)) > noise ? total(terms) : 0;
  return { sum, isNegative: sum < 0 };
}

/** @param {Matrix} K @param {Value[]} points */
function asymmetry(K, points) {
  const value = (/** @type {number} */ i, /** @type {number} */ j) =>
    `k(${shown(points[i])}, ${shown(points[j])}) = ${shown(K.at(i, j))}`;
  for (let i = 0; i < K.rows; i++) {
    for (let j = 0; j < i; j++) {
      if (!agree(K.at(i, j), K.at(j, i))) return `${value(j, i)} but ${value(i, j)}`;
    }
  }
  return undefined;
}

/**
 * Why `k` is no kernel, if the reader's points or the samples show it. Few points are tried first.
 * @param {Operation} k
 * @param {Value[]} own
 * @param {Question} question
 */
function flawOf(k, own, { samples }) {
  const d = entriesOf(own[0]).length;
  const numbers = samples.flatMap(({ x, y }) => [x, y].flatMap((v) => entriesOf(fromJson(v))));
  const drawn = numbers.map((_, i) => vector([...numbers, ...numbers].slice(i, i + d)));
  const pool = [
    ...new Map([...own, vector(Array(d).fill(0)), ...drawn].map((x) => [shown(x), x])).values(),
  ];
  const near = pool.map((x) => vector(entriesOf(x).map((entry) => entry / 4)));
  const sets = [1, 2, 3, 5, MAX_POINTS].map((n) => pool.slice(0, n));
  for (const points of [...sets, pool.slice(-MAX_POINTS), near.slice(0, MAX_POINTS)]) {
    const K = attempt(() => gram(k, points));
    if (K instanceof NoValue)
      return `at some of the points ${points.map(shown).join(", ")} ${K.message}`;
    if (K instanceof Unreadable) throw K;
    const flaw = asymmetry(K, points) ?? negativeForm(K, points);
    if (flaw) return flaw;
  }
  return undefined;
}

/** Points and round weights with cᵀKc < 0, if there are any. @param {Matrix} K @param {Value[]} points */
function negativeForm(K, points) {
  const negative = points.findIndex((_, i) => K.at(i, i) < -ROUNDING);
  if (negative >= 0) {
    const x = shown(points[negative]);
    return `k(${x}, ${x}) = ${shown(K.at(negative, negative))} is negative`;
  }
  const scale = points.map((_, i) => Math.sqrt(Math.abs(K.at(i, i))) || 1);
  const [lowest] = eigen(matrix(K.rows, K.rows, (i, j) => K.at(i, j) / scale[i] / scale[j]));
  if (!(lowest.value < -ROUNDING)) return undefined;
  const exact = lowest.vector.map((entry, i) => entry / scale[i]);
  const largest = exact.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  const candidates = [1, 2, 3, 10, 100, 1e4].map((top) =>
    exact.map((x) => Math.round((top * x) / largest)),
  );
  const c = [...candidates, exact].find((weights) => form(K, weights).isNegative);
  if (!c) return undefined;
  const kept = points.filter((_, i) => c[i]).map(shown);
  const weights = shown(vector(c.filter(Boolean)));
  return `the points ${kept.join(", ")} with the weights ${weights} give cᵀKc = ${shown(form(K, c).sum)}`;
}
