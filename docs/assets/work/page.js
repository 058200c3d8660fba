// What every page does about a reader's work, beyond its boxes and its code.

import { make } from "../make.js";
import { keepFolds, keepTicks } from "./marks.js";
import { inBook, PAGE } from "./place.js";
import { drawProgress, keepDrawn } from "./progress.js";
import { remove, watched } from "./store.js";

const PAGE_TURNERS = ["n", "p", ".", ","];

const article = /** @type {HTMLElement} */ (document.querySelector("article"));

// The theme listens on the window, and outside a text field these keys would turn the page.
document.addEventListener("keydown", (event) => {
  if (PAGE_TURNERS.includes(event.key)) event.stopPropagation();
});

if (!article.querySelector(".chapter")) keepFolds(article, PAGE); // the whole book is always open
keepTicks(article);
keepDrawn(drawProgress);
if (article.querySelector(".ask, details, .tick, div.language-python, #workspace")) {
  const clear = make("button", { type: "button", onclick: clearPage }, "Clear this page");
  const link = make("a", { href: inBook("progress/") }, "Your progress");
  article.append(
    make(
      "p",
      { className: "work-bar" },
      "Your work is saved in this browser. ",
      clear,
      " · ",
      link,
    ),
  );
}

function clearPage() {
  if (!confirm("Clear your answers, ticks and edited code on this page? This cannot be undone."))
    return;
  const keys = new Set(watched());
  remove((key) => keys.has(key) || key.includes(`:${PAGE}#`));
}
