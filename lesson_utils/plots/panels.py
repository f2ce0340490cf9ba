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
    return Layer.of("dots", means, styles.landmark(0), "point of means")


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


def _signed_rectangles(points: Points, axes: Plane) -> list[Layer]:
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


def covariance_panel(
    points: Points, axes: Plane, over: Sequence[Layer] = (), handles: Sequence[Handle] = ()
) -> Panel:
    """The points on their signed rectangles."""
    over = [*over, means_layer(points)]
    panel = data_panel(points, axes, _signed_rectangles(points, axes), over, handles)
    if len(points) <= MOST_RESIDUALS:
        return panel
    return panel.noting(f"Only {MOST_RESIDUALS} of the {len(points):,} rectangles are drawn.")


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


def bin_layer(edges: Floats, heights: Any, style: Style = styles.BARS, label: str = "") -> Layer:
    """A histogram's bars, one between each pair of edges."""
    filled = heights > 0
    return bar_layer(edges[:-1][filled], edges[1:][filled], 0, heights[filled], style, label)


def upright_layer(x: float, y: Axis, style: Style, label: str = "") -> Layer:
    """A line from the bottom of the panel to the top."""
    return Layer.of("lines", [(x, y.low), (x, y.high)], style, label)
