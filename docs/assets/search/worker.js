// Answers the theme's search dialog in place of its own worker. The theme starts it as a classic
// script on every page, so it fetches nothing until she types.

const MESSAGE = { setup: 0, ready: 1, query: 2, result: 3 };
const FAILURE = {
  location: "",
  title: "The search could not be loaded",
  text: "Check your connection, and then reload the page.",
  score: 0,
  terms: {},
};

/** @type {Promise<(query: string) => object[][]> | undefined} */
let searcher;
let latest = "";

addEventListener("message", async ({ data: { type, data } }) => {
  if (type === MESSAGE.setup) return postMessage({ type: MESSAGE.ready });
  const query = data.trim();
  latest = query;
  if (!query) return postMessage({ type: MESSAGE.result, data: { items: [] } });
  searcher ??= load().catch(() => () => [[FAILURE]]);
  const search = await searcher;
  if (query === latest) postMessage({ type: MESSAGE.result, data: { items: search(query) } });
});

async function load() {
  const book = fetch("book.json").then((response) => response.json());
  /** @type {any} */ (self).importScripts("lunr.js");
  const { searcherOf } = await import("./results.js");
  return searcherOf(await book);
}
