"""What one cell of a table may mean. Where it can be read in several ways, all are given."""

import datetime as dt
import re
import unicodedata
from contextlib import suppress
from typing import Any

# Minus signs, apostrophes, spaces and full-width forms, as their keyboard equivalents.
KEYBOARD = str.maketrans(
    "−–’\u00a0\u202f\u2009" + "".join(map(chr, range(0xFF01, 0xFF5F))),
    "--'   " + "".join(map(chr, range(0x21, 0x7F))),
)
# Any cell with a digit, except a spreadsheet's error such as #DIV/0! or Err:502.
HAS_DIGIT = re.compile(r"(?!\s*#\S+[!?]|Err:)[^\d¼-¾]*[\d¼-¾]")
STARTS_WITH_NUMBER = re.compile(r"[-−+<>≤≥~≈±(\[\s]*\d+(?![\d/])")
CURRENCY = "$€£¥₹"
# A number, its unit on either side, and perhaps the mark of a footnote.
QUANTITY = re.compile(
    rf"(?P<sign>[-+]?)(?P<before>[A-Z]{{0,2}}[{CURRENCY}])? ?"
    r"(?P<number>[-+]?[\d.,' ]*\d[.,]?([eE][-+]?\d+)?) ?"
    rf"(?P<after>([^\W\d_²³]|[%‰°{CURRENCY}])[^\s\d*,;]{{0,12}}[123]?)?[*†‡#]*"
)
NUMBERS = {
    mark: re.compile(
        rf"(?P<sign>[-+]?)(?=[{mark}]?\d)"
        # Groups of three, or of two and then three as in India.
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<group>[{other} '])(\d{{3}}(?P=group))*\d{{3}}"
        rf"|[1-9]\d?([{other}]\d\d)+[{other}]\d{{3}})"
        rf"([{mark}](?P<decimals>\d*))?(?P<exponent>[eE][-+]?\d{{1,4}})?"
    )
    for mark, other in (".,", ",.")
}
MONTHS = "january february march april may june july august september october november december"
DAY = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+"
    r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/., ]+(\d{1,4}))?\.?"
)
CLOCK = re.compile(r"(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([ap]m)? ?(z|utc|[-+]\d\d(?::?\d\d)?)?")
BEFORE_CLOCK = re.compile(r"[Tt, ]+(?=\d\d?:)")
DATE_ORDERS = ("dmy", "mdy", "ymd")


def folded(text: object) -> str:
    """Text without its differences of letter case, spacing and Unicode form.

    >>> folded(" Body  Mass ")
    'body mass'
    """
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def is_filled(cell: Any) -> bool:
    """Whether a cell holds more than spaces."""
    return not isinstance(cell, str) or bool(cell.strip())


def unit_of(cell: Any) -> str | None:
    """The unit of a number, "" for a date or a bare number, or None for any other cell.

    >>> unit_of("1 234,5 kg"), unit_of("5 Nov 2008"), unit_of("Adelie")
    ('kg', '', None)
    """
    if not isinstance(cell, str):
        return ""
    if len(cell) > 400 or not HAS_DIGIT.match(cell):
        return None
    number, unit = without_unit(cell)
    if not unit and numerals(number):
        return ""
    return "" if is_date(cell) else unit if numerals(number) else None


def is_date(cell: Any) -> bool:
    """Whether a cell is a date, with or without a time."""
    return bool(dates(BEFORE_CLOCK.split(str(cell), 1)[0]))


def is_value(cell: Any) -> bool:
    """Whether a cell can be read as a number or a date."""
    return unit_of(cell) is not None


def is_meant_as_value(cell: Any) -> bool:
    """Whether a cell is a value, or begins like one, as "<5" and "5 ft 3" do."""
    return is_value(cell) or bool(STARTS_WITH_NUMBER.match(cell))


def without_unit(text: str) -> tuple[str, str]:
    """A cell's number and its unit. Other text comes back whole, with no unit.

    >>> without_unit("-$5"), without_unit("170 cm*")
    (('-5', '$'), ('170', 'cm'))
    """
    if len(text) > 400 or not (match := QUANTITY.fullmatch(_typed(text))):
        return text, ""
    return match["sign"] + match["number"], (match["before"] or "") + (match["after"] or "")


def numerals(text: str) -> dict[str, str]:
    """The number as Python writes it, for each decimal mark with which the text is a number.

    >>> numerals("3.750"), numerals("−1.234,5")
    ({'.': '3.75', ',': '3750'}, {',': '-1234.5'})
    """
    text, found = _typed(text), {}
    for mark, pattern in NUMBERS.items():
        if len(text) < 400 and (match := pattern.fullmatch(text)):
            whole = "".join(filter(str.isdigit, match["whole"]))
            number = f"{whole or 0}.{match['decimals'] or ''}".rstrip("0").rstrip(".")
            found[mark] = f"{match['sign']}{number}{match['exponent'] or ''}"
    return found


def dates(text: str) -> dict[str, dt.date]:
    """The date, for each order of day, month and year in which the text is one.

    >>> {order: date.month for order, date in dates("03/04/2024").items()}
    {'dmy': 4, 'mdy': 3}
    """
    found = {}
    if match := DAY.fullmatch(_typed(text).lower()):
        for order in DATE_ORDERS:
            with suppress(ValueError):
                found[order] = _date([part for part in match.groups() if part], order, text)
    return found


def time_of_day(text: str) -> dt.time | None:
    """The time that a clock shows, with any zone, or None if the text is not a time.

    >>> print(time_of_day("1:30 PM"))
    13:30:00
    """
    if match := CLOCK.fullmatch(_typed(text).lower()):
        hour, rest, half, zone = match.groups("")
        hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
        with suppress(ValueError):
            return dt.time.fromisoformat(f"{hours:02}{rest}{'Z' if zone.isalpha() else zone}")
    return None


def _typed(text: str) -> str:
    return (text if text.isascii() else text.translate(KEYBOARD)).strip()


def _date(parts: list[str], order: str, text: str) -> dt.date:
    """A date's parts taken in this order, or ValueError. A month alone means its first day."""
    if len(parts) == 2:
        # 2024.10 is a number, and Jan-24 may be a day or a month.
        has_year = any(part.isdigit() and len(part) == 4 for part in parts)
        if not has_year or numerals(text) or not re.search("[-/a-zA-Z]", text):
            raise ValueError
        parts.insert(order.index("d"), "1")
    day, month, year = (parts[order.index(letter)] for letter in "dmy")
    if len(year) == 2:
        # Nobody writes a short year first in 24.01.31 or 24-Jan-31.
        if order == "ymd" and (month.isalpha() or "." in text):
            raise ValueError
        year = ("19" if int(year) >= 69 else "20") + year
    if month.isalpha():
        month = str([name.startswith(month) for name in MONTHS.split()].index(True) + 1)
    return dt.date.fromisoformat(f"{year}-{month:0>2}-{day:0>2}")
