"""Points from a bundled data set or from a file of your own."""

import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from lesson_utils.data import rows
from lesson_utils.data.bundled import SETS
from lesson_utils.data.formats import Cells, read_cells
from lesson_utils.data.sizes import MOST_BYTES, require_within
from lesson_utils.data.table import Table, read_table
from lesson_utils.data.totals import require_no_bare_total, without_totals
from lesson_utils.data.values import DATE_ORDERS
from lesson_utils.errors import InputError
from lesson_utils.fitting.points import Points
from lesson_utils.fitting.wording import listed, quoted


def load(
    name_or_path: str | os.PathLike[str],
    x: str | None = None,
    y: str | None = None,
    *,
    where: Mapping[str, Any] | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    totals: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Points:
    """Points from a bundled set, or from a CSV, TSV or xlsx file.

    ``x`` and ``y`` name the columns, and ``where`` selects rows. You need the other arguments only
    when a message asks for one.

    >>> len(load("penguins", "bill_length_mm", "bill_depth_mm", where={"species": "Chinstrap"}))
    68
    """
    if not isinstance(name_or_path, str | os.PathLike):
        raise InputError("load takes a file's path or a set's name. For values, use Points(x, y).")
    labels = None
    if isinstance(name_or_path, str) and name_or_path in SETS:
        known = SETS[name_or_path]
        x, y, labels = x or known.x, y or known.y, known.labels
        name, content = name_or_path, _bundled(name_or_path)
    else:
        name, content = Path(name_or_path).name, _file(Path(name_or_path))
    wanted = [column for column in (x, y) if column is not None]
    table = read_table(content, name, wanted=wanted, sheet=sheet, encoding=encoding)
    return points_from(
        table, x, y, where=where, decimal=decimal, dates=dates, totals=totals, labels=labels
    )


def points_from(
    table: Table,
    x: str | None = None,
    y: str | None = None,
    *,
    where: Mapping[str, Any] | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    totals: str | None = None,
    labels: Mapping[str, str] | None = None,
) -> Points:
    r"""Points from two columns of a table, with the options of ``load``. ``labels`` renames them.

    >>> points_from(read_table(b"day;mass\n1;3,5\n2;4,25\n", "a.csv")).y.tolist()
    [3.5, 4.25]
    """
    _require_one_of("decimal", decimal, (".", ","))
    _require_one_of("dates", dates, DATE_ORDERS)
    _require_one_of("totals", totals, ("drop", "keep"))
    if not isinstance(where, Mapping | None):
        raise InputError('where takes a column and its value, as in where={"species": "Adelie"}.')
    kept = rows.selected(table, where or {})
    names = _chosen_columns(table, x, y)
    places = [table.positions[name] for name in names]
    kept, total_notes = without_totals(table, kept, totals)
    kept, text_notes = rows.without_text(table, kept, *places)
    kept, gap_notes = rows.without_gaps(table, kept, *places)
    notes = [*table.notes, *_header_notes(table), *total_notes, *text_notes, *gap_notes]
    if not kept:
        raise InputError(" ".join([f"No row of {table.name} has both x and y.", *notes]))
    numbers = [index + 1 for index in kept]
    (x_values, x_notes), (y_values, y_notes) = (
        read_cells(Cells(name, rows.column(table, kept, place), numbers), table, decimal, dates)
        for name, place in zip(names, places, strict=True)
    )
    x_name, y_name = ((labels or {}).get(name, name) for name in names)
    points = Points(x_values, y_values, x_name, y_name, [*notes, *x_notes, *y_notes])
    if totals != "keep" and not total_notes:
        require_no_bare_total(points.x, points.y, numbers[-1], table.name)
    return points


def _chosen_columns(table: Table, x: str | None, y: str | None) -> list[str]:
    """The columns asked for. One that was not given is filled in if only one is possible."""
    given = [None if name is None else table.find(name) for name in (x, y)]
    usable = table.columns if len(table.columns) == 2 else table.value_columns
    if named := [name for letter in "xy" for name in usable if name.lower() == letter]:
        usable = tuple(named) if len(named) == 2 else usable
    free = [name for name in usable if name not in given]
    if None in given and len(free) != given.count(None):
        choices = listed([quoted(name) for name in table.columns], most=40)
        raise InputError(
            f'Say which two columns of {table.name} to use, with x="..." and y="...". '
            f"It has {choices}."
        )
    return [name or free.pop(0) for name in given]


def _header_notes(table: Table) -> list[str]:
    if table.header_row is None:
        return ["No row names the columns, so every row was read as data."]
    if table.header_row > 0:
        return [f"Row {table.header_row + 1} names the columns; the rows above it were not used."]
    return []


def _require_one_of(option: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{option} is {quoted(value)}. Give {' or '.join(map(quoted, choices))}.")


def _bundled(name: str) -> bytes:
    if Path(name).is_file():
        raise InputError(
            f'{quoted(name)} is both a bundled set and a file here. Write "./{name}" for the file, '
            "or rename the file to use the set."
        )
    return (files("lesson_utils.data") / "sets" / f"{name}.csv").read_bytes()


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
