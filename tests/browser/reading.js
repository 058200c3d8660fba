// What the tests do inside a page, the same in every engine.

/** Opens every fold, and waits for the fonts and figures. */
window.unfold = async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const shown = [...document.images].filter((image) => image.checkVisibility());
  for (const image of shown) image.loading = "eager";
  await Promise.all([document.fonts.ready, ...shown.map((image) => image.decode())]);
};

window.sticksOut = (element, holder) => {
  const [inner, outer] = [element.getBoundingClientRect(), holder.getBoundingClientRect()];
  const excess = [outer.left - inner.left, inner.right - outer.right];
  if (holder.matches(".formula")) excess.push(outer.top - inner.top, inner.bottom - outer.bottom);
  return inner.width > 0 && Math.max(...excess) > 1;
};

/** What a reader would have to scroll to, or cannot see whole, in either theme. */
window.whatIsCut = () =>
  ["default", "slate"].flatMap((scheme) => {
    for (const animation of document.getAnimations()) animation.cancel(); // as after a resize
    document.body.dataset.mdColorScheme = scheme;
    const all = (selector) => [...document.querySelectorAll(`article :is(${selector})`)];
    const holders = ".formula, td, li, form, details, article";
    const cut = [
      ...[document.documentElement, ...all(".formula, pre > code, .md-typeset__scrollwrap")].filter(
        (box) => box.scrollWidth > box.clientWidth + 1,
      ),
      ...all("math, img").filter((element) => sticksOut(element, element.closest(holders))),
      ...all("input, textarea, button").filter((control) => sticksOut(control, document.body)),
    ];
    return cut.map(
      (box) =>
        `${innerWidth} px: ${box.localName}: ${box.textContent.replace(/\s+/g, " ").slice(0, 60)}`,
    );
  });

/** Leaves axe one token of each colour and no formula's insides, which take most of its time. */
window.thinOut = () => {
  for (const math of document.querySelectorAll("math")) math.replaceChildren(math.textContent);
  const seen = new Set();
  for (const token of document.querySelectorAll("pre span[class]:not(:has(span))")) {
    if (seen.has(token.className)) token.remove();
    seen.add(token.className);
  }
};
