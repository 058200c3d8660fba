// Sets a tree as MathML, to show how it was read. What was typed only ever becomes text.

import { ungrouped } from "./tree.js";

/** @import { Tree } from "./tree.js" */

/** @param {string} tag @returns {(...children: (Node | string)[]) => Element} */
const element =
  (tag) =>
  (...children) => {
    const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
    made.append(...children);
    return made;
  };
const [math, row, mi, mn, mo, text, sup, sub, subsup, fraction, root] =
  "math mrow mi mn mo mtext msup msub msubsup mfrac msqrt".split(" ").map(element);

/** @type {Record<string, string>} */
const INFIX = { "+": "+", "-": "−", "*": "⋅", "·": "⋅", "@": "⋅", dot: "⋅", "⊗": "⊗", "∘": "∘" };
/** @type {Record<string, string>} */
const BIG = { sum: "∑", prod: "∏" };
const SUMS = ["+", "-", "chain", "where", "and", "or", "negate"];
const SIMPLE = [
  "number",
  "name",
  "group",
  "list",
  "index",
  "apply",
  "norm",
  "bars",
  "abs",
  "inner",
];

/** @param {Tree} node */
export const typeset = (node) => math(set(node));

/** @param {string} brackets @param {Element[]} items */
function fenced([open, close], ...items) {
  return row(
    mo(open),
    row(...items.flatMap((item, i) => (i ? [mo(","), item] : [item]))),
    mo(close),
  );
}

/** @param {Tree} node */
const inner = (node) => set(ungrouped(node));
/** @param {Tree} node */
const base = (node) => (SIMPLE.includes(node.op) ? set(node) : fenced("()", set(node)));
/** @param {Tree} node */
const factor = (node) => (SUMS.includes(node.op) ? fenced("()", set(node)) : set(node));
/** @param {string} words */
const spaced = (words) => text(`\u00a0${words}\u00a0`);

/** @param {Tree} node @returns {Element} */
function set({ op, args, text: label }) {
  const [a, b, c, d] = args;
  if (op in INFIX && args.length === 2) {
    const isSum = op === "+" || op === "-";
    const left = isSum || a.op === "negate" ? set(a) : factor(a);
    return row(left, mo(INFIX[op]), isSum && b.op !== "negate" ? set(b) : factor(b));
  }
  switch (op) {
    case "number": {
      const [digits, exponent] = label.split("e");
      if (!exponent) return mn(digits);
      return row(mn(digits), mo("×"), sup(mn("10"), mn(exponent.replace("-", "−"))));
    }
    case "name":
      return mi(label);
    case "group":
      return fenced("()", inner(a));
    case "counted":
      return set(a);
    case "list":
    case "array":
      return fenced("()", ...args.map(set));
    case "beside":
      return row(set(a), b.op === "number" ? mo("⋅") : text("\u200a"), set(b));
    case "/":
      return fraction(inner(a), inner(b));
    case "^":
      if (a.op === "index")
        return subsup(base(a.args[0]), row(...a.args.slice(1).map(set)), inner(b));
      return sup(base(a), inner(b));
    case "transpose":
    case "pinv":
      return sup(base(a), mi(op === "pinv" ? "+" : "⊤"));
    case "index":
      return sub(base(a), row(...args.slice(1).map(set)));
    case "negate":
      return row(mo("−"), factor(a));
    case "below":
      return row(text("just below\u00a0"), set(a));
    case "%":
    case "factorial":
      return row(base(a), text(op === "%" ? "%" : "!"));
    case "sqrt":
      return root(...args.map(inner));
    case "bars":
    case "abs":
      return fenced("||", ...args.map(inner));
    case "norm":
      return b ? sub(fenced("‖‖", inner(a)), set(b)) : fenced("‖‖", inner(a));
    case "inner":
      return fenced("⟨⟩", ...args.map(inner));
    case "chain":
      return row(set(a), ...[...label].flatMap((sign, i) => [mo(sign), set(args[i + 1])]));
    case "and":
    case "or":
      return row(set(a), spaced(op), set(b));
    case "reduce": {
      const below = c ? row(set(a), mo("="), inner(c)) : set(a);
      const sign = BIG[label] ? mo(BIG[label]) : mi(label);
      return row(d ? subsup(sign, below, inner(d)) : sub(sign, below), factor(b));
    }
  }
  if (op === "binom" && args.length === 2) {
    const stack = fraction(inner(a), inner(b));
    stack.setAttribute("linethickness", "0");
    return fenced("()", stack);
  }
  if (op === "where" && args.length === 3) {
    return row(set(b), spaced("if"), set(a), text(",\u00a0else\u00a0"), set(c));
  }
  return row(mi(op === "apply" ? label : op), fenced("()", ...args.map(inner)));
}
