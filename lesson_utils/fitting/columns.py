"""One variable's values, from whatever holds them, with no digit lost on the way."""

import datetime as dt
import math
import numbers
from array import array as packed
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lesson_utils.errors import InputError
from lesson_utils.fitting.plain import FEW, as_written
from lesson_utils.fitting.wording import X_OR_Y_MISSING, left_out, quoted

Floats = NDArray[np.float64]
Array = NDArray[Any]

# A float holds every whole number up to this one, and only some beyond it.
LARGEST_WHOLE = 2**53
DAY = np.timedelta64(1, "D")


@dataclass(frozen=True, eq=False)
class Column:
    """Finite numbers. ``unrounded`` keeps them as given when floats cannot.

    Dates are counted in days since ``origin``.

    >>> column_of(np.array(["2024-01-01", "2024-01-08"], "datetime64[D]"), "x").unit
    'days since 2024-01-01'
    """

    floats: Floats
    unrounded: Array | None = None
    origin: np.datetime64 | None = None
    unit: str = ""

    def stored(self) -> Array:
        """The values with every digit that is known."""
        return self.floats if self.unrounded is None else self.unrounded

    def fractions(self) -> list[Fraction]:
        """The values as they are written, so that 0.1 is 1/10."""
        return as_written(self.stored().tolist())

    def notes(self, name: str) -> tuple[str, ...]:
        """How dates or durations were counted."""
        return (f"The column {name} is counted in {self.unit}.",) if self.unit else ()


def paired(
    x: Any, y: Any, x_name: str, y_name: str
) -> tuple[Column, Column, Array | None, list[str]]:
    """Two columns of the rows that have both values, a mask of those unless all do, and notes."""
    if hasattr(x, "iloc") and hasattr(y, "iloc") and not x.index.equals(y.index):
        raise InputError(
            "The two pandas columns have different indexes, so their rows may not belong together. "
            "Pair them by label with x.align(y), or by position with x.to_numpy(), y.to_numpy()."
        )
    (x, x_missing), (y, y_missing) = array_of(x, x_name), array_of(y, y_name)
    if len(x) != len(y):
        raise InputError(
            f"{x_name} and {y_name} have different lengths, {len(x):,} and {len(y):,}. "
            "Give one y for each x."
        )
    notes, used = [], None
    if x_missing is not None or y_missing is not None:
        missing = np.any([gaps for gaps in (x_missing, y_missing) if gaps is not None], axis=0)
        notes.append(left_out((np.flatnonzero(missing) + 1).tolist(), X_OR_Y_MISSING))
        used = ~missing
        x, y = x[used], y[used]
    if len(x) == 0:
        raise InputError(" ".join(["There are no points; a line needs at least two.", *notes]))
    x, y = column_of(x, x_name), column_of(y, y_name)
    return x, y, used, [*notes, *x.notes(x_name), *y.notes(y_name)]


def array_of(values: Any, name: str) -> tuple[Array, NDArray[np.bool_] | None]:
    """The values as a flat array, and which of them are missing (None if none is).

    >>> array_of([1, None], "x")[1].tolist()
    [False, True]
    """
    array = values if type(values) is np.ndarray else unwrapped(values, name)
    if array.ndim != 1:
        if array.shape[1:] != (1,):
            raise InputError(f"{name} has shape {array.shape}. Give one flat list of values.")
        array = array[:, 0]
    masked = None
    if array is not values and np.ma.isMaskedArray(values):
        masked = np.ma.getmaskarray(values).ravel()
    if array.dtype.kind not in "biufmM" or array.dtype.char == "g":
        items = list(array) if masked is None else list(values.ravel())
        array, missing = _from_objects(items, name)
    elif masked is None and np.count_nonzero(np.isfinite(array)) == len(array):
        return array, None
    else:
        missing = np.isnan(array) if masked is None else np.isnan(array) | masked
        if (infinite := np.isinf(array) & ~missing).any():
            raise _infinite(name, int(infinite.argmax()) + 1)
    return array, missing if missing.any() else None


def column_of(array: Array, name: str, origin: np.datetime64 | None = None) -> Column:
    """A private copy of an array that has no missing values.

    >>> column_of(np.array([2**53 + 1]), "x").fractions()
    [Fraction(9007199254740993, 1)]
    """
    kind = array.dtype.kind
    if kind == "M":
        if np.datetime_data(array.dtype)[0] in ("Y", "M"):
            array = array.astype("datetime64[D]")
        origin = array.min() if origin is None else origin
        since = str(np.datetime_as_string(origin, unit="auto")).replace("T", " ")
        return Column(_floats(_days_since(origin, array)), None, origin, f"days since {since}")
    if kind == "m":
        if np.datetime_data(array.dtype)[0] in ("Y", "M"):
            raise InputError(f"{name} is in months or years, which vary in length. Give numbers.")
        return Column(_floats(array / DAY), unit="days")
    floats = _floats(array)
    if kind == "O" or (kind in "iu" and max(floats.max(), -floats.min()) >= LARGEST_WHOLE):
        return Column(floats, array.copy())
    return Column(floats)


def _days_since(origin: np.datetime64, dates: Array) -> Array:
    """Whole days and times of day are taken apart: 293 years in nanoseconds would overflow."""
    days, first_day = dates.astype("datetime64[D]"), origin.astype("datetime64[D]")
    whole: Array = (days - first_day) / DAY
    part: Array = ((dates - days) - (origin - first_day)) / DAY
    # Near the origin those two could cancel, so there the difference is taken directly.
    since, near = whole + part, whole <= 1
    since[near] = (dates[near] - origin) / DAY
    return since


def _floats(array: Array) -> Floats:
    floats = array.astype(np.float64)
    floats.setflags(write=False)
    return floats


def unwrapped(values: Any, name: str) -> Array:
    """The values as an array, not yet checked: of numbers if no digit is lost, or of objects."""
    if hasattr(values, "__array__") and hasattr(values, "__len__"):
        array = np.asarray(values)
        plain = isinstance(getattr(values, "dtype", None), np.dtype)
        # pandas and polars round a column of integers to floats when one is missing.
        if plain or array.dtype.kind != "f" or array.ndim != 1 or not _beyond_whole(array):
            return array
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} is {quoted(values)}. Give a list of numbers, such as [1, 2, 3].")
    items = values if isinstance(values, list) else list(values)
    with suppress(TypeError, OverflowError):
        return np.asarray(packed("q", items))  # Stops at the first that is not a whole number.
    # A long list that begins with a float is left to numpy, which is quicker than a look at each.
    likely = len(items) > FEW and type(items[0]) is float
    if likely or set(map(type, items)) <= {int, float, np.float64}:
        with suppress(TypeError, ValueError):
            array = np.array(items)
            if array.dtype == np.float64 and not (_beyond_whole(array) and int in map(type, items)):
                return array
    return np.fromiter(items, dtype=object, count=len(items))


def _beyond_whole(floats: Array) -> bool:
    return bool(
        max(np.fmax.reduce(floats, initial=0), -np.fmin.reduce(floats, initial=0)) >= LARGEST_WHOLE
    )


def _from_objects(items: list[Any], name: str) -> tuple[Array, NDArray[np.bool_]]:
    values = [_value(item, name, row) for row, item in enumerate(items, 1)]
    missing = np.array([value is None for value in values], dtype=bool)
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {float}:
        return np.array(values, dtype=np.float64), missing
    if kinds <= {int, float, Fraction}:
        return np.array(values, dtype=object), missing
    if len(kinds) > 1:
        raise InputError(f"{name} mixes dates, durations or numbers. Give one kind of value.")
    present = (item for item, gap in zip(items, missing, strict=True) if not gap)
    if len({getattr(item, "tzinfo", None) is None for item in present}) > 1:
        raise InputError(f"Only some times in {name} have a time zone. Give it for all or none.")
    return np.array(values, dtype=kinds.pop()), missing


def _value(item: Any, name: str, row: int) -> Any:
    """One value as an int, float, Fraction, datetime64 or timedelta64; None if it is missing."""
    if item is None or type(item).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return None
    if isinstance(item, np.datetime64 | np.timedelta64):
        return None if np.isnat(item) else item
    if isinstance(item, dt.date | dt.timedelta):
        return _time(item)
    try:
        if isinstance(item, str | bytes | complex | np.complexfloating):
            raise TypeError
        nearest = float(item)
    except OverflowError:
        nearest = math.inf
    except (TypeError, ValueError):
        what = "the text" if isinstance(item, str) else "the value"
        raise InputError(
            f"Row {row} of {name} holds {what} {quoted(item)}, which is not a real number or a "
            "date. Write a number without quotes, or None for a missing value."
        ) from None
    if math.isinf(nearest):
        raise _infinite(name, row)
    if math.isnan(nearest):
        return None
    if nearest == 0 and item != 0 and item != 0.0:
        raise InputError(f"Row {row} of {name} is too small for a float. Use a smaller unit.")
    if isinstance(item, numbers.Integral):
        return nearest if abs(nearest) < LARGEST_WHOLE else int(item)
    if isinstance(item, numbers.Rational):
        return Fraction(int(item.numerator), int(item.denominator))
    if isinstance(item, Decimal | np.longdouble):
        return Fraction(*item.as_integer_ratio())
    return nearest


def _time(item: Any) -> Any:
    if hasattr(item, "to_numpy"):  # pandas keeps nanoseconds, and gives UTC.
        return item.to_numpy()
    if isinstance(item, dt.timedelta):
        return np.timedelta64(item)
    if getattr(item, "tzinfo", None):
        return np.datetime64(item.replace(tzinfo=None)) - np.timedelta64(item.utcoffset())
    return np.datetime64(item)


def _infinite(name: str, row: int) -> InputError:
    return InputError(
        f"Row {row} of {name} is infinite or too large for a float. Correct it or remove the row."
    )
