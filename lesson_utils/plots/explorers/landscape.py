"""A bowl, and the ranges over which an explorer shows it and its points."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lesson_utils.fitting.points import Points, as_points
from lesson_utils.plots.axes import round_axis
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.meshes import Box, Mesh, grid_mesh
from lesson_utils.plots.panels import data_axes
from lesson_utils.plots.scene import Plane


@dataclass(frozen=True, eq=False)
class Landscape:
    """A loss landscape: the ``box`` has the axes of m, b and SSE, and the ``plane`` x and y.

    >>> [axis.name for axis in Landscape.of([(0, 3), (1, 7), (2, 6)]).box]
    ['slope m', 'intercept b', 'SSE']
    """

    bowl: Bowl
    box: Box
    plane: Plane

    @classmethod
    def of(cls, points: Any) -> "Landscape":
        """The points' bowl, with room round the points for squares and for dragging."""
        points = as_points(points)
        bowl = Bowl.of(points)
        margins = (0.2, 0.33) if len(points) <= 30 else (0.16, 0.12)
        return cls(bowl, bowl.box(), data_axes(points, *margins))

    @cached_property
    def mesh(self) -> Mesh:
        """The surface in this box. If a drag has taken its bottom outside, it is cut to the box."""
        bowl, (m, b, height) = self.bowl, self.box
        if not bowl.xx or bowl.holds_bottom(self.box):
            return bowl.mesh(self.box)

        def cut(at_m: float, at_b: float) -> Any:
            return min(max(bowl.sse(at_m, at_b), height.low), height.high)

        return replace(grid_mesh(cut, m, b, height.name), box=self.box, note=bowl.note)

    def with_points(self, points: Points) -> "Landscape":
        """The landscape of other points on the same axes, so that the bowl is seen to move."""
        return replace(self, bowl=Bowl.of(points, self.bowl.pivot))

    def reframed(self, keeping: tuple[float, float]) -> "Landscape":
        """This landscape if its bottom is well in view, or else one on axes that show it.

        The line (m, b) ``keeping`` stays in view too.
        """
        if self.bowl.holds_bottom(self.box, margin=0.05):
            return self
        *ranges, height = self.bowl.box()
        m, b = (
            round_axis(axis.name, min(axis.low, value), max(axis.high, value))
            for axis, value in zip(ranges, keeping, strict=True)
        )
        return replace(self, box=(m, b, height))
