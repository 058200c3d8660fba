// One problem to practise, and the choice of the next one.

import { make } from "../make.js";
import { inBook } from "../work/place.js";
import { standingsNow } from "../work/progress.js";
import { MASTERED, next } from "../work/schedule.js";
import { entries } from "../work/store.js";
import { when } from "../work/when.js";
import { actions, all, aside, DIGITS, equipProblem, link, without } from "./sheet.js";

/** @import { Outline } from "../work/place.js" */

const OFFER = "Does your exam go beyond the sheets? Try one of these, and it joins Revise.";

/** @type {import("./sheet.js").View} */
export function topic({ content, name, seed, address, next, book }) {
  const [section] = all(content, `section[data-kind="${name}"]`);
  const { title, learn, beyond } = book.kinds[name];
  without(section, "h2, .marks");
  equipProblem(section, address, "study");
  const note = aside(
    `${beyond ? "Beyond the sheets. " : ""}Variant ${seed}. ${DIGITS} `,
    make("a", { href: inBook(learn) }, "Read up on this topic"),
  );
  const bar = actions(
    link("New numbers", `#${next}`),
    link("Revise next", "#revise"),
    link("All topics", "#"),
  );
  return [title, note, section, bar];
}

/**
 * The address of a variant that she has not worked, here or in an exam. Once she has worked them
 * all, they come round again with clean boxes, as in "bayes-7-2".
 * @param {string} name
 * @param {Outline} book
 */
export function unseen(name, { variants }) {
  const worked = new Set([...entries("box:").keys()].map((key) => key.slice(4, key.indexOf("/"))));
  for (let lap = 1; ; lap++) {
    const ends = Array.from({ length: variants }, (_, i) => `-${i + 1}${lap > 1 ? `-${lap}` : ""}`);
    const free = ends.filter((end) => !worked.has(name + end) && !worked.has(`exam${end}`));
    if (free.length) return name + free[Math.floor(Math.random() * free.length)];
  }
}

/**
 * The kind to revise next, or else what to tell her. A kind beyond the sheets counts only once she
 * has tried it.
 * @param {Outline} book
 * @param {string} [previous]
 * @returns {{kind: string} | {content: Node[]}}
 */
export function revision(book, previous) {
  const everyKind = standingsNow(book);
  const untried = everyKind.filter(({ kind, last }) => book.kinds[kind].beyond && !last);
  const standings = everyKind.filter((standing) => !untried.includes(standing));
  const due = next(standings, Date.now(), previous);
  if (due) return due;
  const news = standings.every(({ level }) => level === MASTERED)
    ? `You have mastered every topic${untried.length ? " of the sheets" : ""}: each was right on three separate occasions.`
    : `Nothing is due now. The next topic comes back ${when(Math.min(...standings.map(({ due }) => due)))}.`;
  const bar = actions(link("Sit a mock exam", "#exam"), link("All topics", "#"));
  const offers = untried.map(({ kind }) =>
    make("li", {}, make("a", { href: `#${kind}` }, book.kinds[kind].title)),
  );
  const further = offers.length ? [make("p", {}, OFFER), make("ul", {}, ...offers)] : [];
  return { content: [make("p", {}, news), bar, ...further] };
}
