"""Figures of curves, surfaces and distributions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.points import as_points
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import axis_around
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.figures.parts import (
    Places,
    Range,
    checked_axis,
    checked_places,
    landmarks,
    listing,
    titled,
    written,
)
from lesson_utils.plots.meshes import Mesh, contour_panel, grid_mesh, pin_layers, surface_panel
from lesson_utils.plots.scene import Layer, Panel


def plot_curves(
    curves: Mapping[str, Callable[[float], Any]],
    x_range: Range,
    x_name: str = "x",
    y_name: str = "y",
    marks: Places | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """The graphs of labelled functions of one number.

    >>> plot_curves({"square": lambda r: r**2, "size": abs}, (-2, 2), "residual", "cost")
    <Figure: Curves of cost against residual, from -2 to 2: square; size.>
    """
    x, places = checked_axis(x_name, x_range), checked_places(marks)
    along = x.at(np.linspace(0, 1, 401))
    heights = np.array([[float(curve(at)) for at in along.tolist()] for curve in curves.values()])
    if not np.isfinite(heights).any():
        raise InputError("There is nothing to draw. Give a function that is finite in this range.")
    y = axis_around(y_name, [*heights[np.isfinite(heights)], *(at[1] for at in places.values())])
    x = axis_around(x_name, [x.low, x.high, *(at[0] for at in places.values())], margin=0.03)
    strokes = [
        Layer.of("lines", np.column_stack([along, row]), styles.series(index), str(label))
        for index, (label, row) in enumerate(zip(curves, heights, strict=True))
    ]
    made = [
        f"Curves of {y_name} against {x_name}, from {rounded(along[0])} to {rounded(along[-1])}:",
        "; ".join(map(str, curves)) + ".",
        listing("Marked", written(places)),
    ]
    return titled([Panel((x, y), [*strokes, *landmarks(places)])], title, description, made)


def plot_surface(
    source: Any,
    m_range: Range | None = None,
    b_range: Range | None = None,
    height_name: str = "SSE",
    marks: Places | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """The SSE of some points, or any function of m and b, as a surface beside its contours.

    >>> plot_surface(lambda m, b: m**2 + b**2 - 3 * m * b, (-2, 2), (-2, 2), "height")
    <Figure: The surface of height over slope m and intercept b, beside its contours.>
    """
    places = checked_places(marks)
    if callable(source):
        m, b = (
            checked_axis("slope m", m_range or (-2, 2)),
            checked_axis("intercept b", b_range or (-2, 2)),
        )
        height, mesh = source, grid_mesh(source, m, b, height_name)
    else:
        # A caller who names values of b means the intercept itself.
        bowl = Bowl.of(as_points(source), pivot=0 if b_range or places else None)
        height, mesh = bowl.sse, _bowl_mesh(bowl, m_range, b_range, height_name, places)
    pins = [
        layer
        for index, (label, at) in enumerate(places.items())
        for layer in pin_layers((*at, float(height(*at))), mesh.box, styles.landmark(index), label)
    ]
    m, b, _ = mesh.box
    made = [
        f"The surface of {height_name} over {m.name} and {b.name}, beside its contours.",
        "It is a bowl with one lowest point." if len(mesh.lowest) == 1 else mesh.note,
        listing("Marked", written(places)),
    ]
    pair = [surface_panel(mesh, pins), contour_panel(mesh, landmarks(places))]
    return titled(pair, title, description, made)


def plot_histogram(
    values: Any,
    x_name: str = "value",
    marks: Mapping[str, float] | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """How many of the values fall in each interval, with a labelled line at each mark.

    >>> plot_histogram([9, 10, 10, 12], "slope", marks={"true slope": 10})
    <Figure: A histogram of 4 values of slope, from 9 to 12. Marked: true slope, 10.>
    """
    values = np.array(list(values), dtype=float)
    lines = {str(label): float(value) for label, value in (marks or {}).items()}
    if values.ndim != 1 or len(values) == 0 or not np.isfinite([*values, *lines.values()]).all():
        raise InputError("A histogram needs one list of finite numbers, and finite marks.")
    edges = np.histogram_bin_edges(values, min(40, round(2 * len(values) ** (1 / 3))))
    x = axis_around(x_name, [*edges, *lines.values()], margin=0.04)
    made = [
        f"A histogram of {len(values):,} values of {x_name},",
        f"from {rounded(values.min())} to {rounded(values.max())}.",
        listing("Marked", {label: rounded(value) for label, value in lines.items()}),
    ]
    return titled([panels.histogram_panel(values, edges, x, lines)], title, description, made)


def _bowl_mesh(
    bowl: Bowl, m_range: Range | None, b_range: Range | None, name: str, places: Places
) -> Mesh:
    """The bowl, cut high enough to hold every marked line."""
    rises = [(bowl.sse(*at) - bowl.least) / (bowl.total or 1) for at in places.values()]
    m, b, height = bowl.box(max([1.75, *rises]))
    m = checked_axis(m.name, m_range) if m_range else m
    b = checked_axis(b.name, b_range) if b_range else b
    return bowl.mesh((m, b, replace(height, name=name)))
