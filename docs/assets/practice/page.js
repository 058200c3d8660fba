// Shows what the address asks for: the menu, or a view and its variant, as in #bayes-7 or #exam-7.

import { make } from "../make.js";
import COUNT from "./sheets/count.js";
import { exam, key, sheet, topic } from "./views.js";

const WHOLE_SHEET = { exam, sheet, key };
const ADDRESS = /^([a-z-]+?)(?:-(\d+))?$/;

const menu = document.getElementById("menu");
const workspace = document.getElementById("workspace");
const heading = Object.assign(document.querySelector("article h1"), { tabIndex: -1 });
const homeTitle = heading.firstChild.data;
const tabTitle = document.title;
const viewNames = [...menu.querySelectorAll("a[id]")].map((link) => link.id);

function show(title, ...content) {
  heading.firstChild.data = title;
  document.title = tabTitle.replace(homeTitle, title);
  workspace.replaceChildren(...content);
  menu.hidden = title !== homeTitle;
  if (!content.length) return;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function complain(message) {
  const box = make("div", { className: "admonition warning", role: "alert" }, make("p", {}, message));
  show(homeTitle, box);
}

async function problems(seed) {
  const response = await fetch(new URL(`sheets/${seed}.html`, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  const { content } = make("template", { innerHTML: await response.text() });
  return [...document.importNode(content, true).querySelectorAll("section")];
}

async function follow() {
  // A link that was pasted from a message may have picked up the end of its sentence.
  const asked = location.hash.slice(1).toLowerCase().replace(/[.,;!)/]+$/, "");
  const [, name, digits] = asked.match(ADDRESS) ?? [];
  if (!viewNames.includes(name)) {
    const target = document.getElementById(asked);
    if (!asked || menu.contains(target)) show(homeTitle);
    else if (!target) complain(`There is no “${asked.slice(0, 40)}” to practise. Choose from below.`);
    return;
  }
  const seed = digits ? Number(digits) : 1 + Math.floor(Math.random() * COUNT);
  if (seed < 1 || seed > COUNT) {
    complain(
      `This page has the variants 1 to ${COUNT}, and the address asks for another. ` +
        "Choose from below, or make any variant with the command “probkernel sheet”.",
    );
    return;
  }

  const address = `#${name}-${seed}`;
  history.replaceState(null, "", address);
  const sections = await problems(seed).catch(() => undefined);
  if (location.hash !== address) return; // the reader has moved on meanwhile
  if (!sections) {
    complain("The problems could not be loaded. Check your connection and reload the page.");
    return;
  }
  const view = WHOLE_SHEET[name] ?? topic;
  show(...view(sections, { name, seed, next: `#${name}-${(seed % COUNT) + 1}` }));
}

// The theme turns the page on N or P, which would lose the reader's answers.
workspace.addEventListener("keydown", (event) => event.stopPropagation());
addEventListener("hashchange", follow);
follow();
