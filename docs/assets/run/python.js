// Talks to the worker that holds Python. One example runs at a time.

/**
 * @typedef {{output: string, figures: string[], error: string}} Outcome
 * @typedef {keyof typeof FAILURES} Failure
 * @typedef {{progress: string} | {failure: Failure, cause?: string} | Outcome} Message
 * @typedef {object} Listener Hears of progress, and then once how the run ended.
 * @property {(text: string) => void} progress
 * @property {(text: string) => void} fail
 * @property {(outcome: Outcome) => void} show
 */

const FAILURES = {
  stopped: "Stopped.",
  offline:
    "Python could not be loaded. Check your connection and press Run again; your code is kept.",
  start:
    "Python could not start in this browser. Try another, or copy the code and run it on your " +
    "computer.",
  crash: "Python crashed, perhaps for lack of memory.",
};

/** @type {Worker | undefined} Holds Python between runs. */
let worker;
/** @type {Listener | undefined} Set while an example runs. */
let current;

/** @param {string} code @param {Listener} listener */
export function run(code, listener) {
  stop();
  current = listener;
  listener.progress("Starting…");
  try {
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => hear({ failure: message ? "start" : "offline" });
    worker.onmessage = ({ data }) => hear(data);
    worker.postMessage(code);
  } catch (error) {
    hear({ failure: "start", cause: String(error) });
  }
}

export const stop = () => hear({ failure: "stopped" });

/** @param {Message} message */
function hear(message) {
  const listener = current;
  if (!listener) return;
  if ("progress" in message) return listener.progress(message.progress);
  current = undefined;
  if ("output" in message) return listener.show(message);
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  listener.fail(FAILURES[message.failure] + (message.cause ? ` (${message.cause})` : ""));
}
