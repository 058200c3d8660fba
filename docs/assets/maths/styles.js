// How far a slash, a root or a function reaches without brackets. A writer has one habit for each
// notation, so a reading treats every √ alike, but may treat √ and cos differently.

/** @import { Token } from "./tokens.js" */

/**
 * @typedef {"spaced" | "tight" | "loose"} Reach Whether 1/2π is 1/(2π), and √2π is √(2π): unless
 *   a space parts the 2 from the π, always, or never.
 */
/** @typedef {Record<string, Reach>} Style The reach of each notation. */

/** The likeliest is first. @type {Record<string, Reach[]>} */
const REACHES = {
  "/": ["spaced", "tight", "loose"],
  sqrt: ["loose", "spaced", "tight"],
  e: ["loose", "spaced"],
  ln: ["spaced", "loose", "tight"],
  function: ["spaced", "loose", "tight"],
};

/** @param {Token} token */
export const notationOf = ({ kind, text }) => (Object.hasOwn(REACHES, text) ? text : kind);

/** The styles that can matter to these tokens, the likeliest first. @param {Token[]} tokens */
export function stylesFor(tokens) {
  const open = tokens.filter(({ text }, i) => text === "/" || tokens[i + 1]?.text !== "(");
  const used = new Set(open.map(notationOf));
  /** @type {Style[]} */
  let styles = [{}];
  for (const [notation, reaches] of Object.entries(REACHES)) {
    styles = (used.has(notation) ? reaches : [reaches[0]]).flatMap((reach) =>
      styles.map((style) => ({ ...style, [notation]: reach })),
    );
  }
  return styles;
}
