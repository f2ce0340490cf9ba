"""Histograms, alone, overlaid, or against density curves."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis, axis_around
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.figures.arguments import (
    Curves,
    Range,
    checked_axis,
    checked_values,
    finite_values,
    labelled_marks,
    sampled_curves,
)
from lesson_utils.plots.figures.describing import (
    described_figure,
    listing,
)
from lesson_utils.plots.layers import (
    band_layer,
    bin_layer,
    curve_layers,
    upright_layer,
)
from lesson_utils.plots.scene import Layer, Panel, Plane


def plot_histogram(
    values: Any,
    x_name: str = "value",
    marks: Mapping[str, float] | None = None,
    title: str | None = None,
    description: str | None = None,
    *,
    curves: Curves | None = None,
    x_range: Range | None = None,
) -> Figure:
    """How many of the values fall in each interval, with a labelled line at each mark.

    ``values`` may be a dict of labelled lists, and ``curves`` a dict of density functions. With
    either, the heights are densities, so that each histogram has an area of 1.

    >>> plot_histogram([9, 10, 10, 12], "slope", marks={"true slope": 10})
    <Figure: A histogram of 4 values of slope, from 9 to 12. Marked: true slope, 10.>
    """
    given = values if isinstance(values, Mapping) and values else {"": values}
    groups = {str(label): checked_values("A histogram", each) for label, each in given.items()}
    marks = labelled_marks(marks, "7")
    lines = {label: checked_values(f"The mark {label}", [at])[0] for label, at in marks.items()}
    every, as_density = np.concatenate(list(groups.values())), bool(curves) or len(groups) > 1
    ends = checked_axis(x_name, x_range).at(np.array([0, 1])) if x_range else every
    count = min(40, round(2 * max(map(len, groups.values())) ** (1 / 3)))
    edges = np.histogram_bin_edges(ends, count)
    bars = {
        label: np.histogram(each, edges)[0] / (len(each) * np.diff(edges) if as_density else 1)
        for label, each in groups.items()
    }
    x = axis_around(x_name, [*edges, *lines.values()], margin=0.04)
    along, heights = sampled_curves(curves, x)
    tallest = 1.1 * max(finite_values([*bars.values(), *heights.values()]))
    y = Axis("density", 0, tallest or 1) if as_density else Axis("count", 0, max(5, tallest))
    outside = int(np.sum((every < edges[0]) | (every > edges[-1])))
    note = f"Beyond this range: {outside:,} of the {len(every):,} values." if outside else ""

    def draw(axes: Plane) -> Panel:
        looks = map(styles.series, itertools.count())
        layers = [_bars(edges, row, next(looks), label, len(bars)) for label, row in bars.items()]
        for label, row in heights.items():
            layers += curve_layers(along, row, next(looks), label)
        layers += [upright_layer(at, axes[1], next(looks), k) for k, at in lines.items()]
        return Panel(axes, layers, title=title or "", note=note)

    sentences = [
        *(
            f"A histogram of {len(each):,} values of {x_name}{label and f' ({label})'}, "
            f"from {rounded(each.min())} to {rounded(each.max())}."
            for label, each in groups.items()
        ),
        f"Curves: {'; '.join(heights)}." if heights else "",
        listing("Marked", {label: rounded(value) for label, value in lines.items()}),
    ]
    return replace(described_figure([draw((x, y))], title, description, sentences), on_axes=draw)


def _bars(edges: Floats, heights: Floats, style: styles.Style, label: str, groups: int) -> Layer:
    """Separate bars for a lone histogram. Overlaid ones are outlines, so that each can be seen."""
    if groups == 1:
        return bin_layer(edges, heights, label=label)
    outline = replace(style, width=1.75, fill=0.18)
    return band_layer(np.repeat(edges, 2)[1:-1], 0, np.repeat(heights, 2), outline, label)
