// Shows what the address asks for: the menu, or a view and its variant, as in #bayes-7 or #exam-7.

import { make } from "../make.js";
import { outline } from "../work/place.js";
import { keepDrawn } from "../work/progress.js";
import { exam, exams } from "./exam.js";
import { key, studentCopy } from "./paper.js";
import { all, without } from "./sheet.js";
import { revision, topic, unseen } from "./topic.js";

/** @import { Outline } from "../work/place.js" */

/** @type {Record<string, import("./sheet.js").View>} */
const WHOLE_SHEET = { exam, sheet: studentCopy, key };
const ADDRESS = /^([a-z-]+?)(?:-(\d+))?(?:-([2-9]|[1-9]\d{1,3}))?$/;
const OFFLINE = "The problems could not be loaded. Check your connection and reload the page.";

const [menu, workspace, heading, examList] = ["#menu", "#workspace", "article h1", "#exams"].map(
  (selector) => all(document, selector)[0],
);
const sheetNumber = /** @type {HTMLInputElement} */ (document.getElementById("sheet-number"));
const headingText = /** @type {Text} */ (heading.firstChild);
const homeTitle = headingText.data;
const tabTitle = document.title;
const viewNames = all(menu, "a[id]").map((link) => link.id);
/** @type {string | undefined} */
let lastTopic;
let isSettled = false; // whether the page shows what its address asks for

/** @param {string} title @param {Node[]} content */
function show(title, ...content) {
  headingText.data = title;
  document.title = tabTitle.replace(homeTitle, title);
  workspace.replaceChildren(...content);
  menu.hidden = title !== homeTitle;
  if (content.length) (all(workspace, ".score")[0] ?? heading).focus({ preventScroll: true });
  if (content.length || history.state) scrollTo(0, history.state?.scrollY ?? 0);
  isSettled = true;
}

/** @param {string} message */
function complain(message) {
  show(
    homeTitle,
    make("div", { className: "admonition warning", role: "alert" }, make("p", {}, message)),
  );
}

/** @param {number} seed */
async function load(seed) {
  const response = await fetch(new URL(`sheets/${seed}.html`, import.meta.url), {
    cache: "no-cache",
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/** The variant for an address that names none. @param {string} name @param {Outline} book */
function chosen(name, book) {
  if (name === "sheet" || name === "key") return `${name}-${Number(sheetNumber.value) || 1}`;
  const running = name === "exam" && exams(book).find(({ handedIn }) => !handedIn);
  return running ? running.address : unseen(name, book);
}

async function follow() {
  isSettled = false;
  // A link that was pasted from a message may have picked up the end of its sentence.
  const asked = location.hash
    .slice(1)
    .toLowerCase()
    .replace(/[.,;!)/]+$/, "");
  if (!viewNames.includes(asked.match(ADDRESS)?.[1] ?? "")) {
    const target = document.getElementById(asked);
    if (!asked || menu.contains(target)) show(homeTitle);
    else if (!target)
      complain(`There is no “${asked.slice(0, 40)}” to practise. Choose from below.`);
    return;
  }
  const { hash } = location;
  const book = await outline().catch(() => undefined);
  if (location.hash !== hash) return; // the reader has moved on meanwhile
  if (!book) return complain(OFFLINE);
  if (!asked.startsWith("revise")) return open(asked, book);
  const due = revision(book, lastTopic);
  return "kind" in due ? open(due.kind, book) : show("Revise", ...due.content);
}

/** @param {string} asked @param {Outline} book */
async function open(asked, book) {
  const full = /\d/.test(asked) ? asked : chosen(asked, book);
  const [, name, digits, lap] = full.match(ADDRESS) ?? [];
  const seed = Number(digits);
  if (!(seed >= 1 && seed <= book.variants)) {
    return complain(
      `This page has the variants 1 to ${book.variants}, and the address asks for another. ` +
        "Choose from below, or make any variant with the command “probkernel sheet”.",
    );
  }
  const again = lap ? `-${lap}` : "";
  const address = `${name}-${seed}${again}`;
  history.replaceState(history.state, "", `#${address}`);
  const html = await load(seed).catch(() => undefined);
  if (location.hash !== `#${address}`) return;
  if (html === undefined) return complain(OFFLINE);

  const view = WHOLE_SHEET[name] ?? topic;
  if (view === topic) lastTopic = name;
  else if (view !== exam) sheetNumber.value = String(seed);
  const next = `${name}-${(seed % book.variants) + 1}${again}`;
  const draw = () => {
    const content = document.importNode(make("template", { innerHTML: html }).content, true);
    if (view !== topic) without(content, "[data-beyond]");
    if (view === exam) without(content, "header");
    show(...view({ content, name, seed, address, next, book, redraw }));
  };
  const redraw = () => {
    history.replaceState(null, "");
    draw();
  };
  draw();
}

/** @param {Outline} book */
function drawMenu(book) {
  const begun = exams(book);
  const items = begun.map(({ address, seed, handedIn }) =>
    make(
      "li",
      {},
      make("a", { href: `#${address}` }, `Mock exam ${seed}`),
      handedIn ? ": marked" : ": not handed in",
    ),
  );
  examList.replaceChildren(...(items.length ? [make("ul", {}, ...items)] : []));
  const running = begun.find(({ handedIn }) => !handedIn);
  all(menu, "#exam")[0].textContent = running
    ? `Continue mock exam ${running.seed}`
    : "Start a mock exam";
  sheetNumber.max = String(book.variants);
}

// A view arrives after the page has loaded, too late for the browser to return her to her place.
let timer = 0;
const keepPlace = () => isSettled && history.replaceState({ scrollY }, "");
addEventListener("scroll", () => {
  clearTimeout(timer);
  timer = setTimeout(keepPlace, 300);
});
addEventListener("click", keepPlace, { capture: true });
history.scrollRestoration = "manual";

heading.tabIndex = -1;
addEventListener("hashchange", follow);
keepDrawn(drawMenu);
follow();
