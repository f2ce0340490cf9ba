"""Points from a bundled data set or from a file of your own."""

import datetime as dt
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from lesson_utils.data import calendar_dates, gaps, totals
from lesson_utils.data.bundled import SETS
from lesson_utils.data.formats import Cells, read_numbers
from lesson_utils.data.missing import Missing
from lesson_utils.data.rows import Rows, drop_text, require_aligned, select
from lesson_utils.data.sizes import MOST_BYTES, collector_paused, require_within
from lesson_utils.data.table import Table, read_table
from lesson_utils.data.values import DATE_ORDERS, is_value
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
    if isinstance(name_or_path, str) and name_or_path in SETS:
        known = SETS[name_or_path]
        x, y, options = x or known.x, y or known.y, {"labels": known.labels, **options}
        name, content, encoding = name_or_path, _bundled(name_or_path), "utf_8"
    else:
        name, content = Path(name_or_path).name, _file(Path(name_or_path))
    several = isinstance(x, list | tuple)
    wanted = [column for column in [*(x if several else [x]), y] if column is not None]
    table = read_table(content, name, wanted=wanted, sheet=sheet, encoding=encoding)
    return _columns_from(table, x, y, **options) if several else points_from(table, x, y, **options)


def points_from(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    *,
    labels: Mapping[str, str] | None = None,
    **options: Any,
) -> Points:
    r"""Points from two columns of a table, with the options of ``load``. ``labels`` renames them.

    >>> points_from(read_table(b"day;mass\n1;3,5\n2;4,25\n", "a.csv")).y.tolist()
    [3.5, 4.25]
    """
    if not table.value_columns:
        raise InputError(f"{table.name} has no rows of numbers or dates. Save or export it again.")
    if len(names := chosen_columns(table, x, y)) != 2:
        raise InputError(
            f'Say which two columns of {table.name} to use, with x="..." and y="...". '
            f"It has {listed(list(map(quoted, table.columns)), most=40)}."
        )
    values, notes = _read(table, names, (), **options)
    x_name, y_name = ((labels or {}).get(name, name) for name in names)
    return Points(values[names[0]], values[names[1]], x_name, y_name, notes)


def chosen_columns(table: Table, x: str | None, y: str | None) -> list[str]:
    """The x and y columns, or [] if one was not given and more than one is possible."""
    given = [None if name is None else table.find(name) for name in (x, y)]
    usable = x_and_y(table.columns) or x_and_y(table.value_columns)
    free = [name for name in usable if name not in given]
    if None in given and len(free) != given.count(None):
        return []
    return [name or free.pop(0) for name in given]


def _columns_from(
    table: Table, x: Sequence[str], y: str | None, labels: object = None, **options: Any
) -> "Columns":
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
    *,
    where: Mapping[str, Any] | None = None,
    missing: Any = None,
    **choices: str | None,
) -> tuple[dict[str, Any], list[str]]:
    """Each named column's values, in the rows that are points, and notes. ``words`` stay text."""
    _require_known(where, choices)
    if isinstance(missing, Mapping):
        missing = {table.find(name): marks for name, marks in missing.items()}
    places = {name: table.positions[name] for name in names}
    numeric = {name: place for name, place in places.items() if name not in words}
    rows, marks = Rows(table), Missing(missing)
    drop_text(rows, list(numeric.values()))
    require_aligned(rows)
    select(rows, where or {})
    hidden = (
        [i for i, number in enumerate(rows.numbers) if number in table.hidden]
        if table.hidden
        else []
    )
    rows.drop_or_ask(hidden, "is hidden in the workbook", "hidden", choices.get("hidden"))
    totals.drop_labelled(rows, list(numeric.values()), choices.get("totals"))
    gaps.drop_gaps(rows, places, words, marks)
    while True:  # Leaving out a row can change how the rest are read.
        columns, count = _values(rows, numeric, marks, choices), len(rows)
        gaps.drop_codes(rows, columns, marks)
        if len(rows) == count:
            floats = [column.floats for column in columns if column.floats]
            totals.drop_unlabelled(rows, floats, choices.get("totals"))
        if len(rows) == count:
            break
    remarks = "\n".join(" ".join(map(str, row)) for row in rows.remarks)
    gaps.ask_about_codes(columns, remarks, marks)
    values = {name: [str(cell).strip() for cell in rows.cells(places[name])] for name in words}
    notes = [*table.notes, *rows.notes, *(note for column in columns for note in column.notes)]
    return values | {column.name: column.values for column in columns}, notes


def _values(
    rows: Rows, places: Mapping[str, int], missing: Missing, choices: Mapping[str, str | None]
) -> list[Cells]:
    """The chosen columns, each read as numbers or as dates."""
    if not rows:
        chosen = " and ".join(map(quoted, places))
        problem = f"No row of {rows.table.name} has a number or a date in {chosen}."
        raise InputError(" ".join([problem, *rows.notes]))
    columns = [
        Cells(name, rows.cells(place), rows.numbers, missing) for name, place in places.items()
    ]
    numeric = []
    for column in columns:
        first = next(filter(is_value, column.cells), "")
        if isinstance(first, dt.timedelta) and {*map(type, column.cells)} == {dt.timedelta}:
            column.values = column.cells
        elif calendar_dates.holds_dates(first):
            calendar_dates.read_dates(column, choices.get("dates"))
        else:
            numeric.append(column)
    hints = {mark for column in numeric for mark in column.evidence}
    for column in numeric:
        read_numbers(column, choices.get("decimal"), hints, rows.table.delimiter)
        calendar_dates.read_numbers_as_dates(column, column.floats or [], choices.get("dates"))
    return columns


def _require_known(where: Any, choices: Mapping[str, Any]) -> None:
    if not isinstance(where, Mapping | None):
        raise InputError('where takes a column and its value, as in where={"species": "Adelie"}.')
    for option, value in choices.items():
        if option not in CHOICES:
            known = ", ".join(["x", "y", "where", "missing", *CHOICES, "sheet", "encoding"])
            raise InputError(f"load has no argument called {option}. It takes {known}.")
        if value is not None and value not in CHOICES[option]:
            allowed = " or ".join(map(quoted, CHOICES[option]))
            raise InputError(f"{option} is {quoted(value)}. Give {allowed}.")


def _bundled(name: str) -> bytes:
    if Path(name).is_file():
        raise InputError(
            f'{quoted(name)} is both a bundled set and a file here. Write "./{name}" for the file, '
            "or rename the file to use the set."
        )
    return (Path(__file__).parent / "sets" / f"{name}.csv").read_bytes()


def _file(path: Path) -> bytes:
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
            f"{path} cannot be opened ({error}). Check that no other program has it open."
        ) from None
