// Gives a figure a slider that steps through frames drawn at build time.

import { make } from "./make.js";

/** @typedef {{value: string, stem: string}} Frame */

/** @type {Record<string, string>} */
const GREEK = { eta: "η", lam: "λ", rho: "ρ", sigma: "σ" };
const LOADING = "Loading the figure…";
const MISSING = "The figure could not be loaded. Check your connection and move the slider again.";

/** @param {HTMLImageElement} image @param {Frame} frame */
const address = (image, frame) => image.src.replace(/figures\/\w+/, frame.stem);

/** @param {HTMLImageElement} image */
const isShown = (image) => getComputedStyle(image).display !== "none";

/**
 * An image that is given a new address keeps its old picture until the new one arrives, so each
 * frame gets a new element.
 * @param {HTMLImageElement} image @param {Frame} frame
 */
function swap(image, frame) {
  const next = make("img");
  for (const { name, value } of image.attributes)
    if (name !== "src") next.setAttribute(name, value);
  if (isShown(image)) next.loading = "eager";
  next.src = address(image, frame);
  image.replaceWith(next);
}

/** @param {HTMLElement} figure */
function equip(figure) {
  /** @type {{name: string, value: string, frames: Frame[]}} */
  const { name, value, frames } = JSON.parse(figure.dataset.slider ?? "");
  const reading = make("code");
  const status = make("div", { className: "slider-status", role: "status" });
  const input = make("input", {
    type: "range",
    max: `${frames.length - 1}`,
    defaultValue: `${frames.findIndex((frame) => frame.value === value)}`,
    ariaLabel: name,
    autocomplete: "off", // or Back would restore the thumb, and tell no script
  });
  const images = () => [...figure.querySelectorAll("img")];
  /** @type {HTMLImageElement[]} Held, so that the browser keeps them ready. */
  const preloaded = [];

  /** @param {string} value */
  function read(value) {
    reading.textContent = `${GREEK[name] ?? name} = ${value}`;
    input.ariaValueText = value;
  }

  /** @param {string} text @param {HTMLImageElement} image */
  function report(text, image) {
    if (image.isConnected) status.textContent = text;
  }

  input.oninput = () => {
    const frame = frames[input.valueAsNumber];
    input.defaultValue = input.value; // to which WebKit resets the thumb after Back
    read(frame.value);
    for (const image of images()) swap(image, frame);
    const [shown] = images().filter(isShown);
    report(shown.complete ? "" : LOADING, shown);
    shown.onload = () => report("", shown);
    shown.onerror = () => report(MISSING, shown);
    if (preloaded.length) return;
    for (const other of frames) {
      preloaded.push(make("img", { fetchPriority: "low", src: address(shown, other) }));
    }
  };
  read(value);
  figure.append(status, make("label", { className: "slider" }, reading, input));
}

for (const figure of document.querySelectorAll("figure")) if (figure.dataset.slider) equip(figure);
