"""The two normal equations, as lines in the (m, b) plane."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lesson_utils.plots import styles
from lesson_utils.plots.axes import nearest, number
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.layers import (
    means_layer,
)
from lesson_utils.plots.scene import Layer, Scene
from lesson_utils.plots.state import SNAP_DISTANCE

BY_B, BY_M = styles.mark(0), replace(styles.mark(1), dash=(7, 4))


def explore_normal_equations(points: Any) -> Explorer:
    """The lines on which each partial derivative is 0. They cross at the bottom of the bowl.

    >>> explorer = explore_normal_equations([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    >>> explorer.sliders["m"].value, explorer.sliders["b"].value = 1, 5
    >>> explorer.scene.remark
    'The equation ∂SSE/∂b = 0 holds, but the other does not.'
    """
    land = Landscape.of(points)
    return Explorer(
        NormalEquations(land, *poor_line(land)),
        "The contours of SSE, crossed by the line where ∂SSE/∂m is 0 and the line where "
        "∂SSE/∂b is 0, beside the points and the line that the marker stands for.",
    )


@dataclass(frozen=True, eq=False)
class NormalEquations(TrialLine):
    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {
            "Make ∂SSE/∂m = 0": lambda: self._solved("m", "m"),
            "Make ∂SSE/∂b = 0": lambda: self._solved("b", "b"),
            **super().buttons(),
        }

    def moved(self, handle: str, x: float, y: float) -> Self:
        """From a place where just one equation holds, a move sideways keeps to that equation."""
        moved, holding = super().moved(handle, x, y), self._holding()
        if handle == "marker" and y == self.b and len(holding) == 1 and self.bowl.x_offset:
            return moved._solved(holding[0], "b")
        return moved

    def dragged(self, handle: str, x: float, y: float) -> Self:
        """The marker snaps to the nearer line, and to the place where the two cross."""
        moved = super().moved(handle, x, y)
        if handle != "marker" or not self.bowl.xx:
            return moved
        m, b, _ = self.land.box
        spans, (best_m, best_b) = np.array([m.span, b.span]), self.bowl.bottom
        offset = np.array([x - best_m, y - best_b]) / spans
        if np.hypot(*offset) < SNAP_DISTANCE / 2:
            return replace(self, m=best_m, b=best_b)
        normals = self.bowl.curvature * spans
        distances = np.abs(normals @ offset) / np.hypot(*normals.T)
        if distances.min() > SNAP_DISTANCE:
            return moved
        nearer = distances.argmin()
        # Solve for the letter that changes less along the line, so the marker stays near.
        return moved._solved("mb"[nearer], "mb"[np.abs(normals[nearer]).argmax()])

    def _solved(self, equation: str, letter: str) -> Self:
        """With one letter changed so that ∂SSE/∂``equation`` is 0, if the panel has room."""
        row, column = "mb".index(equation), "mb".index(letter)
        axis, rate = self.land.box[column], self.bowl.curvature[row, column]
        value = float((self.m, self.b)[column] - self._gradient()[row] / (rate or 1))
        value = min(max(value, axis.low), axis.high)
        # Rounding error would turn 2.5 into 2.5000000000000004.
        value = nearest(value, axis.step / 1e10)
        return replace(self, m=value) if letter == "m" else replace(self, b=value)

    def _holding(self) -> list[str]:
        """The letters whose partial derivatives are 0."""
        return [name for name, value in zip("mb", self._gradient(), strict=True) if value == 0]

    def scene(self) -> Scene:
        bowl = self.bowl
        by_m, by_b = self._gradient()
        level = [
            self._level_line(bowl.curvature[1], BY_B, "∂SSE/∂b = 0"),
            self._level_line(bowl.curvature[0], BY_M, "∂SSE/∂m = 0"),
        ]
        through = [means_layer(self.points)]
        if bowl.x_offset:
            # ∂SSE/∂m is 0 for the lines through this point, (mean(x²)/x̄, mean(xy)/x̄).
            shift = bowl.xx / bowl.n / bowl.x_offset
            second = bowl.x_mean + shift, bowl.y_mean + bowl.best_slope * shift
            if all(0 < a.fraction(at) < 1 for a, at in zip(self.land.plane, second, strict=True)):
                through.append(Layer.of("dots", second, BY_M, "second point"))
        data = self.line_panel("segments", through, title="The line and its residuals")
        readouts = self.readouts() | {"∂SSE/∂m": number(by_m), "∂SSE/∂b": number(by_b)}
        return Scene([self.map_panel(guides=level), data], readouts, self.remark())

    def _gradient(self) -> Any:
        """The partial derivatives, with mere rounding error shown as 0."""
        m, b, _ = self.land.box
        noise = 1e-9 * np.abs(self.bowl.curvature) @ (m.span, b.span)
        gradient = np.array(self.bowl.gradient(self.m, self.b))
        return np.where(np.abs(gradient) > noise, gradient, 0)

    def _level_line(self, rates: Any, style: styles.Style, label: str) -> Layer:
        """The line through the bottom along which a derivative with these rates stays 0."""
        m, b, _ = self.land.box
        direction = np.array([rates[1], -rates[0]])
        length = np.abs(direction / (m.span, b.span)).max() or 1
        return Layer.of(
            "lines", self.bowl.bottom + np.outer([-1, 1], direction / length), style, label
        )

    def remark(self) -> str:
        holding = self._holding()
        if len(holding) == 1:
            return f"The equation ∂SSE/∂{holding[0]} = 0 holds, but the other does not."
        return f"Both equations hold. {super().remark()}" if holding else super().remark()
