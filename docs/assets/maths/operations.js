// What each sign and function does to values.

import { NoValue, spend } from "./problems.js";
import { matrixPower, pseudoinverse } from "./spectral.js";
import {
  asMatrix,
  combine,
  dot,
  entriesOf,
  haveOneShape,
  isVector,
  listed,
  map,
  matrix,
  misfit,
  multiply,
  numberIn,
  shapeOf,
  total,
  transpose,
  vector,
} from "./values.js";

/** @import { Value } from "./values.js" */

const ROUNDING = 1e-12;
const JUST_BELOW = 1 - 1e-10;
const FACTORIALS = [1];
for (let n = 1; n <= 170; n++) FACTORIALS.push(n * FACTORIALS[n - 1]);

/** @param {boolean} condition @param {string} otherwise */
function insist(condition, otherwise) {
  if (!condition) throw new NoValue(otherwise);
}

/** @param {number} x @param {number} y */
function divide(x, y) {
  insist(y !== 0, "it divides by 0");
  return x / y;
}

/** @param {number} x @param {number} p */
function raise(x, p) {
  insist(
    !(x < 0 && Number.isFinite(p) && !Number.isInteger(p)),
    "it takes a root of a negative number",
  );
  insist(!(x === 0 && p < 0), "it divides by 0");
  return x ** p;
}

/** @param {Value} a @param {Value} p @returns {Value} */
function power(a, p) {
  if (typeof a === "number" || isVector(a)) return combine(a, p, raise);
  return matrixPower(a, numberIn(p, "an exponent"));
}

/** @param {number} x */
function logarithm(x) {
  insist(!(x <= 0), "it takes the logarithm of a number that is not positive");
  return Math.log(x);
}

/** @param {number} n */
function factorial(n) {
  insist(n >= 0 && Math.round(n) === n, "a factorial needs a whole number, 0 or more");
  return FACTORIALS[n] ?? Infinity;
}

/** @param {number} n @param {number} k */
function binomial(n, k) {
  insist(n >= 0 && Number.isInteger(n) && Number.isInteger(k), "a binomial needs whole numbers");
  if (k < 0 || k > n) return 0;
  const steps = Math.min(k, n - k);
  spend(steps);
  let result = 1;
  for (let i = 1; i <= steps; i++) result = (result * (n - steps + i)) / i;
  return result;
}

/** @param {Value} a @param {Value} [order] */
function norm(a, order = 2) {
  const p = numberIn(order, "the order of a norm");
  const sizes = entriesOf(a).map(Math.abs);
  spend(sizes.length);
  if (p === Infinity) return sizes.reduce((x, y) => Math.max(x, y));
  return total(sizes.map((x) => x ** p)) ** (1 / p);
}

/** @param {Value} a @param {Value} b */
function outer(a, b) {
  const [u, v] = [entriesOf(a), entriesOf(b)];
  return matrix(u.length, v.length, (i, j) => u[i] * v[j]);
}

/** @param {Value} a @returns {Value} */
function diagonal(a) {
  const { rows, columns, entries } = asMatrix(a);
  if (isVector(a))
    return matrix(entries.length, entries.length, (i, j) => (i === j ? entries[i] : 0));
  return vector(
    entries.filter((_, k) => k % (columns + 1) === 0).slice(0, Math.min(rows, columns)),
  );
}

/** Between two vectors, * is NumPy's product of entries. @param {Value} a @param {Value} b */
function star(a, b) {
  const areAlike = isVector(a) && shapeOf(a) === shapeOf(b);
  return areAlike ? combine(a, b, (x, y) => x * y) : multiply(a, b);
}

/** @param {Value} a @param {string} relation @param {Value} b */
export function related(a, relation, b) {
  if (!"=≠".includes(relation)) {
    return combine(a, b, (x, y) => {
      const areEqual = x === y || Math.abs(x - y) < ROUNDING * Math.min(Math.abs(x), Math.abs(y));
      if (areEqual) return Number("≤≥".includes(relation));
      return Number("<≤".includes(relation) ? x < y : x > y);
    });
  }
  if (!haveOneShape(a, b)) throw misfit(`${shapeOf(a)} is compared with ${shapeOf(b)}`);
  return Number(agree(a, b) === (relation === "="));
}

/**
 * Whether two values of one shape are equal, but for rounding.
 * @param {Value} a
 * @param {Value} b
 * @param {number} [scale] The size of the terms from which they were summed.
 */
export function agree(a, b, tolerance = 1e-8, scale = 1) {
  const [xs, ys] = [entriesOf(a), entriesOf(b)];
  const limit = tolerance * Math.max(scale, Math.min(norm(a, Infinity), norm(b, Infinity)));
  return xs.every((x, i) => Math.abs(x - ys[i]) <= limit);
}

/** @param {(x: number) => number} f @returns {(a: Value) => Value} */
const each = (f) => (a) => map(a, f);
/** @param {(x: number, y: number) => number} f @returns {(a: Value, b: Value) => Value} */
const pairwise = (f) => (a, b) => combine(a, b, f);
/** @param {(x: number, y: number) => number} f @returns {(...args: Value[]) => Value} */
const folded =
  (f) =>
  (...args) =>
    (args.length > 1 ? args : entriesOf(args[0])).reduce((a, b) => combine(a, b, f));

/** @type {Record<string, (...args: Value[]) => Value>} */
export const OPERATIONS = {
  "+": pairwise((x, y) => x + y),
  "-": pairwise((x, y) => x - y),
  "/": pairwise(divide),
  "∘": pairwise((x, y) => x * y),
  "*": star,
  "·": dot,
  "@": dot,
  "^": power,
  "⊗": (a, b) => vector(outer(a, b).entries),
  "%": each((x) => x / 100),
  and: pairwise((x, y) => Number(Boolean(x && y))),
  or: pairwise((x, y) => Number(Boolean(x || y))),
  beside: multiply,
  negate: each((x) => -x),
  below: each((x) => x * JUST_BELOW),
  group: (a) => a,
  list: (...items) => listed(items),
  array: (...items) => listed(items),
  bars: (a) => norm(a),
  inner: dot,
  sqrt: (a) => power(a, 0.5),
  sqrtm: (a) => power(a, 0.5),
  pow: power,
  exp: each(Math.exp),
  ln: each(logarithm),
  sin: each(Math.sin),
  cos: each(Math.cos),
  sinh: each(Math.sinh),
  cosh: each(Math.cosh),
  tanh: each(Math.tanh),
  sign: each(Math.sign),
  abs: each(Math.abs),
  floor: each(Math.floor),
  ceil: each(Math.ceil),
  factorial: each(factorial),
  binom: pairwise(binomial),
  sum: folded((x, y) => x + y),
  mean: (a) => total(entriesOf(a)) / entriesOf(a).length,
  prod: folded((x, y) => x * y),
  min: folded(Math.min),
  max: folded(Math.max),
  norm,
  dot,
  outer,
  kron: (a, b) => vector(outer(a, b).entries),
  transpose,
  inv: (a) => power(a, -1),
  pinv: pseudoinverse,
  solve: (a, b) => multiply(power(a, -1), b),
  diag: diagonal,
  ones: (n) => matrix(Math.max(1, Math.round(numberIn(n, "a length"))), 1, () => 1),
  tr: (a) => total(entriesOf(diagonal(a))),
};
