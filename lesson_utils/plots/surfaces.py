"""Surfaces over the (m, b) plane, as a solid panel and as a map of contours."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import contourpy
import numpy as np

from lesson_utils.data.columns import Floats
from lesson_utils.errors import InputError
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis, axis_around, round_axis
from lesson_utils.plots.scene import Handle, Mark, Panel

SPOKES, RINGS, GRID = 48, 12, 25

Box = tuple[Axis, Axis, Axis]


@dataclass(frozen=True, eq=False)
class Relief:
    """A surface ready to draw: a grid of (m, b, height), and paths along its contours."""

    box: Box
    mesh: Floats
    contours: Sequence[Floats]
    lowest: tuple[float, float, float] | None = None
    note: str = ""

    @cached_property
    def solid(self) -> list[Mark]:
        """The surface and its contours, over their shadows on the floor."""
        mesh, floor = self.mesh, self.box[2].low
        corners = mesh[:-1, :-1], mesh[1:, :-1], mesh[1:, 1:], mesh[:-1, 1:]
        shadow = styles.Style("grey", width=0.75, opacity=0.5)
        ring = styles.Style("ink", width=0.75, opacity=0.5)
        return [
            *(Mark.of("lines", path * [1, 1, 0] + [0, 0, floor], shadow) for path in self.contours),
            Mark("faces", np.stack(corners, axis=2).reshape(-1, 4, 3), styles.SURFACE),
            *(Mark.of("lines", path, ring) for path in self.contours),
            *self._lowest_mark(3),
        ]

    @cached_property
    def flat(self) -> list[Mark]:
        """The contours from above, labelled with their heights."""
        kind: Any = "areas" if self.lowest else "lines"
        paths = [Mark.of(kind, path[:, :2], styles.CONTOUR) for path in self.contours]
        return [*paths, *self._lowest_mark(2), *self._contour_labels()]

    def _lowest_mark(self, dimensions: int) -> list[Mark]:
        if self.lowest is None:
            return []
        return [Mark.of("dots", self.lowest[:dimensions], styles.LOWEST, "lowest point")]

    def _contour_labels(self) -> list[Mark]:
        """A label for each contour that has room for one, as far as can be from the others."""
        m, b, height = self.box
        ticks = height.ticks
        taken = [(m.fraction(self.lowest[0]), b.fraction(self.lowest[1]))] if self.lowest else []
        labels = []
        for path in self.contours:
            places = np.column_stack([m.fraction(path[:, 0]), b.fraction(path[:, 1])])
            gaps = np.linalg.norm(places[:, None] - [(9, 9), *taken], axis=2).min(axis=1)
            room = np.where(np.abs(places - 0.5).max(axis=1) < 0.44, gaps, 0)
            if room.max() > 0.14:
                taken.append(tuple(places[room.argmax()]))
                tick = np.abs(np.array(ticks.places) - height.fraction(path[0, 2])).argmin()
                labels.append(
                    Mark.of("text", path[room.argmax(), :2], styles.LINE, ticks.labels[tick])
                )
        return labels


def ring_relief(lowest: tuple[float, float, float], spokes: Floats, box: Box) -> Relief:
    """A bowl, built from rings and cut level at the top of the box, so that it has a rim.

    The two ``spokes`` are independent steps in (m, b), each of which rises 1 from the lowest point.
    """
    m, b, height = box
    centre, least = np.array(lowest[:2]), lowest[2]
    angles = np.linspace(0, 2 * np.pi, 2 * SPOKES + 1)
    directions = np.column_stack([np.cos(angles), np.sin(angles)]) @ spokes
    walls = np.where(directions > 0, [m.high, b.high], [m.low, b.low])
    with np.errstate(divide="ignore"):
        to_wall = np.abs((walls - centre) / directions).min(axis=1)

    def ring(radius: float) -> Floats:
        distance = np.minimum(radius, to_wall)
        return np.column_stack([centre + distance[:, None] * directions, least + distance**2])

    radii = np.linspace(0, np.sqrt(height.high - least), RINGS + 1)
    contours = [ring(np.sqrt(level - least)) for level in _levels(height) if level > least]
    return Relief(box, np.array([ring(radius)[::2] for radius in radii]), contours, lowest)


def grid_relief(function: Callable[[Any, Any], Any], m: Axis, b: Axis, name: str) -> Relief:
    """Any function of m and b, over a rectangle."""
    ms, bs = np.meshgrid(
        m.at(np.linspace(0, 1, 2 * GRID - 1)), b.at(np.linspace(0, 1, 2 * GRID - 1))
    )
    heights = np.vectorize(function, otypes=[float])(ms, bs)
    if not np.isfinite(heights).all():
        raise InputError(f"{name} is not finite everywhere. Choose a smaller m_range or b_range.")
    tight = axis_around(name, heights, margin=0)
    low, high = (heights.min(), heights.max()) if np.ptp(heights) else (tight.low, tight.high)
    height = round_axis(name, low, high)
    tracer = contourpy.contour_generator(ms, bs, heights)
    contours = [
        np.column_stack([path, np.full(len(path), level)])  # type: ignore[arg-type]
        for level in _levels(height)
        for path in tracer.lines(level)
    ]
    return Relief((m, b, height), np.stack([ms, bs, heights], axis=2)[::2, ::2], contours)


def _levels(height: Axis) -> list[float]:
    return [height.at(place) for place in height.ticks.places]


def surface_panel(relief: Relief, marks: Sequence[Mark] = (), title: str = "") -> Panel:
    """The surface in three dimensions."""
    return Panel(relief.box, marks, relief.solid, title=title, note=relief.note)


def contour_panel(
    relief: Relief, marks: Sequence[Mark] = (), handles: Sequence[Handle] = ()
) -> Panel:
    """The surface from above."""
    m, b, height = relief.box
    title = f"Contours of {height.ticks.title}"
    return Panel((m, b), marks, relief.flat, handles, title, relief.note)


def pin_marks(
    place: tuple[float, float, float], box: Box, style: styles.Style, label: str
) -> list[Mark]:
    """A dot on the surface, on a stalk from the floor. Above the box it becomes an arrowhead."""
    m, b, height = place
    if height > box[2].high:
        height, style, label = box[2].high, replace(style, marker="^"), f"{label} (higher still)"
    stalk = replace(style, width=1.5, dash=(3, 3))
    return [
        Mark.of("lines", [(m, b, box[2].low), (m, b, height)], stalk),
        Mark.of("dots", (m, b, box[2].low), replace(style, marker="o", size=5)),
        Mark.of("dots", (m, b, height), style, label),
    ]
