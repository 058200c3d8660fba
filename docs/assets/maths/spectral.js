// Eigenvalues of a small symmetric matrix, and the inverses and roots that come from them.

import { NoValue, spend } from "./problems.js";
import { asMatrix, matrix, misfit, multiply, shapeOf, total, transpose } from "./values.js";

/** @import { Matrix, Value } from "./values.js" */

const SWEEPS = 30;
const NEGLIGIBLE = 1e-13; // an eigenvalue that is this share of the largest counts as 0

/**
 * Jacobi's method: turn one pair of axes at a time until the matrix is diagonal.
 * @param {Matrix} symmetric
 * @returns {{value: number, vector: number[]}[]} The smallest is first.
 */
export function eigen(symmetric) {
  const n = symmetric.rows;
  const range = [...Array(n).keys()];
  const A = range.map((i) => range.map((j) => symmetric.at(i, j)));
  const V = range.map((i) => range.map((j) => Number(i === j)));
  const noise = 1e-17 * Math.hypot(...symmetric.entries);
  for (let sweep = 0, turned = true; turned && sweep < SWEEPS; sweep++) {
    spend(n ** 3 / 4);
    turned = false;
    for (let p = 0; p < n; p++) {
      for (let q = p + 1; q < n; q++) {
        if (!(Math.abs(A[p][q]) > noise)) continue;
        turned = true;
        const angle = Math.atan((2 * A[p][q]) / (A[q][q] - A[p][p])) / 2;
        const [c, s] = [Math.cos(angle), Math.sin(angle)];
        for (const row of A) [row[p], row[q]] = [c * row[p] - s * row[q], s * row[p] + c * row[q]];
        for (const M of [A, V]) {
          for (const k of range)
            [M[p][k], M[q][k]] = [c * M[p][k] - s * M[q][k], s * M[p][k] + c * M[q][k]];
        }
        A[p][q] = A[q][p] = 0;
      }
    }
  }
  return range.map((i) => ({ value: A[i][i], vector: V[i] })).sort((a, b) => a.value - b.value);
}

/**
 * The symmetric matrix with `f` applied to each eigenvalue.
 * @param {Matrix} symmetric
 * @param {(value: number) => number} f
 */
function applied(symmetric, f) {
  const pairs = eigen(symmetric);
  const floor = NEGLIGIBLE * Math.max(...pairs.map(({ value }) => Math.abs(value)));
  const values = pairs.map(({ value }) => f(Math.abs(value) > floor ? value : 0));
  return matrix(symmetric.rows, symmetric.rows, (i, j) =>
    total(pairs.map(({ vector }, k) => values[k] * vector[i] * vector[j])),
  );
}

/** @param {Value} A @param {(value: number) => number} invert @returns {Value} */
function leftInverse(A, invert) {
  return multiply(applied(asMatrix(multiply(transpose(A), A)), invert), transpose(A));
}

/** @param {Value} A */
export const pseudoinverse = (A) => leftInverse(A, (value) => value && 1 / value);

/** @param {Matrix} A @param {number} p @returns {Value} */
export function matrixPower(A, p) {
  if (A.rows !== A.columns)
    throw misfit(`${shapeOf(A)} is not square, so it has no inverse or power`);
  if (p < 0) return matrixPower(inverse(A), -p);
  if (!Number.isInteger(p)) return root(A, p);
  /** @type {Value} */
  let power = matrix(A.rows, A.rows, (i, j) => Number(i === j));
  for (let k = 0; k < p; k++) power = multiply(power, A);
  return power;
}

/** Gauss–Jordan elimination, which keeps more digits than the eigenvalues would. @param {Matrix} A */
function inverse(A) {
  const n = A.rows;
  spend(n ** 3);
  const range = [...Array(n).keys()];
  const rows = range.map((i) => [...range.map((j) => A.at(i, j)), ...range.map((j) => +(i === j))]);
  const floor = NEGLIGIBLE * Math.hypot(...A.entries);
  for (const k of range) {
    const best = range
      .slice(k)
      .reduce((i, j) => (Math.abs(rows[j][k]) > Math.abs(rows[i][k]) ? j : i));
    const pivot = rows[best][k];
    if (!(Math.abs(pivot) > floor)) throw new NoValue("it inverts a matrix that has no inverse");
    const unit = rows[best].map((x) => x / pivot);
    rows[best] = rows[k];
    for (const i of range)
      rows[i] = i === k ? unit : rows[i].map((x, j) => x - rows[i][k] * unit[j]);
  }
  return matrix(n, n, (i, j) => rows[i][n + j]);
}

/** @param {Matrix} A @param {number} p */
function root(A, p) {
  const isSymmetric = asMatrix(transpose(A)).entries.every((x, i) => x === A.entries[i]);
  return applied(A, (value) => {
    if (value < 0 || !isSymmetric) throw new NoValue("it takes a root of a matrix that is not PSD");
    return value ** p;
  });
}
