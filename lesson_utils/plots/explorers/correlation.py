"""Covariance as signed rectangles, and r as their mean area in standard units."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import as_points
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import Axis, nearest, number
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.editing import Editable, Editor
from lesson_utils.plots.layers import (
    bar_layer,
    line_layer,
)
from lesson_utils.plots.scene import Layer, Panel, Scene

BARS = (
    Axis("", 0, 3, named=((0.5, "+ areas"), (1.5, "− areas"), (2.5, "together: r"))),
    Axis("standardised mean area", -1.25, 1.25),
)
TOGETHER = styles.Style("purple", width=2, fill=0.5)


def explore_correlation(points: Any) -> Explorer:
    """Drag the points, and watch their signed rectangles, the covariance and r.

    >>> readouts = explore_correlation([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)]).scene.readouts
    >>> readouts["Covariance"], readouts["Correlation r"]
    ('3', '0.866')
    """
    points = as_points(points)
    return Explorer(
        Correlation(Editor.of(points, panels.data_axes(points, x_margin=0.3, y_margin=0.4))),
        "Points to drag, each joined to the point of means by a rectangle that counts as positive "
        "or negative, beside bars that add those areas up to the correlation r.",
    )


@dataclass(frozen=True, eq=False)
class Correlation(Editable):
    editor: Editor

    @property
    def line(self) -> Line:
        return fit(self.points).line

    def scene(self) -> Scene:
        editor, bowl = self.editor, Bowl.of(self.points)
        areas = (self.points.x - bowl.x_mean) * (self.points.y - bowl.y_mean)
        largest = np.sqrt(bowl.xx) * np.sqrt(bowl.total)  # by the Cauchy–Schwarz inequality
        shares = [areas[sign * areas > 0].sum() / (largest or 1) for sign in (1, -1)]
        r = nearest(sum(shares), 1e-12)
        best = line_layer(bowl.line(*bowl.bottom), editor.plane[0], styles.BEST, "best line")
        data = panels.covariance_panel(
            self.points, editor.plane, [best] if bowl.xx else [], editor.handles()
        )
        readouts = editor.readout | {
            "Covariance": number(r * largest / bowl.n),
            "Correlation r": number(r, 3) if largest else "none",
            "Best slope": number(bowl.best_slope) if bowl.xx else "none",
        }
        remark = "" if largest else "r has no value unless both x and y vary."
        data = replace(data, title="The signed rectangles").noting(editor.note)
        return Scene([data, _bars([*shares, r])], readouts, remark)


def _bars(heights: list[float]) -> Panel:
    """The positive areas, the negative ones and their sum."""
    layers = [Layer.of("lines", [(0, 0), (3, 0)], styles.GUIDE)]
    looks = styles.POSITIVE, styles.NEGATIVE, TOGETHER
    for (x, _), height, style in zip(BARS[0].named, heights, looks, strict=True):
        beyond = height + (0.12 if height >= 0 else -0.14)
        layers.append(bar_layer(x - 0.3, x + 0.3, 0, height, style))
        layers.append(Layer.of("text", (x, beyond), styles.POINT, number(round(height, 3), 3)))
    return Panel(BARS, layers, title="The areas added up")
