// Gives the verdict on an answer of any kind. It needs no page, so the build uses it too.

import { attempt, resetWork } from "../maths/problems.js";
import { readAnswer } from "../maths/read.js";
import { assessExample, assessFormula, assessMap } from "./judges/formula.js";
import { readNumber } from "./judges/number.js";
import { judgeProof } from "./judges/proof.js";
import { unread } from "./judges/result.js";
import { expecting } from "./judges/samples.js";
import { byAssessing } from "./judges/typed.js";
import { judgeChoice, judgeValue } from "./judges/value.js";
import { assessWitness } from "./judges/witness.js";
import { judgeWorking, readLines } from "./judges/working.js";

/** @import { Tree } from "../maths/tree.js" */
/** @import { Question, Result } from "./judges/result.js" */

const JUDGES = {
  choice: judgeChoice,
  value: judgeValue,
  formula: byAssessing(assessFormula),
  map: byAssessing(assessMap),
  example: byAssessing(assessExample),
  witness: byAssessing(assessWitness),
  working: judgeWorking,
  proof: judgeProof,
};
const EXAMPLES = "Type a number such as 0.375, 3/8, 37.5%, 1.2e-4 or ln(2)/2.";

/**
 * @param {string[]} given The text of each field, or the steps of a proof.
 * @param {Question} question
 * @returns {Result}
 */
export function judge(given, question) {
  resetWork();
  const result = attempt(() => JUDGES[question.kind](given, question));
  if (!(result instanceof Error)) return result;
  return unread(
    typeof question.answer === "number" ? `${result.message} ${EXAMPLES}` : result.message,
  );
}

/**
 * How one field reads, as rows to typeset. A number that can mean two things has a row for each.
 * @param {string} typed
 * @param {Question} question
 * @param {number} field
 * @returns {{opening: string, tree: Tree}[] | Error}
 */
export function preview(typed, question, field) {
  resetWork();
  return attempt(() => {
    if (question.kind === "working") {
      return readLines(typed, question).map(({ opening, readings }) => ({
        opening,
        tree: readings[0],
      }));
    }
    if (question.kind === "value") {
      return readNumber(typed, question).readings.map(({ tree }, i) => ({
        opening: i ? "or" : "",
        tree,
      }));
    }
    const [tree] = readAnswer(typed, expecting(question, question.fields[field]));
    return [{ opening: "", tree }];
  });
}
