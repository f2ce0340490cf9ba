"""Graphs of functions, and of lists of values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import styles
from lesson_utils.plots.axes import axis_around, log_axis, number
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
)
from lesson_utils.plots.layers import (
    band_layer,
    curve_layers,
    mark_layers,
)
from lesson_utils.plots.scene import Layer, Panel


def plot_curves(
    curves: Curves,
    x_range: Range,
    x_name: str = "x",
    y_name: str = "y",
    marks: Places | None = None,
    title: str | None = None,
    description: str | None = None,
    *,
    shaded: Sequence[Range] = (),
) -> Figure:
    """The graphs of labelled functions of one number. Each range in ``shaded`` is filled under
    the first.

    >>> plot_curves({"square": lambda r: r**2, "size": abs}, (-2, 2), "residual", "cost")
    <Figure: Curves of cost against residual, from -2 to 2: square; size.>
    """
    places = checked_places(marks)
    along, heights = sampled_curves(curves, checked_axis(x_name, x_range))
    if not (levels := finite_values(heights.values())):
        raise InputError("There is nothing to draw. Give at least one function.")
    spans = [checked_axis("a shaded part", ends) for ends in shaded]
    y = axis_around(y_name, [*levels, *(at[1] for at in places.values()), *[0] * len(spans)])
    x = axis_around(x_name, [*x_range, *(at[0] for at in places.values())], margin=0.03)
    layers = []
    for span in spans:
        within, tops = sampled_curves(curves, span)
        top = next(iter(tops.values()))
        layers.append(band_layer(within, 0, np.where(np.isfinite(top), top, 0), styles.BARS))
    for index, (label, row) in enumerate(heights.items()):
        layers += curve_layers(along, row, styles.series(index), label)
    ends = " and ".join(f"from {rounded(span.low)} to {rounded(span.high)}" for span in spans)
    sentences = [
        f"Curves of {y_name} against {x_name}, from {rounded(along[0])} to {rounded(along[-1])}:",
        "; ".join(heights) + ".",
        f"The area under the first is shaded {ends}." if spans else "",
        listing("Marked", coordinates(places)),
    ]
    return described_figure(
        [Panel((x, y), [*layers, *mark_layers(places)])], title, description, sentences
    )


def plot_series(
    x: Any,
    series: Mapping[str, Any],
    x_name: str = "x",
    y_name: str = "y",
    log_y: bool = False,
    title: str | None = None,
    description: str | None = None,
) -> Figure:
    """Labelled lists with one value for each x, as dots joined by lines.

    >>> plot_series([1, 2, 3], {"held back": [5, 2, 9]}, "degree", "error")
    <Figure: error against degree, from 1 to 3. Lowest: held back, 2 at 2.>
    """
    if not isinstance(series, Mapping) or not series:
        raise InputError('Give each list a label, as in {"error": [5, 2, 9]}.')
    x = checked_values("x", x)
    rows = {str(label): checked_values(str(label), values) for label, values in series.items()}
    if any(len(row) != len(x) for row in rows.values()):
        raise InputError(f"Each list needs {len(x):,} values, one for each x.")
    if log_y and min(finite_values(rows.values())) <= 0:
        raise InputError("A logarithmic axis can show only values above 0.")
    layers = []
    for index, (label, row) in enumerate(rows.items()):
        places, style = np.column_stack([x, np.log10(row) if log_y else row]), styles.series(index)
        layers += [Layer.of("lines", places, style), Layer.of("dots", places, style, label)]
    across, up = (
        axis_around(x_name, x),
        (log_axis if log_y else axis_around)(y_name, finite_values(rows.values())),
    )
    if len(x) <= 12 and (x == np.round(x)).all() and (np.diff(x) == 1).all():
        across = replace(across, named=tuple((at, number(at, 15)) for at in x.tolist()))
    lowest = {k: f"{rounded(row.min())} at {rounded(x[row.argmin()])}" for k, row in rows.items()}
    sentences = [
        f"{up.name} against {x_name}, from {rounded(x.min())} to {rounded(x.max())}.",
        listing("Lowest", lowest),
    ]
    return described_figure([Panel((across, up), layers)], title, description, sentences)
