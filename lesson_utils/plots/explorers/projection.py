"""Least squares as an orthogonal projection: with three points, y is an arrow in space."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis, nearest, number
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.meshes import unit_circle
from lesson_utils.plots.scene import BOX_HEIGHT, Layer, Panel, Scene
from lesson_utils.plots.styles import Style

FLOOR = Style("blue", width=0.75, fill=0.1, opacity=0.5)
RESIDUAL = replace(styles.RESIDUAL, width=3)
EXPLAINED, TOTAL = Style("green", width=3, dash=(2, 2)), Style("purple", dash=(7, 3))
DIRECTIONS = {"1": Style("grey", width=1.25), "x": styles.GUIDE}


def explore_projection(points: Any) -> Explorer:
    """Three points' y as one arrow, over the plane of the fitted values of every line.

    >>> explorer = explore_projection([(0, 1), (1, 5), (2, 3)])
    >>> explorer.press("Go to the best line")
    >>> explorer.scene.readouts["Residuals e"], explorer.scene.readouts["e · x"]
    ('(−1, 2, −1)', '0, at 90°')
    """
    land = Landscape.of(points)
    if land.bowl.n != 3 or not land.bowl.xx:
        raise InputError(
            "Space has three dimensions, so give exactly three points, not all with the same x, "
            "as in [(0, 1), (1, 5), (2, 3)]."
        )
    return Explorer(
        Projection(land, *poor_line(land)),
        "Three points and a line, beside the arrow y above the plane of all lines. The residuals "
        "join the line's fitted values to y, and are shortest when square to the plane.",
    )


@dataclass(frozen=True, eq=False)
class Projection(TrialLine):
    """Space is turned so that the plane spanned by 1 and x is the floor, with y above it."""

    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {"Go to the best line": self.at_bottom}

    def turned(self, vector: Any) -> Floats:
        """Coordinates in the orthonormal basis that Gram–Schmidt makes from 1, x and y."""
        level = np.ones(3) / math.sqrt(3)
        tilt = (self.points.x - self.bowl.x_mean) / math.sqrt(self.bowl.xx)
        normal = np.cross(level, tilt)
        upward = normal if normal @ self.points.y >= 0 else -normal
        return np.asarray(np.array([level, tilt, upward]) @ np.broadcast_to(vector, 3))

    def scene(self) -> Scene:
        bowl, fitted = self.bowl, self.line.predict(self.points.x)
        residuals = self.points.y - fitted
        readouts = self.readouts() | {
            "Residuals e": f"({', '.join(self._written(value) for value in residuals)})",
            "e · 1": self._product(residuals, np.ones(3)),
            "e · x": self._product(residuals, self.points.x),
        }
        remark = self.remark()
        if self.is_best:
            sums = bowl.total, bowl.total - bowl.least, bowl.least
            total, explained, sse = (number(value) for value in sums)
            remark = f"ŷ is the shadow of y. By Pythagoras, {total} = {explained} + {sse}."
        data = self.line_panel("segments", title="Three points and a line")
        return Scene([data, self._space(fitted)], readouts, remark)

    def _written(self, value: float) -> str:
        """A height, with mere rounding error shown as 0."""
        return number(nearest(value, self.land.plane[1].step / 1e6), 3)

    def _product(self, residuals: Floats, column: Floats) -> str:
        """The dot product of the residuals with a column, and the angle between them."""
        length = np.linalg.norm(residuals)
        if length < 1e-9 * self.land.plane[1].span:
            return "0"
        product = float(residuals @ column)
        cosine = nearest(product / float(length * np.linalg.norm(column)), 1e-9)
        return (
            f"{number(product if cosine else 0)}, at {number(math.degrees(math.acos(cosine)), 3)}°"
        )

    def _space(self, fitted: Floats) -> Panel:
        y, tip, mean = (self.turned(each) for each in (self.points.y, fitted, self.bowl.y_mean))
        # The floor is a disc with room round y's shadow, so it grows only for a very poor line.
        centre, total = y * (0.5, 0.5, 0), math.sqrt(self.bowl.total)
        reaches = [np.linalg.norm(place - centre) for place in (tip, mean)]
        radius = 1.1 * float(max(np.linalg.norm(centre) + total / 5, *reaches, 0.75 * y[2])) or 1
        size, rim = 2 * radius, centre + radius * unit_circle(60) @ np.eye(2, 3)
        backdrop = [Layer.of("areas", rim, FLOOR, "plane of all lines")]
        for (name, style), column in zip(DIRECTIONS.items(), (1, self.points.x), strict=True):
            ray = [np.zeros(3), _to_rim(_unit(self.turned(column)), centre, radius)]
            backdrop.append(Layer.of("lines", ray, style, f"multiples of {name}"))
        layers = [
            Layer.of("lines", _arrow(tip, size), styles.LINE),
            Layer.of("lines", _arrow(y, size), styles.POINT),
            Layer.of("lines", [tip, y], RESIDUAL, "residuals e"),
            Layer.of("text", y + np.array([0, 0, size / 26]), styles.POINT, "y"),
            Layer.of("text", tip + _unit(tip) * size / 22, styles.LINE, "ŷ"),
        ]
        if self.is_best:
            rise, side = _unit(y - tip) * size / 32, _unit(mean - tip) * size / 32
            layers += [
                Layer.of("lines", [mean, tip], EXPLAINED, "explained"),
                Layer.of("lines", [mean, y], TOTAL, "total"),
                Layer.of("lines", tip + np.array([rise, rise + side, side]), Style("ink", 1)),
                Layer.of("text", mean - _unit(tip - mean) * size / 22, TOTAL, "ȳ"),
            ]
        # One scale on all three axes, so that right angles are drawn as right angles.
        halves = radius, radius, BOX_HEIGHT * radius
        box = [Axis("", at - half, at + half) for at, half in zip(y / 2, halves, strict=True)]
        title = "The same, as arrows"
        return Panel(box, layers, backdrop, title=title, camera=(-40, 27), bare=True)


def _unit(vector: Floats) -> Floats:
    """The vector scaled to length 1. The zero vector stays as it is."""
    return vector / (float(np.linalg.norm(vector)) or 1)


def _to_rim(direction: Floats, centre: Floats, radius: float) -> Floats:
    """Where a ray from the origin leaves a disc that holds the origin."""
    along = float(direction @ centre)
    return direction * (along + math.sqrt(along**2 + radius**2 - centre @ centre))


def _arrow(tip: Floats, size: float) -> Floats:
    """Segments for an arrow from the origin. Its head has four barbs, to show from any side."""
    along = _unit(tip)
    first = _unit(np.cross(along, (0.01, 0.01, 1)))
    sides = np.array([first, -first, np.cross(along, first), -np.cross(along, first)])
    ends = [np.zeros(3), *(tip - (along + 0.3 * sides) * size / 30)]
    return np.array([(end, tip) for end in ends])
