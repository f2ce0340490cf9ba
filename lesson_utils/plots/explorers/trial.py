"""A line that the learner is trying on some points: the state that most explorers share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import number
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.layers import (
    Residuals,
    line_layer,
    pin_layers,
    residual_layers,
)
from lesson_utils.plots.scene import Handle, Layer, Panel
from lesson_utils.plots.state import Slider, State

# The two grips on a line stand this far along the x axis, beyond the points.
GRIPS = {"left": 0.06, "right": 0.94}


def poor_line(land: Landscape) -> tuple[float, float]:
    """An m and a b part of the way up the bowl: too level, and too low."""
    bowl, (m_axis, b_axis, height) = land.bowl, land.box
    m_reach, level_reach = bowl.reach(height.high - bowl.least)
    m = m_axis.snap(bowl.best_slope - (0.44 if bowl.best_slope >= 0 else -0.44) * m_reach)
    return m, b_axis.snap(bowl.b_through_means(m) - 0.46 * level_reach)


@dataclass(frozen=True, eq=False)
class TrialLine(State):
    """The line of slope m and height b, in a landscape."""

    land: Landscape
    m: float
    b: float

    @property
    def bowl(self) -> Bowl:
        return self.land.bowl

    @property
    def points(self) -> Points:
        return self.bowl.points

    @property
    def line(self) -> Line:
        return self.bowl.line(self.m, self.b)

    @property
    def sse(self) -> float:
        return float(self.bowl.sse(self.m, self.b))

    def sliders(self) -> list[Slider]:
        m, b, _ = self.land.box
        return [Slider("m", "m", m), Slider("b", self.bowl.b_name if self.bowl.pivot else "b", b)]

    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {"Go to the bottom": self.at_bottom}

    def at_bottom(self) -> Self:
        m, b = self.bowl.bottom
        return replace(self, m=m, b=b)

    @property
    def is_best(self) -> bool:
        return self.sse - self.bowl.least <= 1e-12 * self.land.box[2].span

    @property
    def is_nearest_to_best(self) -> bool:
        """Whether the controls, which move in steps, can bring the line no nearer to the best."""
        (m_axis, b_axis, _), (m, b) = self.land.box, self.bowl.bottom
        return (self.m, self.b) == (m_axis.snap(m), b_axis.snap(b))

    def moved(self, handle: str, x: float, y: float) -> Self:
        m_axis, b_axis, _ = self.land.box
        if handle == "marker":
            return replace(self, m=m_axis.snap(x), b=b_axis.snap(y))
        m = self.m
        if handle in GRIPS:
            fixed_x, fixed_y = self.turning_point(handle)
            m = m_axis.snap((y - fixed_y) / self._run(handle, x))
            x, y = fixed_x, fixed_y
        return replace(self, m=m, b=b_axis.snap(y - m * (x - self.bowl.pivot)))

    def turning_point(self, grip: str) -> tuple[float, float]:
        """The place that stays still while this grip is dragged: the other grip."""
        return self._grip("left" if grip == "right" else "right")

    def _run(self, grip: str, x: float) -> float:
        """How far x is from the turning point, but never so near that the slope would be wild."""
        run, least = x - self.turning_point(grip)[0], self.land.plane[0].span / 50
        return math.copysign(max(abs(run), least), run)

    def _grip(self, name: str) -> tuple[float, float]:
        """A grip's place. It slides along a steep line, so as to stay in the panel."""
        (across, up), line = self.land.plane, self.line
        x = across.at(GRIPS[name])
        if self.m:
            x += (np.clip(line.predict(x), up.at(0.04), up.at(0.96)) - line.predict(x)) / self.m
            x = float(np.clip(x, across.low, across.high))
        return x, line.predict(x)

    def line_handles(self) -> list[Handle]:
        """The whole line, which shifts, and a grip towards each end, which turns it."""
        (m, b, _), (across, _) = self.land.box, self.land.plane
        start, end = ((x, self.line.predict(x)) for x in (across.low, across.high))
        handles = [Handle("line", "line", "The whole line", start, (0, b.step), end)]
        for name in GRIPS:
            at = self._grip(name)
            step = 0, m.step * abs(self._run(name, at[0]))
            handles.append(Handle(name, "grip", f"The line's {name} grip", at, step))
        return handles

    def line_panel(
        self,
        residuals: Residuals,
        over: Sequence[Layer] = (),
        handles: Sequence[Handle] = (),
        title: str = "",
    ) -> Panel:
        """The points, the line and its residuals. The line is named if it has company."""
        plane = self.land.plane
        under = [
            *residual_layers(self.points, self.line, plane, residuals),
            line_layer(self.line, plane[0], label="your line" if over else ""),
        ]
        handles = [*self.line_handles(), *handles]
        return panels.data_panel(self.points, plane, under, over, handles, title)

    def map_panel(
        self, under: Sequence[Layer] = (), guides: Sequence[Layer] = (), label: str = "your line"
    ) -> Panel:
        """The contours, with a marker for the line."""
        m, b, _ = self.land.box
        here = self.m, self.b
        marker = Handle("marker", "marker", "Marker on the contours", here, (m.step, b.step))
        dot = Layer.of("dots", here, styles.MARKER, label)
        return panels.contour_panel(self.land.mesh, [*under, dot], [marker], guides)

    def bowl_panel(self, cuts: Sequence[Layer] = ()) -> Panel:
        """The surface, with any slices through it and a marker for the line."""
        pin = pin_layers((self.m, self.b, self.sse), self.land.box, styles.MARKER, "your line")
        return panels.surface_panel(self.land.mesh, [*cuts, *pin], "The error surface", bool(cuts))

    def equation(self, m: float, b: float) -> str:
        """A line as text, with enough digits to tell it from the next one."""
        (m_axis, b_axis, _), pivot = self.land.box, self.bowl.pivot
        x = f"(x {'−' if pivot > 0 else '+'} {number(abs(pivot), 15)})" if pivot else "x"
        return f"y = {m_axis.write(m)} {x} {'−' if b < 0 else '+'} {b_axis.write(abs(b))}"

    def readouts(self) -> dict[str, str]:
        return {"Your line": self.equation(self.m, self.b), "SSE": number(self.sse, 5)}

    def remark(self) -> str:
        """Whether the line is the best, or the nearest to it that the controls can reach."""
        if self.is_best:
            return "No line has a smaller SSE than this one."
        if self.bowl.xx and self.is_nearest_to_best:
            return f"That is within one step of the best line, {self.equation(*self.bowl.bottom)}."
        return ""
