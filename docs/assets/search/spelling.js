// Guesses which of the book's words a mistyped or unfinished word stands for.

import { isIdle, lunr, stem, wordsOf } from "./words.js";

const SHORTEST_WITH_A_TYPO = 4;
const SHORTEST_WITH_TWO_TYPOS = 7;

/**
 * @param {string} text All the words of the book.
 * @returns {(query: string) => string} The query in the book's words.
 */
export function speller(text) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @param {string} word */
  const count = (word) => counts.get(word) ?? 0;
  for (const { plain } of wordsOf(text)) counts.set(plain, count(plain) + 1);
  const words = [...counts.keys()].sort();
  const stems = new Set(words.map(stem));
  const vocabulary = lunr.TokenSet.fromArray(words);

  /** A swap of two letters counts as one edit. @type {(typed: string, edits: number) => string[]} */
  const within = (typed, edits) =>
    vocabulary.intersect(lunr.TokenSet.fromFuzzyString(typed, edits)).toArray();

  /**
   * The commonest, but people seldom mistype a first letter.
   * @type {(typed: string, guesses: string[]) => string | undefined}
   */
  const likeliest = (typed, guesses) => {
    /** @param {string} word */
    const odds = (word) => count(word) * (word[0] === typed[0] ? 20 : 1);
    return guesses.sort((a, b) => odds(b) - odds(a))[0];
  };

  /** "cheatsheet" is two words. @param {string} typed */
  const apart = (typed) =>
    Array.from(typed, (_, i) => [typed.slice(0, i), typed.slice(i)])
      .find((halves) => halves.every((half) => half.length > 2 && counts.has(half)))
      ?.join(" ");

  /** @param {string} typed @param {boolean} unfinished */
  function guess(typed, unfinished) {
    if (counts.has(typed) || isIdle(typed) || /\d/.test(typed)) return typed;
    const longer = words.filter((word) => word.startsWith(typed) && !isIdle(word));
    if (unfinished && longer.length) return likeliest(typed, longer);
    if (stems.has(stem(typed))) return typed;
    return (
      likeliest(typed, typed.length >= SHORTEST_WITH_A_TYPO ? within(typed, 1) : []) ??
      likeliest(typed, longer) ??
      apart(typed) ??
      likeliest(typed, typed.length >= SHORTEST_WITH_TWO_TYPOS ? within(typed, 2) : [])
    );
  }

  /** "eigen vector" is one word. @param {string[]} sofar @param {string} next */
  function joined(sofar, next) {
    const last = sofar.at(-1) ?? "";
    const isOne = last && count(last + next) > Math.min(count(last), count(next));
    return isOne ? sofar.with(-1, last + next) : [...sofar, next];
  }

  return (query) =>
    wordsOf(query)
      .map(({ plain }) => plain)
      .reduce(joined, [])
      .map((typed, i, all) => guess(typed, i === all.length - 1) ?? typed)
      .join(" ");
}
