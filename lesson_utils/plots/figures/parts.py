"""What the static figures share: checking their arguments, and describing them in words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.line import require_finite
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots import styles
from lesson_utils.plots.axes import Axis
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.scene import Layer, Panel, Scene

Range = tuple[float, float]
Curves = Mapping[str, Callable[[float], Any]]
Places = Mapping[str, tuple[float, float]]


def titled(
    shown: list[Panel], title: str | None, description: str | None, sentences: list[str]
) -> Figure:
    """The panels in a row. Unless a description is given, the title and sentences make one."""
    if title:
        shown[0] = replace(shown[0], title=title)
        sentences = [title if title[-1] in ".?!" else f"{title}.", *sentences]
    return Figure(Scene(shown), description or " ".join(filter(None, sentences)), len(shown))


def checked_places(marks: Places | None) -> dict[str, tuple[float, float]]:
    return {str(label): _pair(f"The mark {label}", at) for label, at in (marks or {}).items()}


def checked_axis(name: str, ends: Range) -> Axis:
    return Axis(name, *_pair(f"The range of {name}", ends))


def checked_values(name: str, values: Any) -> Floats:
    """The values as an array, if they are one list of finite numbers."""
    try:
        array = np.array(list(values), dtype=float)
    except (TypeError, ValueError):
        array = np.array([])
    if array.ndim != 1 or len(array) == 0 or not np.isfinite(array).all():
        raise InputError(f"{name} needs one list of finite numbers.")
    return array


def traced(curves: Curves | None, x: Axis) -> tuple[Floats, dict[str, Floats]]:
    """Places all along the axis, and each labelled function's heights at them."""
    if not isinstance(curves, Mapping | None) or not all(map(callable, (curves or {}).values())):
        raise InputError('Give each curve a label and a function, as in {"size": abs}.')
    along = x.at(np.linspace(0, 1, 401))
    return along, {
        str(label): np.array([float(curve(at)) for at in along.tolist()])
        for label, curve in (curves or {}).items()
    }


def finite(rows: Iterable[Floats]) -> list[float]:
    """Every finite value in these arrays."""
    return [value for row in rows for value in row[np.isfinite(row)].tolist()]


def _pair(name: str, pair: Any) -> tuple[float, float]:
    if np.shape(pair) != (2,):
        raise InputError(f"{name} needs two numbers, as in (2, 7).")
    for value in pair:
        require_finite(name, value)
    return float(pair[0]), float(pair[1])


def landmarks(places: Places) -> list[Layer]:
    return [
        Layer.of("dots", at, styles.landmark(index), label)
        for index, (label, at) in enumerate(places.items())
    ]


def written(places: Places) -> dict[str, str]:
    return {label: f"({rounded(x)}, {rounded(y)})" for label, (x, y) in places.items()}


def listing(heading: str, things: Mapping[str, Any]) -> str:
    """A sentence that lists labelled things. A label that only repeats its thing is left out."""
    items = [
        str(thing) if str(label).replace("−", "-") == str(thing) else f"{label}, {thing}"
        for label, thing in things.items()
    ]
    return f"{heading}: {'; '.join(items)}." if items else ""
