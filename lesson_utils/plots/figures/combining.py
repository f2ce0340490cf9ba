"""Several figures as one."""

from collections.abc import Sequence

from lesson_utils.errors import InputError
from lesson_utils.plots.axes import Axis
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.scene import Panel, Scene


def side_by_side(
    *figures: Figure, columns: int | None = None, description: str | None = None
) -> Figure:
    """Several figures as one, in rows of up to three panels.

    Plots of points, and histograms, share their ranges if their axes have the same names.

    >>> from lesson_utils.plots import plot_fit, plot_residuals
    >>> points = [(0, 3), (1, 7), (2, 6)]
    >>> side_by_side(plot_fit(points), plot_residuals(points)).columns
    2
    """
    if not figures or not all(isinstance(figure, Figure) for figure in figures):
        raise InputError("Give figures, as in side_by_side(plot_fit(points), plot_fit(others)).")
    every = [panel for figure in figures for panel in _on_shared_axes(figure, figures)]
    if columns is None:
        solid = any(len(panel.axes) == 3 for panel in every)
        columns = 2 if solid or len(every) == 4 else min(len(every), 3)
    if columns not in (1, 2, 3):
        raise InputError(f"columns is {columns!r}, but a page has room for 1, 2 or 3.")
    sentences = " ".join(f"({i}) {figure.description}" for i, figure in enumerate(figures, 1))
    return Figure(Scene(every), description or sentences, columns)


def _on_shared_axes(figure: Figure, figures: Sequence[Figure]) -> Sequence[Panel]:
    """The figure's panels, on the same ranges as its neighbours that plot the same quantities."""
    if figure.on_axes is None:
        return figure.scene.panels
    planes = [other.scene.panels[0].axes for other in figures if other.on_axes]
    x, y = figure.scene.panels[0].axes
    xs, ys = zip(*(p for p in planes if (p[0].name, p[1].name) == (x.name, y.name)), strict=True)
    return [figure.on_axes((_shared(x, xs), _shared(y, ys)))]


def _shared(own: Axis, axes: Sequence[Axis]) -> Axis:
    """An axis that holds all of these, unless that would leave one of them too small to read."""
    whole = Axis(own.name, min(axis.low for axis in axes), max(axis.high for axis in axes))
    return whole if min(axis.span for axis in axes) > 0.3 * whole.span else own
