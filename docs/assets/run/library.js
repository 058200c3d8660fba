// Fetches prism-code-editor from the address in mkdocs.yml, and sets it up for Python.

import { make } from "../make.js";
import { inBook } from "../work/place.js";

/** @type {ReturnType<typeof load> | undefined} */
let loading;

/** Gives a function that makes an editor. */
export function loadEditor() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {string} href */
const styleSheet = (href) =>
  new Promise((onload, onerror) => {
    document.head.append(make("link", { rel: "stylesheet", href, onload, onerror }));
  });

async function load() {
  const response = await fetch(inBook("assets/run/settings.json"), { cache: "no-cache" });
  const folder = inBook((await response.json()).editor);
  /** @type {[typeof import("prism-code-editor"), typeof import("prism-code-editor/commands"), ...unknown[]]} */
  const [{ createEditor }, { defaultKeymap, editHistory, editorCommands }] = await Promise.all([
    import(`${folder}index.js`),
    import(`${folder}extensions/commands/index.js`),
    import(`${folder}languages/python.js`), // when to indent
    import(`${folder}prism/languages/python.js`), // what to colour
    styleSheet(`${folder}layout.css`),
  ]);
  /** @param {string} value @param {(text: string) => void} onUpdate */
  return (value, onUpdate) =>
    createEditor(
      null,
      { language: "py", tabSize: 4, wordWrap: true, value, onUpdate },
      editorCommands(defaultKeymap, []), // it closes no brackets for her
      editHistory(),
    );
}
