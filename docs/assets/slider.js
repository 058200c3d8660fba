// Gives a figure a slider that steps through frames drawn at build time.

const GREEK = { lam: "λ", sigma: "σ" };

for (const figure of document.querySelectorAll("figure[data-slider]")) {
  const { name, value, frames } = JSON.parse(figure.dataset.slider);
  const control = document.createElement("label");
  control.className = "slider";
  control.innerHTML = '<code></code><input type="range" min="0" step="1">';
  const [reading, input] = control.children;
  input.max = frames.length - 1;
  input.value = frames.findIndex((frame) => frame.value === value);
  input.ariaLabel = name;

  const address = (image, frame) => image.src.replace(/figures\/\w+/, frame.stem);
  const images = [...figure.querySelectorAll("img")];

  function show() {
    const frame = frames[input.value];
    reading.textContent = `${GREEK[name] ?? name} = ${frame.value}`;
    input.ariaValueText = frame.value;
    for (const image of images) image.src = address(image, frame);
  }

  function preload() {
    const shown = images.find((image) => image.offsetParent);
    for (const frame of frames) new Image().src = address(shown, frame);
  }

  input.addEventListener("input", show);
  input.addEventListener("input", preload, { once: true });
  figure.append(control);
  show();
}
