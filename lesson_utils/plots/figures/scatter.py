"""Figures of points, their lines and their residuals."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import Fit, fit
from lesson_utils.fitting.line import Line, require_finite
from lesson_utils.fitting.points import Points, as_points
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import axis_around
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.figures.parts import (
    Places,
    checked_places,
    landmarks,
    listing,
    titled,
    written,
)
from lesson_utils.plots.scene import Panel, Plane


def plot_points(
    points: Any,
    lines: Line | Mapping[str, Line] | None = None,
    residuals: panels.Residuals | None = None,
    marks: Places | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """Points, with any lines, the first line's residuals, and special places.

    ``points`` may be a dict of groups. A line with a group's label is drawn over that group alone.

    >>> plot_points([(0, 3), (1, 7), (2, 6)], Line(1, 4), residuals="squares")
    <Figure: 3 points of y against x. Lines: y = 1 x + 4. The residuals are drawn as squares.>
    """
    groups = {k: as_points(v) for k, v in points.items()} if isinstance(points, Mapping) else {}
    every = _pooled(groups) if groups else as_points(points)
    named, places = _named_lines(lines), checked_places(marks)
    if residuals and not named:
        raise InputError("Residuals are measured from a line. Give one, as in lines=Line(1, 4).")
    axes = _axes_holding(every, named, groups, places, squares=residuals == "squares")
    draw = partial(_points_panel, every, groups, named, residuals, places, title or "")
    made = [
        f"{len(every):,} points of {every.y_axis_name} against {every.x_axis_name}.",
        listing("Groups", {label: f"{len(group):,} points" for label, group in groups.items()}),
        listing("Lines", named),
        f"The residuals are drawn as {residuals}." if residuals else "",
        listing("Marked", written(places)),
    ]
    return replace(titled([draw(axes)], title, description, made), on_axes=draw)


def plot_fit(fitted: Any, title: str | None = None, description: str | None = None) -> Figure:
    """Points and their least-squares line, from a fit or from the points.

    >>> plot_fit([(0, 3), (1, 7), (2, 6)])
    <Figure: 3 points of y against x. Lines: y = 1.5 x + 3.833.>
    """
    best = _as_fit(fitted)
    return plot_points(best.points, best.line, title=title, description=description)


def plot_residuals(fitted: Any, title: str | None = None, description: str | None = None) -> Figure:
    """The residuals of the least-squares line against x.

    >>> plot_residuals([(0, 3), (1, 7), (2, 5)])
    <Figure: 3 residuals of y against x, from -1 to 2, about a level line at 0.>
    """
    best = _as_fit(fitted)
    source, values = best.points, best.residuals
    points = Points(source.x, values, source.x_axis_name, f"residual of {source.y_axis_name}")
    furthest = np.abs(values).max()
    axes = panels.data_axes(points)[0], axis_around(points.y_name, [-furthest, furthest])
    draw = partial(_points_panel, points, {}, {"": Line(0, 0)}, None, {}, title or "")
    made = (
        f"{len(points):,} residuals of {source.y_axis_name} against {points.x_name}, "
        f"from {rounded(values.min())} to {rounded(values.max())}, about a level line at 0."
    )
    return replace(titled([draw(axes)], title, description, [made]), on_axes=draw)


def _points_panel(
    every: Points,
    groups: Mapping[str, Points],
    lines: Mapping[str, Line],
    residuals: panels.Residuals | None,
    places: Places,
    title: str,
    axes: Plane,
) -> Panel:
    looks = {label: styles.series(i) for i, label in enumerate({**groups, **lines})}
    layers = []
    if residuals:
        label, line = next(iter(lines.items()))
        layers += panels.residual_layers(groups.get(label, every), line, axes, residuals)
    for label, line in lines.items():
        if label in groups:
            over_group = axis_around("x", groups[label].x, margin=0.03)
            layers.append(panels.line_layer(line, over_group, looks[label], f"line for {label}"))
        else:
            layers.append(panels.line_layer(line, axes[0], looks[label], str(label)))
    if not groups:
        return panels.data_panel(every, axes, layers, landmarks(places), title=title)
    dots = [panels.point_layer(groups[label], looks[label], str(label)) for label in groups]
    note = panels.thinning_note(len(every), dots, layers)
    return Panel(axes, [*layers, *landmarks(places)], dots, title=title, note=note)


def _axes_holding(
    points: Points,
    lines: Mapping[str, Line],
    groups: Mapping[str, Points],
    places: Places,
    squares: bool,
) -> Plane:
    """Axes that hold the points, the special places, and each line where it passes them."""
    xs = [points.x.min(), points.x.max(), *(x for x, _ in places.values())]
    ys = [points.y.min(), points.y.max(), *(y for _, y in places.values())]
    for label, line in lines.items():
        x = groups.get(label, points).x
        ys += [line.predict(x.min()), line.predict(x.max())]
    return (
        axis_around(points.x_axis_name, xs, 0.2 if squares else 0.08),
        axis_around(points.y_axis_name, ys, 0.2 if squares else 0.08),
    )


def _as_fit(fitted: Any) -> Fit:
    return fitted if isinstance(fitted, Fit) else fit(fitted)


def _pooled(groups: Mapping[str, Points]) -> Points:
    first = next(iter(groups.values()))
    x, y = np.hstack([(group.x, group.y) for group in groups.values()])
    return Points(x, y, first.x_axis_name, first.y_axis_name)


def _named_lines(lines: Any) -> dict[str, Line]:
    """Lines in floats, by label. A single line is labelled with its equation."""
    if lines is not None and not isinstance(lines, Mapping):
        (line,) = _named_lines({"": lines}).values()
        return {repr(line).replace("-", "−"): line}
    named = {}
    for label, line in (lines or {}).items():
        if not isinstance(line, Line | Fit):
            raise InputError("Give each line as Line(slope, intercept), or as a fit.")
        require_finite("A line's slope", line.slope)
        require_finite("A line's intercept", line.intercept)
        named[label] = Line(float(line.slope), float(line.intercept))
    return named
