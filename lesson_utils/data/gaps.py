"""Rows that lack a value in a chosen column."""

from collections.abc import Sequence

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.formats import Cells
from lesson_utils.data.missing import likely_codes
from lesson_utils.data.rows import Rows
from lesson_utils.data.totals import LABEL
from lesson_utils.data.values import HAS_DIGIT, folded, is_filled, is_value, numerals
from lesson_utils.fitting.wording import X_OR_Y_MISSING, listed, quoted


def drop_gaps(rows: Rows, names: Sequence[str], words: Sequence[str]) -> None:
    """Leave out rows with no number in a named column. One of ``words`` need only be filled."""
    gaps: set[int] = set()
    marks: set[str] = set()
    for name in *names, *words:
        place = rows.table.positions[name]
        if name in words:
            found = {text for text in rows.texts(place) if text.strip() in ("", "NA")}
        else:
            found = set(filter(_is_gap, rows.texts(place)))
        if given := {*rows.missing.marks(name), *map(str, rows.missing.marks(name))}:
            cells = set(rows.cells(place))
            found |= {c for c in cells if (c.strip() if type(c) is str else c) in given}
        gaps.update(rows.holding(place, found))
        marks |= {quoted(str(cell).strip()) for cell in found if is_filled(cell)}
    last = next((i for i in reversed(range(len(rows))) if i not in gaps), 0)
    for index in sorted(i for i in gaps if i < last):
        # A row of different words, with more data below it, may be a header.
        row = [str(rows.column(name)[index]).strip() for name in (*names, *words)]
        titles = {cell for cell in row if cell[:1].isalpha()} - {*rows.missing.marks(names[0])}
        if len(titles) == len(row) and not any(map(is_value, rows.rows[index])):
            where = f"{quoted(row[0])} in row {rows.numbers[index]} of {rows.table.name}"
            problem = f"{where} may begin another table. If so, save each in a file of its own."
            raise rows.missing.offer(problem, names[0], row[:1])
    rows.incomplete = [rows.rows[index] for index in gaps]
    rows.drop(gaps, X_OR_Y_MISSING)
    if marks:
        rows.notes.append(f"Read as missing: {listed(sorted(marks))}.")


def _is_gap(text: str) -> bool:
    """Whether a cell has no digit, or is a label such as "Total 2023"."""
    return not HAS_DIGIT.match(text) or (text[0].isalpha() and bool(LABEL.fullmatch(folded(text))))


def drop_codes(rows: Rows, columns: Sequence[Cells]) -> None:
    """Leave out rows that hold a number given as missing, however the file writes it."""
    gaps: set[int] = set()
    for column in columns:
        marks = (numerals(str(mark)) for mark in rows.missing.marks(column.name))
        if codes := {float(found["."]) for found in marks if "." in found}:
            gaps.update(i for i, number in enumerate(column.floats) if number in codes)
    rows.drop(gaps, X_OR_Y_MISSING)


def ask_about_codes(rows: Rows, columns: Sequence[Cells]) -> None:
    """Ask about every number that may be a code, in one question."""
    remarks, missing = "\n".join(" ".join(map(str, row)) for row in rows.remarks), rows.missing
    found = {
        c.name: likely_codes(c.floats, remarks) for c in columns if not missing.settles(c.name)
    }
    cells, shared = [], False
    for column in columns:
        for code in found.get(column.name, ()):
            cell = column.cells[column.floats.index(code)]
            cells.append(f"{column.where(cell)} of the column {quoted(column.name)}")
            # A code in one column may be an ordinary value in another.
            shared |= any(code in c.floats and code not in found.get(c.name, ()) for c in columns)
    if cells:
        kept = [] if missing.given is None else missing.adding(dict.fromkeys(found, ()), True)
        answers = {"leave out such rows": missing.adding(found, shared), "fit them": kept}
        problem = f"{' and '.join(cells)} may stand for a missing value."
        raise AmbiguityError(problem, "missing", answers)
