"""Rows that lack a value in a chosen column."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.formats import Cells
from lesson_utils.data.missing import Missing, likely_codes
from lesson_utils.data.rows import Rows
from lesson_utils.data.values import HAS_DIGIT, is_filled, is_value
from lesson_utils.fitting.wording import listed, quoted

REASON = "x or y is missing"


def drop_gaps(
    rows: Rows, places: Mapping[str, int], words: Sequence[str], missing: Missing
) -> None:
    """Leave out rows with no digit in a chosen column. One of ``words`` need only be filled."""
    gaps: set[int] = set()
    marks: dict[Any, None] = {}
    for name, place in places.items():
        cells, given = rows.cells(place), {*missing.marks(name), *map(str, missing.marks(name))}
        texts = cells if rows.table.sheet is None else [c for c in cells if type(c) is str]
        if name in words:
            found = {text for text in set(texts) if text.strip() in ("", "NA")}
        else:
            found = {t for t in texts if not (t[:1].isdecimal() or HAS_DIGIT.match(t))}
        if given:
            found |= {c for c in set(cells) if (c.strip() if type(c) is str else c) in given}
        if found:
            gaps.update(i for i, cell in enumerate(cells) if cell in found)
            marks |= dict.fromkeys(sorted({str(c).strip() for c in found if is_filled(c)}))
    _require_one_table(rows, places, gaps, missing)
    rows.drop(gaps, REASON)
    if marks:
        rows.notes.append(f"Read as missing: {listed(list(map(quoted, marks)))}.")


def _require_one_table(
    rows: Rows, places: Mapping[str, int], gaps: set[int], missing: Missing
) -> None:
    """A row of different words with more data below it may be the header of another table."""
    last = next((i for i in reversed(range(len(rows))) if i not in gaps), 0)
    name = next(iter(places))
    for index in sorted(i for i in gaps if i < last):
        cells = [str(rows.cells(place)[index]).strip() for place in places.values()]
        names = {cell for cell in cells if cell[:1].isalpha() and cell not in missing.marks(name)}
        if len(names) == len(cells) and not any(map(is_value, rows.rows[index])):
            problem = (
                f"{quoted(cells[0])} in row {rows.numbers[index]} of {rows.table.name} may begin "
                "another table. If so, save each table in a file of its own."
            )
            answer = {"read all the rows as one table": missing.adding({name: cells[:1]})}
            raise AmbiguityError(problem, "missing", answer)


def drop_codes(rows: Rows, columns: Sequence[Cells], missing: Missing) -> None:
    """Leave out rows that hold a number given as missing, however the file writes it."""
    gaps: set[int] = set()
    for column in columns:
        codes = set()
        for mark in missing.marks(column.name):
            with suppress(TypeError, ValueError):
                codes.add(float(mark))
        if codes and column.floats:
            gaps.update(i for i, number in enumerate(column.floats) if number in codes)
    rows.drop(gaps, REASON)


def ask_about_codes(columns: Sequence[Cells], remarks: str, missing: Missing) -> None:
    """Ask about every number that may be a code, in one question."""
    unsettled = [c for c in columns if c.floats and not missing.settles(c.name)]
    found = {column.name: likely_codes(column.floats or [], remarks) for column in unsettled}
    if not (suspects := [(column, code) for column in unsettled for code in found[column.name]]):
        return
    cells = (
        f"{c.where(c.cells[(c.floats or []).index(code)])} of the column {quoted(c.name)}"
        for c, code in suspects
    )
    # A code in one column may be an ordinary value in another.
    shared = any(
        code in (other.floats or ()) and code not in found.get(other.name, ())
        for _, code in suspects
        for other in columns
    )
    codes = {
        name: [int(c) if c % 1 == 0 and abs(c) < 1e15 else c for c in found[name]] for name in found
    }
    as_they_are = [] if missing.given is None else missing.adding(dict.fromkeys(found, ()), True)
    raise AmbiguityError(
        f"{' and '.join(cells)} may stand for a missing value.",
        "missing",
        {"leave out such rows": missing.adding(codes, shared), "fit them": as_they_are},
    )
