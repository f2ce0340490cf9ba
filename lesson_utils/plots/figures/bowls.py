"""Figures of SSE, and of other functions of m and b."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.points import as_points
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import axis_around, number
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.figures.arguments import (
    Places,
    Range,
    checked_axis,
    checked_places,
    checked_values,
)
from lesson_utils.plots.figures.describing import (
    coordinates,
    described_figure,
    listing,
)
from lesson_utils.plots.layers import (
    line_layer,
    mark_layers,
    pin_layers,
    upright_layer,
)
from lesson_utils.plots.meshes import Mesh, grid_mesh, unit_circle
from lesson_utils.plots.scene import Layer, Panel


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
        for layer in pin_layers((*at, float(height(*at))), mesh.box, styles.mark(index), label)
    ]
    m, b, _ = mesh.box
    sentences = [
        f"The surface of {height_name} over {m.name} and {b.name}, beside its contours.",
        "It is a bowl with one lowest point." if len(mesh.lowest) == 1 else mesh.note,
        listing("Marked", coordinates(places)),
    ]
    pair = [panels.surface_panel(mesh, pins), panels.contour_panel(mesh, mark_layers(places))]
    return described_figure(pair, title, description, sentences)


def plot_penalty(
    points: Any,
    penalties: Sequence[float] = (0, 10, 40),
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """The bottom of SSE + λm² and one contour round it for each penalty λ, beside those lines.

    >>> figure = plot_penalty([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)], [0, 5])
    >>> figure.description.endswith("Best slopes: λ = 0, 1.5; λ = 5, 1.")
    True
    """
    bowl, sizes = Bowl.of(fit(points).points), checked_values("penalties", penalties)
    if sizes.min() < 0:
        raise InputError("A penalty cannot be negative.")
    bowls = {f"λ = {number(size)}": bowl.penalised(size) for size in sizes.tolist()}
    circle, depth = unit_circle(96), bowl.total / 60 or 1
    rings = [each.bottom + circle @ each.conjugate_radii(depth) for each in bowls.values()]
    path = [bowl.bottom, (0, bowl.y_mean)]
    names, corners = (axis.name for axis in bowl.box()), np.vstack([path, *rings]).T
    m, b = (axis_around(name, values, 0.12) for name, values in zip(names, corners, strict=False))
    plane = panels.data_axes(bowl.points)
    bottoms = [
        upright_layer(0, b, replace(styles.GUIDE, dash=())),
        Layer.of("lines", path, styles.GUIDE, "path to m = 0"),
    ]
    lines = []
    for index, ((label, each), ring) in enumerate(zip(bowls.items(), rings, strict=True)):
        style = styles.series(index)
        bottoms.append(Layer.of("areas", ring, replace(style, width=1.25, fill=0.1)))
        bottoms.append(Layer.of("dots", each.bottom, style, label))
        lines.append(line_layer(each.line(*each.bottom), plane[0], style, label))
    pair = [
        Panel((m, b), bottoms, title="The bottom of SSE + λm²", note=bowl.note),
        panels.data_panel(bowl.points, plane, lines, title="The line at each bottom"),
    ]
    sentences = [
        "The bottom of the bowl of SSE + λm² slides towards m = 0 as λ grows,",
        "and its line turns about the point of means towards level.",
        listing("Best slopes", {label: rounded(each.best_slope) for label, each in bowls.items()}),
    ]
    return described_figure(pair, title, description, sentences)


def _bowl_mesh(
    bowl: Bowl, m_range: Range | None, b_range: Range | None, name: str, places: Places
) -> Mesh:
    """The bowl, cut high enough to hold every marked line."""
    rises = [(bowl.sse(*at) - bowl.least) / (bowl.total or 1) for at in places.values()]
    m, b, height = bowl.box(max([1.75, *rises]))
    m = checked_axis(m.name, m_range) if m_range else m
    b = checked_axis(b.name, b_range) if b_range else b
    return bowl.mesh((m, b, replace(height, name=name)))
