"""What one cell of a table may mean. Where it can be read in several ways, all are given."""

import datetime as dt
import re
import unicodedata
from contextlib import suppress
from typing import Any

MISSING = frozenset(
    {"", "-", "--", "–", "—", ".", "..", "...", "?", "na", "n/a", "n.a.", "nan", "nat", "<na>"}
    | {"null", "none", "missing", "\\n"}
)
# #N/A, #DIV/0!, #NAME? and their translations, and LibreOffice's Err:502.
ERROR = re.compile(r"#(n/?[avdb]|\S+[!?])|err:\d+")

# Minus signs, apostrophes, spaces and full-width forms, as their keyboard equivalents.
KEYBOARD = str.maketrans(
    "−–’\u00a0\u202f\u2009" + "".join(map(chr, range(0xFF01, 0xFF5F))),
    "--'   " + "".join(map(chr, range(0x21, 0x7F))),
)
SYMBOL = re.compile(r"^([-+]?)([$€£¥₹]) ?| ?([$€£¥₹%])$")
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

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
DATE = re.compile(
    r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<first>\d{1,4}|[a-z]{3,9})(st|nd|rd|th)?[-/., ]+"
    r"(?P<second>\d{1,4}|[a-z]{3,9})(st|nd|rd|th)?"
    r"([-/., ]+(?P<third>\d{1,4}))?\.?"
    r"([t, ]+(?P<hour>\d\d?)(?P<rest>:\d\d(:\d\d([.,]\d+)?)?) ?(?P<half>[ap]m)?"
    r" ?(?P<zone>z|utc|[-+]\d\d(:?\d\d)?)?)?"
)
DATE_ORDERS = ("dmy", "mdy", "ymd")


def folded(text: object) -> str:
    """Text without its differences of letter case, spacing and Unicode form.

    >>> folded(" Body  Mass ")
    'body mass'
    """
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def cell_key(cell: Any) -> Any:
    """A cell as it is compared with others: 2007, "2007" and "2007.0" are the same.

    >>> cell_key("2007"), cell_key(" Adelie.")
    (2007.0, 'adelie')
    """
    text = folded(cell).rstrip(".")
    is_long_code = text.isdigit() and len(text) > 15
    return text if is_long_code else next(map(float, numerals(text).values()), text)


def is_filled(cell: Any) -> bool:
    """Whether a cell holds more than spaces.

    >>> is_filled(" "), is_filled(0.0)
    (False, True)
    """
    return not isinstance(cell, str) or bool(cell.strip())


def is_missing(cell: Any) -> bool:
    """Whether a cell is empty, marked as missing, or a spreadsheet error.

    >>> is_missing("#DIV/0!"), is_missing("0")
    (True, False)
    """
    if not isinstance(cell, str):
        return False
    text = cell.strip().lower()
    return text in MISSING or (text[0] in "#e" and bool(ERROR.fullmatch(text)))


def is_value(cell: Any) -> bool:
    """Whether a cell can be read as a number or a date.

    >>> is_value("1 234,5"), is_value("5 Nov 2008"), is_value("Adelie")
    (True, True, False)
    """
    return not isinstance(cell, str) or bool(numerals(cell) or dates(cell))


def numerals(text: str) -> dict[str, str]:
    """The number as Python writes it, for each decimal mark with which the text is a number.

    >>> numerals("3.750")
    {'.': '3.750', ',': '3750'}
    >>> numerals("−1.234,5 €")
    {',': '-1234.5'}
    """
    text = SYMBOL.sub(r"\1", _typed(text), count=1)
    found = {}
    for mark, pattern in NUMBERS.items():
        if len(text) < 400 and (match := pattern.fullmatch(text)):
            whole = "".join(filter(str.isdigit, match["whole"]))
            decimals = f".{match['decimals']}" if match["decimals"] else ""
            found[mark] = f"{match['sign']}{whole}{decimals}{match['exponent'] or ''}"
    return found


def symbol(text: str) -> str:
    """The currency or per cent sign beside a number, if any.

    >>> symbol("-$5"), symbol("5")
    ('$', '')
    """
    match = SYMBOL.search(_typed(text))
    return match[2] or match[3] if match else ""


def dates(text: str) -> dict[str, dt.datetime]:
    """The date, for each order of day, month and year in which the text is one.

    >>> {order: date.month for order, date in dates("03/04/2024").items()}
    {'dmy': 4, 'mdy': 3}
    """
    match = DATE.fullmatch(_typed(text).lower())
    if not match:
        return {}
    parts = [part for part in match.group("first", "second", "third") if part]
    found, clock = {}, _clock(match)
    for order in DATE_ORDERS:
        with suppress(ValueError):
            found[order] = dt.datetime.fromisoformat(_day(parts, order, text) + clock)
    return found


def _typed(text: str) -> str:
    return (text if text.isascii() else text.translate(KEYBOARD)).strip()


def _day(parts: list[str], order: str, text: str) -> str:
    """The ISO form of a date's parts, taken in this order. A month alone means its first day."""
    if len(parts) == 2:
        # 2024.10 is a number, and Jan-24 may be a day or a month.
        has_year = any(part.isdigit() and len(part) == 4 for part in parts)
        if not has_year or numerals(text) or not re.search("[-/a-zA-Z]", text):
            raise ValueError
        place = order.index("d")
        parts = [*parts[:place], "1", *parts[place:]]
    day, month, year = parts[order.index("d")], parts[order.index("m")], parts[order.index("y")]
    if len(year) == 2:
        # Nobody writes a short year first in 24.01.31 or 24-Jan-31.
        if order == "ymd" and (month.isalpha() or "." in text):
            raise ValueError
        year = ("19" if int(year) >= 69 else "20") + year
    if month.isalpha():
        month = str([name.startswith(month) for name in MONTHS].index(True) + 1)
    return f"{year}-{month:0>2}-{day:0>2}"


def _clock(match: re.Match[str]) -> str:
    if not match["hour"]:
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "pm" else 0)
    zone = "Z" if match["zone"] in ("z", "utc") else match["zone"] or ""
    return f"T{hour:02}{match['rest']}{zone}"
