// Draws the layers of a scene on a canvas.
//
// payload.py joins these files into one script and puts its shared constants first, so the files use
// each other's names without imports. A "pen" is a canvas context with a theme, and a "place"
// function turns a corner of a layer into [x, y] in pixels, or [x, y, nearness] in a solid panel.

// The number of corners of each marker, and how far round it is turned from pointing up.
const MARKERS = { s: [4, 0.5], D: [4, 0], "^": [3, 0], v: [3, 0.5], "*": [10, 0] };

/** Clear a canvas, match it to its size on the page, and return a pen for it. */
function penFor(canvas, width, height, theme) {
  const density = window.devicePixelRatio;
  const [across, down] = [width, height].map((length) => Math.round(length * density));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(across / width, down / height);
  Object.assign(context, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  context.font = `12px ${theme.font}`;
  return { context, theme };
}

function colourOf(name, theme) {
  return COLOURS[name][theme.dark ? 1 : 0];
}

function drawLayer(pen, layer, place) {
  const { context } = pen;
  const { colour, width, dash, opacity } = layer.style;
  context.save();
  context.fillStyle = context.strokeStyle = colourOf(colour, pen.theme);
  context.lineWidth = width;
  context.globalAlpha = opacity;
  if (["lines", "areas"].includes(layer.kind)) context.setLineDash(dash);
  const painters = { lines, areas, dots, text, faces };
  const shapes = layer.shapes.map((shape) => shape.map(place));
  painters[layer.kind](pen, shapes, layer);
  context.restore();
}

function trace(context, corners) {
  context.beginPath();
  for (const [x, y] of corners) context.lineTo(x, y);
}

function lines({ context }, shapes) {
  for (const shape of shapes) {
    trace(context, shape);
    context.stroke();
  }
}

function areas({ context }, shapes, { style }) {
  for (const shape of shapes) {
    trace(context, shape);
    context.closePath();
    context.globalAlpha = style.fill;
    context.fill();
    context.globalAlpha = style.opacity;
    context.stroke();
  }
}

function dots({ context, theme }, [centres], { style }) {
  Object.assign(context, { strokeStyle: theme.paper, lineWidth: 2 });
  for (const [x, y] of centres) {
    traceMarker(context, style.marker, x, y, style.size / 2 - 0.4);
    if (style.opacity === 1) context.stroke();
    context.fill();
  }
}

function traceMarker(context, marker, x, y, radius) {
  context.beginPath();
  if (marker === "o") return context.arc(x, y, radius, 0, 2 * Math.PI);
  const [corners, turn] = MARKERS[marker];
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    const reach = radius * (marker === "*" && corner % 2 ? 0.55 : 1.25);
    context.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  context.closePath();
}

function text({ context, theme }, [[[x, y]]], { label, style }) {
  Object.assign(context, { strokeStyle: theme.paper, lineWidth: 4 });
  if (style.width) context.strokeText(label, x, y);
  context.fillText(label, x, y);
}

/** A surface: its faces from the furthest to the nearest, each tinted by its height. */
function faces({ context, theme }, shapes, layer) {
  const mean = (corners) => corners.reduce((sum, corner) => sum + corner[2], 0) / corners.length;
  layer.tints ??= layer.shapes.map((corners) => tint(mean(corners) / RESOLUTION));
  const nearness = shapes.map(mean);
  // On a dark page the layers are pale, so the surface behind them must be dim.
  context.globalAlpha = layer.style.fill * (theme.dark ? 0.5 : 1);
  for (const index of [...shapes.keys()].sort((a, b) => nearness[a] - nearness[b])) {
    context.fillStyle = layer.tints[index];
    trace(context, shapes[index]);
    context.fill();
  }
}

function tint(height) {
  const along = clamp(height, 0, 0.999) * (HEIGHT_TINTS.length - 1);
  const [below, above] = HEIGHT_TINTS.slice(Math.floor(along));
  const channel = (hex, start) => parseInt(hex.slice(start, start + 2), 16);
  const share = along % 1;
  const mixed = [1, 3, 5].map((i) => (1 - share) * channel(below, i) + share * channel(above, i));
  return `rgb(${mixed.map(Math.round)})`;
}

/** A small picture of a layer, for the legend. */
function swatch(layer, theme) {
  const canvas = element("canvas");
  const line = [[1, 8], [23, 8]]; // prettier-ignore
  const box = [[5, 2], [19, 2], [19, 14], [5, 14]]; // prettier-ignore
  const shape = { lines: line, areas: box, dots: [[14, 8]] }[layer.kind];
  drawLayer(penFor(canvas, 24, 16, theme), { ...layer, shapes: [shape] }, (corner) => corner);
  return canvas;
}
