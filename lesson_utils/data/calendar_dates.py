"""A column's cells as dates, in the one order of day, month and year that fits them all."""

import datetime as dt
import re
from contextlib import suppress

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.formats import Cells
from lesson_utils.data.mixed_radix import last_field
from lesson_utils.data.values import BEFORE_CLOCK, DATE_ORDERS, dates, folded, time_of_day
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import quoted

ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?", re.ASCII)
# A date that begins with its year, or names its month, is clear whatever the others do.
CLEAR = re.compile(r"\s*\d{4}|.*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)
CALLED_DATE = re.compile(r"(?<![a-z])(date|datum|fecha)(?![a-z])")
RUN_TOGETHER = {
    "ymd": "%Y%m %Y.%m %Y%m%d %Y%j %y%m%d %Y%m%d%H %Y%m%d%H%M %Y%m%d%H%M%S",
    "dmy": "%d%m%Y %m%Y",
    "mdy": "%m%d%Y",
}
MICROSECOND, UNIX_EPOCH = dt.timedelta(microseconds=1), dt.date(1970, 1, 1)


def read_dates(column: Cells, order: str | None) -> None:
    """Read a column as dates, with any times of day. Times that have a zone become UTC.

    >>> column = Cells("day", ["03/04/2024", "13/04/2024 9:30"], [2, 3])
    >>> read_dates(column, None)
    >>> print(column.values[0])
    2024-04-03T00:00:00.000000
    """
    import numpy as np

    texts = column.cells = list(map(str, column.cells))
    if all(map(ISO.fullmatch, texts)):
        with suppress(ValueError):  # A day such as 30 February is named below.
            column.values = np.array(texts, "datetime64[us]")
            return
    parts = [(*BEFORE_CLOCK.split(text, 1), "0:00")[:2] for text in texts]
    # A long column has few different days and times, so each is read once.
    cell_of = dict(zip((day for day, _ in parts), texts, strict=True))
    found = {cell: dates(day) for day, cell in cell_of.items()}
    clocks = {clock for _, clock in parts}
    times = {clock: time for clock in clocks if (time := time_of_day(clock))}
    if not all(found.values()) or len(times) < len(clocks):
        pairs = zip(texts, parts, strict=True)
        bad = [cell for cell, (day, clock) in pairs if not (dates(day) and clock in times)]
        raise column.unreadable(bad, "is not a date")
    if len({time.tzinfo is None for time in times.values()}) > 1:
        raise InputError(f"Only some times in {column.name} have a time zone. Give all or none.")
    days = _days(column, found, order)
    starts = {day: (days[cell] - UNIX_EPOCH) // MICROSECOND for day, cell in cell_of.items()}
    offsets = {clock: _since_midnight(time) for clock, time in times.items()}
    counts = [starts[day] + offsets[clock] for day, clock in parts]
    column.values = np.array(counts, np.int64).view("datetime64[us]")


def _since_midnight(time: dt.time) -> int:
    """Microseconds since midnight, by UTC if the time has a zone."""
    local = dt.datetime.combine(dt.date.min, time, None) - dt.datetime.min
    return (local - (time.utcoffset() or dt.timedelta())) // MICROSECOND


def _days(
    column: Cells, found: dict[str, dict[str, dt.date]], order: str | None
) -> dict[str, dt.date]:
    """Each cell's date, given its date in each order that fits it."""
    unclear = {cell: found[cell] for cell in found if not CLEAR.match(cell)}
    order = column.one_format(unclear, "dates", [order] if order in DATE_ORDERS else DATE_ORDERS)
    days = {cell: read.get(order) or min(read.values()) for cell, read in found.items()}
    if short := [cell for cell in days if not re.search(r"\d{4}", BEFORE_CLOCK.split(cell)[0])]:
        latest = max(short, key=days.__getitem__)
        if days[latest].year > min(2050, 50 + min(days[cell].year for cell in short)):
            raise InputError(column.about(latest, "has no century. Write years in four digits"))
        column.notes = [f"In {column.name}, {quoted(short[0])} was read as {days[short[0]]}."]
    return days


def read_numbers_as_dates(column: Cells, order: str | None) -> None:
    """Turn numbers into dates if most are like 20240131 or 202401; ask unless the name says so."""
    floats, named = column.floats, CALLED_DATE.search(folded(column.name))
    sample = floats[:: len(floats) // 20 + 1]
    layouts: dict[str, str] = {}
    for one in DATE_ORDERS:
        for layout in RUN_TOGETHER[one].split() if order in (None, one) else ():
            if sum(bool(_parsed(number, layout)) for number in sample) > len(sample) * 3 / 4:
                layouts.setdefault(one, layout)
    if layouts and not order and not (named and len(layouts) == 1):
        answers = {
            f"read it as {_parsed(floats[0], layout) or layout}".removesuffix(" 00:00:00"): one
            for one, layout in layouts.items()
        }
        problem = column.about(column.cells[0], "and the rest may be dates")
        raise AmbiguityError(problem, "dates", answers | {"read them as numbers": "no"})
    if layouts:
        (layout,) = layouts.values()
        read = {number: _parsed(number, layout) for number in set(floats)}
        column.values = [read[number] for number in floats]
        if bad := [column.cells[i] for i, date in enumerate(column.values) if not date]:
            raise column.unreadable(bad, "is not a date")
    elif named and order != "no" and 20_000 < min(floats) <= max(floats) < 55_000:
        # A spreadsheet counts days from the end of 1899.
        column.values = [dt.datetime(1899, 12, 30) + dt.timedelta(days) for days in floats]
    elif order != "no" and (counted := last_field(floats)):
        problem = column.about(
            column.cells[0],
            f"and the rest seem to end in {counted}, which would make their steps uneven. If"
            " they do, write them in the file as dates, or as the time since the first",
        )
        raise AmbiguityError(problem, "dates", {"read them as numbers": "no"})
    else:
        return
    first, column.floats = column.values[0].date(), []
    column.notes = [f"In {column.name}, {floats[0]:.15g} was read as the date {first}."]


def _parsed(number: float, layout: str) -> dt.datetime | None:
    """The date that is written exactly as this number in a layout, if there is one."""
    text = f"{number:.2f}" if "." in layout else f"{number:.0f}"
    if layout[1] in "dm":  # A number has lost any zero before its day or month.
        text = text.zfill(len(UNIX_EPOCH.strftime(layout)))
    with suppress(ValueError):
        if float(text) == number > 1000:
            date = dt.datetime.strptime(text, layout)
            if 1600 <= date.year <= 2200 and date.strftime(layout) == text:
                return date
    return None
