// Small helpers for the page. Text goes in as text, never as HTML.

function element(tag, className = "", ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function setText(node, words) {
  if (node.textContent === words) return;
  if (node.firstChild) node.firstChild.data = words;
  else node.append(words);
}

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** The page's look, read from the node's own colours, so that any theme of any host works. */
function themeOf(node) {
  const style = getComputedStyle(node);
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue > 382;
  const paper = style.getPropertyValue("--jp-layout-color0") || (dark ? "#111" : "#fff");
  return { dark, paper, font: style.fontFamily, density: window.devicePixelRatio };
}

/** ipywidgets leaves its sliders without names for a screen reader, and their keys to JupyterLab. */
function mendSliders(explorer) {
  explorer.setAttribute("data-lm-suppress-shortcuts", "true");
  for (const slider of explorer.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector(".widget-label").textContent;
    const [knob, readout] = [".noUi-handle", ".widget-readout"].map((s) => slider.querySelector(s));
    if (knob) setAttributes(knob, { "aria-label": name });
    setAttributes(readout, { role: "textbox", "aria-label": `Value of ${name}` });
  }
}
