// The axes of a flat panel. `area` is the plot's rectangle on the canvas, in pixels.

function flatPlace({ left, top, width, height }) {
  return ([x, y]) => [left + (x / RESOLUTION) * width, top + (1 - y / RESOLUTION) * height];
}

function drawFlatAxes(pen, [across, up], area) {
  const { context, theme } = pen;
  const { left, top, width, height } = area;
  const [right, bottom] = [left + width, top + height];
  const xs = across.places.map((place) => Math.round(left + place * width));
  const ys = up.places.map((place) => Math.round(bottom - place * height));

  context.fillStyle = colourOf("grey", theme);
  context.globalAlpha = 0.18;
  for (const x of xs) context.fillRect(x, top, 1, height);
  for (const y of ys) context.fillRect(left, y, width, 1);
  context.globalAlpha = 1;
  context.fillRect(left, top, 1, height);
  context.fillRect(left, Math.round(bottom), width, 1);

  const write = labeller(pen);
  xs.forEach((x, i) => write(across.labels[i], x, bottom + 13, right + 14));
  ys.forEach((y, i) => write(up.labels[i], left - 6 - widthOf(pen, up.labels[i]) / 2, y));
}

function clipTo({ context }, { left, top, width, height }) {
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
}

function widthOf({ context }, label) {
  return context.measureText(label).width;
}

/** A function that writes a label about (x, y), unless it would touch one written before. */
function labeller(pen) {
  const written = [];
  pen.context.fillStyle = colourOf("ink", pen.theme);
  return (label, x, y, edge = Infinity) => {
    const half = widthOf(pen, label) / 2;
    x = clamp(x, half, edge - half);
    const touches = (other) =>
      Math.abs(other.x - x) < other.half + half + 4 && Math.abs(other.y - y) < 12;
    if (written.some(touches)) return;
    written.push({ x, y, half });
    pen.context.fillText(label, x, y);
  };
}
