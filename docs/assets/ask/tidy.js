// Rewrites a number as people type it into plain arithmetic, in each way that it can be meant.

const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
const SPELLINGS = [
  [/[\u200b-\u200f\u2060\ufeff$]|\\left|\\right/g, ""],
  [/\{,\}/g, ","],
  [/\\[dt]?frac\{([^{}]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}/g, "(($1)/($2))"],
  [/\\,|\\|(?<=\d)['’_](?=\d)/g, " "],
  [/[{[]/g, "("],
  [/[}\]]/g, ")"],
  [/[‐-―−]|minus/g, "-"],
  [/\*\*/g, "^"],
  [/(?<=^[-\s]*0)·/, "."],
  [/[×·⋅∙∗]|times|cdot|(?<=[\d\s)])x/g, "*"],
  [/[÷⁄∕]|\b(in|out of|over)\b/g, "/"],
  [/per ?cent/g, "%"],
  [/sqrt/g, "√"],
  [/pi/g, "π"],
  [/\s+/g, " "],
];
// What comes before the last of these is a name or an earlier step, as in "p = 10/11 ≈ 0.91".
const LEAD_IN = /^(.*)(?:(?<![<>!])=|[≈≃≅~]|approx(?:imately|\.)?|about|roughly)/;
const NUMERAL = /(?:\d|[.,] ?\d)(?:[\d., ]*\d)?/g;
const MIXED_NUMBER = /^(-?) ?(\d+) (\d+ ?\/ ?\d+)$/;

/** Gives `spellings`, likeliest first, and whether a lead-in was `dropped` or digits were `cut`. */
export function tidy(typed) {
  let text = typed.replace(SUPERSCRIPTS, "^($&)").replace(/[¼-¾⅐-⅞]/g, " $&");
  text = text.normalize("NFKC").toLowerCase();
  for (const [spelling, plain] of SPELLINGS) text = text.replace(spelling, plain);
  const dropped = /\d/.test(text.match(LEAD_IN)?.[1] ?? "");
  const cut = text.includes("...");
  text = text.replace(LEAD_IN, "").replace("...", "").trim().replace(/ ?[.,;]$/, "");
  const spellings = [".", ","].map((mark) => text.replace(NUMERAL, (n) => ungrouped(n, mark)));
  if (MIXED_NUMBER.test(text)) spellings.push(text.replace(MIXED_NUMBER, "$1($2+$3)"));
  return { spellings: spellings.map((spelling) => spelling.replaceAll(" ", "")), dropped, cut };
}

/** The numeral with `mark` as its decimal mark, or "?" if its digits are not grouped that way. */
function ungrouped(numeral, mark) {
  const [whole, decimals, extra] = numeral.replace(/ ?([.,]) ?/g, "$1").split(mark);
  const wholeFits = /^(\d*|[1-9]\d{0,2}([., ])(\d{2,3}\2)*\d{3})$/.test(whole);
  const decimalsFit = /^(\d*|(\d{3} )+\d{1,4})$/.test(decimals ?? "");
  if (!wholeFits || !decimalsFit || extra !== undefined) return "?";
  return (whole.replace(/\D/g, "") || "0") + (decimals ? `.${decimals}` : "");
}
