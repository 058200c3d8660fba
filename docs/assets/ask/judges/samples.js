// The values at which a question is tried, and the names that a reader may use for them.

import { asFunction } from "../../maths/evaluate.js";
import { read } from "../../maths/read.js";
import { tidy } from "../../maths/tidy.js";
import { freeNames } from "../../maths/tree.js";
import { fromJson, shown } from "../../maths/values.js";
import { LETTERS } from "../../maths/vocabulary.js";

/** @import { Scope } from "../../maths/evaluate.js" */
/** @import { Expecting } from "../../maths/read.js" */
/** @import { Tree } from "../../maths/tree.js" */
/** @import { Value } from "../../maths/values.js" */
/** @import { Field, Question } from "./result.js" */

/** The letter that a Python name stands for. @param {string} name */
export const letter = (name) => LETTERS.get(name) ?? name;

/**
 * What a reader may use in `field`.
 * @param {Question} question
 * @param {Field} field
 * @returns {Expecting}
 */
export function expecting({ symbols, indices, definitions }, { parameters, shape }) {
  return {
    symbols: [...new Set([...parameters, ...symbols, ...indices])].map(letter),
    functions: definitions.map(({ name }) => letter(name)),
    shape,
  };
}

/**
 * An author's formula, which may also use the hidden names and the reader's fields.
 * @param {string} text
 * @param {Question} question
 * @param {string[]} parameters
 */
export function authored(text, { samples, definitions, fields }, parameters = []) {
  const named = [...definitions, ...fields];
  const names = (/** @type {boolean} */ areFunctions) =>
    named.filter((n) => n.parameters.length > 0 === areFunctions).map((n) => letter(n.name));
  const symbols = [...parameters, ...Object.keys(samples[0])].map(letter).concat(names(false));
  return read(tidy(text), { symbols, functions: names(true), shape: "any" })[0];
}

/** @param {Question} question @returns {Scope[]} */
export function scopes(question) {
  const bodies = question.definitions.map((d) => authored(d.body, question, d.parameters));
  return question.samples.map((sample) => {
    /** @type {Scope} */
    const scope = {};
    for (const [name, json] of Object.entries(sample)) scope[letter(name)] = fromJson(json);
    for (const [i, { name, parameters }] of question.definitions.entries()) {
      scope[letter(name)] = asFunction(parameters.map(letter), bodies[i], scope);
    }
    return scope;
  });
}

/**
 * "At x = 1 and y = 2", for the symbols that `trees` use.
 * @param {Scope} scope
 * @param {Tree[]} trees
 * @param {Question} question
 * @param {string[]} [also] Names to give in any case.
 */
export function setting(scope, trees, { symbols, definitions }, also = []) {
  const used = new Set([...trees.flatMap(freeNames).map(({ text }) => text), ...also]);
  const names = [...new Set([...symbols.map(letter), ...also])].filter((name) => used.has(name[0]));
  const facts = names.map((name) => {
    const value = shown(/** @type {Value} */ (scope[name]));
    return name.endsWith("_") ? `(${name[0]}₁, ${name[0]}₂, …) = ${value}` : `${name} = ${value}`;
  });
  for (const { name, parameters, body } of definitions) {
    if (used.has(letter(name))) facts.push(`${letter(name)}(${parameters.join(", ")}) = ${body}`);
  }
  const last = facts.pop();
  if (!last) return "Here";
  return facts.length ? `At ${facts.join(", ")} and ${last},` : `At ${last},`;
}
