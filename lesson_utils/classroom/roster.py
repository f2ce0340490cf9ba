"""The students in the instructor's gradebook export, and the ids that each goes by."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from lesson_utils.classroom.downloads import Owner
from lesson_utils.classroom.sheets import cell_text
from lesson_utils.data.table import read_table
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError

#: How Canvas and Blackboard head a column of scores: "Title (123)", "Title [Total Pts: 5] |123".
SCORE_HEADING = re.compile(r"(?P<title>.*?) *(\(\d+\)|\[[^\d\]]*(?P<most>[\d.,]*)[^\]]*\].*)")
SCORE = re.compile(r"\d{1,3}|\d+[.,]\d+|")
_ID_HEADING = re.compile(r"id\b|ident|login|user|mail|student.?n(o|umber)")
_OWNER_HEADINGS = {"Canvas": "id", "Moodle": "identifier", "Blackboard": "username"}


def id_key(text: str) -> str:
    """An id as it is looked up. Spreadsheets drop leading zeros.

    >>> id_key(" 00123"), id_key("AB12")
    ('123', 'ab12')
    """
    return re.sub(r"^0+(?=\d+$)", "", folded(text))


class Roster:
    """``students`` holds each student's cells under the number of their row in ``table``."""

    def __init__(self, path: Path) -> None:
        self.path, self.content = path, path.read_bytes()
        self.table = table = read_table(self.content, path.name)
        if table.header_row is None:
            raise InputError(f"{path.name} has no row of headings. Add one, such as id,name.")
        self.header = table.header
        width = len(self.header)
        rows = {
            number: [*(" ".join(cell_text(cell).split()) for cell in row), *[""] * width][:width]
            for number, row in enumerate(table.rows[table.body_start :], table.body_start)
        }
        #: Canvas puts this row, and others with no ID, above the students.
        self.points_possible = next(
            (row for row in rows.values() if "points possible" in map(folded, row)), None
        )
        place = self.place("id") if self.points_possible else None
        self.students = {
            number: row
            for number, row in rows.items()
            if (any(row) if place is None else row[place]) and row != self.header
        }
        if not self.students:
            raise InputError(f"{path.name} has headings but no students. Export it again.")
        self.id_columns = [place for place in range(width) if self._holds_ids(place)]
        if not self.id_columns:
            raise InputError(f"No column of {path.name} tells the students apart. Add their ids.")

    def place(self, heading: str) -> int | None:
        return next((k for k, name in enumerate(self.header) if folded(name) == heading), None)

    def cells(self, place: int) -> list[str]:
        return [row[place] for row in self.students.values()]

    def _holds_ids(self, place: int) -> bool:
        heading, cells = folded(self.header[place]), list(filter(None, self.cells(place)))
        if SCORE_HEADING.fullmatch(heading) or not cells:
            return False
        if _ID_HEADING.search(heading):
            return True
        are_scores = place > 0 and all(map(SCORE.fullmatch, cells))
        return not are_scores and len(set(cells)) > 0.9 * len(cells)

    @cached_property
    def moodle_maximum(self) -> int | None:
        """The place of "Maximum grade" in Moodle's worksheet, whose headings may be translated."""
        if len(self.header) < 5 or not all(re.fullmatch(r"\D{3,}\d+", c) for c in self.cells(0)):
            return None
        for place in reversed(range(2, len(self.header))):
            values = set(self.cells(place))
            is_constant = len(values) == 1 and re.fullmatch(r"\d+[.,]\d\d", values.pop())
            if is_constant and all(map(SCORE.fullmatch, self.cells(place - 1))):
                return place
        return None

    def ids(self, row: int) -> set[str]:
        """Everything that this student might type as their id."""
        cells = [id_key(self.students[row][place]) for place in self.id_columns]
        return {key for cell in cells for key in (cell, cell.partition("@")[0]) if key}

    @cached_property
    def _rows(self) -> dict[str | Owner, set[int]]:
        rows: dict[str | Owner, set[int]] = defaultdict(set)
        places = {system: self.place(heading) for system, heading in _OWNER_HEADINGS.items()}
        places |= {"Moodle": 0} if self.moodle_maximum else {}
        for number, row in self.students.items():
            for key in self.ids(number):
                rows[key].add(number)
            for system, place in places.items():
                if place is not None:
                    key = re.sub(r"\D", "", row[place]) if system == "Moodle" else row[place]
                    rows[Owner(system, id_key(key))].add(number)
        return rows

    def row_of(self, who: str | Owner) -> int | None:
        """The one row that has this typed id, or this owner of a downloaded file."""
        key = id_key(who) if isinstance(who, str) else Owner(who.system, id_key(who.id))
        rows = self._rows.get(key, ())
        if not rows and isinstance(who, str) and "@" in who:
            return self.row_of(who.partition("@")[0])
        # A username means the same in any column. The other systems' numbers do not.
        if not rows and isinstance(who, Owner) and who.system == "Blackboard":
            return self.row_of(who.id)
        return next(iter(rows)) if len(rows) == 1 else None

    def labels(self, typed: Iterable[str]) -> dict[int, str]:
        """Each student's id, from the column whose ids the class typed most."""
        keys = set(map(id_key, typed)) - {""}

        def merit(place: int) -> tuple[int, bool]:
            matches = len(keys.intersection(map(id_key, self.cells(place))))
            return matches, bool(_ID_HEADING.search(folded(self.header[place])))

        places = sorted(self.id_columns, key=merit, reverse=True)
        ids = {k: next((row[p] for p in places if row[p]), "") for k, row in self.students.items()}
        return {number: label for number, label in ids.items() if label}
