// Where the book is, and which of its pages this is.

export const BOOK = new URL("../../", import.meta.url);

/** A page's address within the book, such as "sheet-5/5-2-bayes/". @param {string} pathname */
export const pageAt = (pathname) =>
  pathname.slice(BOOK.pathname.length).replace(/index\.html$/, "");

export const PAGE = pageAt(location.pathname);

/** @param {string} path */
export const inBook = (path) => new URL(path, BOOK).href;

/** A short name for a text that has no id (FNV-1a). Stored keys hold it. @param {string} text */
export function digest(text) {
  let hash = 0x811c9dc5;
  for (const character of text.replace(/\s+/g, " ").trim()) {
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

/**
 * @typedef {object} Outline Written by src/booktools/site/outline.py.
 * @property {Record<string, Record<string, string>>} pages Each page's boxes, and their digests.
 * @property {Record<string, {title: string, learn: string, beyond: boolean}>} kinds
 * @property {Record<string, {name: string, learn: string}>} slips
 * @property {number} variants
 * @property {number} edition
 */

/** @type {Promise<Outline> | undefined} */
let loading;

export function outline() {
  loading ??= fetch(inBook("assets/work/outline.json"), { cache: "no-cache" })
    .then((response) => response.json())
    .catch((error) => {
      loading = undefined;
      throw error;
    });
  return loading;
}
