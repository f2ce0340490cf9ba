"""Fit a line by eye."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lesson_utils.fitting.line import Line
from lesson_utils.plots import styles
from lesson_utils.plots.axes import number, round_axis
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.layers import (
    Residuals,
    line_layer,
)
from lesson_utils.plots.scene import Scene


def explore_line(points: Any, residuals: Residuals = "segments") -> Explorer:
    """Drag a line through the points, and watch its residuals and their totals.

    >>> explore_line([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)], residuals="squares").line
    y = 0.5 x + 4.4
    """
    land = Landscape.of(points)
    start = poor_line(land)
    # Ranges centred on the best line would give it away, so these are centred on the level one.
    (m, b, height), bowl = land.box, land.bowl
    steepest = max(-m.low, m.high)
    reach = steepest * abs(bowl.x_offset) + bowl.reach(height.span)[1] / 2
    m = round_axis(m.name, -steepest, steepest)
    b = round_axis(b.name, min(b.low, bowl.y_mean - reach), max(b.high, bowl.y_mean + reach))
    land = replace(land, box=(m, b, height))
    return Explorer(
        ByEye(land, m.snap(start[0]), b.snap(start[1]), residuals),
        f"A line to drag through the points, with its residuals drawn as {residuals}.",
    )


@dataclass(frozen=True, eq=False)
class ByEye(TrialLine):
    residuals: Residuals
    revealed: bool = False

    def buttons(self) -> dict[str, Callable[[], Self]]:
        label = f"{'Hide' if self.revealed else 'Show'} the best line"
        return {label: lambda: replace(self, revealed=not self.revealed)}

    def scene(self) -> Scene:
        bowl = self.bowl
        residuals = self.points.y - Line(self.m, self.b).predict(self.points.x - bowl.pivot)
        plain, absolute = residuals.sum(), np.abs(residuals).sum()
        noise = 1e-13 * np.abs(self.points.y).sum()
        readouts = {
            "Your line": self.equation(self.m, self.b),
            "Sum of residuals": number(plain if abs(plain) > noise else 0, 5),
            "Sum of their sizes": number(absolute if absolute > noise else 0, 5),
        }
        if self.residuals == "squares" or self.revealed:
            readouts["Sum of their squares, SSE"] = number(self.sse, 5)
        best = []
        if self.revealed:
            line = bowl.line(*bowl.bottom)
            name = "best line" if bowl.xx else "one of the best lines"
            best = [line_layer(line, self.land.plane[0], styles.BEST, name)]
            readouts[name.capitalize()] = self.equation(*bowl.bottom)
            readouts["Its SSE"] = number(bowl.least, 5)
        return Scene([self.line_panel(self.residuals, best)], readouts, self.remark())
