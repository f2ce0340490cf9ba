"""Turn a line about the point of means."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import Axis, number, round_axis
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.layers import (
    MOST_RESIDUALS,
    bar_layer,
    chosen_rows,
    gap_layers,
    line_layer,
    means_layer,
)
from lesson_utils.plots.scene import Handle, Layer, Panel, Scene
from lesson_utils.plots.state import Slider


def explore_rotation(points: Any) -> Explorer:
    """Turn the level line at ȳ about the point of means, beside the curve of SSE against slope.

    >>> explore_rotation([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)]).line
    y = 0 x + 7
    """
    land = Landscape.of(points)
    return Explorer(
        Rotation(land, 0.0, land.bowl.y_mean),
        "A line that turns about the point of means, beside the curve of SSE against its slope.",
    )


def explore_variation(points: Any) -> Explorer:
    """Compare the total, explained and residual squares as a line turns about the means.

    >>> explore_variation([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)]).scene.readouts["Total"]
    '30'
    """
    land = Landscape.of(points)
    m, _ = poor_line(land)
    return Explorer(
        Variation(land, m, land.bowl.b_through_means(m)),
        "The total, explained and residual squares of a line through the point of means, "
        "and bars that compare their sums.",
    )


@dataclass(frozen=True, eq=False)
class Rotation(TrialLine):
    """A line whose slope alone can change."""

    def __post_init__(self) -> None:
        # Whatever changed m, b follows, so the line stays on the point of means.
        object.__setattr__(self, "b", self.bowl.b_through_means(self.m))

    def sliders(self) -> list[Slider]:
        return super().sliders()[:1]

    def moved(self, handle: str, x: float, y: float) -> Self:
        if handle == "marker":
            return replace(self, m=self.land.box[0].snap(x))
        return super().moved(handle, x, y)

    def turning_point(self, grip: str) -> tuple[float, float]:
        return self.bowl.x_mean, self.bowl.y_mean

    def line_handles(self) -> list[Handle]:
        return [handle for handle in super().line_handles() if handle.kind == "grip"]

    @property
    def is_nearest_to_best(self) -> bool:
        return self.m == self.land.box[0].snap(self.bowl.best_slope)

    def scene(self) -> Scene:
        bowl, (m_axis, _, height) = self.bowl, self.land.box
        steepness = 2 * bowl.xx * (self.m - bowl.best_slope)
        highest = max(bowl.sse(m, bowl.b_through_means(m)) for m in (m_axis.low, m_axis.high))
        curve = panels.tangent_panel(
            (
                m_axis,
                round_axis(height.name, height.low, max(height.high, highest + height.span / 20)),
            ),
            lambda m: bowl.sse(m, bowl.b_through_means(m)),
            self.m,
            steepness,
            "marker",
            "SSE for each slope",
        )
        data = self.line_panel(
            "squares", [means_layer(self.points)], title="The line and its squares"
        )
        readouts = self.readouts() | {"Slope of the tangent": number(steepness)}
        return Scene([data, curve], readouts, self.remark())


@dataclass(frozen=True, eq=False)
class Variation(Rotation):
    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {"Go to the best line": self.at_bottom}

    def scene(self) -> Scene:
        bowl, points = self.bowl, self.points
        rows = chosen_rows(points, MOST_RESIDUALS)
        x, y = points.x[rows], points.y[rows]
        fitted, mean = self.line.predict(x), np.full(len(x), bowl.y_mean)
        explained = bowl.xx * self.m**2
        readouts = {
            "Your line": self.equation(self.m, self.b),
            "Total": number(bowl.total, 5),
            "Explained": number(explained, 5),
            "Residual, SSE": number(self.sse, 5),
            "Explained + SSE": number(explained + self.sse, 5),
        }
        shown = [
            self._squares("Total: point to mean", x, y, mean, "purple", has_line=False),
            self._squares("Explained: line to mean", x, fitted, mean, "green"),
            self._squares("Residual: point to line", x, y, fitted, "orange"),
            self._bars(explained),
        ]
        return Scene(shown, readouts, self.remark())

    def _squares(
        self, title: str, x: Any, start: Any, end: Any, colour: str, has_line: bool = True
    ) -> Panel:
        """A panel of the squares on the gaps from ``start`` to ``end``."""
        plane, style = self.land.plane, replace(styles.RESIDUAL, colour=colour)
        level = self.bowl.line(0, self.bowl.y_mean)
        under = [
            *gap_layers(x, start, end, plane, "squares", style, rising=self.m >= 0),
            line_layer(level, plane[0], styles.GUIDE, "mean of y"),
        ]
        if not has_line:
            return panels.data_panel(self.points, plane, under, title=title)
        under.append(line_layer(self.line, plane[0], label="your line"))
        return panels.data_panel(self.points, plane, under, (), self.line_handles(), title)

    def _bars(self, explained: float) -> Panel:
        total = self.bowl.total
        height = round_axis("sum of squares", 0, max(self.land.box[2].high, explained + self.sse))
        across = Axis("", 0, 4, named=((1, "total"), (3, "explained + SSE")))
        parts = [
            (1, 0, total, "purple", "total"),
            (3, 0, explained, "green", "explained"),
            (3, explained, explained + self.sse, "orange", "SSE"),
        ]
        layers = [Layer.of("lines", [(0, total), (4, total)], styles.GUIDE)]
        for x, bottom, top, colour, name in parts:
            style = replace(styles.BARS, colour=colour)
            layers.append(bar_layer(x - 0.65, x + 0.65, bottom, top, style))
            if top - bottom > 0.08 * height.span:
                layers.append(Layer.of("text", (x, (bottom + top) / 2), styles.CAPTION, name))
        return Panel((across, height), layers, title="The sums compared")
