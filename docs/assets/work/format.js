// Stored format 1: what an entry holds, and how two of them merge. docs/reference/saved-work.md
// describes it. Every later release must open it whole, so add fields and never change one.

export const FORMAT = 1;

/**
 * @typedef {object} Entry Times are milliseconds since 1970.
 * @property {number} time When she last changed it.
 * @property {string[]} [given] A box's texts, or the steps of its proof.
 * @property {string} [verdict] Empty while it is unchecked.
 * @property {string} [question] A digest of the question that was judged.
 * @property {number} [solved] When it was first right without help.
 * @property {number} [missed] When it was first wrong, or its solution was opened too soon.
 * @property {boolean} [helped] Whether its solution was opened before it was solved.
 * @property {string[]} [slips] The named slips that she made in it.
 * @property {string} [kind] In practice, its kind of problem.
 * @property {number} [parts] In practice, how many boxes its problem has.
 * @property {boolean} [on] Whether a fold is open, or a tick is set.
 * @property {string} [code]
 * @property {number} [handedIn]
 */

/** @typedef {(value: unknown) => boolean} Test */

/** @type {Test} */
const isText = (value) => typeof value === "string";
/** @type {Test} */
const isTexts = (value) => Array.isArray(value) && value.every(isText);
/** @type {Test} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Test} */
const isTime = (value) => typeof value === "number" && value >= 0 && value < 8e15;

const KEY = /^(box|fold|tick|code|exam):.{1,300}$/;
const FIELDS = Object.entries({
  given: isTexts,
  verdict: isText,
  question: isText,
  solved: isTime,
  missed: isTime,
  helped: isFlag,
  slips: isTexts,
  kind: isText,
  parts: Number.isInteger,
  on: isFlag,
  code: isText,
  handedIn: isTime,
});

/** @param {string} key @param {any} entry @returns {entry is Entry} */
export function isEntry(key, entry) {
  if (!KEY.test(key) || !isTime(entry?.time)) return false;
  return FIELDS.every(([name, test]) => entry[name] === undefined || test(entry[name]));
}

/**
 * The later text wins, and the history of both is kept.
 * @param {Entry} a
 * @param {Entry} b
 * @returns {Entry}
 */
export function merged(a, b) {
  const entry = a.time < b.time ? { ...a, ...b } : { ...b, ...a };
  for (const name of /** @type {const} */ (["solved", "missed", "handedIn"])) {
    if (name in entry) entry[name] = Math.min(a[name] ?? Infinity, b[name] ?? Infinity);
  }
  if (entry.slips) entry.slips = [...new Set([...(a.slips ?? []), ...(b.slips ?? [])])];
  return entry;
}
