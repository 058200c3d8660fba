// Fills in the page "Your progress".

import { make } from "../make.js";
import { inBook } from "./place.js";
import { keepDrawn, standingsNow } from "./progress.js";
import { MASTERED } from "./schedule.js";
import { entries, remove } from "./store.js";
import { exported, merge, Refused } from "./transfer.js";
import { when } from "./when.js";

/** @import { Outline } from "./place.js" */
/** @import { Standing } from "./schedule.js" */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const link = (/** @type {string} */ text, /** @type {string} */ path) =>
  make("a", { href: inBook(path) }, text);

/** @param {Standing} standing */
function inWords({ level, due, last }) {
  if (!last) return "not tried";
  if (level === MASTERED) return "mastered";
  if (!level) return "missed, due now";
  return `${level} of ${MASTERED}, due ${due <= Date.now() ? "now" : when(due)}`;
}

/** @param {Outline} book @param {string} id @param {boolean} areBeyond */
function drawTopics(book, id, areBeyond) {
  const shown = standingsNow(book).filter(
    ({ kind }) => Boolean(book.kinds[kind].beyond) === areBeyond,
  );
  const rows = shown.map((standing) => {
    const topic = link(book.kinds[standing.kind].title, `practice/#${standing.kind}`);
    return make("li", {}, topic, `: ${inWords(standing)}`);
  });
  byId(id).replaceChildren(make("ul", {}, ...rows));
}

/** @param {Outline} book */
function drawSlips(book) {
  const made = [...entries("box:").values()].flatMap(({ slips = [] }) => slips);
  const rows = Object.entries(book.slips)
    .map(([id, slip]) => ({ ...slip, count: made.filter((other) => other === id).length }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count)
    .map(({ name, learn, count }) => make("li", {}, link(name, learn), `: in ${count} questions`));
  byId("slips").replaceChildren(
    rows.length ? make("ul", {}, ...rows) : make("p", {}, "None so far."),
  );
}

const news = byId("transfer-news");
const chooser = make("input", { type: "file", accept: ".json,application/json" });

byId("export").onclick = () => {
  const file = exported();
  make("a", { href: URL.createObjectURL(file), download: file.name }).click();
};
byId("import").onclick = () => chooser.click();
chooser.onchange = async () => {
  const [file] = chooser.files ?? [];
  if (!file) return;
  try {
    news.textContent = `Imported. Items merged with your work here: ${await merge(file)}.`;
  } catch (error) {
    const reason = error instanceof Refused ? error.message : "That file could not be read.";
    news.textContent = `${reason} Nothing was changed.`;
  }
  chooser.value = "";
};
byId("clear-all").onclick = () => {
  if (!confirm("Clear all your work in this book, exams included? This cannot be undone.")) return;
  remove(() => true);
  news.textContent = "All your work is cleared.";
};

keepDrawn((book) => {
  drawTopics(book, "standings", false);
  drawTopics(book, "standings-beyond", true);
  drawSlips(book);
});
