"""The sheet of answers that a person marks. Rows are added to it, and never changed or removed."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from lesson_utils.classroom.judging import Outcome
from lesson_utils.classroom.sheets import as_text, cell_text, csv_text, replace_file, written_number
from lesson_utils.data.table import Table, read_table
from lesson_utils.data.values import numerals
from lesson_utils.errors import InputError
from lesson_utils.exercises.text import say, typed

NAME = "marks.csv"
COLUMNS = ("exercise", "student", "out of", "mark", "comment", "answer", "why", "reference")
#: Starts each reference. It gives the format's version, and stops a spreadsheet seeing a number.
_VERSION = "v1-"


@dataclass(frozen=True)
class Mark:
    """What was typed in one row."""

    mark: str
    comment: str


class MarksSheet:
    """Holds the marks entered so far, and gathers the answers that still have no row."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self.table = _table(self.path)
        self.listed = {reference for reference, _ in _entries(self.table)}
        self.complaints: list[str] = []
        self.new_rows: list[dict[str, str]] = []
        self.marks: dict[str, set[Mark]] = {}
        # A spreadsheet offers to save in its own format, beside the file that it opened.
        copies = (_table(self.path.with_suffix(suffix)) for suffix in (".xlsx", ".ods"))
        for table in (self.table, *copies):
            for reference, mark in _entries(table):
                if mark.mark:
                    self.marks.setdefault(reference, set()).add(mark)

    def settled(self, outcome: Outcome, key: str, points: float, label: str) -> Outcome:
        """The outcome with its mark, if any. A student's ``label`` is alike in every download."""
        if not points:
            return replace(outcome, points=0, verdict="Not counted", problem="")
        text = "\n".join([key, label, " ".join(outcome.work.split())])
        reference = _VERSION + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
        if reference not in self.listed:
            self.listed.add(reference)
            texts = (key, label, written_number(points), "", "", outcome.work, outcome.problem)
            self.new_rows.append(dict(zip(COLUMNS, map(as_text, (*texts, reference)), strict=True)))
        marks = sorted(self.marks.get(reference, ()), key=lambda mark: mark.comment)
        if not marks:
            return outcome
        values = {_number(mark.mark) for mark in marks}
        if len(values) > 1 or (value := values.pop()) is None or not 0 <= value <= points:
            given = " and ".join(sorted({mark.mark for mark in marks}))
            problem = f"the mark {given} is not one number from 0 to {written_number(points)}"
            self.complaints.append(as_text(f"For {label}'s {key}, {problem}."))
            return replace(outcome, problem=problem)
        comment = marks[-1].comment
        said = (say("Comment: <>", typed(comment, len(comment))),) if comment else ()
        return Outcome(value, "Marked by hand", (*outcome.paragraphs, *said))

    def save(self) -> None:
        """Add the new rows below the old, in the columns as the instructor has arranged them."""
        if not self.new_rows:
            return
        table = self.table or Table(NAME, [list(COLUMNS)], 0, ",")
        header = [name.lower() for name in table.header]
        new = sorted(self.new_rows, key=lambda row: row["exercise"])
        rows = [*table.rows, *([row.get(name, "") for name in header] for row in new)]
        # Quotation marks keep a semicolon in an answer from starting a cell, and so a formula.
        text = csv_text(rows, table.delimiter or ",", quote_all=True)
        replace_file(self.path, text.encode("utf-8-sig"))


def _table(path: Path) -> Table | None:
    if not path.exists():
        return None
    return read_table(path.read_bytes(), path.name, wanted=("mark", "reference"))


def _entries(table: Table | None) -> list[tuple[str, Mark]]:
    if table is None:
        return []
    header = [name.lower() for name in table.header]
    if header.count("mark") != 1 or header.count("reference") != 1:
        raise InputError(f"{table.name} needs one column headed mark and one headed reference.")
    entries = []
    for number, row in enumerate(table.rows[table.body_start :], table.body_start + 1):
        cells = dict(zip(header, (cell_text(cell).strip() for cell in row), strict=False))
        reference, mark = cells.get("reference", "").lower(), cells.get("mark", "")
        if reference.startswith(_VERSION):
            entries.append((reference, Mark(mark, cells.get("comment", ""))))
        elif mark and cells.get("answer") and reference != "reference":
            raise InputError(
                f"Row {number} of {table.name} has a mark but not its reference. Put that back, or"
                " delete the row, and the answer will be listed again."
            )
    return entries


def _number(text: str) -> float | None:
    """A mark is small, so a point or a comma in it starts its decimals."""
    return min(map(float, numerals(text).values()), default=None) if "%" not in text else None
