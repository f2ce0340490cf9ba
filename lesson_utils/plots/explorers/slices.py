"""Slices through the error surface, whose slopes are the partial derivatives."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lesson_utils.plots.axes import number, round_axis
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.panels import tangent_panel
from lesson_utils.plots.scene import Layer, Scene
from lesson_utils.plots.styles import Style

FIXED_B = Style("purple", width=2.5)
FIXED_M = Style("red", width=2.5, dash=(2, 2))


def explore_slices(points: Any) -> Explorer:
    """The slice of the SSE surface at fixed b and the one at fixed m, each with its tangent.

    >>> explore_slices([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)]).scene.readouts["∂SSE/∂b"]
    '−15'
    """
    land = Landscape.of(points)
    return Explorer(
        Slices(land, *poor_line(land)),
        "The surface of SSE, cut at fixed b and at fixed m. Each slice is drawn with its tangent.",
    )


@dataclass(frozen=True, eq=False)
class Slices(TrialLine):
    def moved(self, handle: str, x: float, y: float) -> Self:
        m, b, _ = self.land.box
        return replace(self, m=m.snap(x)) if handle == "m" else replace(self, b=b.snap(x))

    def scene(self) -> Scene:
        bowl, (m_axis, b_axis, height) = self.bowl, self.land.box
        by_m, by_b = bowl.gradient(self.m, self.b)
        # Taller than the bowl, since a slice soon climbs past the rim, and taller still if need be.
        tall = round_axis(height.name, height.low, max(height.at(1.6), 1.1 * self.sse))
        fixed_b = tangent_panel(
            (m_axis, tall),
            lambda m: bowl.sse(m, self.b),
            self.m,
            by_m,
            "m",
            f"Slice at b = {b_axis.write(self.b)}",
            FIXED_B,
        )
        fixed_m = tangent_panel(
            (b_axis, tall),
            lambda b: bowl.sse(self.m, b),
            self.b,
            by_b,
            "b",
            f"Slice at m = {m_axis.write(self.m)}",
            FIXED_M,
        )
        along = np.linspace(0, 1, 201)
        cuts = [
            self._cut(m_axis.at(along), self.b, FIXED_B, "b fixed"),
            self._cut(self.m, b_axis.at(along), FIXED_M, "m fixed"),
        ]
        readouts = self.readouts() | {"∂SSE/∂m": number(by_m), "∂SSE/∂b": number(by_b)}
        return Scene([fixed_b, self.bowl_panel(cuts), fixed_m], readouts, self.remark())

    def _cut(self, m: Any, b: Any, style: Style, label: str) -> Layer:
        """The part of a slice that lies below the rim."""
        path = np.column_stack(np.broadcast_arrays(m, b, self.bowl.sse(m, b)))
        return Layer.of("lines", path[path[:, 2] <= self.land.box[2].high], style, label)
