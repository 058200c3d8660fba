// Turns text into the terms that are indexed, so that the ways of writing one thing meet.

/** Lunr comes with MkDocs, as a classic script that the worker has loaded. */
export const { lunr } = /** @type {any} */ (globalThis);

const WORD = /\d+[-–.]\d+|[\p{L}\p{M}\p{N}_]+(?:['’]\p{L}*)?/gu;
const IDLE = new Set(
  `a about am an and any are as at be between by can could did do does for from get has have how i
  if in into is it its me my of on or should so than that the their there this to use versus vs was
  we what when where which who why will with work would you your
  calculate define definition explain explained explanation find meaning understand
  actually again already basically even exactly just please really simply still always`.split(
    /\s+/,
  ),
);
/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/(?<=...[iy])s(?=e[drs]?$|ers$|ing$|ations?$)/, "z"],
  [/(?<=...)our/, "or"],
  [/(?<=cent)re(?=s?$)/, "er"],
  [/(?<=cent)r(?=ed$|ing$)/, "er"],
  [/(?<=condition)(ing|ed)$/, "al"],
  [/(?<=matri|verti|indi)ces$/, "x"],
];
// Lunr would cut "kernelized" down to "kernel", and "marginal" to "margin".
const OWN_ROOT = /^(?:(?:kernel|standard|normal|general|regular)iz|marginal|conditional)/;

/**
 * @typedef {object} Word
 * @property {string} plain In lower case, without accents or an 's.
 * @property {number} start Where it stands in the text.
 * @property {number} end
 */

/** @param {string} text @returns {Word[]} */
export function wordsOf(text) {
  return Array.from(text.matchAll(WORD), ({ 0: written, index: start }) => ({
    plain: written
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}|['’].*/gu, "")
      .replace(/[–.]/, "-"),
    start,
    end: start + written.length,
  }));
}

/** Whether a word only makes a question of the others. @param {string} plain */
export const isIdle = (plain) => IDLE.has(plain);

/** The words that say what a text is about. @param {string} text */
export const keywordsOf = (text) => wordsOf(text).filter(({ plain }) => !isIdle(plain));

/** The terms that a section's text defines. @param {string} text */
export const definedIn = (text) => text.match(/⟦.*?⟧/g) ?? [];

/** @type {Map<string, string>} */
const stems = new Map();

/** @param {string} plain @returns {string} */
export function stem(plain) {
  if (!stems.has(plain)) {
    const american = SPELLINGS.reduce((word, [from, to]) => word.replace(from, to), plain);
    const root = american.match(OWN_ROOT)?.[0];
    stems.set(plain, root ?? lunr.stemmer(new lunr.Token(american)).toString());
  }
  return /** @type {string} */ (stems.get(plain));
}

/** @param {string} text */
export const stemsOf = (text) => keywordsOf(text).map(({ plain }) => stem(plain));

/**
 * @typedef {object} Term A stem, or the name that a phrase shares with its synonyms.
 * @property {string} name
 * @property {number} first The stems that it stands for, by their places.
 * @property {number} last
 */

/**
 * @param {string[]} synonyms Each is a list of phrases, with commas between them.
 * @returns {(stems: string[]) => Term[]} The phrases among some stems that have synonyms.
 */
export function phraseFinder(synonyms) {
  const phrases = synonyms.flatMap((line, number) =>
    line.split(",").map((phrase) => ({ name: `=${number}`, stems: stemsOf(phrase) })),
  );
  const byFirstStem = new Map(
    phrases.map(({ stems }) => [stems[0], phrases.filter((other) => other.stems[0] === stems[0])]),
  );
  return (stems) =>
    stems.flatMap((start, first) =>
      (byFirstStem.get(start) ?? [])
        .filter((phrase) => phrase.stems.every((stem, i) => stem === stems[first + i]))
        .map(({ name, stems }) => ({ name, first, last: first + stems.length - 1 })),
    );
}
