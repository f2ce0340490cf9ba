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
    """Each mark's place as two finite floats, by its label."""
    return {k: _pair(f"The mark {k}", at) for k, at in labelled_marks(marks, "(2, 7)").items()}


def labelled_marks(marks: object, example: str) -> dict[str, Any]:
    """The marks by label. ``example`` is a place of the right form, for the error message."""
    if not isinstance(marks, Mapping | None):
        raise InputError(f'Give each mark a label, as in marks={{"here": {example}}}.')
    return {str(label): at for label, at in (marks or {}).items()}


def checked_axis(name: str, ends: Range) -> Axis:
    """An axis between these ends, if they are two finite numbers in order."""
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
    return along, {str(k): _heights(str(k), curve, along) for k, curve in (curves or {}).items()}


def _heights(label: str, curve: Callable[[float], Any], along: Floats) -> Floats:
    """A function's values, with NaN for a gap where it has no real one, as 1/x has none at 0."""
    heights, reason = np.full(len(along), np.nan), ""
    for index, at in enumerate(along.tolist()):
        try:
            with np.errstate(all="ignore"):
                value = complex(curve(at))
        except (ArithmeticError, ValueError) as error:
            reason = f" It gave: {error}"
        else:
            heights[index] = np.nan if value.imag else value.real
    if not np.isfinite(heights).any():
        raise InputError(f"The curve {label} has no finite value in this range.{reason}")
    return heights


def finite_values(rows: Iterable[Floats]) -> list[float]:
    """Every finite value in these arrays."""
    return [value for row in rows for value in row[np.isfinite(row)].tolist()]


def _pair(name: str, pair: Any) -> tuple[float, float]:
    if np.shape(pair) != (2,):
        raise InputError(f"{name} needs two numbers, as in (2, 7).")
    for value in pair:
        require_finite(name, value)
    return float(pair[0]), float(pair[1])
