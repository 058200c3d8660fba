// Scores the book's sections for a query. Lunr scores each term, by BM25.

import { definedIn, lunr, stemsOf } from "./words.js";

/**
 * @typedef {object} Section
 * @property {string} location Its address. A page's first section has no anchor.
 * @property {string} title
 * @property {string[]} names Further titles.
 * @property {string[]} labels The bold heads of its paragraphs, and the words of links to it.
 * @property {string} text Its prose, a line for each paragraph. A term that it defines is in ⟦ ⟧.
 * @property {string} unseen The words of its code and answer boxes.
 * @property {number} boost What its score is multiplied by.
 *
 * @typedef {{ section: Section, score: number, missing: string[] }} Hit It lacks the missing stems.
 * @typedef {(stems: string[]) => import("./words.js").Term[]} PhraseFinder
 */

const WEIGHTS = { chapter: 2, title: 3, terms: 2, labels: 1, page: 1, text: 2, unseen: 0.4 };
const LENGTH_PENALTY = 0.3; // BM25's b. A long section is seldom a wordy one.
const SAME_WORDS = 0.3; // what her own words add to a phrase that has synonyms
const NEIGHBOURS = 0.5; // what it adds that her words stand side by side
const EXACT = 1; // what it adds that her query is a title, or a defined term

/** @param {Section} section */
const titlesOf = ({ title, names }) => [title, ...names].map(stemsOf);

/** @param {Section} section */
export const pageOf = ({ location }) => location.split("#")[0];

/**
 * @param {Section[]} sections
 * @param {PhraseFinder} phrasesIn
 * @returns {(stems: string[]) => Hit[]} The best first.
 */
export function ranker(sections, phrasesIn) {
  const titles = new Map(sections.map(({ location, title }) => [location, title]));
  const documents = sections.map((section) => ({
    chapter: section.location === pageOf(section) ? titlesOf(section) : [],
    title: titlesOf(section),
    terms: definedIn(section.text).map(stemsOf),
    labels: section.labels.map(stemsOf),
    page: [stemsOf(titles.get(pageOf(section)) ?? "")],
    text: [stemsOf(section.text)],
    unseen: [stemsOf(section.unseen)],
  }));
  const index = indexOf(documents, phrasesIn);
  const wording = documents.map(({ title, text }) => ` ${[...title, ...text].flat().join(" ")} `);

  /** The same for a phrase and its synonyms. @param {string[]} stems */
  const gist = (stems) =>
    partsOf(stems, phrasesIn)
      .map(({ name }) => name)
      .sort()
      .join(" ");
  const exact = documents.map(({ title, terms }) => new Set([...title, ...terms].map(gist)));

  /** @param {string} name @returns {Map<number, number>} */
  function scoresOf(name) {
    /** @type {{ ref: string, score: number }[]} */
    const found = index.query((/** @type {any} */ q) => q.term(name, { usePipeline: false }));
    return new Map(found.map(({ ref, score }) => [Number(ref), score]));
  }

  return (stems) => {
    const parts = partsOf(stems, phrasesIn);
    const scorers = parts.map(({ name, first, last }) => {
      const [whole, words] = [scoresOf(name), stems.slice(first, last + 1).map(scoresOf)];
      /** @param {number} i */
      return (i) =>
        (whole.get(i) ?? 0) * Math.sqrt(words.length) +
        SAME_WORDS * mean(words.map((word) => word.get(i) ?? 0));
    });
    const pairs = stems.slice(1).map((stem, i) => ` ${stems[i]} ${stem} `);
    const asked = gist(stems);
    const hits = sections.map((section, i) => {
      const scores = scorers.map((score) => score(i));
      const missing = parts.filter((_, part) => !scores[part]).map(({ first }) => stems[first]);
      const share = 1 - missing.length / parts.length;
      const together = mean(pairs.map((pair) => Number(wording[i].includes(pair))));
      const bonus = 1 + NEIGHBOURS * together + EXACT * Number(exact[i].has(asked));
      return { section, score: mean(scores) * share * bonus * section.boost, missing };
    });
    return hits.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  };
}

/**
 * The things that some stems name: the longest phrases that have synonyms, and the other stems.
 * @param {string[]} stems
 * @param {PhraseFinder} phrasesIn
 */
function partsOf(stems, phrasesIn) {
  const phrases = phrasesIn(stems).sort((a, b) => b.last - a.last);
  const parts = [];
  for (let i = 0; i < stems.length; i = parts[parts.length - 1].last + 1) {
    parts.push(phrases.find(({ first }) => first === i) ?? { name: stems[i], first: i, last: i });
  }
  return parts;
}

/**
 * @param {Record<string, string[][]>[]} documents Each field is a list of runs of stems.
 * @param {PhraseFinder} phrasesIn
 */
function indexOf(documents, phrasesIn) {
  /** @param {string[]} stems */
  const terms = (stems) => [...stems, ...phrasesIn(stems).map(({ name }) => name)];
  const builder = new lunr.Builder();
  builder.b(LENGTH_PENALTY);
  for (const [field, boost] of Object.entries(WEIGHTS)) {
    builder.field(field, { boost, extractor: (/** @type {any} */ d) => d[field].flatMap(terms) });
  }
  for (const [id, document] of documents.entries()) builder.add({ id, ...document });
  return builder.build();
}

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((a, b) => a + b, 0) / (numbers.length || 1);
