// Says which kind of problem to revise next, by Leitner's boxes.

/** @import { Entry } from "./format.js" */

/** @typedef {{kind: string, time: number, passed: boolean}} Round */
/**
 * @typedef {object} Standing
 * @property {string} kind
 * @property {number} level How many occasions in a row she has passed it.
 * @property {number} due
 * @property {Round} [last]
 */

const HOUR = 3_600_000;
const WAITS = [0, 4 * HOUR, 20 * HOUR]; // at each level, before a pass counts again
export const MASTERED = WAITS.length;

/**
 * Each practice problem that she has missed or finished, in order. One miss fails it.
 * @param {Map<string, Entry>} boxes
 * @returns {Round[]}
 */
export function rounds(boxes) {
  /** @type {Map<string, Entry[]>} */
  const problems = new Map();
  for (const [key, entry] of boxes) {
    if (!entry.kind) continue;
    const problem = key.slice(0, key.lastIndexOf("/"));
    problems.set(problem, [...(problems.get(problem) ?? []), entry]);
  }
  /** @type {Round[]} */
  const found = [];
  for (const parts of problems.values()) {
    const [{ kind = "", parts: count }] = parts;
    const misses = parts.flatMap(({ missed }) => missed ?? []);
    const solves = parts.flatMap(({ solved }) => solved ?? []);
    if (misses.length) found.push({ kind, time: Math.min(...misses), passed: false });
    else if (solves.length === count) found.push({ kind, time: Math.max(...solves), passed: true });
  }
  return found.sort((a, b) => a.time - b.time);
}

/** @param {string[]} kinds @param {Round[]} history @returns {Standing[]} */
export function standings(kinds, history) {
  return kinds.map((kind) => {
    /** @type {Standing} */
    const standing = { kind, level: 0, due: 0 };
    for (const round of history.filter((round) => round.kind === kind)) {
      standing.last = round;
      if (!round.passed) Object.assign(standing, { level: 0, due: 0 });
      else if (round.time >= standing.due) {
        standing.level++;
        standing.due = round.time + (WAITS[standing.level] ?? Infinity);
      }
    }
    return standing;
  });
}

/**
 * Missed kinds come first, then those that are due again, then new ones. None comes twice running
 * while another is due.
 * @param {Standing[]} all
 * @param {number} now
 * @param {string} [previous] The kind that she has just seen, if not that of her last round.
 */
export function next(all, now, previous) {
  const time = (/** @type {Standing} */ { last }) => last?.time ?? 0;
  const latest = all.reduce((a, b) => (time(b) > time(a) ? b : a));
  const justSeen = previous ?? latest.last?.kind;
  const rank = (/** @type {Standing} */ { kind, level, last }) =>
    kind === justSeen ? 3 : !last ? 2 : Math.min(level, 1);
  const due = all.filter((standing) => standing.due <= now);
  return due.sort((a, b) => rank(a) - rank(b) || time(a) - time(b)).at(0);
}
