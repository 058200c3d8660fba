// What can stop an answer from having a value, and the limits on what is typed.

export const MAX_LENGTH = 500;
export const MAX_DEPTH = 40;
const MAX_WORK = 150_000;

/** The text makes no sense here. That is never called wrong. */
export class Unreadable extends Error {
  name = /** @type {const} */ ("Unreadable");
}

/** The text makes sense, but has no value at these numbers. */
export class NoValue extends Error {
  name = /** @type {const} */ ("NoValue");
}

let workLeft = MAX_WORK;

export function resetWork() {
  workLeft = MAX_WORK;
}

/** @param {number} steps */
export function spend(steps) {
  workLeft -= steps;
  if (workLeft < 0) {
    throw new Unreadable(
      `That takes over ${MAX_WORK / 1000},000 steps to work out. Try a shorter form.`,
    );
  }
}

/**
 * What `action` returns, or the problem that it meets.
 * @template T
 * @param {() => T} action
 * @returns {T | Unreadable | NoValue}
 */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Unreadable || error instanceof NoValue) return error;
    throw error;
  }
}
