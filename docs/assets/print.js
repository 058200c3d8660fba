// Prints once the figures and fonts have come, and numbers the whole book's contents.

const FIGURES = "article img:not([src$='#only-dark'])";

const loaded = new Promise((resolve) => {
  if (document.readyState === "complete") resolve(null);
  else addEventListener("load", resolve);
});
let waiting = false;

// This script runs before the rest of a long page has come, so it listens on the window.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "print-book") printWhenReady();
});

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    printWhenReady();
  },
  { capture: true },
);

// Unlike `beforeprint`, this comes when the pages are laid out for her paper, margins and scale.
matchMedia("print").addEventListener("change", ({ matches }) => {
  if (!matches) return;
  for (const image of figures()) image.classList.toggle("not-loaded", !image.naturalWidth);
  numberContents();
});

function figures() {
  return /** @type {HTMLImageElement[]} */ ([...document.querySelectorAll(FIGURES)]);
}

async function printWhenReady() {
  if (waiting) return;
  waiting = true;
  const notice = Object.assign(document.createElement("div"), {
    className: "print-notice",
    role: "status",
  });
  document.body.append(notice);
  notice.textContent = "Printing will start when the figures and fonts have loaded…";
  await loaded;
  for (const image of figures()) image.loading = "eager"; // or a lazy one would be awaited for ever
  await Promise.allSettled([
    ...figures().map((image) => image.decode()),
    ...[...document.fonts].map((font) => font.load()),
  ]);
  notice.remove();
  waiting = false;
  print();
}

/**
 * No browser has CSS's `target-counter`, but Chromium gives the article one rectangle for each
 * page. A browser that gives only one gets no numbers, rather than wrong ones.
 */
function numberContents() {
  const links = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(".contents a")]);
  const pages = [...(links[0]?.closest("article")?.getClientRects() ?? [])];
  if (pages.length < 2) return;
  const numbers = links.map((link) => {
    const target = /** @type {Element} */ (document.getElementById(link.hash.slice(1)));
    const { top } = target.getClientRects()[0];
    return pages.findLastIndex((page) => page.top <= top + 1) + 1;
  });
  for (const [i, link] of links.entries()) link.dataset.page = String(numbers[i]);
}
