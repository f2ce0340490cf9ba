"""Samples drawn round a true line, and how their fitted slopes vary."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.line import Line, require_finite
from lesson_utils.fitting.points import Points
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import Axis, axis_around, number, round_axis
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.layers import (
    bin_layer,
    line_layer,
    upright_layer,
)
from lesson_utils.plots.scene import Panel, Scene
from lesson_utils.plots.state import Slider, State

MOST_SAMPLES, MOST_EARLIER = 10_000, 30
TRUE = styles.series(1)
EARLIER = styles.Style("blue", width=1, opacity=0.22)


def explore_resampling(
    slope: float = 10, intercept: float = 5, noise: float = 4, x: Any = range(1, 9), seed: int = 0
) -> Explorer:
    """Draw sample after sample round a true line, with normal errors of deviation ``noise``.

    The same seed always gives the same samples.

    >>> explore_resampling(seed=1).line == explore_resampling(seed=1).line
    True
    """
    return Explorer(
        Resampling.start(slope, intercept, noise, x, seed),
        "A true line, one sample drawn round it with its fitted line, "
        "and a histogram of the slopes fitted so far.",
    )


@dataclass(frozen=True, eq=False)
class Resampling(State):
    """A true line, its points ``on_line``, and the samples drawn round it so far.

    ``error_fits`` has a row for each sample: the slope, intercept and slope's standard error that
    are fitted to its errors alone, for a noise of 1. Fitting is linear in y, so a sample's line is
    the true line plus noise × that fit.
    """

    true: Line
    on_line: Points
    noise_axis: Axis
    seed: int
    noise: float
    error_fits: Floats

    @classmethod
    def start(cls, slope: float, intercept: float, noise: float, x: Any, seed: int) -> Self:
        """The state with one sample drawn."""
        for name, value in {"slope": slope, "intercept": intercept, "noise": noise}.items():
            require_finite(name, value)
        if noise < 0:
            raise InputError("noise is a standard deviation, so it cannot be negative.")
        if not isinstance(seed, int | np.integer) or seed < 0:
            raise InputError("seed must be a whole number, 0 or more.")
        true, given = Line(float(slope), float(intercept)), Points(x, np.zeros(np.size(x)))
        on_line = Points(given.x, true.predict(given.x), given.x_axis_name)
        noise_axis = round_axis("noise", 0, 2 * float(noise) or 1)
        return cls(true, on_line, noise_axis, seed, float(noise), np.empty((0, 3))).with_more(1)

    @property
    def count(self) -> int:
        """The number of samples so far."""
        return len(self.error_fits)

    def errors(self, sample: int) -> Floats:
        return np.random.default_rng([self.seed, sample]).standard_normal(len(self.on_line))

    def with_more(self, count: int) -> Self:
        if self.count + count > MOST_SAMPLES:
            raise InputError(f"There is room for {MOST_SAMPLES:,} samples. Reset to start again.")
        fits = (fit(self.on_line.x, self.errors(self.count + k)) for k in range(count))
        rows = [(each.slope, each.intercept, each.slope_se) for each in fits]
        return replace(self, error_fits=np.vstack([self.error_fits, rows]))

    def fitted(self, sample: int) -> Line:
        slope, intercept, _ = (self.noise * self.error_fits[sample]).tolist()
        return Line(self.true.slope + slope, self.true.intercept + intercept)

    @property
    def slopes(self) -> Floats:
        """The slope fitted to each sample."""
        return self.true.slope + self.noise * self.error_fits[:, 0]

    @property
    def widest_spread(self) -> float:
        """The slope's standard deviation at the greatest noise. Axes fixed by it hold still."""
        x = self.on_line.x
        return float(self.noise_axis.high / np.sqrt(len(x) * np.var(x)))

    @property
    def points(self) -> Points:
        y = self.on_line.y + self.noise * self.errors(self.count - 1)
        return Points(self.on_line.x, y, self.on_line.x_name)

    @property
    def line(self) -> Line:
        return self.fitted(-1)

    def sliders(self) -> list[Slider]:
        return [Slider("noise", "noise", self.noise_axis)]

    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {
            "Draw a new sample": lambda: self.with_more(1),
            "Draw 100 more": lambda: self.with_more(100),
        }

    def sample_panel(self) -> Panel:
        """The latest sample and its line, over the true line and faint earlier ones."""
        x, y, room = self.on_line.x, self.on_line.y, self.noise_axis.high
        plane = (
            axis_around(self.on_line.x_name, x),
            axis_around("y", [y.min() - 2 * room, y.max() + 2 * room], margin=0.02),
        )
        earlier = range(self.count)[-MOST_EARLIER - 1 : -1]
        lines = [
            *(line_layer(self.fitted(sample), plane[0], EARLIER) for sample in earlier),
            line_layer(self.line, plane[0], label="fitted line"),
            line_layer(self.true, plane[0], TRUE, "true line"),
        ]
        return panels.data_panel(self.points, plane, lines, title=f"Sample {self.count:,}")

    def scene(self) -> Scene:
        slopes, true = self.slopes, self.true.slope
        reach = max(2.5 * self.widest_spread, 1.01 * np.abs(slopes - true).max())
        edges = true + np.linspace(-reach, reach, 42)
        counts, _ = np.histogram(slopes, edges)
        axes = Axis("fitted slope", *edges[[0, -1]]), Axis("count", 0, max(5, 1.1 * counts.max()))
        layers = [
            bin_layer(edges, counts),
            upright_layer(true, axes[1], TRUE, "true slope"),
        ]
        readouts = {
            "Samples": f"{self.count:,}",
            "True slope": number(true),
            "This slope": number(slopes[-1]),
            "Mean slope": number(slopes.mean()),
            "SD of the slopes": number(slopes.std(ddof=1), 3) if self.count > 1 else "not yet",
        }
        histogram = Panel(axes, layers, title="The slopes so far")
        return Scene([self.sample_panel(), histogram], readouts)
