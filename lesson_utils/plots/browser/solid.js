// The projection and the axes of a solid panel. A camera is [azimuth, elevation], in degrees.

const LABEL_ROOM = 48;

function solidPlace({ left, top, width, height }, camera, bare) {
  const [turn, tilt] = camera.map((angle) => (angle * Math.PI) / 180);
  const [cosTurn, sinTurn] = [Math.cos(turn), Math.sin(turn)];
  const [cosTilt, sinTilt] = [Math.cos(tilt), Math.sin(tilt)];
  // The box fits however it is turned, so it does not change size as it turns. A bare panel has
  // no labels, and keeps out of the box's corners.
  const [room, wide] = bare ? [0, 1] : [LABEL_ROOM, Math.SQRT2];
  const tall = wide * sinTilt + BOX_HEIGHT * cosTilt * (bare ? 0.5 : 1);
  const scale = Math.min((width - 1.7 * room) / wide, (height - room) / tall);
  const [middleX, middleY] = [
    left + width / 2 + room / 6,
    top + (bare ? 0.44 * height : height / 2 - 10),
  ];
  return (corner) => {
    const [x, y] = [corner[0] / RESOLUTION - 0.5, corner[1] / RESOLUTION - 0.5];
    const z = (corner[2] / RESOLUTION - 0.5) * BOX_HEIGHT;
    const towards = x * cosTurn + y * sinTurn;
    return [
      middleX + scale * (y * cosTurn - x * sinTurn),
      middleY + scale * (towards * sinTilt - z * cosTilt),
      towards * cosTilt + z * sinTilt,
    ];
  };
}

/** The floor and the two far walls, with ticks along the near edges and up the left one. */
function drawSolidAxes(pen, axes, place) {
  const { context, theme } = pen;
  const at = (...fractions) => place(fractions.map((fraction) => fraction * RESOLUTION));
  const nearX = at(1, 0, 0)[2] > at(0, 0, 0)[2] ? 1 : 0;
  const nearY = at(0, 1, 0)[2] > at(0, 0, 0)[2] ? 1 : 0;
  const [farX, farY] = [1 - nearX, 1 - nearY];
  const [xs, ys, zs] = axes.map((axis) => axis.places);
  const side = at(nearX, farY, 0)[0] < at(farX, nearY, 0)[0] ? [nearX, farY] : [farX, nearY];

  Object.assign(context, { strokeStyle: colourOf("grey", theme), lineWidth: 1, globalAlpha: 0.22 });
  lines(pen, [
    ...[0, ...xs, 1].map((x) => [at(x, nearY, 0), at(x, farY, 0), at(x, farY, 1)]),
    ...[0, ...ys, 1].map((y) => [at(nearX, y, 0), at(farX, y, 0), at(farX, y, 1)]),
    ...[...zs, 1].map((z) => [at(nearX, farY, z), at(farX, farY, z), at(farX, nearY, z)]),
  ]);
  const floorEdges = [(x) => at(x, nearY, 0), (y) => at(nearX, y, 0)];
  const upright = (z) => at(...side, z);
  context.globalAlpha = 1;
  lines(
    pen,
    [...floorEdges, upright].map((edge) => [edge(0), edge(1)]),
  );

  const write = labeller(pen);
  const [topX, topY] = upright(1);
  // The name climbs in short rows, to keep clear of the surface.
  const rows = axes[2].title.match(/\S.{0,11}(?= |$)|\S+/g) ?? [];
  rows.reverse().forEach((row, i) => write(row, topX - 12, topY - 17 - 14 * i));
  floorEdges.forEach((edge, i) => labelFloorEdge(pen, write, axes[i], edge, at(0.5, 0.5, 0)));
  axes[2].labels.forEach((label, i) => {
    const [x, y] = upright(zs[i]);
    write(label, x - 6 - widthOf(pen, label) / 2, y - (zs[i] < 0.01 ? 4 : 0));
  });
}

function labelFloorEdge(pen, write, axis, edge, centre) {
  const [start, middle, end] = [0, 0.5, 1].map(edge);
  const angle = Math.atan((end[1] - start[1]) / (end[0] - start[0]));
  let [outX, outY] = [-Math.sin(angle), Math.cos(angle)];
  if (outX * (middle[0] - centre[0]) + outY * (middle[1] - centre[1]) < 0) {
    [outX, outY] = [-outX, -outY];
  }
  // How far a label reaches out from the edge, from its middle.
  const reach = (label) => (Math.abs(outX) * widthOf(pen, label)) / 2 + Math.abs(outY) * 6;
  axis.labels.forEach((label, i) => {
    const [x, y] = edge(axis.places[i]);
    write(label, x + outX * (5 + reach(label)), y + outY * (5 + reach(label)));
  });
  const clear = 16 + 2 * Math.max(...axis.labels.map(reach));
  pen.context.save();
  pen.context.translate(middle[0] + outX * clear, middle[1] + outY * clear);
  pen.context.rotate(angle);
  pen.context.fillText(axis.title, 0, 0);
  pen.context.restore();
}
