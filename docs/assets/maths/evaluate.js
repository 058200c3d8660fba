// Gives a tree its value.

import { OPERATIONS, related } from "./operations.js";
import { spend, Unreadable } from "./problems.js";
import {
  asMatrix,
  entriesOf,
  isVector,
  listed,
  Matrix,
  misfit,
  multiply,
  numberIn,
  shapeOf,
  vector,
} from "./values.js";

/** @import { Tree } from "./tree.js" */
/** @import { Value } from "./values.js" */

/** @typedef {(...args: Value[]) => Value} Operation */
/** @typedef {Record<string, Value | Operation | undefined>} Scope */

/** @type {Scope} */
const CONSTANTS = { e: Math.E, π: Math.PI, "∞": Infinity };

/**
 * The value of `node`, which is finite.
 * @param {Tree} node
 * @param {Scope} scope
 */
export function finiteValue(node, scope) {
  const value = evaluate(node, scope);
  if (entriesOf(value).every(Number.isFinite)) return value;
  throw new Unreadable("That is too large to work out. The limit is about 10³⁰⁸.");
}

/**
 * `body` as a function of its `parameters`.
 * @param {string[]} parameters
 * @param {Tree} body
 * @param {Scope} scope
 * @returns {Operation}
 */
export function asFunction(parameters, body, scope) {
  const inner = { ...scope };
  return (...args) => {
    if (args.length !== parameters.length) throw miscounted("That function", parameters.length);
    for (const [i, name] of parameters.entries()) inner[name] = args[i];
    return evaluate(body, inner);
  };
}

/** @param {string} name @param {number} count */
function miscounted(name, count) {
  return new Unreadable(`${name} takes ${count} argument${count === 1 ? "" : "s"}.`);
}

/** @param {Tree} node @param {Scope} scope @returns {Value} */
function evaluate(node, scope) {
  spend(1);
  const { op, args, text } = node;
  switch (op) {
    case "number":
      return Number(text);
    case "name":
      return named(text, scope);
    case "index":
      return indexed(args, scope);
    case "counted":
      return numberIn(evaluate(args[0], scope), "an index") + Number(!scope[`Σ${args[0].text}`]);
    case "reduce":
      return reduced(node, scope);
    case "where":
      if (args.length !== 3) throw miscounted("“where”", 3);
      return evaluate(args[numberIn(evaluate(args[0], scope), "a condition") ? 1 : 2], scope);
  }
  const operation = OPERATIONS[op];
  if (args.length === 2 && operation?.length === 2) {
    return operation(evaluate(args[0], scope), evaluate(args[1], scope)); // most of the work
  }
  const values = args.map((arg) => evaluate(arg, scope));
  if (op === "apply") return /** @type {Operation} */ (scope[text])(...values);
  if (op === "chain") {
    return [...text].map((sign, i) => related(values[i], sign, values[i + 1])).reduce(multiply);
  }
  const extra = values.length - operation.length;
  if (operation.length && extra && !(op === "norm" && extra === 1)) {
    throw miscounted(`“${op}”`, operation.length);
  }
  return operation(...values);
}

/** @param {string} name @param {Scope} scope */
function named(name, scope) {
  const value = scope[name] ?? CONSTANTS[name];
  if (value === undefined)
    throw new Unreadable(`“${name}” needs a subscript here, as in ${name}ᵢ.`);
  return /** @type {Value} */ (value);
}

/** What takes subscripts: for x, the points xᵢ if there are any. @param {Tree} base @param {Scope} scope */
function indexable(base, scope) {
  const family = base.op === "name" ? scope[`${base.text}_`] : undefined;
  return /** @type {Value} */ (family ?? evaluate(base, scope));
}

/** @param {Tree[]} args @param {Scope} scope */
function indexed([base, ...below], scope) {
  let value = indexable(base, scope);
  const isPair = value instanceof Matrix && !isVector(value) && /^\d\d$/.test(below[0].text);
  const indices = isPair ? [...below[0].text].map(Number) : below.map((i) => evaluate(i, scope));
  for (const index of indices) {
    const i = numberIn(index, "a subscript");
    if (typeof value === "number" || !Number.isInteger(i) || i < 1 || i > length(value)) {
      const advice = typeof value === "number" ? ". For a power, write ^" : "";
      throw misfit(`${shapeOf(value)} has no entry ${i}${advice}`);
    }
    const width = entriesOf(value).length / length(value);
    value =
      width > 1 ? vector(value.entries.slice((i - 1) * width, i * width)) : value.entries[i - 1];
  }
  return value;
}

/** @param {Value} value */
const length = (value) => (isVector(value) ? entriesOf(value).length : asMatrix(value).rows);

/** @param {Tree} node @param {Scope} scope */
function reduced({ args: [index, body, from, to], text: name }, scope) {
  const inner = { ...scope, [`Σ${index.text}`]: Number(name !== "list") };
  const first = from ? numberIn(evaluate(from, scope), "a limit") : 1;
  const last = to ? numberIn(evaluate(to, scope), "a limit") : extent(index.text, body, scope);
  if (last === undefined)
    throw new Unreadable(`Say how far ${index.text} runs, as in sum_{i=1}^n.`);
  spend(Math.max(0, last - first));
  const terms = [];
  for (let k = 0; k <= last - first; k++) {
    inner[index.text] = first + k;
    terms.push(evaluate(body, inner));
  }
  if (name === "list") return listed(terms.length ? terms : [0]);
  if (terms.length < 2) return terms[0] ?? Number(name === "prod");
  return terms.reduce((a, b) => OPERATIONS[name](a, b));
}

/**
 * How far `index` can run: the length of the first thing in `node` that has it as a subscript.
 * @param {string} index
 * @param {Tree} node
 * @param {Scope} scope
 * @returns {number | undefined}
 */
function extent(index, node, scope) {
  const [base, ...below] = node.args;
  const place = below.findIndex((arg) => (arg.op === "counted" ? arg.args[0] : arg).text === index);
  if (node.op === "index" && place >= 0) {
    const value = indexable(base, scope);
    return place ? asMatrix(value).columns : length(value);
  }
  for (const arg of node.args) {
    const found = extent(index, arg, scope);
    if (found !== undefined) return found;
  }
  return undefined;
}
