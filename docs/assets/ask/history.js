// What a verdict, or a look at the solution, adds to the saved entry of a box.

/** @import { Entry } from "../work/format.js" */

/** The solution that follows a box in its section. @param {Element} box */
export function solutionOf(box) {
  let element = box.nextElementSibling;
  while (element && !element.matches("details.success, h2, h3"))
    element = element.nextElementSibling;
  return element instanceof HTMLDetailsElement ? element : undefined;
}

/** @param {Partial<Entry>} entry @returns {Partial<Entry>} */
export const afterPeeking = ({ solved, missed }) =>
  solved ? {} : { helped: true, missed: missed ?? Date.now() };

/**
 * @param {Partial<Entry>} entry
 * @param {{isRight: boolean, isMissed: boolean, hasOneTry: boolean, slip?: string}} outcome
 *   A yes or no has one try, since the second cannot fail.
 * @returns {Partial<Entry>}
 */
export function afterVerdict(entry, { isRight, isMissed, hasOneTry, slip }) {
  const now = Date.now();
  const isUnaided = !entry.helped && !(hasOneTry && entry.missed);
  return {
    solved: entry.solved ?? (isRight && isUnaided ? now : undefined),
    missed: entry.missed ?? (isMissed && !entry.solved ? now : undefined),
    slips: slip ? [...new Set([...(entry.slips ?? []), slip])] : entry.slips,
  };
}
