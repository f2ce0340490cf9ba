"""Points from a bundled data set or from a file of your own."""

import datetime as dt
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from lesson_utils.data import gaps
from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.bundled import LABELS, SETS
from lesson_utils.data.calendar_dates import read_dates, read_numbers_as_dates
from lesson_utils.data.formats import Cells, expected_mark, read_numbers
from lesson_utils.data.rows import Rows, drop_text, require_aligned, select
from lesson_utils.data.sizes import MOST_BYTES, collector_paused, require_within
from lesson_utils.data.table import Table, read_table
from lesson_utils.data.totals import drop_summaries
from lesson_utils.data.values import DATE_ORDERS, is_date, is_value
from lesson_utils.errors import InputError
from lesson_utils.fitting.points import Points, x_and_y
from lesson_utils.fitting.wording import listed, quoted

if TYPE_CHECKING:
    from lesson_utils.data.predictors import Columns

Source = str | os.PathLike[str]
CHOICES = {
    "decimal": (".", ","),
    "dates": (*DATE_ORDERS, "no"),
    "totals": ("drop", "keep"),
    "hidden": ("drop", "keep"),
}


@overload
def load(
    name_or_path: Source, x: str | None = None, y: str | None = None, **options: Any
) -> Points: ...
@overload
def load(
    name_or_path: Source, x: list[str] | tuple[str, ...], y: str | None = None, **options: Any
) -> "Columns": ...
@collector_paused()
def load(
    name_or_path: Source,
    x: Any = None,
    y: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> "Points | Columns":
    """Points from a bundled set, or from a CSV, TSV or xlsx file.

    ``x`` and ``y`` name the columns, and ``where`` selects rows. A list for ``x`` gives
    ``Columns``. You need ``missing``, ``decimal``, ``dates``, ``totals``, ``hidden``, ``sheet``
    or ``encoding`` only when a message asks for one.

    >>> len(load("penguins", "bill_length_mm", "bill_depth_mm", where={"species": "Chinstrap"}))
    68
    >>> load("penguins", ["bill_length_mm", "bill_depth_mm"], "body_mass_g").x.shape
    (342, 2)
    """
    if not isinstance(name_or_path, str | os.PathLike):
        raise InputError("load takes a file's path or a set's name. For values, use Points(x, y).")
    path, labels = Path(name_or_path), None
    name = path.name
    if isinstance(name_or_path, str) and name_or_path in SETS:
        if path.is_file():
            raise InputError(
                f'{quoted(name)} is both a bundled set and a file here. Write "./{name}" for the '
                "file, or rename the file to use the set."
            )
        x, y, labels, encoding = x or SETS[name][0], y or SETS[name][1], LABELS, "utf_8"
        path = Path(__file__).parent / "sets" / f"{name}.csv"
    several = isinstance(x, list | tuple)
    wanted = [column for column in [*(x if several else [x]), y] if column is not None]
    table = read_table(_content(path), name, wanted=wanted, sheet=sheet, encoding=encoding)
    if several:
        return _columns_from(table, x, y, **options)
    return points_from(table, x, y, labels, **options)


def _content(path: Path) -> bytes:
    try:
        path = path.expanduser()
        if not path.is_file():
            raise InputError(
                f"There is no file at {path.absolute()}. Check the name and folder, download the "
                f"file if it is on the web, or choose a bundled set: {', '.join(SETS)}."
            )
        require_within(path.name, path.stat().st_size, MOST_BYTES, "bytes")
        return path.read_bytes()
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"{path} cannot be opened ({error}). Close it in other programs."
        ) from None


def points_from(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    labels: Mapping[str, str] | None = None,
    **options: Any,
) -> Points:
    r"""Points from two columns of a table, with the options of ``load``. ``labels`` renames them.

    >>> points_from(read_table(b"day;mass\n1;3,5\n2;4,25\n", "a.csv")).y.tolist()
    [3.5, 4.25]
    """
    if not (names := chosen_columns(table, x, y)):
        raise InputError(
            f'Say which two columns of {table.name} to use, with x="..." and y="...". '
            f"It has {listed(list(map(quoted, table.columns)), most=40)}."
        )
    values, notes = _read(table, names, (), **options)
    x_name, y_name = ((labels or {}).get(name, name) for name in names)
    return Points(values[names[0]], values[names[1]], x_name, y_name, notes)


def chosen_columns(table: Table, x: str | None, y: str | None) -> list[str]:
    """The x and y columns, or [] if one was not given and more than one is possible."""
    if len(table.value_columns) < 2 and not (table.value_columns and {x, y} <= {*table.columns}):
        problem = (
            f"{table.name} is not a table: it has no rows of numbers or dates in two or more "
            "columns. Save it as xlsx, or as CSV UTF-8 with commas, semicolons or tabs."
        )
        if table.sheet or table.bom:
            raise InputError(problem)
        raise AmbiguityError(problem, "encoding", {"read it as UTF-16 instead": "utf-16-le"})
    given = [None if name is None else table.find(name) for name in (x, y)]
    usable = x_and_y(table.columns) or x_and_y(table.without_index(table.value_columns))
    free = [name for name in table.without_index(usable) if name not in given]
    if None in given and len(free) != given.count(None):
        return []
    return [name or free.pop(0) for name in given]


def _columns_from(table: Table, x: Sequence[str], y: str | None, **options: Any) -> "Columns":
    from lesson_utils.data.predictors import Columns

    if y is None or not x:
        raise InputError('Name at least one x column and the y column, as in x=["a", "b"], y="c".')
    found = {name: table.find(name) for name in [*x, y]}
    words = [found[name] for name in x if found[name] not in (*table.value_columns, found[y])]
    values, notes = _read(table, list(found.values()), words, **options)
    return Columns({name: values[column] for name, column in found.items()}, x, y, notes)


def _read(
    table: Table,
    names: Sequence[str],
    words: Sequence[str],
    where: Any = None,
    missing: Any = None,
    **choices: str | None,
) -> tuple[dict[str, Any], list[str]]:
    """Each named column's values, in the rows that are points, and notes. ``words`` stay text."""
    for option, value in choices.items():
        if option not in CHOICES:
            known = ", ".join(["x", "y", "where", "missing", *CHOICES, "sheet", "encoding"])
            raise InputError(f"load has no argument called {option}. It takes {known}.")
        if value not in (None, *CHOICES[option]):
            allowed = " or ".join(map(quoted, CHOICES[option]))
            raise InputError(f"{option} is {quoted(value)}. Give {allowed}.")
    numeric = [name for name in dict.fromkeys(names) if name not in words]
    rows = Rows(table, missing)
    drop_text(rows, numeric)
    require_aligned(rows)
    select(rows, where or {})
    if table.hidden:
        hidden = [i for i, number in enumerate(rows.numbers) if number in table.hidden]
        rows.drop_or_ask(hidden, "is hidden in the workbook", "hidden", choices.get("hidden"))
    gaps.drop_gaps(rows, numeric, words)
    count = None
    while len(rows) != count:  # Leaving out a row can change how the rest are read.
        columns, count = _values(rows, numeric, choices), len(rows)
        gaps.drop_codes(rows, columns)
        if len(rows) == count and choices.get("totals") != "keep":
            drop_summaries(rows, columns, choices.get("totals"))
    for column in (column for column in columns if column.floats):
        read_numbers_as_dates(column, choices.get("dates"))
    gaps.ask_about_codes(rows, columns)
    values = {name: [str(cell).strip() for cell in rows.column(name)] for name in words}
    notes = [*table.notes, *rows.notes, *(note for column in columns for note in column.notes)]
    return values | {column.name: column.values for column in columns}, notes


def _values(rows: Rows, names: Sequence[str], choices: Mapping[str, str | None]) -> list[Cells]:
    """The named columns, each read as numbers, dates or durations."""
    if not rows:
        chosen = " and ".join(map(quoted, names))
        problem = f"No row of {rows.table.name} has a number or a date in {chosen}."
        raise InputError(" ".join([problem, *rows.notes]))
    columns = [Cells(name, rows.column(name), rows.numbers, rows.missing) for name in names]
    dated = [column for column in columns if is_date(next(filter(is_value, column.cells), ""))]
    marks = {column.own_mark for column in columns if column not in dated} - {""}
    for column in columns:
        if column in dated:
            read_dates(column, choices.get("dates"))
        elif all(isinstance(cell, dt.timedelta) for cell in column.cells):
            column.values = column.cells
        else:
            mark = choices.get("decimal") or expected_mark(column, marks, rows.table.delimiter)
            read_numbers(column, mark)
    return columns
