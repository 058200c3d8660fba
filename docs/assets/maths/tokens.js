// Cuts tidied text into numbers, names, functions and signs.

import { Unreadable } from "./problems.js";
import { FUNCTIONS, LETTERS, NUMBER_WORDS, RELATIONS, SIGNS, WORDS } from "./vocabulary.js";

/**
 * @typedef {object} Token
 * @property {"number" | "name" | "function" | "sign"} kind
 * @property {string} text Its meaning, in one spelling.
 * @property {string} word What was typed: for a letter, the whole word around it.
 * @property {number} at
 * @property {boolean} spaced Whether a space comes before it.
 */

const SCRIPT = /^(?:([⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱʰ-ʸˡ-ˣᴬ-ᵡᶜ-ᶿ]+)|[₀-₎ₐ-ₜᵢ-ᵪⱼ]+)/;
const COMPREHENSION = /^for (\w) in range/;
const PLAIN_NUMERAL = /^(?:\d+(?:\.\d+)?|\.\d+)/;
const GROUPED_NUMERAL = /^(?:\d|[.,] ?\d)(?:[\d., ]*\d)?/;
const EXPONENT = /^[eE][-+−]?\d+/;
const SCALES = new Map([
  ["thousand", "1e3"],
  ["million", "1e6"],
  ["billion", "1e9"],
]);

/** @param {string} text @param {number} at */
export function stoppedAt(text, at) {
  if (at >= text.length) return new Unreadable(`“${text}” ends too early.`);
  const after = at ? `, after “${text.slice(0, at).trim().slice(-20)}”` : "";
  return new Unreadable(`Reading stopped at “${text.slice(at, at + 20)}”${after}.`);
}

/**
 * @param {string} text
 * @param {string[]} symbols The question's own names, which come before ours.
 * @param {string} mark The decimal mark if digits may be grouped, or "" if a comma parts a list.
 * @returns {Token[]}
 */
export function tokenize(text, symbols, mark) {
  /** @type {Token[]} */
  const tokens = [];
  let at = 0;
  let spaced = false;

  /** @param {Token["kind"]} kind @param {string} meaning */
  function add(kind, meaning, word = meaning) {
    tokens.push({ kind, text: meaning, word, at, spaced });
    spaced = false;
  }

  /** Each reader adds the tokens at the start of `rest`, and gives the text that they used. */
  /** @type {((rest: string) => string | undefined)[]} */
  const readers = [
    function space(rest) {
      spaced ||= rest[0] === " ";
      return rest.match(/^ /)?.[0];
    },
    function script(rest) {
      const [found, above] = rest.match(SCRIPT) ?? [];
      if (!found) return;
      add("sign", above ? "^" : "_");
      add("sign", "{");
      tokens.push(...tokenize(found.normalize("NFKC"), symbols, "").map((t) => ({ ...t, at })));
      add("sign", "}");
      return found;
    },
    function comprehension(rest) {
      const [found, index] = rest.match(COMPREHENSION) ?? [];
      if (!found) return;
      add("sign", "for");
      add("name", index);
      return found;
    },
    function numeral(rest) {
      const [found] = rest.match(mark ? GROUPED_NUMERAL : PLAIN_NUMERAL) ?? [];
      if (!found) return;
      const digits = mark ? ungrouped(found, mark) : found.replace(/^\./, "0.");
      if (!digits) throw stoppedAt(text, at);
      const [exponent = ""] = rest.slice(found.length).match(EXPONENT) ?? [];
      add("number", digits + exponent.toLowerCase().replace("−", "-"));
      return found + exponent;
    },
    function sign(rest) {
      const found = [3, 2, 1].map((n) => rest.slice(0, n)).find((s) => isSign(s));
      if (found) add("sign", /** @type {string} */ (SIGNS.get(found)));
      return found;
    },
    function word(rest) {
      const [found] = rest.match(/^(?:\\?[a-zA-Z]+|[\p{L}√∑∏∞⊤])/u) ?? [];
      if (!found) return;
      for (const [kind, meaning] of meanings(found, symbols)) add(kind, meaning, found);
      return found;
    },
  ];

  while (at < text.length) {
    let used;
    for (const reader of readers) used ??= reader(text.slice(at));
    if (!used) throw stoppedAt(text, at);
    at += used.length;
  }
  return withAngles(tokens);
}

/** @param {string} text */
const isSign = (text) => SIGNS.has(text) && text !== "to";

/**
 * A word such as "alphaK" is its longest known pieces, and otherwise its letters.
 * @param {string} typed
 * @param {string[]} symbols
 * @returns {[Token["kind"], string][]}
 */
function meanings(typed, symbols) {
  const word = typed.replace("\\", "");
  const lower = word.toLowerCase();
  const sign = WORDS.get(word) ?? WORDS.get(lower);
  if (sign) return [["sign", sign]];
  if (NUMBER_WORDS.includes(lower)) return [["number", String(NUMBER_WORDS.indexOf(lower))]];
  if (SCALES.has(lower))
    return [
      ["sign", "*"],
      ["number", `${SCALES.get(lower)}`],
    ];
  if (word === "x" && !symbols.length) return [["sign", "*"]];
  if (word === "c" && !symbols.some((name) => /^c$/i.test(name))) return [["function", "binom"]];

  /** @type {[Token["kind"], string][]} */
  const pieces = [];
  for (let rest = word; rest;) {
    let length = Math.min(rest.length, 12);
    while (length > 1 && !meaningOf(rest.slice(0, length), symbols)) length--;
    pieces.push(meaningOf(rest.slice(0, length), symbols) ?? ["name", rest[0]]);
    rest = rest.slice(length);
  }
  return pieces;
}

/**
 * @param {string} piece
 * @param {string[]} symbols
 * @returns {[Token["kind"], string] | undefined}
 */
function meaningOf(piece, symbols) {
  if (symbols.includes(piece)) return ["name", piece];
  const spelling = piece.length > 1 ? piece.toLowerCase() : piece; // a phone may add a capital
  const letter = LETTERS.get(spelling);
  if (letter && (spelling !== "pi" || !symbols.includes("p"))) return ["name", letter];
  const name = FUNCTIONS.get(spelling);
  return name ? ["function", name] : undefined;
}

/**
 * The numeral with `mark` as its decimal mark, if its digits are grouped that way.
 * @param {string} numeral
 * @param {string} mark
 */
function ungrouped(numeral, mark) {
  const [whole, decimals, extra] = numeral.replace(/ ?([.,]) ?/g, "$1").split(mark);
  const wholeFits = /^(\d*|[1-9]\d{0,2}([., ])(\d{2,3}\2)*\d{3})$/.test(whole);
  const decimalsFit = /^(\d*|(\d{3} )+\d{1,4})$/.test(decimals ?? "");
  if (!wholeFits || !decimalsFit || extra !== undefined) return undefined;
  return (whole.replace(/\D/g, "") || "0") + (decimals ? `.${decimals.replaceAll(" ", "")}` : "");
}

/**
 * In <x, y> the signs are brackets.
 * @param {Token[]} tokens
 */
function withAngles(tokens) {
  tokens.forEach((opener, i) => {
    if (opener.text !== "<") return;
    let depth = 0;
    let commas = 0;
    for (const token of tokens.slice(i + 1)) {
      if (token.kind !== "sign") continue;
      depth += Number("([{".includes(token.text)) - Number(")]}".includes(token.text));
      if (depth === 0 && token.text === ",") commas++;
      if (depth === 0 && token.text === ">" && commas === 1) [opener.text, token.text] = "⟨⟩";
      if (depth < 0 || (depth === 0 && `⟩${RELATIONS}`.includes(token.text))) return;
    }
  });
  return tokens;
}

/**
 * The same tokens with a comma wherever a space parts two entries, as in "2 3 -1".
 * @param {Token[]} tokens
 * @returns {Token[]}
 */
export function partedBySpaces(tokens) {
  return tokens.flatMap((token, i) => {
    const before = tokens[i - 1];
    if (!before || !token.spaced) return [token];
    const ends =
      before.kind === "sign" ? ")]}!%".includes(before.text) : before.kind !== "function";
    const signsAnEntry = "+-".includes(token.text) && tokens[i + 1]?.spaced === false;
    const starts = token.kind !== "sign" || signsAnEntry || ["(", "[", "frac"].includes(token.text);
    return ends && starts ? [{ ...token, kind: "sign", text: "," }, token] : [token];
  });
}
