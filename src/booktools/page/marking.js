// Judges the attempts on standard input, for marking.py.

import { judge } from "../../../docs/assets/ask/judge.js";

const { Deno } = /** @type {any} */ (globalThis);
/** @type {Parameters<typeof judge>[]} */
const attempts = await new Response(Deno.stdin.readable).json();
console.log(JSON.stringify(attempts.map((attempt) => judge(...attempt))));
