// Reads tokens into a tree, by recursive descent. The loosest binding comes first.

import { MAX_DEPTH, Unreadable } from "./problems.js";
import { notationOf } from "./styles.js";
import { stoppedAt } from "./tokens.js";
import { freeNames, isCondition, tree, ungrouped } from "./tree.js";
import { RELATIONS } from "./vocabulary.js";

/** @import { Reach, Style } from "./styles.js" */
/** @import { Token } from "./tokens.js" */
/** @import { Tree } from "./tree.js" */

/** @type {Record<string, string>} */
const CLOSERS = { "(": ")", "[": "]", "{": "}" };
const REDUCTIONS = ["sum", "prod", "min", "max"];
const TAKE_POWERS = ["sin", "cos", "sinh", "cosh", "tanh", "ln"];
const INDICES = ["i", "j", "l", "m", "r", "s"];
const ZERO = tree("number", [], "0");
const ONE = tree("number", [], "1");

export class Parser {
  position = 0;
  depth = 0;
  bar = ""; // the | or ‖ that would close an open one
  /** @type {string[]} */
  bound = []; // the indices of the sums that are open

  /**
   * @param {string} text
   * @param {Token[]} tokens
   * @param {{symbols: string[], functions: string[]}} names
   * @param {Style} style
   */
  constructor(text, tokens, names, style) {
    this.text = text;
    this.tokens = [...tokens];
    this.names = names;
    this.style = style;
  }

  whole() {
    const result = this.list();
    if (this.peek()) throw this.stopped();
    return result;
  }

  /** @returns {Token | undefined} */
  peek(ahead = 0) {
    return this.tokens[this.position + ahead];
  }

  /** @param {string[]} signs */
  sees(...signs) {
    const token = this.peek();
    return token?.kind === "sign" && signs.includes(token.text);
  }

  /** @param {string[]} signs */
  accept(...signs) {
    return this.sees(...signs) ? this.take().text : "";
  }

  /** @param {string} sign */
  expect(sign) {
    if (!this.accept(sign)) throw this.stopped(sign);
  }

  take() {
    const token = this.peek();
    if (!token) throw this.stopped();
    this.position++;
    return token;
  }

  stopped(missing = "") {
    const error = stoppedAt(this.text, this.peek()?.at ?? this.text.length);
    if (this.sees("…"))
      error.message += " In place of dots, write a sum or product as sum_i or prod_i.";
    if (missing && !this.peek()) error.message += ` It needs a “${missing}”.`;
    return error;
  }

  /** Entries between commas, in rows between semicolons. */
  list() {
    const rows = [];
    do {
      const entries = this.entries();
      rows.push(entries.length > 1 ? tree("list", entries) : entries[0]);
    } while (this.accept(";"));
    return rows.length > 1 ? tree("list", rows) : rows[0];
  }

  entries() {
    const entries = [this.entry()];
    while (this.accept(",", "&")) entries.push(this.entry());
    return entries;
  }

  /** @returns {Tree} */
  entry() {
    let body = this.conditional();
    while (this.accept("for")) {
      const index = tree("name", [], this.take().text);
      const limits = this.arguments();
      const [first, end] = limits.length > 1 ? limits : [ZERO, limits[0]];
      body = tree("reduce", [index, body, first, tree("-", [end, ONE])], "list");
    }
    return body;
  }

  /** @returns {Tree} */
  conditional() {
    const value = this.condition();
    if (this.accept("?")) {
      const yes = this.conditional();
      this.expect(":");
      return tree("where", [value, yes, this.conditional()]);
    }
    if (!this.accept("if")) return value;
    const condition = this.condition();
    if (!this.peek()) return tree("where", [condition, value, ZERO]);
    this.accept(",", ";");
    this.accept("else", "otherwise");
    const other = this.conditional();
    this.accept("else", "otherwise");
    return tree("where", [condition, value, other]);
  }

  /** Between values that are no comparisons, "and" makes a list, as in "0 and 3". */
  condition() {
    let left = this.chain();
    while (this.sees("and") || (this.sees("or") && isCondition(left))) {
      const sign = this.take().text;
      left = tree(isCondition(left) ? sign : "list", [left, this.chain()]);
    }
    return left;
  }

  chain() {
    const sides = [this.side()];
    let relations = "";
    while (this.sees(...RELATIONS)) {
      relations += this.take().text;
      sides.push(this.side());
    }
    return relations ? tree("chain", sides, relations) : sides[0];
  }

  side() {
    const top = this.sum();
    const sign = this.accept("over", "choose");
    return sign ? tree(sign === "over" ? "/" : "binom", [top, this.sum()]) : top;
  }

  sum() {
    let left = this.product();
    while (this.sees("+", "-")) left = tree(this.take().text, [left, this.product()]);
    return left;
  }

  /** @returns {Tree} */
  product() {
    let left = this.factor();
    for (;;) {
      if (this.accept("/")) left = tree("/", [left, this.adjoining(this.style["/"])]);
      else if (this.sees(..."*·@⊗∘") || (this.sees(".") && this.peek(1)?.kind !== "number")) {
        left = tree(this.take().text.replace(".", "·"), [left, this.factor()]);
      } else if (this.factorFollows()) left = tree("beside", [left, this.factor()]);
      else return left;
    }
  }

  /** A factor, and those beside it that are within `reach`. @param {Reach} reach */
  adjoining(reach, endsAtFunction = false) {
    let left = this.factor();
    while (this.factorFollows() && (reach === "tight" || (reach === "spaced" && this.glued()))) {
      if (endsAtFunction && this.peek()?.kind === "function") break;
      left = tree("beside", [left, this.factor()]);
    }
    return left;
  }

  glued() {
    return this.peek()?.spaced === false;
  }

  factorFollows() {
    const token = this.peek();
    if (token?.kind === "number") return this.peek(-1)?.kind !== "number";
    if (token?.kind !== "sign") return token !== undefined;
    if (this.sees("|", "‖")) return token.text !== this.bar && this.bar !== "|";
    return this.sees("(", "[", "{", "⟨", "frac");
  }

  /** @returns {Tree} */
  factor() {
    if (++this.depth > MAX_DEPTH) throw new Unreadable(`That is nested over ${MAX_DEPTH} deep.`);
    const sign = this.accept("+", "-");
    const value = sign ? this.factor() : this.withSuffixes(this.atom());
    this.depth--;
    return sign === "-" ? tree("negate", [value]) : value;
  }

  /** @param {Tree} base @returns {Tree} */
  withSuffixes(base) {
    const longer = this.suffixed(base);
    return longer ? this.withSuffixes(longer) : base;
  }

  /** @param {Tree} base */
  suffixed(base) {
    const next = this.peek();
    if (this.accept("^")) return this.raised(base);
    if (this.accept("_")) return lowered(base, this.subscripts());
    if (this.accept("!")) return tree("factorial", [base]);
    if (this.accept("%")) return tree("%", [base]);
    if (this.accept("'")) return tree("transpose", [base]);
    if (this.accept("†")) return tree("pinv", [base]);
    if (this.sees(".")) return this.method(base);
    if (next?.text === "binom" && /^c/i.test(next.word) && this.peek(1)?.text !== "(") {
      this.take();
      return tree("binom", [base, this.atom()]);
    }
    if (!next || next.spaced || base.op === "number") return undefined;
    if (this.accept("[")) return this.bracketIndexed(base);
    const bareDigits = next.kind === "number" && ["name", "norm"].includes(base.op);
    const bareIndex = base.op === "name" && this.isBareIndex(next);
    return bareDigits || bareIndex ? lowered(base, this.subscripts()) : undefined;
  }

  /** Whether this letter, glued to a name, is its subscript: xi, Kij. @param {Token} token */
  isBareIndex({ kind, text }) {
    return kind === "name" && (text === "i" || (text === "j" && !this.names.symbols.includes("j")));
  }

  /** @param {Tree} base */
  method(base) {
    const name = this.peek(1);
    const isCall = name?.kind === "function" && this.peek(2)?.text === "(";
    if (!name || (name.text !== "T" && !isCall)) return undefined;
    this.position += 2;
    if (!isCall) return tree("transpose", [base]);
    if (this.peek(1)?.text !== ")") return tree(name.text, [base, ...this.arguments()]);
    this.position += 2;
    return tree(name.text, [base]);
  }

  /** Square brackets count from 0, as in NumPy, unless a Σ runs the index. @param {Tree} base */
  bracketIndexed(base) {
    const indices = this.entries().map((index) => {
      if (index.op === "number") return tree("number", [], String(Number(index.text) + 1));
      return tree("counted", [index]);
    });
    this.expect("]");
    return tree("index", [base, ...indices]);
  }

  /** @param {Tree} base */
  raised(base) {
    const braced = this.sees("{", "(") && this.peek(2)?.text === CLOSERS[this.peek()?.text ?? ""];
    const mark = this.peek(braced ? 1 : 0);
    const isTranspose =
      mark?.text === "T" || (mark?.text === "t" && !this.names.symbols.includes("t"));
    const isPlus = mark?.text === "†" || (mark?.text === "+" && this.peek(1)?.kind !== "number");
    if (isTranspose || isPlus) {
      this.position += braced ? 3 : 1;
      return tree(isPlus ? "pinv" : "transpose", [base]);
    }
    if (base.text === "e" && this.style.e !== "loose" && !this.sees("(", "{")) {
      return tree("^", [base, this.adjoining(this.style.e)]);
    }
    return tree("^", [base, this.exponent()]);
  }

  /** @returns {Tree} */
  exponent() {
    const sign = this.accept("+", "-");
    const isClosed = this.sees("{");
    let value = this.atom();
    if (value.op === "name" && this.accept("_")) value = lowered(value, this.subscripts());
    if (!isClosed && this.accept("^")) value = this.raised(value);
    return sign === "-" ? tree("negate", [value]) : value;
  }

  subscripts() {
    if (this.sees("{", "(", "[")) return this.arguments().flatMap(sideBySide);
    const first = this.take();
    if (first.kind === "sign") throw stoppedAt(this.text, first.at);
    const next = this.peek();
    const isPair = first.kind === "name" && next && !next.spaced && this.isBareIndex(next);
    return [first, ...(isPair ? [this.take()] : [])].map(leaf);
  }

  /** What stands between the next pair of brackets. @template T @param {() => T} contents */
  bracketed(contents) {
    const closer = CLOSERS[this.peek()?.text ?? ""];
    if (!closer) throw this.stopped();
    this.take();
    return this.enclosed(closer, contents);
  }

  /** @template T @param {string} closer @param {() => T} contents */
  enclosed(closer, contents) {
    const outer = this.bar;
    this.bar = "|‖".includes(closer) ? closer : "";
    const inside = contents();
    const next = this.peek();
    if (closer === "|" && next?.text === "‖") this.tokens[this.position] = { ...next, text: "|" };
    else this.expect(closer);
    this.bar = outer;
    return inside;
  }

  arguments() {
    return this.bracketed(() => this.entries());
  }

  /** @returns {Tree} */
  atom() {
    if (this.sees("(", "[", "{")) {
      const inside = this.bracketed(() => this.list());
      return inside.op === "list" ? inside : tree("group", [inside]);
    }
    if (this.accept("|")) return tree("bars", [this.enclosed("|", () => this.sum())]);
    if (this.accept("‖")) return tree("norm", [this.enclosed("‖", () => this.sum())]);
    if (this.accept("⟨"))
      return tree(
        "inner",
        this.enclosed("⟩", () => this.entries()),
      );
    if (this.accept("frac")) return tree("/", [this.atom(), this.atom()]);
    if (this.peek()?.kind === "sign") throw this.stopped();
    const token = this.take();
    if (token.kind === "function") return this.call(token);
    if (!this.names.functions.includes(token.text)) return leaf(token);
    return { ...tree("apply", this.arguments(), token.text), word: token.word };
  }

  /** @param {Token} token @returns {Tree} */
  call(token) {
    const { text: name, word } = token;
    if (REDUCTIONS.includes(name)) return this.reduction(name, /^[a-z]/i.test(word));
    if (name === "binom" && this.sees("{")) return tree(name, [this.atom(), this.atom()]);
    if (name === "exp" && this.accept("^")) return tree(name, [this.exponent()]);
    if (name === "norm" && (this.accept("_") || (this.glued() && this.peek()?.kind === "number"))) {
      const order = this.subscripts();
      return tree(name, [...this.arguments(), ...order]);
    }
    if (name === "array") this.accept("_");
    if (!TAKE_POWERS.includes(name) || !this.accept("^")) return this.applied(token);
    const power = ungrouped(this.atom()); // cos⁻¹ is no power, and stays unread
    if (power.op !== "number") throw stoppedAt(this.text, token.at);
    return tree("^", [this.applied(token), power]);
  }

  /** A function of what follows it. @param {Token} token */
  applied(token) {
    const name = token.text;
    if (this.sees("(", "{") || (this.sees("[") && name !== "sqrt")) {
      return tree(name, this.arguments());
    }
    if (this.sees("[")) throw this.stopped();
    const reach = this.style[notationOf(token)];
    if (reach === "loose" && this.peek()?.kind === "number" && this.peek(1)?.text !== "!") {
      return tree(name, [this.atom()]);
    }
    return tree(name, [this.adjoining(reach, name !== "sqrt")]); // sin 2x cos 2x is a product
  }

  /** @param {string} name @param {boolean} isWord As in NumPy, and not a Σ. */
  reduction(name, isWord) {
    const hasRange = this.accept("_") || (this.sees("(") && this.peek(2)?.text === "=");
    const [indices, limits] = hasRange ? this.range() : [[], []];
    if (indices.length && !INDICES.includes(indices[0].text) && name === "min") {
      return this.sum(); // the lead-in of "min over α of J(α)"
    }
    this.bound.push(...indices.map(({ text }) => text));
    const isCall = !hasRange && (isWord || !["sum", "prod"].includes(name)) && this.sees("(", "{");
    const args = isCall ? this.arguments() : [this.product()];
    this.bound.length -= indices.length;
    if (args.length > 1) return tree(name, args);
    const over = hasRange ? indices : this.looseIndices(args[0]);
    if (!over.length) return tree(name, [entrywise(args[0])]);
    return over.reduceRight((body, i) => tree("reduce", [i, body, ...limits], name), args[0]);
  }

  /** The indices that a bare Σ runs over. @param {Tree} body */
  looseIndices(body) {
    const free = new Set(freeNames(body).map(({ text }) => text));
    const loose = ["i", "j"].filter((index) => free.has(index) && !this.bound.includes(index));
    return loose.map((index) => tree("name", [], index));
  }

  /** The "i = 1" under a Σ, and the "n" above it. @returns {[Tree[], Tree[]]} */
  range() {
    const closer = CLOSERS[this.accept("{", "(")];
    const indices = [];
    do {
      if (this.peek()?.kind !== "name") throw this.stopped();
      indices.push(leaf(this.take()));
    } while (closer && (this.accept(",") || this.peek()?.kind === "name"));
    const limits = this.accept("=") ? [closer ? this.sum() : this.atom()] : [];
    if (this.accept("to", "…", ":")) limits.push(this.sum());
    if (closer) this.expect(closer);
    if (this.accept("^")) limits.splice(0, 2, limits[0] ?? ONE, this.atom());
    return [indices, limits];
  }
}

/** @param {Token} token @returns {Tree} */
const leaf = ({ kind, text, word }) => ({
  ...tree(kind === "number" ? kind : "name", [], text),
  word,
});

/** The ij of K_{ij} is two subscripts. @param {Tree} node @returns {Tree[]} */
function sideBySide(node) {
  const isPair = ["beside", "index"].includes(node.op) && node.args.every((a) => a.op === "name");
  return isPair ? node.args : [node];
}

/**
 * A subscript picks an entry, or a norm, or is the condition of 1_{x ≥ j}.
 * @param {Tree} base
 * @param {Tree[]} below
 * @returns {Tree}
 */
function lowered(base, below) {
  if (base.op === "number") return tree("beside", [base, tree("group", below)]);
  if (["norm", "bars"].includes(base.op)) return tree("norm", [base.args[0], ...below]);
  if (base.op === "^" && ["norm", "name"].includes(base.args[0].op)) {
    return tree("^", [lowered(base.args[0], below), base.args[1]]);
  }
  return tree("index", [base, ...below]);
}

/** In sum |v| the bars act on each entry. @param {Tree} node @returns {Tree} */
function entrywise(node) {
  const { op, args } = ungrouped(node);
  if (op === "^") return tree(op, [entrywise(args[0]), args[1]]);
  return op === "bars" ? tree("abs", args) : node;
}
