"""The rows of a table that are still in use, and the rules for those that are not data."""

import re
from collections.abc import Collection, Mapping, Sequence, Set
from itertools import compress, count, takewhile
from operator import itemgetter
from typing import Any

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.header import TOP, Row, usual_values, usual_width
from lesson_utils.data.missing import Missing
from lesson_utils.data.splitting import SPACES
from lesson_utils.data.table import Table
from lesson_utils.data.values import (
    HAS_DIGIT,
    folded,
    is_filled,
    is_meant_as_value,
    is_value,
    numerals,
)
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import left_out, listed, quoted

COMMENT = re.compile(r"#(?!\S+[!?]$|N/A$)")  # Not a spreadsheet's error.
# The US Geological Survey's RDB files give each column's width and type below the header.
WIDTH_AND_TYPE = re.compile(r"\d+[sdn]")
# Makes each digit 0, and deletes the marks of a number or a date.
SHAPE = str.maketrans("123456789", "0" * 9, "-+.,:/ eET")
BLOCK = 1000  # Cells are looked at one by one only in a block that is not all figures.


class Rows:
    """Rows below a table's header, with their ``numbers`` in a spreadsheet.

    >>> rows = Rows(Table("a.csv", [["x", "y"], ["1", "2"], [], ["3", "4"]], 0))
    >>> rows.drop([0], "it is odd")
    >>> rows.cells(1), rows.numbers, rows.notes
    (['4'], [4], ['1 row was left out because it is odd: row 2.'])
    """

    def __init__(self, table: Table, missing: Any = None) -> None:
        if isinstance(missing, Mapping):
            missing = {table.find(name): marks for name, marks in missing.items()}
        self.missing = Missing(missing)
        self.table, self.rows = table, table.rows[table.body_start :]
        self.numbers: Sequence[int] = range(table.body_start + 1, len(table.rows) + 1)
        self.notes: list[str] = []
        self.remarks = table.rows[: table.header_row or 0]  # Text that may declare a code.
        self.incomplete: list[Row] = []  # Those left out for a missing value.
        self._cells: dict[int, list[Any]] = {}
        self._texts: dict[int, set[str]] = {}
        empty = self.holding(0, {text for text in self.texts(0) if not text.strip()})
        self.drop([i for i in empty if not any(map(is_filled, self.rows[i]))])
        self.usual_width = usual_width(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def cells(self, place: int) -> list[Any]:
        """One cell from each row. A row that stops short has empty cells."""
        if place not in self._cells:
            try:
                self._cells[place] = list(map(itemgetter(place), self.rows))
            except IndexError:
                self._cells[place] = [row[place] if place < len(row) else "" for row in self.rows]
        return self._cells[place]

    def column(self, name: str) -> list[Any]:
        """The cells of the column that has this name."""
        return self.cells(self.table.positions[name])

    def texts(self, place: int) -> set[str]:
        """The different texts in a column, less the figures: digits with only marks among them.

        Labels, comments and gaps are sought among these, and a long column seldom has many.
        """
        if place not in self._texts:
            cells = self.cells(place)
            texts = cells if self.table.sheet is None else [c for c in cells if type(c) is str]
            self._texts[place] = _other_than_figures(texts)
        return self._texts[place]

    def holding(self, place: int, wanted: Set[Any]) -> list[int]:
        """The indexes of the rows whose cell in this column is one of those wanted."""
        is_wanted = map(wanted.__contains__, self.cells(place) if wanted else ())
        return list(compress(count(), is_wanted))

    def drop(self, indexes: Collection[int], reason: str = "") -> None:
        """Leave out the rows at these indexes. A reason goes into the notes."""
        if not (dropped := set(indexes)):
            return
        if reason:
            reason = reason if len(dropped) == 1 else reason.replace("it ", "each ", 1)
            self.notes.append(left_out([self.numbers[i] for i in sorted(dropped)], reason))
        kept = [True] * len(self)
        for index in dropped:
            kept[index] = False
        self.rows = list(compress(self.rows, kept))
        self.numbers = list(compress(self.numbers, kept))
        self._cells.clear()
        self._texts.clear()

    def drop_or_ask(self, indexes: list[int], claim: str, option: str, choice: str | None) -> None:
        """Follow a choice of "drop" or "keep" for rows of which ``claim`` holds, or ask for one."""
        if indexes and choice is None:
            first, *others = (self.numbers[i] for i in indexes)
            shown = listed([quoted(cell) for cell in self.rows[indexes[0]] if is_filled(cell)], 3)
            also = f", like row{'s' * (len(others) > 1)} {listed(others)}" if others else ""
            them = "them" if others else "it"
            problem = f"Row {first} of {self.table.name} ({shown}) {claim}{also}."
            answers = {f"leave {them} out": "drop", f"fit {them}": "keep"}
            raise AmbiguityError(problem, option, answers)
        if choice == "drop":
            self.drop(indexes, f"it {claim}")


def _other_than_figures(texts: Sequence[str]) -> set[str]:
    """The texts that have no digit, or more than the marks of a number or a date.

    >>> sorted(_other_than_figures(["-1.5e3", "2024-01-31 9:30", "-", "NA", "5 kg"]))
    ['-', '5 kg', 'NA']
    """
    found: set[str] = set()
    for start in range(0, len(texts), BLOCK):
        block = texts[start : start + BLOCK]
        shapes = "\0".join(["", *block, ""]).translate(SHAPE)
        if "\0\0" in shapes or shapes.count("0") + len(block) + 1 < len(shapes):
            found.update(text for text in block if set(text.translate(SHAPE)) != {"0"})
    return found


def select(rows: Rows, where: object) -> None:
    """Keep the rows that have, in each column named, the value given or any value of a list."""
    if not isinstance(where, Mapping):
        raise InputError('where takes a column and its value, as in where={"species": "Adelie"}.')
    for name, wanted in where.items():
        cells = rows.column(rows.table.find(name))
        choices = wanted if isinstance(wanted, list | tuple | set | range) else [wanted]
        keys, distinct = set(map(_key, choices)), {cell: _key(cell) for cell in set(cells)}
        if absent := [choice for choice in choices if _key(choice) not in distinct.values()]:
            values = listed(sorted(map(quoted, distinct)), most=20)
            raise InputError(f"No row has {name} = {quoted(absent[0])}. Choose from {values}.")
        rows.drop([i for i, cell in enumerate(cells) if distinct[cell] not in keys])


def _key(cell: Any) -> Any:
    """A cell as it is compared with others: 2007, "2007" and "2007.0" are the same."""
    text = folded(cell).rstrip(".")
    is_long_code = text.isdigit() and len(text) > 15
    return text if is_long_code else next(map(float, numerals(text).values()), text)


def drop_text(rows: Rows, names: Sequence[str]) -> None:
    """Leave out comments, the units and footnotes around the data, and repeats of the header."""

    def is_text(index: int) -> bool:
        cells = [rows.column(name)[index] for name in names]
        is_gap = not any(map(is_filled, cells)) and any(map(is_value, rows.rows[index]))
        return not is_gap and not any(map(is_meant_as_value, cells))

    top = list(takewhile(is_text, range(len(rows))))
    if len(top) == len(rows):
        return
    text = {*top, *takewhile(is_text, reversed(range(len(rows))))}
    widths = [all(WIDTH_AND_TYPE.fullmatch(str(cell)) for cell in row) for row in rows.rows[:2]]
    if widths == [True, False]:
        text.add(0)
    above = rows.table.rows[: rows.table.body_start] + rows.rows[: len(top)]
    header, starts = above[rows.table.body_start - 1 :][:1], {row[0] for row in above if row}
    comments = {first for first in rows.texts(0) if first.startswith("#")}
    # Most headers are words, and then the figures need not be searched for a repeat.
    suspects = {first for first in starts if first in rows.texts(0) or HAS_DIGIT.match(str(first))}
    for index in rows.holding(0, suspects | comments):
        row = rows.rows[index]
        like_data = len(row) == rows.usual_width and sum(map(is_value, row)) >= 2
        if row in header or (not like_data and (row in above or COMMENT.match(str(row[0])))):
            text.add(index)
    rows.remarks += [rows.rows[index] for index in text]
    rows.drop(text, "it holds text, not data")


def require_aligned(rows: Rows) -> None:
    """Refuse a row of data with a cell too many or too few, which moves the others."""
    table, width = rows.table, len(rows.table.header)
    if set(map(len, rows.rows)) <= {width}:
        return
    numeric = usual_values([row for row in rows.rows[:TOP] if len(row) == rows.usual_width])
    for number, row in zip(rows.numbers, rows.rows, strict=True):
        if len(row) == width or sum(map(is_value, row)) <= (len(numeric) - 1) // 2:
            continue
        if extra := list(filter(is_filled, row[width:])):
            # A remark after a last column of numbers moves nothing.
            shifted = any(map(is_value, extra)) or (
                width - 1 not in numeric and table.delimiter not in SPACES
            )
        elif len(row) > max(width, rows.usual_width):
            shifted = is_filled(row[width - 1]) and width - 1 not in numeric
        else:
            shifted = table.delimiter in SPACES
        if shifted:
            raise InputError(
                f"Row {number} of {table.name} has {len(row)} cells, but the table has {width} "
                "columns. Put quotation marks round a cell that holds the separator, give every "
                "column a name, or write NA in a gap."
            )
