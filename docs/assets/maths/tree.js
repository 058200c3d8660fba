// What the parser makes of a formula.

/**
 * @typedef {object} Tree
 * @property {string} op A sign, a function, or a form such as "number", "name", "list" or "reduce".
 * @property {Tree[]} args
 * @property {string} text The digits of a number, a name, or the relations of a "chain".
 * @property {string} [word] The word in which a name was typed.
 */

/**
 * @param {string} op
 * @param {Tree[]} args
 * @returns {Tree}
 */
export const tree = (op, args, text = "") => ({ op, args, text });

/** @param {Tree} node @returns {Tree} */
export const ungrouped = (node) => (node.op === "group" ? ungrouped(node.args[0]) : node);

/** @param {Tree} node */
export const isCondition = (node) => ["chain", "and", "or"].includes(ungrouped(node).op);

/**
 * The names in `node` that no sum or product binds.
 * @param {Tree} node
 * @returns {Tree[]}
 */
export function freeNames(node) {
  if (node.op === "name") return [node];
  if (node.op !== "reduce") {
    return [...(node.op === "apply" ? [node] : []), ...node.args.flatMap(freeNames)];
  }
  const [index, body, ...limits] = node.args;
  return [
    ...freeNames(body).filter(({ text }) => text !== index.text),
    ...limits.flatMap(freeNames),
  ];
}

/** Text that is the same for two trees if they differ only in spelling and brackets. @param {Tree} node @returns {string} */
export function fingerprint(node) {
  const { op, text, args } = ungrouped(node);
  return `${op} ${text}(${args.map(fingerprint)})`;
}
