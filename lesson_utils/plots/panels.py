"""Flat panels, and the layers that go in them: points, lines, residuals, curves and bars."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Literal

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis, axis_around
from lesson_utils.plots.scene import ASPECT, Handle, Layer, Panel, Plane
from lesson_utils.plots.styles import Style

MOST_POINTS = 3000
MOST_RESIDUALS = 40

Residuals = Literal["segments", "squares"]


def data_axes(points: Points, x_margin: float = 0.08, y_margin: float = 0.08) -> Plane:
    """Named axes that hold the points."""
    return (
        axis_around(points.x_axis_name, points.x, x_margin),
        axis_around(points.y_axis_name, points.y, y_margin),
    )


def data_panel(
    points: Points,
    axes: Plane,
    under: Sequence[Layer] = (),
    over: Sequence[Layer] = (),
    handles: Sequence[Handle] = (),
    title: str = "",
) -> Panel:
    """The points, with some layers under them and some over."""
    dots = point_layer(points)
    if len(points) <= MOST_RESIDUALS:
        return Panel(axes, [*under, dots, *over], handles=handles, title=title)
    # A crowd of points would hide the layers, and is slow to draw again at every move.
    layers = [*under, *over]
    return Panel(axes, layers, [dots], handles, title, thinning_note(len(points), [dots], layers))


def point_layer(points: Points, style: Style = styles.POINT, label: str = "") -> Layer:
    """Dots, which are smaller and fainter the more there are."""
    rows = chosen_rows(points, MOST_POINTS)
    if len(rows) > 30:
        size, opacity = (6.5, 0.8) if len(rows) <= 400 else (4, 0.5)
        style = replace(style, size=size, opacity=opacity)
    return Layer.of("dots", np.column_stack([points.x[rows], points.y[rows]]), style, label)


def chosen_rows(points: Points, most: int) -> Any:
    """Every row, or else a fixed random sample that includes the outermost points."""
    if len(points) <= most:
        return np.arange(len(points))
    outermost = [find(values) for values in (points.x, points.y) for find in (np.argmin, np.argmax)]
    rows = list(dict.fromkeys([*map(int, outermost), *_sample(len(points), most)]))
    return np.sort(rows[:most])


@cache
def _sample(total: int, size: int) -> list[int]:
    rows: list[int] = np.random.default_rng(0).choice(total, size, replace=False).tolist()
    return rows


def thinning_note(total: int, dots: Sequence[Layer], others: Sequence[Layer]) -> str:
    """A sentence on how few of the points and residuals are drawn, or nothing if all are."""
    drawn = sum(layer.shapes.shape[1] for layer in dots)
    parts = [f"{drawn:,} points"] if drawn < total else []
    if total > MOST_RESIDUALS and any(len(layer.shapes) == MOST_RESIDUALS for layer in others):
        parts.append(f"{MOST_RESIDUALS} residuals")
    if not parts:
        return ""
    return f"Only {' and '.join(parts)} are drawn. Calculations use all {total:,} points."


def line_layer(line: Line, x: Axis, style: Style = styles.LINE, label: str = "") -> Layer:
    """A line from one end of the x axis to the other."""
    return Layer.of("lines", [(end, line.predict(end)) for end in (x.low, x.high)], style, label)


def residual_layers(points: Points, line: Line, axes: Plane, form: Residuals) -> list[Layer]:
    """Each point's vertical distance from the line."""
    rows = chosen_rows(points, MOST_RESIDUALS)
    x = points.x[rows]
    return gap_layers(x, points.y[rows], line.predict(x), axes, form, rising=line.slope >= 0)


def gap_layers(
    x: Floats,
    start: Floats,
    end: Floats,
    axes: Plane,
    form: Residuals,
    style: Style = styles.RESIDUAL,
    rising: bool = True,
) -> list[Layer]:
    """Vertical segments from ``start`` to ``end``, or the squares on those segments."""
    if form not in ("segments", "squares"):
        raise InputError(f'residuals is {form!r}. Choose "segments" or "squares".')
    crowding = min(1.0, (10 / len(x)) ** 0.5)
    style = replace(style, fill=style.fill * crowding, opacity=max(crowding, 0.5))
    segments = Layer("lines", _shapes((x, start), (x, end)), style)
    if form == "segments":
        return [segments]
    across, up = axes
    width = (start - end) / up.span * across.span / ASPECT
    # A square stands clear of the line, unless it would then leave the panel.
    far = x - width if rising else x + width
    far = np.where((far < across.low) | (far > across.high), 2 * x - far, far)
    squares = _shapes((x, start), (x, end), (far, end), (far, start))
    return [Layer("areas", squares, replace(style, width=0.75)), segments]


def _shapes(*corners: tuple[Any, Any]) -> Floats:
    """Many shapes, from the x's and y's of their first corners, their second corners ..."""
    return np.array(corners, dtype=float).transpose(2, 0, 1)


def bar_layer(left: Any, right: Any, bottom: Any, top: Any, style: Style, label: str = "") -> Layer:
    """Rectangles with these sides."""
    left, right, bottom, top = np.broadcast_arrays(np.atleast_1d(left), right, bottom, top)
    corners = (left, bottom), (right, bottom), (right, top), (left, top)
    return Layer("areas", _shapes(*corners), style, label)


def tangent_panel(
    axes: Plane,
    height: Any,
    at: float,
    steepness: float,
    name: str,
    title: str,
    style: Style = styles.CURVE,
) -> Panel:
    """The curve of the function ``height``, with its tangent at a marker that slides along it."""
    across, _ = axes
    along = np.linspace(across.low, across.high, 121)
    here = at, float(height(at))
    reach = np.array([-0.2, 0.2]) * across.span
    tangent = np.column_stack([at + reach, here[1] + steepness * reach])
    return Panel(
        axes,
        [
            Layer.of("lines", np.column_stack([along, height(along)]), style),
            Layer.of("lines", tangent, styles.TANGENT, "tangent"),
            Layer.of("dots", here, styles.MARKER, "your line"),
        ],
        handles=[Handle(name, "marker", f"Marker for {across.name}", here, (across.step, 0))],
        title=title,
    )


def histogram_panel(values: Floats, edges: Floats, x: Axis, layers: dict[str, float]) -> Panel:
    """Bars that count the values between each pair of edges, and labelled upright lines."""
    counts, _ = np.histogram(values, edges)
    y = Axis("count", 0, max(5, 1.1 * counts.max()))
    filled = counts > 0
    bars = bar_layer(edges[:-1][filled], edges[1:][filled], 0, counts[filled], styles.BARS)
    lines = [
        Layer.of("lines", [(value, 0), (value, y.high)], styles.series(index + 1), label)
        for index, (label, value) in enumerate(layers.items())
    ]
    return Panel((x, y), [bars, *lines])
