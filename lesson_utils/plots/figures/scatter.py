"""Figures of points, their lines and their residuals."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.least_squares import Fit, fit
from lesson_utils.fitting.line import Line, require_finite
from lesson_utils.fitting.points import Points, as_points
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import axis_around
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.figures.arguments import (
    Curves,
    Places,
    Range,
    checked_axis,
    checked_places,
    checked_values,
    finite_values,
    sampled_curves,
)
from lesson_utils.plots.figures.describing import (
    coordinates,
    described_figure,
    listing,
    points_phrase,
)
from lesson_utils.plots.layers import (
    Residuals,
    band_layer,
    curve_layers,
    line_layer,
    mark_layers,
    point_layer,
    residual_layers,
    weighted_point_layers,
)
from lesson_utils.plots.scene import Panel, Plane

WEIGHTS_NOTE = "The area of each dot shows its weight."
NEW_POINT = replace(styles.NEGATIVE, fill=0.08)


def plot_points(
    points: Any,
    lines: Line | Mapping[str, Line] | None = None,
    residuals: Residuals | None = None,
    marks: Places | None = None,
    title: str | None = None,
    description: str | None = None,
    *,
    weights: Any = None,
    curves: Curves | None = None,
    y_range: Range | None = None,
) -> Figure:
    """Points, with any lines, the first line's residuals, special places and labelled curves.

    ``points`` may be a dict of groups. A line with a group's label is drawn over that group alone.
    With ``weights``, each dot's area shows its weight. ``y_range`` cuts off a curve that soars.

    >>> plot_points([(0, 3), (1, 7), (2, 6)], Line(1, 4), residuals="squares")
    <Figure: 3 points of y against x. Lines: y = 1 x + 4. The residuals are drawn as squares.>
    """
    groups = {k: as_points(v) for k, v in points.items()} if isinstance(points, Mapping) else {}
    every = _pooled(groups) if groups else as_points(points)
    named, places = _named_lines(lines), checked_places(marks)
    if residuals and not named:
        raise InputError("Residuals are measured from a line. Give one, as in lines=Line(1, 4).")
    if weights is not None:
        weights = checked_values("weights", weights)
        if groups or len(weights) != len(every) or weights.min() < 0 or not weights.any():
            raise InputError("Give one set of points, and for each point a weight of 0 or more.")
    along, heights = sampled_curves(curves, axis_around("x", every.x, margin=0.01))
    paths = {label: (along, row) for label, row in heights.items()}
    plot = _Scatter(every, groups, named, residuals, places, title or "", weights, paths)
    x, y = plot.axes()
    sentences = [
        f"{points_phrase(every)}.",
        "" if weights is None else WEIGHTS_NOTE,
        listing("Groups", {label: f"{len(group):,} points" for label, group in groups.items()}),
        listing("Lines", named),
        f"Curves: {'; '.join(heights)}." if heights else "",
        f"The residuals are drawn as {residuals}." if residuals else "",
        listing("Marked", coordinates(places)),
    ]
    panel = plot.panel((x, checked_axis(y.name, y_range) if y_range else y))
    return replace(described_figure([panel], title, description, sentences), on_axes=plot.panel)


def plot_fit(fitted: Any, title: str | None = None, description: str | None = None) -> Figure:
    """Points and their least-squares line, from a fit or from the points.

    >>> plot_fit([(0, 3), (1, 7), (2, 6)])
    <Figure: 3 points of y against x. Lines: y = 1.5 x + 3.833.>
    """
    best = _as_fit(fitted)
    return plot_points(
        best.points, best.line, title=title, description=description, weights=best.weights
    )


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
    draw = _Scatter(points, lines={"": Line(0, 0)}, title=title or "").panel
    sentences = [
        f"{len(points):,} residuals of {source.y_axis_name} against {points.x_name},",
        f"from {rounded(values.min())} to {rounded(values.max())}, about a level line at 0.",
    ]
    return replace(described_figure([draw(axes)], title, description, sentences), on_axes=draw)


def plot_covariance(
    points: Any, title: str | None = None, description: str | None = None
) -> Figure:
    """A rectangle from the point of means to each point. Their mean signed area is the covariance.

    >>> plot_covariance([(0, 3), (1, 7), (2, 5)]).description[-37:]
    'Their signed areas average to 0.6667.'
    """
    points = as_points(points)
    covariance = np.mean((points.x - points.x.mean()) * (points.y - points.y.mean()))
    sentences = [
        f"{points_phrase(points)},",
        "each joined to the point of means by a rectangle. Those to its upper right and lower left",
        "count as positive, and the others as negative.",
        f"Their signed areas average to {rounded(covariance)}.",
    ]
    panel = panels.covariance_panel(points, panels.data_axes(points))
    return described_figure([panel], title, description, sentences)


def plot_bands(
    fitted: Any,
    level: float = 0.95,
    x_range: Range | None = None,
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """The least-squares line, in its confidence band for the mean and its band for a new point.

    >>> plot_bands([(0, 3), (1, 7), (2, 6), (3, 10)]).description.split(". ")[1]
    'The 95% band for the mean lies inside the wider one for a new point'
    """
    best = _as_fit(fitted)
    points = best.points
    x = checked_axis(points.x_axis_name, x_range) if x_range else panels.data_axes(points)[0]
    along = x.at(np.linspace(0, 1, 121))
    inner, outer = best.mean_band(along, level), best.prediction_band(along, level)
    if not np.isfinite(outer).all():
        raise InputError("A band needs at least three points, to measure their scatter.")
    y, percent = axis_around(points.y_axis_name, np.hstack([*outer, points.y])), f"{100 * level:g}%"
    under = [
        band_layer(along, *outer, NEW_POINT, f"{percent} band for a new point"),
        band_layer(along, *inner, styles.POSITIVE, f"{percent} band for the mean"),
        line_layer(best.line, x, label="fitted line"),
    ]
    sentences = [
        f"{points_phrase(points)},",
        f"and the line {best.line}.",
        f"The {percent} band for the mean lies inside the wider one for a new point.",
        "Both widen towards the ends.",
    ]
    return described_figure(
        [panels.data_panel(points, (x, y), under)], title, description, sentences
    )


@dataclass(frozen=True, eq=False)
class _Scatter:
    """All that a plot of points shows, apart from its axes."""

    every: Points
    groups: Mapping[str, Points] = field(default_factory=dict)
    lines: Mapping[str, Line] = field(default_factory=dict)
    residuals: Residuals | None = None
    places: Places = field(default_factory=dict)
    title: str = ""
    weights: Floats | None = None
    curves: Mapping[str, tuple[Floats, Floats]] = field(default_factory=dict)  # x and y

    def axes(self) -> Plane:
        """Axes that hold the points, the special places, and each line and curve among them."""
        points, margin = self.every, 0.2 if self.residuals == "squares" else 0.08
        xs = [points.x.min(), points.x.max(), *(x for x, _ in self.places.values())]
        ys = [points.y.min(), points.y.max(), *(y for _, y in self.places.values())]
        ys += finite_values(y for _, y in self.curves.values())
        for label, line in self.lines.items():
            x = self.groups.get(label, points).x
            ys += [line.predict(x.min()), line.predict(x.max())]
        return (
            axis_around(points.x_axis_name, xs, margin),
            axis_around(points.y_axis_name, ys, margin),
        )

    def panel(self, axes: Plane) -> Panel:
        every, groups, lines = self.every, self.groups, self.lines
        labels = {**groups, **lines, **self.curves}
        looks = {label: styles.series(index) for index, label in enumerate(labels)}
        layers, marked = [], mark_layers(self.places)
        if self.residuals:
            label, line = next(iter(lines.items()))
            layers += residual_layers(groups.get(label, every), line, axes, self.residuals)
        for label, line in lines.items():
            if label in groups:
                span = axis_around("x", groups[label].x, margin=0.03)
                layers.append(line_layer(line, span, looks[label], f"line for {label}"))
            else:
                layers.append(line_layer(line, axes[0], looks[label], str(label)))
        for label, (x, y) in self.curves.items():
            layers += curve_layers(x, y, looks[label], label)
        if groups:
            dots = [point_layer(groups[label], looks[label], str(label)) for label in groups]
        elif self.weights is not None:
            dots = weighted_point_layers(every, self.weights)
        else:
            return panels.data_panel(every, axes, layers, marked, title=self.title)
        note = panels.thinning_note(len(every), dots, layers)
        panel = Panel(axes, [*layers, *marked], dots, title=self.title, note=note)
        return panel if groups else panel.noting(WEIGHTS_NOTE)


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
