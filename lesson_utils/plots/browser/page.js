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

/** Give a node this many children, making or removing some at the end. */
function resize(node, count, make) {
  while (node.children.length > count) node.lastChild.remove();
  while (node.children.length < count) node.append(make(node.children.length));
}
