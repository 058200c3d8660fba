// Decides whether a typed value is the answer, a known slip, or neither.

import { entriesOf, fromJson, shown } from "../../maths/values.js";
import { agrees, equals, isCut, isWhole, readNumber } from "./number.js";
import { almost, right, unread, wrong } from "./result.js";

/** @import { Json } from "../../maths/values.js" */
/** @import { Entry, Reading } from "./number.js" */
/** @import { Question, Result } from "./result.js" */

/** @param {string[]} typed @param {Question} question @returns {Result} */
export function judgeChoice([choice], { answer, mistakes }) {
  if (!choice) return unread("Choose yes or no.");
  if ((choice === "Yes") === answer) return right();
  return mistakes.length ? slipped(0) : wrong();
}

/** @param {string[]} typed @param {Question} question @returns {Result} */
export function judgeValue([typed], question) {
  const { readings, dropped } = readNumber(typed, question);
  const inDoubt = dropped || readings.length > 1;
  // The first rule that fits any reading decides, so a doubtful comma never costs a right answer.
  for (const rule of rules(question)) {
    for (const reading of readings) {
      const result = rule(reading.entries);
      if (result) return inDoubt ? readAs(result, [reading]) : result;
    }
  }
  return inDoubt || !readings[0].entries.every(isDecimal) ? readAs(wrong(), readings) : wrong();
}

/** @param {Entry} entry */
const isDecimal = (entry) => entry.precisions.length > 0;

/** @param {number} slip @returns {Result} */
const slipped = (slip) => ({ ...wrong(), slip });

/** @param {Result} result @param {Reading[]} readings @returns {Result} */
function readAs(result, readings) {
  const described = readings.map(({ tree, value, entries }) =>
    entries.every(isDecimal) ? { tree } : { tree, value: shown(value) },
  );
  return { ...result, readings: described };
}

/** @param {Question} question @returns {((entries: Entry[]) => Result | false)[]} */
function rules({ answer: json, mistakes, tolerance }) {
  const [answer, ...slips] = [json, ...mistakes].map((x) =>
    entriesOf(fromJson(/** @type {Json} */ (x))),
  );

  /** @param {(entry: Entry, target: number) => boolean} test */
  const all =
    (test) =>
    (/** @type {Entry[]} */ entries, target = answer) =>
      entries.length === target.length && entries.every((entry, i) => test(entry, target[i]));
  /** @param {Entry} entry @param {number} target */
  const isTabled = ({ value }, target) => Math.abs(value - target) < tolerance;
  const isExact = all(equals);
  const isRounded = all((entry, x) => agrees(entry, x, 2) || isTabled(entry, x));
  const fits = all((entry, x) => agrees(entry, x, 2) || isTabled(entry, x) || isCut(entry, x));
  const isCoarse = all((entry, x) => agrees(entry, x, 0));
  const isClose = all(isNear);

  return [
    (entries) => isExact(entries) && right(),
    (entries) => {
      if (!fits(entries)) return false;
      const bound = entries.length === 1 && [0, 1].find((x) => equals(entries[0], x));
      if (typeof bound === "number") {
        return almost(
          `Not yet: the answer is not exactly ${bound}. Give enough digits to show it.`,
        );
      }
      if (slips.some((slip) => fits(entries, slip))) {
        return almost(
          "Not yet: those digits fit a common slip as well as the answer. Give another one.",
        );
      }
      return right(
        isRounded(entries) ? "" : "You cut the digits off; round the last to the nearest.",
      );
    },
    (entries) => {
      const exact = slips.findIndex((slip) => isExact(entries, slip));
      const slip = exact >= 0 ? exact : slips.findIndex((slip) => fits(entries, slip));
      return slip >= 0 && slipped(slip);
    },
    (entries) =>
      isCoarse(entries) && almost("More digits, please: give at least two significant digits."),
    (entries) => isClose(entries) && almost(nearMiss(entries, answer)),
    (entries) =>
      Math.abs(answer[0]) <= 1 &&
      entries.length === 1 &&
      isDecimal(entries[0]) &&
      agrees(entries[0], 100 * answer[0], 2) &&
      almost("If that is a percentage, put % after it."),
  ];
}

/** @param {Entry} entry @param {number} answer */
function isNear({ value, precisions: [last] }, answer) {
  const error = Math.abs(value - answer);
  const oneOff = !isWhole(answer) && last?.digits >= 2 && error < 1.5 * last.unit;
  return oneOff || error <= 0.005 * Math.abs(answer);
}

/** @param {Entry[]} entries @param {number[]} answer */
function nearMiss(entries, answer) {
  if (answer.every(isWhole)) return "Close, but this answer must be exact.";
  return entries.every(isDecimal)
    ? "Close, but not right to the digits given. Round only at the end, and to the nearest."
    : "Close, but not equal. Give the exact value, or a rounded decimal.";
}
