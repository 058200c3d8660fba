// The controls of a proof: she moves prewritten steps into her own list, and orders them there.

import { make } from "../make.js";

/** @type {import("./fields.js").Equip} */
export function steps(box, _, check) {
  const pool = /** @type {HTMLElement} */ (box.querySelector(".proof-steps"));
  const items = [...pool.querySelectorAll("li")];
  const proof = make("ol", { className: "proof-steps", ariaLabel: "Your proof" });
  const news = make("div", { className: "unseen", ariaLive: "polite" });
  const title = (/** @type {string} */ text) => make("p", { className: "proof-title" }, text);
  pool.ariaLabel = "Steps to choose from";
  pool.before(
    title("Your proof"),
    proof,
    title("Steps to choose from. Not all of them are sound."),
  );
  box.append(news, make("div", { className: "ask-controls" }, check));

  /** @type {HTMLLIElement[]} */
  let chosen = [];

  for (const item of items) {
    const text = make("div", { id: `${box.id}-step-${item.dataset.step}` }, ...item.childNodes);
    /** @param {string} name @param {string} sign @param {() => void} action */
    const button = (name, sign, action) => {
      const made = make("button", { type: "button", name, ariaLabel: name, title: name }, sign);
      made.setAttribute("aria-describedby", text.id);
      made.onclick = action;
      return made;
    };
    const add = button("Add", "+", () => change(item, chosen.length, "Add"));
    const up = button("Move up", "↑", () => change(item, chosen.indexOf(item) - 1, "Move up"));
    const down = button("Move down", "↓", () =>
      change(item, chosen.indexOf(item) + 1, "Move down"),
    );
    const remove = button("Remove", "✕", () => change(item, undefined, "Remove"));
    text.onclick = () => chosen.includes(item) || add.click();
    item.append(text, make("div", { className: "proof-buttons" }, add, up, down, remove));
  }

  function arrange() {
    proof.replaceChildren(...chosen);
    pool.replaceChildren(...items.filter((item) => !chosen.includes(item)));
  }

  /**
   * Puts `item` at `place` in the proof, or back among the others. After Add or Remove the focus
   * goes to the same button of its neighbour, so that it stays in the list where she is working.
   * @param {HTMLLIElement} item
   * @param {number | undefined} place
   * @param {string} name
   */
  function change(item, place, name) {
    const neighbour = item.nextElementSibling ?? item.previousElementSibling;
    const byKeyboard = item.querySelector(":focus-visible") !== null;
    const staysInView = pool.getBoundingClientRect().top;
    chosen = chosen.filter((other) => other !== item);
    if (place !== undefined) chosen.splice(Math.max(place, 0), 0, item);
    arrange();
    const owner = name.startsWith("Move") ? item : neighbour;
    const next = /** @type {HTMLElement} */ (owner?.querySelector(`[name="${name}"]`) ?? check);
    if (name === "Add") scrollBy(0, pool.getBoundingClientRect().top - staysInView);
    next.focus({ preventScroll: !byKeyboard });
    const position = `Now step ${chosen.indexOf(item) + 1} of ${chosen.length}.`;
    news.textContent =
      place === undefined ? `Removed. Your proof has ${chosen.length} left.` : position;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  return {
    read: () => chosen.map((item) => item.dataset.step ?? ""),
    write(given) {
      chosen = [...new Set(given)].flatMap((key) =>
        items.filter((item) => item.dataset.step === key),
      );
      arrange();
    },
    point(place) {
      for (const item of items) item.classList.toggle("at-fault", item === chosen[place ?? -1]);
    },
  };
}
