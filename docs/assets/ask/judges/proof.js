// Judges an order of steps: no decoy, each step after those that it needs, and none missing.

import { almost, right, unread, wrong } from "./result.js";

/** @import { Question, Result } from "./result.js" */

/** @param {string[]} order @param {Question} question @returns {Result} */
export function judgeProof(order, { steps, decoys }) {
  if (!order.length) return unread("There is no proof yet. Add its first step.");
  for (const [place, step] of order.entries()) {
    const slip = decoys.indexOf(step);
    if (slip >= 0) return { ...wrong(`Step ${place + 1} does not belong.`), slip, place };
    const lacking = steps[step].filter((needed) => !order.slice(0, place).includes(needed));
    if (!lacking.length) continue;
    const later = lacking.find((needed) => order.includes(needed));
    const reason = later
      ? `comes too early: it relies on step ${order.indexOf(later) + 1}`
      : "relies on a step that you have not used";
    return { ...wrong(`Step ${place + 1} ${reason}.`), place };
  }
  if (order.length < Object.keys(steps).length)
    return almost("Sound so far, but not yet a whole proof.");
  return right("That is a complete proof.");
}
