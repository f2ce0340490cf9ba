"""SSE as a function of the line, and the part of that surface which is worth showing."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots.axes import nearest, number, round_axis, round_step
from lesson_utils.plots.meshes import Box, Mesh, grid_mesh, ring_mesh


@dataclass(frozen=True, eq=False)
class Bowl:
    """SSE for the line of slope m whose height at x = ``pivot`` is b.

    The pivot is 0, so that b is the intercept, unless the data lie far from x = 0. There the
    slightest turn of the line moves its intercept a long way, and the bowl is as thin as a blade.

    >>> bowl = Bowl.of(Points([0, 1, 2, 3, 4], [3, 7, 6, 10, 9]))
    >>> bowl.bottom, bowl.sse(1.5, 4), bowl.sse(0, 7)
    ((1.5, 4.0), 7.5, 30.0)
    >>> Bowl.of(Points([1990, 2000, 2010], [3, 7, 6])).pivot
    2000.0
    """

    points: Points
    pivot: float
    x_mean: float
    y_mean: float
    xx: float  # Σ(x − x̄)²
    best_slope: float
    least: float

    @classmethod
    def of(cls, points: Points, pivot: float | None = None) -> "Bowl":
        """The bowl of these points. If every x is the same, it is a valley with a level floor."""
        x, y = points.x, points.y
        if not all(size == 0 or 1e-60 < size < 1e60 for size in (np.abs(x).max(), np.abs(y).max())):
            raise InputError(
                "These values are too large or too small for their squares to be drawn. "
                "Measure them in a unit that puts them between 1e-60 and 1e60."
            )
        if np.ptp(x) == 0:
            total = float(len(y) * np.var(y - y[0]))
            return cls(points, pivot or 0.0, float(x[0]), float(y.mean()), 0.0, 0.0, total)
        sums = fit(points).sums
        x_mean, xx = float(sums.x_mean), float(sums.xx)
        if pivot is None:
            spread = math.sqrt(xx / len(x))
            pivot = 0.0 if abs(x_mean) <= 3 * spread else nearest(x_mean, round_step(spread))
        return cls(
            points, pivot, x_mean, float(sums.y_mean), xx, float(sums.slope), float(sums.sse)
        )

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def x_offset(self) -> float:
        """How far x̄ lies from the pivot."""
        return self.x_mean - self.pivot

    @property
    def bottom(self) -> tuple[float, float]:
        """The best m and b."""
        return self.best_slope, self.b_through_means(self.best_slope)

    @property
    def total(self) -> float:
        """Σ(y − ȳ)², the SSE of the level line at ȳ."""
        return self.least + self.xx * self.best_slope**2

    @property
    def b_name(self) -> str:
        return "height b" if self.pivot else "intercept b"

    @property
    def units(self) -> tuple[str, str, str]:
        """What follows the names of m, b and SSE, if the columns are named like "mass (g)"."""
        names = self.points.x_axis_name, self.points.y_axis_name
        x, y = (re.search(r"\(([^\s()/]{1,8})\)$", name) for name in names)
        if not y:
            return "", "", ""
        return f" ({y[1]} per {x[1]})" if x else "", f" ({y[1]})", f" ({y[1]}²)"

    @property
    def note(self) -> str:
        """What a reader must know about this surface, if anything."""
        if self.xx == 0:
            return "Every x is the same, so no one line is best: the surface is a level valley."
        if self.pivot:
            pivot = number(self.pivot, 15)
            return f"The data lie far from x = 0, so b stands for the line's height at x = {pivot}."
        return ""

    def line(self, m: float, b: float) -> Line:
        return Line(m, b - m * self.pivot)

    def b_through_means(self, m: Any) -> Any:
        """The b that puts a line of this slope through (x̄, ȳ)."""
        return self.y_mean - m * self.x_offset

    def sse(self, m: Any, b: Any) -> Any:
        """SSE with the square completed, as in lesson 06, so its cost does not grow with n."""
        miss = b - self.b_through_means(m)
        return self.least + self.xx * (m - self.best_slope) ** 2 + self.n * miss**2

    def gradient(self, m: float, b: float) -> tuple[float, float]:
        """∂SSE/∂m and ∂SSE/∂b."""
        by_b = 2 * self.n * (b - self.b_through_means(m))
        return 2 * self.xx * (m - self.best_slope) + by_b * self.x_offset, by_b

    @property
    def curvature(self) -> Any:
        """The matrix of second derivatives."""
        n, x_offset = self.n, self.x_offset
        return 2 * np.array([[self.xx + n * x_offset**2, n * x_offset], [n * x_offset, n]])

    def reach(self, depth: float) -> tuple[float, float]:
        """How far m, and the line's height at x̄, can each stray before SSE rises by ``depth``."""
        # In a valley m is free, so any range that shows the line turning will do.
        xx = self.xx or self.n * (self.x_offset**2 or 1)
        return math.sqrt(depth / xx), math.sqrt(depth / self.n)

    def conjugate_radii(self, depth: float) -> Any:
        """Two steps in (m, b) from the bottom to the contour that lies ``depth`` above it.

        The contour is the ellipse cos(t) × the first + sin(t) × the second.
        """
        m_reach, level_reach = self.reach(depth)
        return np.array([(m_reach, -m_reach * self.x_offset), (0, level_reach)])

    def penalised(self, penalty: float) -> "Bowl":
        """The bowl of SSE + penalty × m², which is ridge regression's."""
        xx = self.xx + penalty
        slope = self.best_slope * self.xx / xx
        return replace(self, xx=xx, best_slope=slope, least=self.total - xx * slope**2)

    def box(self, depth: float = 1.75) -> Box:
        """Axes that hold the bowl up to ``depth`` times the total variation above its bottom."""
        rise = depth * (self.total or self.n * (self.y_mean**2 or 1) / 16)
        m_unit, b_unit, sse_unit = self.units
        height = round_axis(f"SSE{sse_unit}", max(0, self.least - rise / 8), self.least + rise)
        m_reach, level_reach = self.reach(height.high - self.least)
        b_reach = math.hypot(level_reach, m_reach * self.x_offset)
        m, b = self.bottom
        return (
            round_axis(f"slope m{m_unit}", m - m_reach, m + m_reach),
            round_axis(self.b_name + b_unit, b - b_reach, b + b_reach),
            height,
        )

    def holds_bottom(self, box: Box, margin: float = 0) -> bool:
        """Whether the lowest point lies in the box, with this fraction to spare at the walls."""
        m, b, sse = (a.fraction(v) for a, v in zip(box, (*self.bottom, self.least), strict=True))
        return bool(margin < min(m, b) and max(m, b) < 1 - margin and 0 <= sse < 1 - 5 * margin)

    def mesh(self, box: Box) -> Mesh:
        """The part of the surface that lies inside the box."""
        if self.xx and self.holds_bottom(box):
            mesh = ring_mesh((*self.bottom, self.least), self.conjugate_radii(1), box)
        else:
            mesh = grid_mesh(self.sse, box[0], box[1], box[2].name)
        return replace(mesh if self.xx else self._as_valley(mesh), note=self.note)

    def _as_valley(self, mesh: Mesh) -> Mesh:
        """The mesh with its level floor marked, and seen from nearly along that floor."""
        m, b, _ = mesh.box
        ms = m.at(np.linspace(0, 1, 501))
        floor = [(at, self.b_through_means(at), self.least) for at in ms]
        floor = [place for place in floor if b.low <= place[1] <= b.high]
        heading = math.degrees(math.atan(-self.x_offset * m.span / b.span))
        azimuth = min(heading - 15, -25) if heading <= 0 else max(heading - 165, -155)
        return replace(mesh, lowest=floor[:1] + floor[-1:], camera=(azimuth, 26))
