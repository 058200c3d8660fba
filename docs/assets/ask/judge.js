// Decides whether typed text is the answer, a known mistake, or neither.

import { read } from "./read.js";

const MAX_LENGTH = 100;
const NOISE = 1e-9; // expected values are good to ten digits
const EXAMPLES = "Type a number such as 0.375, 3/8, 37.5%, 1.2e-4 or 2√2 (also 2 sqrt 2).";

/**
 * `answer` is a number or a Boolean, and `mistakes` a list of the same. Gives a `verdict` (right,
 * wrong, almost or unread), a `message` in plain text, and the index of any known `mistake`.
 */
export function judge(typed, answer, mistakes) {
  if (typeof answer === "boolean") return judgeChoice(typed, answer, mistakes);
  const text = typed.trim();
  if (!text) return unread(`There is no answer yet. ${EXAMPLES}`);
  if (text.length > MAX_LENGTH) return unread(`That is over ${MAX_LENGTH} characters. ${EXAMPLES}`);
  const { readings, inDoubt } = read(text);
  if (!readings.length) return unread(`“${text}” cannot be read as a number. ${EXAMPLES}`);
  const finite = readings.filter(({ value }) => Number.isFinite(value));
  if (!finite.length) {
    return unread(`“${text}” has no finite value. Look for a division by zero or a negative root.`);
  }

  for (const rule of RULES) {
    for (const reading of finite) {
      const result = rule(reading, answer, mistakes);
      if (result) return inDoubt ? withReadings(result, [reading]) : result;
    }
  }
  const isPlain = !inDoubt && finite[0].precisions.length > 0;
  return isPlain ? WRONG : withReadings(WRONG, finite);
}

function judgeChoice(choice, answer, mistakes) {
  if (!choice) return unread("Choose yes or no.");
  if ((choice === "Yes") === answer) return RIGHT;
  return mistakes.length ? { ...WRONG, mistake: 0 } : WRONG;
}

const RIGHT = { verdict: "right", message: "Right." };
const WRONG = { verdict: "wrong", message: "Not right." };
const almost = (message) => ({ verdict: "almost", message });
const unread = (message) => ({ verdict: "unread", message });

function withReadings(result, readings) {
  const shown = readings.map((reading) => reading.shown).join(", or as ");
  return { ...result, message: `Read as ${shown}. ${result.message}` };
}

// The first rule that fits any reading decides, so a doubtful comma never costs a right answer.
const RULES = [
  (reading, answer) => agrees(reading, answer, 2) && RIGHT,
  (reading, _, mistakes) => {
    const exact = mistakes.findIndex((wrong) => equals(reading, wrong));
    const mistake = exact >= 0 ? exact : mistakes.findIndex((wrong) => agrees(reading, wrong, 2));
    return mistake >= 0 && { ...WRONG, mistake };
  },
  (reading, answer) =>
    agrees(reading, answer, 0) &&
    almost("More digits, please: give at least two significant digits."),
  (reading, answer) => isNear(reading, answer) && almost(nearMiss(reading, answer)),
  (reading, answer) =>
    Math.abs(answer) <= 1 &&
    /^[\d.]+$/.test(reading.shown) &&
    agrees(reading, 100 * answer, 2) &&
    almost("If that is a percentage, put % after it."),
];

const isWhole = (x) => Math.abs(x - Math.round(x)) <= NOISE * Math.abs(x);

function equals({ value, precisions }, target) {
  if (!isWhole(target)) return Math.abs(value - target) <= NOISE * Math.abs(target);
  const scale = Math.abs(target) || (precisions.length ? 0 : 1); // 0.3 - 3 * 0.1 is 0; 1e-20 is not
  return Math.abs(value - Math.round(target)) <= 1e-14 * scale;
}

/** Equal, or rounded rightly to at least `least` significant digits. A half may go either way. */
function agrees({ value, precisions, cut }, target, least) {
  if (equals({ value, precisions }, target)) return true;
  const error = Math.abs(value - target) - NOISE * Math.abs(target);
  const limit = cut && Math.abs(value) < Math.abs(target) ? 1 : 0.5; // 0.666… is not rounded
  const fits = ({ unit, digits }) => digits >= least && error <= limit * unit;
  return !isWhole(target) && precisions.some(fits);
}

function isNear({ value, precisions: [last] }, answer) {
  const error = Math.abs(value - answer);
  const oneOff = !isWhole(answer) && last?.digits >= 2 && error < 1.5 * last.unit;
  return oneOff || error <= 0.005 * Math.abs(answer);
}

function nearMiss({ precisions }, answer) {
  if (isWhole(answer)) return "Close, but this answer must be exact.";
  return precisions.length
    ? "Close, but not right to the digits given. Round only at the end, and to the nearest."
    : "Close, but not equal. Give the exact value, or a rounded decimal.";
}
