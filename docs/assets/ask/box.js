// Gives each answer box its controls, shows its verdict, and saves what she does in it. Without
// JavaScript, a box is just its question.

import { make } from "../make.js";
import { isPrinting } from "../work/marks.js";
import { PAGE } from "../work/place.js";
import { get, update, watch } from "../work/store.js";
import { choices, fields, handedIn } from "./fields.js";
import { afterPeeking, afterVerdict, solutionOf } from "./history.js";
import { judge } from "./judge.js";
import { message, slipNote } from "./message.js";
import { steps } from "./steps.js";

/** @import { Entry } from "../work/format.js" */
/** @import { Question, Result } from "./judges/result.js" */

/**
 * @typedef {object} Setting
 * @property {string} [key] Where its work is saved, if not under its own id.
 * @property {"study" | "exam" | "marked"} [mode] In an exam a box speaks only of text that it
 *   cannot read. On a marked paper it can no longer be changed.
 * @property {Partial<Entry>} [labels] Saved with its work.
 */

/**
 * Returns a function that judges what the box holds, and shows nothing.
 * @param {HTMLFormElement} box
 * @param {Setting} setting
 */
export function equip(box, { key = keyOf(box), mode = "study", labels = {} } = {}) {
  const prompt = /** @type {HTMLElement} */ (box.querySelector(".ask-prompt"));
  /** @type {Question} */
  const question = { ...JSON.parse(box.dataset.question ?? ""), prompt: prompt.textContent };
  const { digest } = box.dataset;
  const button = make("button", { className: "md-button", hidden: mode !== "study" }, "Check");
  const status = make("div", { className: "ask-result", id: `${box.id}-result`, role: "status" });
  prompt.id = `${box.id}-prompt`;
  const controls = controlsFor(question, mode)(box, question, button);
  const solution = solutionOf(box);
  const judged = () => judge(controls.read(), question);
  box.append(status);

  /** @param {Result} [result] */
  function show(result) {
    if (result) box.dataset.verdict = result.verdict;
    else delete box.dataset.verdict;
    controls.point?.(result?.place);
    const isSilent = !result || (mode === "marked" && !controls.read().some(Boolean));
    status.replaceChildren(...(isSilent ? [] : message(box, question, result)));
  }

  /** @param {Result} result @param {Partial<Entry>} entry What is saved so far. */
  function record(result, entry) {
    const { verdict } = result;
    const before = solution?.open ? { ...entry, ...afterPeeking(entry) } : entry;
    const history = afterVerdict(before, {
      isRight: verdict === "right",
      isMissed: mode === "marked" ? verdict !== "right" : verdict === "wrong",
      hasOneTry: question.kind === "choice",
      slip: slipNote(box, result)?.dataset.slip,
    });
    update(key, { ...labels, ...before, ...history, verdict, question: digest });
  }

  function check() {
    const result = judged();
    if (mode === "exam" && result.verdict !== "unread") return;
    status.removeAttribute("aria-live");
    show(result);
    if (mode === "study") record(result, { ...get(key), time: Date.now() });
  }

  watch(box, key, (entry) => {
    const given = entry?.given ?? [];
    if (JSON.stringify(given) !== JSON.stringify(controls.read())) controls.write(given);
    const result = mode === "marked" || (mode === "study" && entry?.verdict) ? judged() : undefined;
    status.setAttribute("aria-live", "off"); // or a whole page's verdicts are read out at once
    show(result);
  });
  // It is judged afresh each time, but recorded only once, or when its question has changed.
  const saved = get(key);
  if (box.dataset.verdict && (!saved?.verdict || saved.question !== digest)) {
    const result = judged();
    record(result, { ...saved, solved: result.verdict === "right" ? saved?.solved : undefined });
  }

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  box.addEventListener("change", () => mode === "exam" && controls.read().some(Boolean) && check());
  box.addEventListener("input", () => {
    show();
    update(key, { ...labels, given: controls.read(), verdict: "" });
  });
  // Outside a text field the theme takes F and S as shortcuts for its search.
  box.addEventListener("keydown", (event) => event.stopPropagation());
  solution?.addEventListener("toggle", () => {
    if (!solution.open || isPrinting() || solution.closest(".chapter")) return;
    const entry = get(key);
    // Looking is no change to her text, so it must not make that text the newer in a merge.
    update(key, { ...labels, ...afterPeeking(entry ?? {}), time: entry?.time ?? 0 });
  });
  return judged;
}

/** An id that the author did not choose is unique only on its page. @param {HTMLElement} box */
function keyOf({ dataset: { key = "" } }) {
  return key.startsWith("ask-") ? `box:${PAGE}#${key}` : `box:${key}`;
}

/** @param {Question} question @param {Setting["mode"]} mode */
function controlsFor({ kind }, mode) {
  if (mode === "marked") return handedIn;
  return kind === "proof" ? steps : kind === "choice" ? choices : fields;
}

for (const box of document.querySelectorAll("form")) if (box.matches(".ask")) equip(box);
