// From a query to the list that the theme's dialog shows: pages, each with its best sections.

import { pageOf, ranker } from "./ranking.js";
import { marked, matcher, snippet } from "./snippet.js";
import { speller } from "./spelling.js";
import { keywordsOf, phraseFinder, stem } from "./words.js";

const PAGES = 10;
const SECTIONS = [1, 0.2, 0.1, 0.05]; // what a page's best sections add to its score
const WEAKEST = 0.03; // a page with less than this share of the best score is not listed
const LONGEST_QUERY = 200;

/**
 * @param {{ sections: import("./ranking.js").Section[], synonyms: string[] }} book
 * @returns {(query: string) => object[][]}
 */
export function searcherOf({ sections, synonyms }) {
  const phrasesIn = phraseFinder(synonyms);
  const rank = ranker(sections, phrasesIn);
  const everything = sections.flatMap((s) => [s.title, ...s.names, s.text, s.unseen]);
  const spell = speller([...everything, ...synonyms].join(" "));
  const byLocation = new Map(sections.map((section) => [section.location, section]));

  /** A heading may have another straight under it. @param {import("./ranking.js").Section} section */
  const proseOf = (section) =>
    sections.slice(sections.indexOf(section)).find(({ text }) => text)?.text ?? "";

  return (query) => {
    const asked = spell(query.slice(0, LONGEST_QUERY)).replace(/\bdifferences? between\b/, "");
    const words = keywordsOf(asked).map(({ plain }) => plain);
    const stems = words.map(stem);
    const matchesIn = matcher(
      new Set([...stems, ...phrasesIn(stems).map(({ name }) => name)]),
      phrasesIn,
    );

    /** @param {import("./ranking.js").Hit} hit */
    const item = ({ section, score, missing }) => ({
      location: section.location,
      title: marked(section.title, matchesIn),
      text: `<p>${marked(snippet(proseOf(section), matchesIn), matchesIn)}</p>`,
      score,
      // The theme lists the false ones as missing. It marks the others in the page that she
      // opens, even inside longer words.
      terms: Object.fromEntries(
        words.filter((w) => w.length > 2).map((w) => [w, !missing.includes(stem(w))]),
      ),
    });

    return byPage(rank(stems)).map(({ page, hits, score }) => {
      // The theme needs the page's first section. It folds away all but the best, and Enter opens
      // the highest score of all.
      const section = /** @type {import("./ranking.js").Section} */ (byLocation.get(page));
      const head = hits.some((hit) => hit.section === section) ? [] : [{ section, missing: [] }];
      return [...hits, ...head].map((hit, i) => item({ ...hit, score: i ? 0 : score }));
    });
  };
}

/** @param {import("./ranking.js").Hit[]} ranked */
function byPage(ranked) {
  return [...new Set(ranked.map(({ section }) => pageOf(section)))]
    .map((page) => {
      const hits = ranked
        .filter(({ section }) => pageOf(section) === page)
        .slice(0, SECTIONS.length);
      return { page, hits, score: hits.reduce((sum, hit, i) => sum + SECTIONS[i] * hit.score, 0) };
    })
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, _, [best]) => score >= WEAKEST * best.score)
    .slice(0, PAGES);
}
