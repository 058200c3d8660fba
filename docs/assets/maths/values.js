// Numbers, vectors and matrices, and their arithmetic. A vector is a matrix with one column.

import { spend, Unreadable } from "./problems.js";

/** @typedef {number | Matrix} Value */
/** @typedef {number | number[] | number[][]} Json */

export class Matrix {
  /** @param {number} rows @param {number} columns @param {number[]} entries Row by row. */
  constructor(rows, columns, entries) {
    this.rows = rows;
    this.columns = columns;
    this.entries = entries;
  }

  /** @param {number} i @param {number} j */
  at(i, j) {
    return this.entries[i * this.columns + j];
  }
}

/**
 * @param {number} rows
 * @param {number} columns
 * @param {(i: number, j: number) => number} entry
 */
export function matrix(rows, columns, entry) {
  spend(rows * columns);
  const entries = [];
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) entries.push(entry(i, j));
  return new Matrix(rows, columns, entries);
}

/** @param {number[]} entries @returns {Value} */
export const vector = (entries) =>
  entries.length === 1 ? entries[0] : new Matrix(entries.length, 1, entries);

/** @param {Json} json @returns {Value} */
export function fromJson(json) {
  if (typeof json === "number") return json;
  const [first] = json;
  if (!Array.isArray(first)) return vector(/** @type {number[]} */ (json));
  return new Matrix(json.length, first.length, /** @type {number[]} */ ([]).concat(...json));
}

/** @param {Value} a */
export const entriesOf = (a) => (typeof a === "number" ? [a] : a.entries);

/** @param {Value} a */
export const asMatrix = (a) => (typeof a === "number" ? new Matrix(1, 1, [a]) : a);

/** @param {Value} a */
export const isVector = (a) => typeof a !== "number" && Math.min(a.rows, a.columns) === 1;

/** @param {Value} a */
export function shapeOf(a) {
  if (typeof a === "number") return "a number";
  if (a.columns === 1) return `a vector of ${a.rows} entries`;
  return a.rows === 1 ? `a row of ${a.columns} entries` : `a ${a.rows} × ${a.columns} matrix`;
}

/** A row and a column of the same length count as alike. @param {Value} a @param {Value} b */
export function haveOneShape(a, b) {
  if (isVector(a) && isVector(b)) return entriesOf(a).length === entriesOf(b).length;
  return shapeOf(a) === shapeOf(b);
}

/** @param {string} what */
export const misfit = (what) => new Unreadable(`The shapes do not fit: ${what}.`);

/** @param {Value} a @param {string} use */
export function numberIn(a, use) {
  if (typeof a !== "number") throw misfit(`${use} must be a number, but it is ${shapeOf(a)}`);
  return a;
}

/** @param {Value} a @param {(x: number) => number} f @returns {Value} */
export function map(a, f) {
  return typeof a === "number" ? f(a) : matrix(a.rows, a.columns, (i, j) => f(a.at(i, j)));
}

/**
 * Entry by entry, where a number stands for itself in every place.
 * @param {Value} a
 * @param {Value} b
 * @param {(x: number, y: number) => number} f
 * @returns {Value}
 */
export function combine(a, b, f) {
  if (typeof a === "number") return typeof b === "number" ? f(a, b) : map(b, (y) => f(a, y));
  if (typeof b === "number") return map(a, (x) => f(x, b));
  if (!haveOneShape(a, b)) throw misfit(`${shapeOf(a)} meets ${shapeOf(b)}`);
  return matrix(a.rows, a.columns, (i, j) => f(a.at(i, j), b.entries[i * a.columns + j]));
}

/** @param {number[]} xs */
export const total = (xs) => xs.reduce((sum, x) => sum + x, 0);

/** @param {Value} a @returns {Value} */
export function transpose(a) {
  return typeof a === "number" ? a : matrix(a.columns, a.rows, (i, j) => a.at(j, i));
}

/** @param {Value} a @param {Value} b @returns {Value} */
export function multiply(a, b) {
  if (typeof a === "number") return typeof b === "number" ? a * b : map(b, (y) => a * y);
  if (typeof b === "number") return multiply(b, a);
  if (a.columns !== b.rows) {
    const advice = a.columns === 1 ? ". For an inner product, write the first with ᵀ or ^T" : "";
    throw misfit(`${shapeOf(a)} cannot multiply ${shapeOf(b)}${advice}`);
  }
  spend(a.rows * a.columns * b.columns);
  const product = matrix(a.rows, b.columns, (i, j) => {
    let sum = 0;
    for (let k = 0; k < a.columns; k++) sum += a.at(i, k) * b.at(k, j);
    return sum;
  });
  return product.entries.length === 1 ? product.entries[0] : product;
}

/** As NumPy's @, for which a vector is a row or a column as needed. @param {Value} a @param {Value} b */
export function dot(a, b) {
  if (typeof a === "number" || typeof b === "number") return multiply(a, b);
  const left = a.columns === 1 ? transpose(a) : a;
  const product = multiply(left, b.rows === 1 ? transpose(b) : b);
  return isVector(product) ? vector(entriesOf(product)) : product;
}

/** A list of like vectors is a matrix of rows. Any other is one long vector. @param {Value[]} items */
export function listed(items) {
  if (items.length === 1) return items[0];
  const entries = items.flatMap(entriesOf);
  spend(entries.length);
  const areRows = items.every((item) => isVector(item) && haveOneShape(item, items[0]));
  if (!areRows) return vector(entries);
  return new Matrix(items.length, entries.length / items.length, entries);
}

/** The value as text, in at most six digits. @param {Value} a @returns {string} */
export function shown(a) {
  if (typeof a === "number") {
    const rounded = Number.isSafeInteger(a) ? a : Number(a.toPrecision(6));
    return String(rounded).replaceAll("-", "−").replace("e+", "e");
  }
  const largest = Math.max(...a.entries.map(Math.abs));
  const entries = a.entries.map((x) => shown(Math.abs(x) < 1e-12 * largest ? 0 : x));
  if (isVector(a)) return `(${entries.join(", ")})`;
  const row = (/** @type {number} */ i) => entries.slice(i * a.columns, (i + 1) * a.columns);
  return `(${Array.from({ length: a.rows }, (_, i) => row(i).join(", ")).join("; ")})`;
}
