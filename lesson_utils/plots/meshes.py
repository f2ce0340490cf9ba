"""Surfaces over the (m, b) plane, as faces and contours ready to draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis, axis_around, round_axis, round_step, short_number
from lesson_utils.plots.scene import Layer

SECTORS, RINGS, GRID = 40, 9, 25

Box = tuple[Axis, Axis, Axis]


@dataclass(frozen=True, eq=False)
class Mesh:
    """A surface ready to draw: a grid of (m, b, height), and paths along its contours."""

    box: Box
    grid: Floats
    contours: Sequence[Floats]
    camera: tuple[float, float]
    lowest: Sequence[tuple[float, float, float]] = ()  # one point, or the ends of a level floor
    note: str = ""

    @cached_property
    def surface_layers(self) -> list[Layer]:
        """The surface and its contours, over their shadows on the floor."""
        grid, floor = self.grid, self.box[2].low
        corners = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
        shadow = styles.Style("grey", width=0.75, opacity=0.5)
        ring = styles.Style("ink", width=0.75, opacity=0.5)
        return [
            *(
                Layer.of("lines", path * [1, 1, 0] + [0, 0, floor], shadow)
                for path in self.contours
            ),
            Layer("faces", np.stack(corners, axis=2).reshape(-1, 4, 3), styles.SURFACE),
            *(Layer.of("lines", path, ring) for path in self.contours),
        ]

    @cached_property
    def contour_layers(self) -> list[Layer]:
        """The contours from above, labelled with their heights."""
        kind: Any = "areas" if len(self.lowest) == 1 else "lines"
        paths = [Layer.of(kind, path[:, :2], styles.CONTOUR) for path in self.contours]
        return [*paths, *self.lowest_layers(2), *self._contour_labels()]

    def lowest_layers(self, dimensions: int) -> list[Layer]:
        """The lowest point, or the level floor of a valley, for a panel of 2 or 3 dimensions."""
        places = [place[:dimensions] for place in self.lowest]
        if len(places) == 2:
            return [Layer.of("lines", places, styles.FLOOR, "lowest points")]
        return [Layer.of("dots", place, styles.LOWEST, "lowest point") for place in places]

    def _contour_labels(self) -> list[Layer]:
        """A label for each contour that has room for one, clear of the other lines and labels."""
        m, b, _ = self.box

        def on_page(path: Any) -> Floats:
            return np.column_stack([m.fraction(path[:, 0]), b.fraction(path[:, 1])])

        paths = [path[::2] for path in self.contours]
        lines = [on_page(path) for path in paths]
        taken = on_page(np.array(self.lowest).reshape(-1, 3))
        labels = []
        for index, (path, places) in enumerate(zip(paths, lines, strict=True)):
            words = short_number(path[:, 2].max())
            half = np.array([0.014 * len(words) + 0.004, 0.03])  # of the label's width and height
            others = np.vstack([(9, 9), *lines[:index], *lines[index + 1 :]])
            room = np.minimum(_gaps(places, others, half), _gaps(places, taken, 2.5 * half))
            room *= (np.abs(places - 0.5) < 0.5 - half).all(axis=1)
            if room.max() > 1:
                taken = np.vstack([taken, places[room.argmax()]])
                labels.append(Layer.of("text", path[room.argmax(), :2], styles.LINE, words))
        return labels


def _gaps(places: Floats, others: Floats, unit: Floats) -> Any:
    """How far each place is from the nearest of the others, in this unit of width and height."""
    (x, y), (other_x, other_y) = (places / unit).T, (others / unit).T
    return np.hypot(x[:, None] - other_x, y[:, None] - other_y).min(axis=1, initial=9)


def unit_circle(sides: int) -> Floats:
    """The corners of a regular polygon on the unit circle. The last repeats the first."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def ring_mesh(lowest: tuple[float, float, float], conjugate_radii: Floats, box: Box) -> Mesh:
    """A bowl, built from rings and cut level at the top of the box, so that it has a rim.

    ``conjugate_radii`` are those of the contour that lies 1 above the lowest point.
    """
    m, b, height = box
    centre, least = np.array(lowest[:2]), lowest[2]
    directions = unit_circle(2 * SECTORS) @ conjugate_radii
    walls = np.where(directions > 0, [m.high, b.high], [m.low, b.low])
    with np.errstate(divide="ignore"):
        to_wall = np.abs((walls - centre) / directions).min(axis=1)

    def ring(distance: Any) -> Floats:
        return np.column_stack([centre + distance[:, None] * directions, least + distance**2])

    radii = np.linspace(0, np.sqrt(height.high - least), RINGS + 1)
    grid = np.array([ring(np.minimum(radius, to_wall))[::2] for radius in radii])
    levels = [level for level in _levels(height) if level > least + height.span / 100]
    contours = [ring(np.minimum(np.sqrt(level - least), to_wall)) for level in levels]
    # Seen across its long diagonal, the rim is wide and level.
    camera = (-132, 33) if conjugate_radii[0, 1] <= 0 else (-48, 33)
    return Mesh(box, grid, contours, camera, [lowest])


def grid_mesh(function: Callable[[Any, Any], Any], m: Axis, b: Axis, name: str) -> Mesh:
    """Any function of m and b, over a rectangle."""
    import contourpy  # A bowl's contours are ellipses, so most lessons never load this.

    ms, bs = np.meshgrid(
        m.at(np.linspace(0, 1, 2 * GRID - 1)), b.at(np.linspace(0, 1, 2 * GRID - 1))
    )
    heights = np.vectorize(function, otypes=[float])(ms, bs)
    if not np.isfinite(heights).all():
        raise InputError(f"{name} is not finite everywhere. Choose a smaller m_range or b_range.")
    tight = axis_around(name, heights, margin=0)
    low, high = (heights.min(), heights.max()) if np.ptp(heights) else (tight.low, tight.high)
    height = round_axis(name, low, high)
    tracer: Any = contourpy.contour_generator(ms, bs, heights)
    contours = [
        np.column_stack([path, np.full(len(path), level)])
        for level in _levels(height)
        for path in tracer.lines(level)
    ]
    grid = np.stack([ms, bs, heights], axis=2)[::2, ::2]
    return Mesh((m, b, height), grid, contours, camera=(-110, 15))


def _levels(height: Axis) -> list[float]:
    return height.multiples(round_step(height.span / 5))
