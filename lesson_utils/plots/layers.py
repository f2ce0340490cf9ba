"""The layers that go in a panel: points, lines, residuals, curves and bars."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Literal

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis
from lesson_utils.plots.meshes import Box
from lesson_utils.plots.scene import ASPECT, Layer, Plane
from lesson_utils.plots.styles import Style

MOST_POINTS = 3000
MOST_RESIDUALS = 40

Residuals = Literal["segments", "squares"]


def point_layer(points: Points, style: Style = styles.POINT, label: str = "") -> Layer:
    """Dots, which are smaller and fainter the more there are."""
    rows = chosen_rows(points, MOST_POINTS)
    if len(rows) > 30:
        size, opacity = (6.5, 0.8) if len(rows) <= 400 else (4, 0.5)
        style = replace(style, size=size, opacity=opacity)
    return Layer.of("dots", np.column_stack([points.x[rows], points.y[rows]]), style, label)


def weighted_point_layers(points: Points, weights: Floats) -> list[Layer]:
    """Dots whose areas are in proportion to the weights, but never too small to see."""
    rows = chosen_rows(points, MOST_POINTS)
    places, widest = np.column_stack([points.x, points.y])[rows], 22 if len(rows) <= 30 else 12
    # A layer has one size, so the sizes are rounded to a quarter of a pixel.
    sizes = np.maximum(np.round(4 * widest * np.sqrt(weights[rows] / weights.max())) / 4, 3)
    return [
        Layer.of("dots", places[sizes == size], Style("ink", size=size, opacity=0.7))
        for size in np.unique(sizes).tolist()
    ]


def means_layer(points: Points) -> Layer:
    """A dot at (x̄, ȳ)."""
    means = points.x.mean(), points.y.mean()
    return Layer.of("dots", means, styles.mark(0), "point of means")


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


def line_layer(line: Line, x: Axis, style: Style = styles.LINE, label: str = "") -> Layer:
    """A line from one end of the x axis to the other."""
    return Layer.of("lines", [(end, line.predict(end)) for end in (x.low, x.high)], style, label)


def curve_layers(x: Floats, y: Floats, style: Style, label: str = "") -> list[Layer]:
    """A curve through these places, with a gap wherever y is not finite."""
    changes = np.flatnonzero(np.diff(np.isfinite(y), prepend=False, append=False))
    runs = [slice(start, end) for start, end in changes.reshape(-1, 2)]
    return [
        Layer.of("lines", np.column_stack([x[run], y[run]]), style, "" if index else label)
        for index, run in enumerate(runs)
    ]


def band_layer(x: Floats, low: Any, high: Any, style: Style, label: str = "") -> Layer:
    """The area between two curves."""
    lower, upper = (np.column_stack(np.broadcast_arrays(x, edge)) for edge in (low, high))
    return Layer.of("areas", np.vstack([lower, upper[::-1]]), style, label)


def signed_rectangle_layers(points: Points, axes: Plane) -> list[Layer]:
    """A rectangle from the point of means to each point, styled by the sign of (x − x̄)(y − ȳ)."""
    rows, (across, up) = chosen_rows(points, MOST_RESIDUALS), axes
    x, y, x_mean, y_mean = points.x[rows], points.y[rows], points.x.mean(), points.y.mean()
    signs = np.sign(x - x_mean) * np.sign(y - y_mean)
    cross = [[(across.low, y_mean), (across.high, y_mean)], [(x_mean, up.low), (x_mean, up.high)]]
    layers = [Layer.of("lines", cross, styles.GUIDE)]
    for chosen, style, label in [
        (signs > 0, styles.POSITIVE, "counts as +"),
        (signs < 0, styles.NEGATIVE, "counts as −"),
    ]:
        faded = _faded(style, len(rows))
        layers.append(bar_layer(x[chosen], x_mean, y_mean, y[chosen], faded, label))
    return layers


def _faded(style: Style, count: int) -> Style:
    """The style for this many overlapping shapes: the more there are, the fainter."""
    strength = min(1.0, (10 / count) ** 0.5)
    return replace(style, fill=style.fill * strength, opacity=max(strength, 0.5))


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
    style = _faded(style, len(x))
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


def bin_layer(edges: Floats, heights: Any, style: Style = styles.BARS, label: str = "") -> Layer:
    """A histogram's bars, one between each pair of edges."""
    filled = heights > 0
    return bar_layer(edges[:-1][filled], edges[1:][filled], 0, heights[filled], style, label)


def upright_layer(x: float, y: Axis, style: Style, label: str = "") -> Layer:
    """A line from the bottom of the panel to the top."""
    return Layer.of("lines", [(x, y.low), (x, y.high)], style, label)


def pin_layers(
    place: tuple[float, float, float], box: Box, style: styles.Style, label: str
) -> list[Layer]:
    """A dot on the surface, on a stalk from the floor. Above the box it becomes an arrowhead."""
    m, b, height = place
    if height > box[2].high:
        height, style = box[2].high, replace(style, marker="^")
    stalk = replace(style, width=1.5, dash=(3, 3))
    return [
        Layer.of("lines", [(m, b, box[2].low), (m, b, height)], stalk),
        Layer.of("dots", (m, b, box[2].low), replace(style, marker="o", size=5)),
        Layer.of("dots", (m, b, height), style, label),
    ]


def mark_layers(places: Mapping[str, tuple[float, float]]) -> list[Layer]:
    """A labelled dot at each of these places, each in a style of its own."""
    return [
        Layer.of("dots", at, styles.mark(index), label)
        for index, (label, at) in enumerate(places.items())
    ]
