"""Confidence intervals that catch or miss the true slope."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any, Self

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.t_distribution import t_multiplier
from lesson_utils.plots.axes import Axis, number
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.resampling import TRUE, Resampling
from lesson_utils.plots.layers import (
    upright_layer,
)
from lesson_utils.plots.scene import Layer, Panel, Scene
from lesson_utils.plots.state import Slider
from lesson_utils.plots.styles import Style

ROWS = 40
CATCH = Style("blue", width=1.25, size=4.5, opacity=0.9)
MISS = Style("red", width=3, marker="D", size=8)


def explore_intervals(
    slope: float = 10, intercept: float = 5, noise: float = 4, x: Any = range(1, 9), seed: int = 0
) -> Explorer:
    """Draw samples as ``explore_resampling`` does, and count the intervals that catch the slope.

    >>> explorer = explore_intervals()
    >>> explorer.sliders["level"].value = 90
    >>> explorer.scene.readouts["Multiplier, from t"]
    '1.943'
    """
    state = Intervals.start(slope, intercept, noise, x, seed)
    if len(state.on_line) < 3:
        raise InputError("An interval needs at least three values of x, to measure the scatter.")
    return Explorer(
        state,
        "A true line and one sample drawn round it, beside each sample's confidence interval "
        "for the slope. An interval that misses the true slope is drawn thicker.",
    )


@dataclass(frozen=True, eq=False)
class Intervals(Resampling):
    level: int = 95  # per cent
    uses_t: bool = True

    @property
    def multiplier(self) -> float:
        """How many standard errors an interval reaches on each side."""
        if self.uses_t:
            return t_multiplier(self.level / 100, len(self.on_line) - 2)
        return NormalDist().inv_cdf(0.5 + self.level / 200)

    def sliders(self) -> list[Slider]:
        return [Slider("level", "level (%)", Axis("level", 50, 99), whole=True), *super().sliders()]

    def buttons(self) -> dict[str, Callable[[], Self]]:
        label = "Use the normal curve" if self.uses_t else "Use the t curve"
        return super().buttons() | {label: lambda: replace(self, uses_t=not self.uses_t)}

    def scene(self) -> Scene:
        multiplier = self.multiplier
        margins = multiplier * self.noise * self.error_fits[:, 2]
        low, high = self.slopes - margins, self.slopes + margins
        caught = (low <= self.true.slope) & (self.true.slope <= high)
        readouts = {
            "This interval": f"{number(low[-1])} to {number(high[-1])}",
            f"Multiplier, from {'t' if self.uses_t else 'the normal'}": number(multiplier),
            "Catches": f"{caught.sum():,} of {self.count:,}",
            "Share caught": f"{caught.mean():.1%}",
        }
        remark = f"This interval {'catches' if caught[-1] else 'misses'} the true slope."
        return Scene([self.sample_panel(), self._stack(low, high, caught)], readouts, remark)

    def _stack(self, low: Floats, high: Floats, caught: Any) -> Panel:
        """The latest intervals, one above another."""
        true, reach = self.true.slope, 3.5 * self.widest_spread
        first = max(0, self.count - ROWS)
        axes = Axis("slope", true - reach, true + reach), Axis("sample", first, first + ROWS + 1)
        samples = np.arange(1, self.count + 1)
        layers = [upright_layer(true, axes[1], TRUE, "true slope")]
        for chosen, style, label in (caught, CATCH, "catches it"), (~caught, MISS, "misses it"):
            shown = chosen & (samples > first)
            ends = [np.column_stack([end, samples])[shown] for end in (low, high)]
            layers.append(Layer("lines", np.stack(ends, axis=1), style))
            layers.append(Layer.of("dots", np.mean(ends, axis=0), style, label))
        title = f"The last {ROWS} intervals" if first else "The intervals so far"
        return Panel(axes, layers, title=title)
