// Picks the sentences of a section that answer a query, and marks the words that match.

import { definedIn, keywordsOf, stem } from "./words.js";

const LENGTH = 220;
const SENTENCE = /.+?(?:[.?!](?= [\p{Lu}⟦])|$)\s*/gmu;

/**
 * @typedef {{ name: string, start: number, end: number }} Match
 * @typedef {(text: string) => Match[]} Matcher
 */

/**
 * @param {Set<string>} wanted The names of the query's terms.
 * @param {import("./ranking.js").PhraseFinder} phrasesIn
 * @returns {Matcher}
 */
export function matcher(wanted, phrasesIn) {
  return (text) => {
    const words = keywordsOf(text);
    const stems = words.map(({ plain }) => stem(plain));
    return [...phrasesIn(stems), ...stems.map((name, i) => ({ name, first: i, last: i }))]
      .filter(({ name }) => wanted.has(name))
      .map(({ name, first, last }) => ({ name, start: words[first].start, end: words[last].end }))
      .sort((a, b) => a.start - b.start || b.end - a.end);
  };
}

/**
 * It starts at the sentence with the most terms: one that defines them, or else the first.
 * @param {string} text
 * @param {Matcher} matchesIn
 */
export function snippet(text, matchesIn) {
  /** @param {string} term */
  const isAskedFor = (term) => matchesIn(term).length >= (keywordsOf(term).length || 1);
  const sentences = Array.from(text.matchAll(SENTENCE), ({ 0: sentence, index }) => {
    const terms = new Set(matchesIn(sentence).map(({ name }) => name));
    return { index, worth: terms.size + 0.5 * Number(definedIn(sentence).some(isAskedFor)) };
  });
  const start = sentences.sort((a, b) => b.worth - a.worth)[0]?.index ?? 0;
  let shown = "";
  for (const [sentence] of text.slice(start).matchAll(SENTENCE)) {
    if (shown && shown.length + sentence.length > LENGTH) break;
    shown += sentence.replace(/(?<![.?!:,])\n/, " · ");
  }
  shown = shown.replace(/[⟦⟧]|[\s·]+$/g, "");
  return shown.length > 2 * LENGTH
    ? `${shown.slice(0, shown.lastIndexOf(" ", 2 * LENGTH))} …`
    : shown;
}

/**
 * HTML for a text, with its matches marked.
 * @param {string} text
 * @param {Matcher} matchesIn
 */
export function marked(text, matchesIn) {
  let [html, done] = ["", 0];
  for (const { start, end } of matchesIn(text)) {
    if (start < done) continue;
    html += `${escaped(text.slice(done, start))}<mark>${escaped(text.slice(start, end))}</mark>`;
    done = end;
  }
  return html + escaped(text.slice(done));
}

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
