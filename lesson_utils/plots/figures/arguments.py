"""Checks the arguments of the static figures, and turns them into floats."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.line import require_finite
from lesson_utils.plots.axes import Axis

Range = tuple[float, float]
Curves = Mapping[str, Callable[[float], Any]]
Places = Mapping[str, tuple[float, float]]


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


def sampled_curves(curves: Curves | None, x: Axis) -> tuple[Floats, dict[str, Floats]]:
    """Places all along the axis, and each labelled function's heights at them."""
    if not isinstance(curves, Mapping | None) or not all(map(callable, (curves or {}).values())):
        raise InputError('Give each curve a label and a function, as in {"size": abs}.')
    along = x.at(np.linspace(0, 1, 401))
    return along, {
        str(label): np.array([float(curve(at)) for at in along.tolist()])
        for label, curve in (curves or {}).items()
    }


def finite_values(rows: Iterable[Floats]) -> list[float]:
    """Every finite value in these arrays."""
    return [value for row in rows for value in row[np.isfinite(row)].tolist()]


def _pair(name: str, pair: Any) -> tuple[float, float]:
    if np.shape(pair) != (2,):
        raise InputError(f"{name} needs two numbers, as in (2, 7).")
    for value in pair:
        require_finite(name, value)
    return float(pair[0]), float(pair[1])
