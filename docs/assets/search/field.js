// What the theme's search field lacks.

const field = /** @type {HTMLInputElement} */ (document.querySelector(".md-search__input"));
const tally = /** @type {Element} */ (document.querySelector(".md-search-result__meta"));

field.addEventListener(
  "input",
  () => {
    // The first search fetches the index. The theme replaces this with the number of results.
    if (field.value.trim()) tally.textContent = "Searching…";
  },
  { once: true },
);

// The theme waits for a key, which pasting, dictating and a phone's suggestions do not press.
field.addEventListener("input", () => field.dispatchEvent(new Event("keyup")));

document.querySelector("#open-search")?.addEventListener("click", () => field.focus());
