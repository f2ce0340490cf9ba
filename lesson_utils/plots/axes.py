"""Axes: their ranges, their ticks and the steps in which a control moves along them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import rounded

LONGEST_TICK = 6  # characters
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    """A named range of values.

    >>> axis = Axis("slope m", -1, 4)
    >>> axis.step, axis.snap(1.52), axis.snap(99)
    (0.05, 1.5, 4.0)
    >>> Axis("time (s)", 1_700_000_000, 1_700_000_010).ticks.title
    'time (s) − 1700000000'
    """

    name: str
    low: float
    high: float
    named: tuple[tuple[float, str], ...] = ()  # words to write in place of numbers

    def __post_init__(self) -> None:
        if not 1e-290 < self.span < 1e300:
            raise InputError(
                f"{self.name} cannot be drawn from {self.low:g} to {self.high:g}. "
                "Give a finite range, lowest first, or measure it in another unit."
            )

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def step(self) -> float:
        """A round amount of about a hundredth of the range."""
        return round_step(self.span / 80)

    def fraction(self, value: Any) -> Any:
        """How far along the axis a value lies: 0 at its start and 1 at its end."""
        return (value - self.low) / self.span

    def at(self, fraction: Any) -> Any:
        """The value that lies this far along the axis."""
        return self.low + fraction * self.span

    def snap(self, value: float) -> float:
        """The nearest whole number of steps that lies on the axis."""
        return nearest(min(max(value, self.low), self.high), self.step)

    def write(self, value: float) -> str:
        """A value, with enough digits to tell one step from the next."""
        return number(value, max(4, len(str(int(abs(value) / self.step))) + 1))

    def multiples(self, step: float) -> list[float]:
        """Each multiple of the step that lies on the axis."""
        counts = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return [count * step for count in counts]

    @cached_property
    def ticks(self) -> "Ticks":
        """Round values along the axis. What would make their labels long moves to the title."""
        if self.named:
            places, words = zip(*self.named, strict=True)
            return Ticks(self.name, list(map(self.fraction, places)), list(words))
        step = round_step(self.span / 3)
        values = self.multiples(step)
        title, origin, power = self.name, 0.0, 0
        if _too_long(values, step) and abs(self.low) > 100 * self.span:
            origin = nearest(values[0], round_step(self.span))
            title += f" {'−' if origin > 0 else '+'} {number(abs(origin), 15)}"
        if _too_long([value - origin for value in values], step):
            power = exponent(step)
            title += f", in units of {power_of_ten(power)}"
        labels = _labels([(value - origin) / 10.0**power for value in values], step / 10.0**power)
        return Ticks(title, [self.fraction(value) for value in values], labels)


@dataclass(frozen=True)
class Ticks:
    """What is written along an axis. ``places`` are fractions of its length."""

    title: str
    places: list[float]
    labels: list[str]


def axis_around(name: str, values: Any, margin: float = 0.08) -> Axis:
    """An axis that holds the values, with this share of their range to spare at each end.

    >>> axis_around("x", [2, 12], margin=0.1)
    Axis(name='x', low=1.0, high=13.0, named=())
    """
    low, high = float(np.min(values)), float(np.max(values))
    spare = margin * (high - low) or abs(low) / 2 or 1.0
    # Ticks any closer than this would round to the same float.
    spare = max(spare, 1e-14 * abs(low))
    return Axis(name, low - spare, high + spare)


def log_axis(name: str, values: Any) -> Axis:
    """An axis that holds log₁₀ of these positive values, and is labelled with the values.

    >>> log_axis("error", [0.5, 3000]).ticks.labels
    ['1', '10', '100', '1000']
    """
    axis = axis_around(f"{name} (log scale)", np.log10(values))
    if axis.span < 1:
        shown = Axis(name, 10**axis.low, 10**axis.high)
        ticks = shown.multiples(round_step(shown.span / 3))
    elif axis.span < 2.5:
        powers = range(math.floor(axis.low), math.ceil(axis.high))
        ticks = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
    else:
        ticks = [10**power for power in axis.multiples(max(1, round_step(axis.span / 3)))]
    named = [(math.log10(tick), short_number(tick)) for tick in ticks]
    return replace(axis, named=tuple(tick for tick in named if axis.low <= tick[0] <= axis.high))


def round_axis(name: str, low: float, high: float) -> Axis:
    """An axis that holds this range, and begins and ends at round numbers.

    >>> round_axis("m", -0.79, 3.79)
    Axis(name='m', low=-1.0, high=4.0, named=())
    """
    step = round_step(Axis(name, low, high).span / 5)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return Axis(name, nearest(first * step, step), nearest(last * step, step))


def round_step(size: float) -> float:
    """The largest of ... 0.5, 1, 2, 5, 10 ... that is at most ``size``.

    >>> round_step(0.07), round_step(300)
    (0.05, 200.0)
    """
    first, _, power = f"{size:.9e}".partition("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(first))}e{power}")


def exponent(value: float) -> int:
    """The power of ten of a number's first digit."""
    return int(f"{value:.9e}".partition("e")[2])


def nearest(value: float, step: float) -> float:
    """The nearest multiple of a round step: 0.3, where plain floats give 0.30000000000000004."""
    return round(round(float(value) / step) * step, -exponent(step)) + 0.0


def number(value: float, digits: int = 4) -> str:
    """A rounded number with a true minus sign."""
    return rounded(value, digits).replace("-", "−")


def short_number(value: float) -> str:
    """A round number, with a power of ten if it would otherwise be long.

    >>> short_number(250.0), short_number(1.5e8)
    ('250', '1.5×10⁸')
    """
    if len(plain := number(value)) <= LONGEST_TICK and "e" not in plain:
        return plain
    return f"{number(value / 10.0 ** exponent(value))}×{power_of_ten(exponent(value))}"


def power_of_ten(power: int) -> str:
    """For example 10⁻⁸."""
    return "10" + str(power).translate(SUPERSCRIPTS)


def _labels(values: list[float], step: float) -> list[str]:
    decimals = max(0, -exponent(step))
    return [f"{value:z.{decimals}f}".replace("-", "−") for value in values]


def _too_long(values: list[float], step: float) -> bool:
    return max(map(len, _labels(values, step))) > LONGEST_TICK
