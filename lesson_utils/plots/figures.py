"""The static figures. Each takes a ``description`` for readers who cannot see it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.data.fitting import Fit, fit
from lesson_utils.data.line import Line, require_finite
from lesson_utils.data.points import Points, as_points
from lesson_utils.data.wording import rounded
from lesson_utils.errors import InputError
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import Axis, axis_around
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.scene import Mark, Panel, Scene
from lesson_utils.plots.surfaces import Relief, contour_panel, grid_relief, pin_marks, surface_panel

Range = tuple[float, float]
Places = Mapping[str, tuple[float, float]]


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
    named, places = _named_lines(lines), _places(marks)
    if residuals and not named:
        raise InputError("Residuals are measured from a line. Give one, as in lines=Line(1, 4).")
    axes = _axes_holding(every, named, groups, places, squares=residuals == "squares")
    looks = {label: styles.series(i) for i, label in enumerate({**groups, **named})}
    strokes = [
        panels.line_mark(
            line,
            axis_around("x", groups[label].x, 0.03) if label in groups else axes[0],
            looks[label],
            str(label),
        )
        for label, line in named.items()
    ]
    gaps = []
    if residuals:
        label, line = next(iter(named.items()))
        gaps = panels.residual_marks(groups.get(label, every), line, axes, residuals)
    panel = panels.data_panel(every, axes, [*gaps, *strokes], _landmarks(places))
    if groups:
        dots = [panels.point_mark(groups[label], looks[label], str(label)) for label in groups]
        note = panels.thinning_note(len(every), dots, gaps)
        panel = Panel(axes, [*gaps, *strokes, *_landmarks(places)], dots, note=note)
    made = [
        f"{len(every):,} points of {every.y_axis_name} against {every.x_axis_name}.",
        _listing("Groups", {label: f"{len(group):,} points" for label, group in groups.items()}),
        _listing("Lines", named),
        f"The residuals are drawn as {residuals}." if residuals else "",
        _listing("Marked", _written(places)),
    ]
    return _figure([panel], title, description, made)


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
    zero = panels.line_mark(Line(0, 0), axes[0])
    made = (
        f"{len(points):,} residuals of {source.y_axis_name} against {points.x_name}, "
        f"from {rounded(values.min())} to {rounded(values.max())}, about a level line at 0."
    )
    return _figure([panels.data_panel(points, axes, [zero])], title, description, [made])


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
    x, places = _axis(x_name, x_range), _places(marks)
    along = x.at(np.linspace(0, 1, 401))
    heights = np.array([[float(curve(at)) for at in along.tolist()] for curve in curves.values()])
    if not np.isfinite(heights).any():
        raise InputError("There is nothing to draw. Give a function that is finite in this range.")
    y = axis_around(y_name, [*heights[np.isfinite(heights)], *(at[1] for at in places.values())])
    x = axis_around(x_name, [x.low, x.high, *(at[0] for at in places.values())], margin=0.03)
    strokes = [
        Mark.of("lines", np.column_stack([along, row]), styles.series(index), str(label))
        for index, (label, row) in enumerate(zip(curves, heights, strict=True))
    ]
    made = [
        f"Curves of {y_name} against {x_name}, from {rounded(along[0])} to {rounded(along[-1])}:",
        "; ".join(map(str, curves)) + ".",
        _listing("Marked", _written(places)),
    ]
    return _figure([Panel((x, y), [*strokes, *_landmarks(places)])], title, description, made)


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
    places = _places(marks)
    if callable(source):
        m, b = _axis("slope m", m_range or (-2, 2)), _axis("intercept b", b_range or (-2, 2))
        height, relief = source, grid_relief(source, m, b, height_name)
    else:
        # A caller who names values of b means the intercept itself.
        bowl = Bowl.of(as_points(source), pivot=0 if b_range or places else None)
        height, relief = bowl.sse, _bowl_relief(bowl, m_range, b_range, height_name, places)
    pins = [
        mark
        for index, (label, at) in enumerate(places.items())
        for mark in pin_marks((*at, float(height(*at))), relief.box, styles.landmark(index), label)
    ]
    m, b, _ = relief.box
    made = [
        f"The surface of {height_name} over {m.name} and {b.name}, beside its contours.",
        "It is a bowl with one lowest point." if relief.lowest else "",
        _listing("Marked", _written(places)),
    ]
    pair = [surface_panel(relief, pins), contour_panel(relief, _landmarks(places))]
    return _figure(pair, title, description, made)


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
        _listing("Marked", {label: rounded(value) for label, value in lines.items()}),
    ]
    return _figure([panels.histogram_panel(values, edges, x, lines)], title, description, made)


def side_by_side(
    *figures: Figure, columns: int | None = None, description: str | None = None
) -> Figure:
    """Several figures as one, in rows of up to three panels.

    >>> points = [(0, 3), (1, 7), (2, 6)]
    >>> side_by_side(plot_fit(points), plot_residuals(points)).columns
    2
    """
    if not figures or not all(isinstance(figure, Figure) for figure in figures):
        raise InputError("Give figures, as in side_by_side(plot_fit(points), plot_fit(others)).")
    every = [panel for figure in figures for panel in figure.scene.panels]
    if columns is None:
        solid = any(len(panel.axes) == 3 for panel in every)
        columns = 2 if solid or len(every) == 4 else min(len(every), 3)
    if columns not in (1, 2, 3):
        raise InputError(f"columns is {columns!r}, but a page has room for 1, 2 or 3.")
    made = " ".join(f"({i}) {figure.description}" for i, figure in enumerate(figures, 1))
    return Figure(Scene(every), description or made, columns)


def _figure(
    shown: list[Panel], title: str | None, description: str | None, sentences: list[str]
) -> Figure:
    if title:
        shown[0] = replace(shown[0], title=title)
        sentences = [title if title[-1] in ".?!" else f"{title}.", *sentences]
    return Figure(Scene(shown), description or " ".join(filter(None, sentences)), len(shown))


def _axes_holding(
    points: Points,
    lines: Mapping[str, Line],
    groups: Mapping[str, Points],
    places: Places,
    squares: bool,
) -> panels.Plane:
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


def _bowl_relief(
    bowl: Bowl, m_range: Range | None, b_range: Range | None, name: str, places: Places
) -> Relief:
    """The bowl, cut high enough to hold every marked line."""
    rises = [(bowl.sse(*at) - bowl.least) / (bowl.total or 1) for at in places.values()]
    m, b, height = bowl.box(max([1.75, *rises]))
    m = _axis(m.name, m_range) if m_range else m
    b = _axis(b.name, b_range) if b_range else b
    return bowl.relief((m, b, replace(height, name=name)))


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


def _places(marks: Places | None) -> dict[str, tuple[float, float]]:
    return {str(label): _pair(f"The mark {label}", at) for label, at in (marks or {}).items()}


def _axis(name: str, ends: Range) -> Axis:
    return Axis(name, *_pair(f"The range of {name}", ends))


def _pair(name: str, pair: Any) -> tuple[float, float]:
    if np.shape(pair) != (2,):
        raise InputError(f"{name} needs two numbers, as in (2, 7).")
    for value in pair:
        require_finite(name, value)
    return float(pair[0]), float(pair[1])


def _landmarks(places: Places) -> list[Mark]:
    return [
        Mark.of("dots", at, styles.landmark(index), label)
        for index, (label, at) in enumerate(places.items())
    ]


def _written(places: Places) -> dict[str, str]:
    return {label: f"({rounded(x)}, {rounded(y)})" for label, (x, y) in places.items()}


def _listing(heading: str, things: Mapping[str, Any]) -> str:
    """A sentence that lists labelled things. A label that only repeats its thing is left out."""
    items = [
        str(thing) if str(label).replace("−", "-") == str(thing) else f"{label}, {thing}"
        for label, thing in things.items()
    ]
    return f"{heading}: {'; '.join(items)}." if items else ""
