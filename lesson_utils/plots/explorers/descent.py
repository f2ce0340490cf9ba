"""Gradient descent's path down the error surface."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.line import Line
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import Axis, nearest, number, round_axis
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.layers import (
    line_layer,
    residual_layers,
)
from lesson_utils.plots.scene import Layer, Scene
from lesson_utils.plots.state import Slider

MOST_STEPS = 200
PATH = styles.Style("purple", width=1.5, size=5)


def explore_descent(points: Any) -> Explorer:
    """Walk downhill from a start that you choose: each step subtracts step size × ∇SSE.

    >>> explorer = explore_descent([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    >>> explorer.sliders["steps"].value = 200
    >>> explorer.line
    y = 1.5 x + 4
    """
    land = Landscape.of(points)
    _, b, _ = land.box
    # Off the floor of the valley, so that the path has to turn.
    start = poor_line(land)[0], b.snap(b.at(0.15))
    rates = rate_axis(land.bowl)
    rate = nearest(0.67 * largest_safe_rate(land.bowl), rates.step)
    return Explorer(
        Descent(land, *start, rate, steps=20),
        "The path of gradient descent on the contours of SSE, beside the line that it has reached.",
    )


def largest_safe_rate(bowl: Bowl) -> float:
    """The step size beyond which each step overshoots by more than it gains."""
    return float(2 / np.linalg.eigvalsh(bowl.curvature)[-1])


def rate_axis(bowl: Bowl) -> Axis:
    """Step sizes from 0 to a little past the largest that converges."""
    return round_axis("step size", 0, 1.15 * largest_safe_rate(bowl))


@dataclass(frozen=True, eq=False)
class Descent(TrialLine):
    """m and b are where the path starts."""

    rate: float
    steps: int

    @cached_property
    def path(self) -> Floats:
        """Each place visited. The walk is abandoned once it is a thousand panels away."""
        m, b, _ = self.land.box
        path = [(self.m, self.b)]
        while len(path) <= self.steps:
            (at_m, at_b), (by_m, by_b) = path[-1], self.bowl.gradient(*path[-1])
            if max(abs(m.fraction(at_m)), abs(b.fraction(at_b))) > 1000:
                break
            path.append((at_m - self.rate * by_m, at_b - self.rate * by_b))
        return np.array(path)

    @property
    def line(self) -> Line:
        return self.bowl.line(*self.path[-1].tolist())

    def sliders(self) -> list[Slider]:
        return [
            Slider("rate", "step size", rate_axis(self.bowl)),
            Slider("steps", "steps", Axis("steps", 0, MOST_STEPS), whole=True),
        ]

    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {"Take a step": lambda: replace(self, steps=min(self.steps + 1, MOST_STEPS))}

    def scene(self) -> Scene:
        reached, plane = TrialLine(self.land, *self.path[-1].tolist()), self.land.plane
        walk = [Layer.of("lines", self.path, PATH, "path"), Layer.of("dots", self.path, PATH)]
        under = [
            *residual_layers(self.points, self.line, plane, "segments"),
            line_layer(self.line, plane[0], label="line reached"),
        ]
        data = panels.data_panel(self.points, plane, under, title="The line so far")
        readouts = {
            "Steps taken": str(len(self.path) - 1),
            "Line reached": self.equation(reached.m, reached.b),
            "SSE": number(reached.sse, 5),
        }
        too_long = self.steps and self.rate > largest_safe_rate(self.bowl)
        remark = "These steps are too long: each one overshoots further." if too_long else ""
        if len(self.path) <= self.steps:
            remark += f" After step {len(self.path) - 1} the path is far off the map, so it stops."
        return Scene(
            [self.map_panel(walk, label="start"), data], readouts, remark or reached.remark()
        )
