"""A column's cells as dates, in the one order of day, month and year that fits them all."""

import datetime as dt
import re
from contextlib import suppress
from typing import Any

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.formats import Cells
from lesson_utils.data.values import BEFORE_CLOCK, DATE_ORDERS, dates, folded, time_of_day
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import quoted

ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?", re.ASCII)
# A date that begins with its year, or names its month, is clear whatever the others do.
CLEAR = re.compile(r"\s*\d{4}|.*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)
CALLED_DATE = re.compile(r"(?<![a-z])(date|datum|fecha)(?![a-z])")
RUN_TOGETHER = {
    "ymd": "%Y%m %Y.%m %Y%m%d %Y%j %y%m%d %Y%m%d%H %Y%m%d%H%M %Y%m%d%H%M%S",
    "dmy": "%d%m%Y",
    "mdy": "%m%d%Y",
}
MICROSECOND, UNIX_EPOCH = dt.timedelta(microseconds=1), dt.date(1970, 1, 1)


def holds_dates(cell: Any) -> bool:
    """Whether a column that begins with this value is one of dates."""
    return bool(dates(BEFORE_CLOCK.split(str(cell), 1)[0]))


def read_dates(column: Cells, order: str | None) -> None:
    """Read a column as dates, with any times of day. Times that have a zone become UTC.

    >>> column = Cells("day", ["03/04/2024", "13/04/2024 9:30"], [2, 3])
    >>> read_dates(column, None)
    >>> print(column.values[0])
    2024-04-03T00:00:00.000000
    """
    import numpy as np

    texts = list(map(str, column.cells))
    if all(map(ISO.fullmatch, texts)):
        with suppress(ValueError):  # A day such as 30 February is named below.
            column.values = np.array(texts, "datetime64[us]")
            return
    parts = [(*BEFORE_CLOCK.split(text, 1), "0:00")[:2] for text in texts]
    # A long column has few different days and times, so each is read once.
    cell_of = dict(zip((day for day, _ in parts), column.cells, strict=True))
    found = {day: dates(day) for day in cell_of}
    times = {clock: time_of_day(clock) for clock in {clock for _, clock in parts}}
    if not all(found.values()) or None in times.values():
        pairs = zip(column.cells, parts, strict=True)
        bad = [cell for cell, (day, clock) in pairs if not (found[day] and times[clock])]
        raise column.unreadable(list(dict.fromkeys(bad)), "is not a date")
    offsets = {clock: _since_midnight(time) for clock, time in times.items() if time}
    if len({time.tzinfo is None for time in times.values() if time}) > 1:
        raise InputError(column.about("only some times have a time zone. Give it for all or none."))
    days = _in_one_order(column, found, cell_of, order)
    starts = {text: (day - UNIX_EPOCH) // MICROSECOND for text, day in days.items()}
    counts = [starts[day] + offsets[clock] for day, clock in parts]
    column.values = np.array(counts, np.int64).view("datetime64[us]")


def _since_midnight(time: dt.time) -> int:
    """Microseconds since midnight, by UTC if the time has a zone."""
    local = dt.datetime.combine(dt.date.min, time, None) - dt.datetime.min
    return (local - (time.utcoffset() or dt.timedelta())) // MICROSECOND


def _in_one_order(
    column: Cells, found: dict[str, dict[str, dt.date]], cell_of: dict[str, Any], order: str | None
) -> dict[str, dt.date]:
    unclear = [text for text in found if not CLEAR.match(text)]
    given = order in DATE_ORDERS
    orders, witness = (
        [one for one in DATE_ORDERS if one == order or not given],
        f"the order {order}",
    )
    for text in unclear:
        if not (remaining := [one for one in orders if one in found[text]]):
            raise column.unreadable([cell_of[text]], f"does not agree with {witness}")
        if remaining != orders:
            orders, witness = remaining, column.where(cell_of[text])
    for text in unclear:
        if len(answers := {f"read it as {found[text][one]}": one for one in orders}) > 1:
            problem = column.about(f"{column.where(cell_of[text])} is ambiguous.")
            raise AmbiguityError(problem, "dates", answers)
    days = {text: next(iter(readings.values())) for text, readings in found.items()}
    days |= {text: found[text][orders[0]] for text in unclear}
    if short := [text for text in days if not re.search(r"\d{4}", text)]:
        latest = max(short, key=days.__getitem__)
        if days[latest].year > min(2050, 50 + min(days[text].year for text in short)):
            where = column.where(cell_of[latest])
            raise InputError(column.about(f"{where} has no century. Write years in four digits."))
        column.notes.append(f"In {column.name}, {quoted(short[0])} was read as {days[short[0]]}.")
    return days


def read_numbers_as_dates(column: Cells, floats: list[float], order: str | None) -> None:
    """Turn numbers into dates if all are like 20240131 or 202401; ask unless the name says so."""
    named = bool(CALLED_DATE.search(folded(column.name)))
    readings = {}
    for one, layouts in RUN_TOGETHER.items():
        for layout in layouts.split() if floats[0] > 1000 and order in (None, one) else ():
            with suppress(ValueError, OverflowError):
                read = {number: _parsed(number, layout) for number in _distinct(floats)}
                readings[one] = [read[number] for number in floats]
                break
    if not readings and named and order != "no" and 20_000 < min(floats) <= max(floats) < 55_000:
        # A spreadsheet counts days from the end of 1899.
        readings["ymd"] = [dt.datetime(1899, 12, 30) + dt.timedelta(days) for days in floats]
    if not readings:
        return
    first = column.cells[0]
    if order is None and not (named and len(readings) == 1):
        answers = {f"read it as {read[0].date()}": one for one, read in readings.items()}
        problem = column.about(f"{column.where(first)} and the rest may be dates.")
        raise AmbiguityError(problem, "dates", answers | {"read them as numbers": "no"})
    (column.values,), column.floats = readings.values(), None
    column.notes = [
        f"In {column.name}, {floats[0]:.15g} was read as the date {column.values[0].date()}."
    ]


def _distinct(floats: list[float]) -> Any:
    yield from floats[:20]  # Most columns fail here, before the cost of a set.
    yield from set(floats)


def _parsed(number: float, layout: str) -> dt.datetime:
    """The date that is written exactly as this number in a layout, or ValueError."""
    text = f"{number:.2f}" if "." in layout else f"{number:.0f}"
    text = text.zfill(len(UNIX_EPOCH.strftime(layout))) if layout[1] in "dm" else text
    date = dt.datetime.strptime(text, layout)
    if float(text) != number or not 1600 <= date.year <= 2200 or date.strftime(layout) != text:
        raise ValueError
    return date
