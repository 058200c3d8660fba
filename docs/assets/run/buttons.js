// Adds Run, Edit, Stop and Reset to each Python example. Nothing more loads until Run is pressed.

import { make } from "../make.js";
import { remove, update, watch } from "../work/store.js";
import { keyOf, showOrphans } from "./saved.js";

const OFFLINE =
  "Python could not be loaded. Check your connection and press Run again; your code is kept.";

/** @type {Worker | undefined} Holds Python between runs. */
let worker;
/** @type {(() => void) | undefined} Set while an example runs. */
let stopCurrent;

/** @param {string} svg */
function figure(svg) {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return make("img", { src, alt: "The figure that this code drew" });
}

/** @param {Element} block */
function equip(block) {
  const code = /** @type {HTMLElement} */ (block.querySelector("code"));
  const original = code.innerHTML;
  const key = keyOf(code.textContent);
  /** @param {string} name @param {() => void} onclick */
  const button = (name, onclick) => make("button", { type: "button", onclick }, name);
  const runButton = button("Run", () => (stopCurrent === stop ? stop() : run()));
  const resetButton = Object.assign(button("Reset", reset), { hidden: true });
  const result = make("div", { className: "run-result", role: "status" });
  block.prepend(
    make("div", { className: "run-bar" }, runButton, button("Edit", edit), resetButton),
  );
  block.append(result);

  /** @param {(Node | string)[]} nodes */
  const say = (...nodes) => result.replaceChildren(make("p", {}, ...nodes));

  // biome-ignore lint/performance/useDomNodeTextContent: a browser may type a new line as <br>
  const typed = () => code.innerText;

  function edit() {
    unlock();
    code.focus();
  }

  function unlock() {
    code.contentEditable = "plaintext-only";
    Object.assign(code, { spellcheck: false, autocapitalize: "off", autocorrect: false });
    Object.assign(code, { role: "textbox", ariaMultiLine: "true", ariaLabel: "Python code" });
    resetButton.hidden = false;
  }

  function reset() {
    remove((other) => other === key); // whose watcher restores the code
    runButton.focus();
  }

  function restore() {
    if (stopCurrent === stop) stop();
    Object.assign(code, { innerHTML: original, contentEditable: "inherit" });
    Object.assign(code, { role: null, ariaMultiLine: null, ariaLabel: null });
    result.replaceChildren();
    resetButton.hidden = true;
  }

  function run() {
    stopCurrent?.();
    stopCurrent = stop;
    runButton.textContent = "Stop";
    resetButton.hidden = false;
    say(make("progress"), " Starting…");
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => stop(OFFLINE);
    worker.onmessage = ({ data }) => {
      if (data.progress) say(make("progress"), ` ${data.progress}`);
      else if (data.offline) stop(OFFLINE);
      else if (data.crash) stop(`Python crashed, perhaps for lack of memory: ${data.crash}`);
      else show(data);
    };
    // Phones type curly quotes and no-break spaces, which Python rejects.
    const text = typed().replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/\xa0/g, " ");
    worker.postMessage(text);
  }

  /** @param {{output: string, figures: string[], error: string}} outcome */
  function show({ output, figures, error }) {
    finish();
    /** @param {string} className @param {string} content */
    const text = (className, content) =>
      content ? [make("samp", { className, tabIndex: 0 }, content.trimEnd())] : [];
    result.replaceChildren(...text("", output), ...figures.map(figure), ...text("error", error));
    if (!result.hasChildNodes()) say("It ran, and printed nothing.");
  }

  function stop(message = "Stopped.") {
    if (worker) worker.onmessage = worker.onerror = null;
    worker?.terminate();
    worker = undefined;
    finish();
    say(message);
  }

  function finish() {
    stopCurrent = undefined;
    runButton.textContent = "Run";
  }

  watch(block, key, (entry) => {
    if (entry?.code !== undefined) {
      if (code.textContent !== entry.code) code.textContent = entry.code;
      unlock();
    } else if (!resetButton.hidden) restore();
  });
  code.addEventListener("input", () => update(key, { code: typed() }));
  code.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
}

for (const block of document.querySelectorAll("article div.language-python:not(.doc-signature)")) {
  if (!block.closest(".lab")) equip(block);
}
showOrphans();
