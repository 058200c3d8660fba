// What a box is given to judge, and what a judge says.

/** @import { Tree } from "../../maths/tree.js" */
/** @import { Json } from "../../maths/values.js" */

/**
 * @typedef {object} Field One thing to type.
 * @property {string} name What the question's conditions call it.
 * @property {string[]} parameters If it is a function.
 * @property {"number" | "list" | "any"} shape
 */

/**
 * @typedef {object} Question Written by src/booktools/page. Each kind has only what it needs.
 * @property {"choice" | "value" | "formula" | "map" | "example" | "witness" | "working" | "proof"} kind
 * @property {Json | boolean} answer
 * @property {(Json | boolean)[]} mistakes
 * @property {number} tolerance The precision of the table from which the answer is worked.
 * @property {string} [prompt]
 * @property {Field[]} fields
 * @property {string[]} symbols The names in the samples that a reader may use.
 * @property {Record<string, Json>[]} samples
 * @property {{name: string, parameters: string[], body: string}[]} definitions
 * @property {string[]} indices The names that number a map's features.
 * @property {string[][]} answers Each has a text for each field.
 * @property {string[][]} slips
 * @property {{test: string, values: string[]}[]} needs
 * @property {string} function What a witness refutes.
 * @property {number[]} [points] The only points that it may use.
 * @property {boolean} takesVectors Whether its points may be vectors.
 * @property {string[]} ends The two sides that a working joins.
 * @property {Record<string, string[]>} steps The steps of a proof, and those that each needs.
 * @property {string[]} decoys
 */

/**
 * @typedef {object} Result
 * @property {"right" | "almost" | "wrong" | "unread"} verdict
 * @property {string} message Plain text.
 * @property {number} [need] The condition that it fails, whose note follows the message.
 * @property {string[]} [values] For the gaps in that note.
 * @property {number} [slip] The named slip that she made, whose note comes last.
 * @property {{tree: Tree, value?: string}[]} [readings] How it was read, where that is in doubt.
 * @property {number} [place] The step of a proof at which it fails, from 0.
 */

/** @returns {Result} */
export const right = (more = "") => ({ verdict: "right", message: `Right. ${more}`.trim() });
/** @returns {Result} */
export const wrong = (more = "") => ({ verdict: "wrong", message: `Not right. ${more}`.trim() });
/** @param {string} message @returns {Result} */
export const almost = (message) => ({ verdict: "almost", message });
/** @param {string} message @returns {Result} */
export const unread = (message) => ({ verdict: "unread", message });
