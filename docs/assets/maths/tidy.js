// Removes what people type around an answer, and the TeX that only sets its looks.

/** @type {[RegExp, string | ((...found: string[]) => string)][]} */
const REWRITES = [
  [/[\u200b-\u200f\u2060\ufeff$`]|\\[()[\]]|\u0302|\u0303/g, ""],
  [/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, part) => `(${whole && `${whole}+`}${part.normalize("NFKC")})`],
  [/[\u00a0µϕϵ\u2000-\u200a\u202f\uff01-\uff5e\u{1d400}-\u{1d7ff}]/gu, (c) => c.normalize("NFKC")],
  [/\\(?:text|mbox)\s*\{([^{}]*)\}/g, " $1 "],
  [/\\(?:math[a-z]+|operatorname|boldsymbol|bm|vec)\s*(?:\{([^{}]*)\}|(\S))/g, "$1$2"],
  [/\\(?:left|right|[bB]igg?[lr]?|displaystyle|limits|boxed)(?![a-zA-Z])/g, ""],
  [/[āȳ]/gi, (c) => c.normalize("NFD")],
  [/(?:\\(?:bar|overline)|\bbar(?=\()) ?(?:[{(]([^{}()]*)[})]|([a-z]))/gi, "\\mean($1$2)"],
  [/([a-z])(?:[\u0304\u0305¯]|[-_ ]?bar\b)/gi, "\\mean($1)"],
  [/(?<=mean\([a-z])(?:(?:_[in]|[ᵢₙ])\)|\)(?:_n|_\{n\}|ₙ))/gi, ")"],
  [/\\\\|\\[,;:! ]|\\q?quad/g, (found) => (found === "\\\\" ? found : " ")],
  [/\\begin\{[pb]?matrix\}/g, "["],
  [/\\end\{[pb]?matrix\}/g, "]"],
  [/\\begin\{cases\}(.*?)\\end\{cases\}/g, (_, rows) => `(${asConditions(rows)})`],
  [/\\[dt]?frac\s*(\d)\s*(\d)/g, "\\frac{$1}{$2}"],
  [/(\d)\.(?=[,\])])/g, "$1"], // as NumPy prints 4.0
  [/\{,\}/g, ","],
  [/\b(?:np|numpy|math|linalg|la|scipy|special)\.(?=[a-z])|\bord ?=/g, ""],
  [/\.(?:flatten|ravel)\(\)/g, ""],
  [/\bsum (?:over|from) (\w(?: ?= ?\w+ to \w+)?)(?: of\b)?/gi, "sum_{$1}"],
  [/\bper cent\b/gi, "%"],
  [/\bout of\b/gi, "/"],
  [/(\d)['’_](?=\d{3}\b)/g, "$1 "],
  [/^([-\s]*0)·(?=\d)/, "$1."],
  [/\s+/g, " "],
  [/,? for (?=[^,;]*[<>≤≥].*(?:otherwise|else))/, " if "],
  [/^([^,;]+) for ([^,;]*[<>≤≥][^,;]*[,;][^,;]+) for (?=[^,;]*[<>≤≥])/, "$1 if $2 if "],
  [
    /(?<=^ ?|[({+=] ?)([a-z])(?:_?\{?1\}?|₁) ?\+ ?(?:\1(?:_?\{?2\}?|₂) ?\+ ?)?(?:\.\.\.|[…⋯]|\\[lc]?dots) ?\+ ?\1(?:_?\{n\}|_?n|ₙ)(?= ?(?:[-+)}]|$))/gi,
    "(sum_i $1_i)",
  ],
  [
    /\b([a-z])(?:_?\{?1\}?|₁), ?(?:\1\S{1,4}, ?)?(?:\.\.\.|…|\\[lc]?dots),? ?\1(?:_?\{[dn]\}|_?[dn]|ₙ)/g,
    "$1",
  ],
];

/** @param {string} rows */
function asConditions(rows) {
  return (/otherwise|else/.test(rows) ? rows : `${rows} else 0`)
    .replace(/,?\s*&\s*(otherwise|else)/, " otherwise")
    .replace(/,?\s*&\s*(if\b)?/g, " if ");
}

/** @param {string} typed */
export function tidy(typed) {
  let text = typed;
  for (const [pattern, replacement] of REWRITES) {
    text = text.replace(pattern, /** @type {string} */ (replacement));
  }
  return text.trim().replace(/([^.]) ?[.,;]$/, "$1");
}

// As in "for j = 0, 1, …", "where K_ij = k(x_i, x_j)" or "for x ≥ 0".
const AFTERWORD =
  /(?:,? (?:for(?: all| each)?|where|with) |, (?=[ij] ?(?:[=∈]|\\in\b)))\S[^=∈≥>]{0,8}(?:[=∈≥>]|\\(?:in|geq?)\b| in (?!range)).*$/;
const ALTERNATIVE = /otherwise|else|\bfor\b.*\bfor\b/;
// As in "for 0 < y < 1", ", t < 1", "(t < 1)" or "on [0, 1]".
const DOMAIN =
  /(?<=\S)(?:(?:,? (?:for(?: all)?|where|with) |(?<!<[^=,][^,]*), ?)(?:[^,()[\]{}]*(?:[<>≤≥]|\\[lg]eq?\b)[^,()[\]{}]*)|,? \((?:0 ?(?:<=?|≤) ?)\w ?(?:<=?|≤) ?\w+\)|,? on [([][^,]+,[^,]+[)\]])$/;
const HAS_CASES = /\b(?:if|when|otherwise|else)\b/;
const BOUND =
  /^(?:0 ?< ?)?(?:(?:\\?Pr?|ℙ) ?[([].*?[)\]] ?|[^\d<>=()[\]{},]+?)(<=|≤|\\leq?\b|<(?![^,]*,.*>))/;
const OPENS_A_RANGE = /(?:sum|prod|[Σ∑Π∏])_\w$| if [^,]*$/;
const MARKS = /[([{]|[)\]}]|[<>!=]=|, |;|[=≈≃≅~]|\\?approx(?:imately|\.)?|about|roughly/g;

/**
 * The answer without its lead-in, such as "φ(x) =" or the earlier steps of "p = 10/11 ≈ 0.91".
 * @param {string} tidied
 */
export function bare(tidied) {
  const text = ALTERNATIVE.test(tidied) ? tidied : tidied.replace(AFTERWORD, "");
  let kept = "";
  let start = 0;
  let depth = 0;
  let dropped = "";
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    depth += Number("([{".includes(mark)) - Number(")]}".includes(mark));
    if (depth > 0 || /^([)\]}]|.=)$/.test(mark) || OPENS_A_RANGE.test(text.slice(0, index)))
      continue;
    const piece = text.slice(start, index + mark.length);
    if (mark === ", " || mark === ";") kept += piece;
    else dropped += piece;
    start = index + mark.length;
  }
  return { text: (kept + text.slice(start)).trim(), dropped };
}

/** A single value, without the range in which it holds. @param {string} text */
export const withoutDomain = (text) => (HAS_CASES.test(text) ? text : text.replace(DOMAIN, ""));

/**
 * Splits "σ < 1.2" into the bound, and whether it is strict.
 * @param {string} text
 */
export function bound(text) {
  const found = text.match(BOUND);
  return { text: text.slice(found?.[0].length ?? 0).trim(), strict: found?.[1] === "<" };
}
