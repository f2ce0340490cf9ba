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
from lesson_utils.plots.scene import Layer, Scene
from lesson_utils.plots.state import Slider, State

MOST_SAMPLES, MOST_GHOSTS = 10_000, 30
TRUE = styles.series(1)
GHOST = styles.Style("blue", width=1, opacity=0.22)


def explore_resampling(
    slope: float = 10, intercept: float = 5, noise: float = 4, x: Any = range(1, 9), seed: int = 0
) -> Explorer:
    """Draw sample after sample round a true line, with normal errors of deviation ``noise``.

    The same seed always gives the same samples.

    >>> explore_resampling(seed=1).line == explore_resampling(seed=1).line
    True
    """
    for name, value in {"slope": slope, "intercept": intercept, "noise": noise}.items():
        require_finite(name, value)
    if noise < 0:
        raise InputError("noise is a standard deviation, so it cannot be negative.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError("seed must be a whole number, 0 or more.")
    true, given = Line(float(slope), float(intercept)), Points(x, np.zeros(len(x)))
    on_line = Points(given.x, true.predict(given.x), given.x_axis_name)
    loudest = round_axis("noise", 0, 2 * float(noise) or 1)
    return Explorer(
        Resampling(true, on_line, loudest, seed, float(noise)).with_more(1),
        "A true line, one sample drawn round it with its fitted line, "
        "and a histogram of the slopes fitted so far.",
    )


@dataclass(frozen=True, eq=False)
class Resampling(State):
    """``wobbles`` are the lines fitted to each sample's errors alone, for a noise of 1.

    Fitting is linear in y, so a sample's line is the true line plus noise × its wobble.
    """

    true: Line
    on_line: Points
    loudest: Axis
    seed: int
    noise: float
    wobbles: tuple[Line, ...] = ()

    def errors(self, sample: int) -> Floats:
        return np.random.default_rng([self.seed, sample]).standard_normal(len(self.on_line))

    def with_more(self, count: int) -> Self:
        done = len(self.wobbles)
        if done + count > MOST_SAMPLES:
            raise InputError(f"There is room for {MOST_SAMPLES:,} samples. Reset to start again.")
        more = (fit(self.on_line.x, self.errors(done + k)).line for k in range(count))
        return replace(self, wobbles=(*self.wobbles, *more))

    def fitted(self, wobble: Line) -> Line:
        true, noise = self.true, self.noise
        return Line(true.slope + noise * wobble.slope, true.intercept + noise * wobble.intercept)

    @property
    def points(self) -> Points:
        y = self.on_line.y + self.noise * self.errors(len(self.wobbles) - 1)
        return Points(self.on_line.x, y, self.on_line.x_name)

    @property
    def line(self) -> Line:
        return self.fitted(self.wobbles[-1])

    def sliders(self) -> list[Slider]:
        return [Slider("noise", "noise", self.loudest)]

    def buttons(self) -> dict[str, Callable[[], Self]]:
        return {
            "Draw a new sample": lambda: self.with_more(1),
            "Draw 100 more": lambda: self.with_more(100),
        }

    def scene(self) -> Scene:
        x, y, room = self.on_line.x, self.on_line.y, self.loudest.high
        plane = (
            axis_around(self.on_line.x_name, x),
            axis_around("y", [y.min() - 2 * room, y.max() + 2 * room], margin=0.02),
        )
        earlier = self.wobbles[-MOST_GHOSTS - 1 : -1]
        lines: list[Layer] = [
            *(panels.line_layer(self.fitted(wobble), plane[0], GHOST) for wobble in earlier),
            panels.line_layer(self.line, plane[0], label="fitted line"),
            panels.line_layer(self.true, plane[0], TRUE, "true line"),
        ]
        data = panels.data_panel(self.points, plane, lines, title=f"Sample {len(self.wobbles):,}")

        slopes = np.array([self.fitted(wobble).slope for wobble in self.wobbles])
        # Fixed by the loudest noise, so that less noise shows as a narrower heap.
        reach = 2.5 * room / np.sqrt(len(x) * np.var(x))
        reach = max(reach, 1.01 * np.abs(slopes - self.true.slope).max())
        edges = self.true.slope + np.linspace(-reach, reach, 42)
        heap = panels.histogram_panel(
            slopes, edges, Axis("fitted slope", *edges[[0, -1]]), {"true slope": self.true.slope}
        )
        readouts = {
            "Samples": f"{len(slopes):,}",
            "True slope": number(self.true.slope),
            "This slope": number(slopes[-1]),
            "Mean slope": number(slopes.mean()),
            "SD of the slopes": number(slopes.std(ddof=1), 3) if earlier else "not yet",
        }
        return Scene([data, replace(heap, title="The slopes so far")], readouts)
