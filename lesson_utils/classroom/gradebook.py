"""A copy of the instructor's gradebook export, with one column filled in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lesson_utils.classroom.roster import SCORE, SCORE_HEADING, Roster
from lesson_utils.classroom.sheets import as_text, csv_text, replace_file, written_number
from lesson_utils.data.splitting import DELIMITERS
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed, quoted

#: How Moodle's full gradebook heads a column: "Assignment: Title (Real)".
_MOODLE = re.compile(r"^\w+: (.+) \(\w+\)$")


@dataclass(frozen=True)
class Gradebook:
    """The column to fill. A ``place`` just past the last heading is a new column."""

    roster: Roster
    place: int
    heading: str

    @staticmethod
    def of(roster: Roster, assignment: str, column: str | None) -> "Gradebook":
        place = _named(roster, column) if column else _usual(roster, assignment)
        return Gradebook(roster, place, [*roster.header, assignment][place])

    @property
    def maximum(self) -> float | None:
        """What the export says that the column is out of."""
        roster, heading = self.roster, SCORE_HEADING.fullmatch(self.heading)
        if roster.moodle_maximum == self.place + 1:
            text = roster.cells(self.place + 1)[0]
        elif roster.points_possible:
            text = [*roster.points_possible, ""][self.place]
        else:
            text = heading["most"] if heading else ""
        return float(text.replace(",", ".")) if text and SCORE.fullmatch(text) else None

    def write(self, folder: Path, scores: Mapping[int, float]) -> Path:
        """Save the copy as the export was saved. A row that has no score keeps its cell."""
        roster, table = self.roster, self.roster.table
        encoding = table.encoding or "utf_8"
        delimiter = table.delimiter if table.delimiter and table.delimiter in DELIMITERS else ","
        original = "" if table.sheet else roster.content.decode(encoding)
        quote_all = all(f'"{heading}"' in original for heading in roster.header)
        text = csv_text(self._rows(scores), delimiter, table.newline, quote_all)
        mark = "\ufeff" * (encoding == "utf_8" and (table.bom or bool(table.sheet)))
        path = folder / f"gradebook{'.csv' if table.sheet else roster.path.suffix}"
        replace_file(path, (mark + text).encode(encoding, errors="replace"))
        return path

    def _rows(self, scores: Mapping[int, float]) -> list[list[object]]:
        roster, header_row = self.roster, self.roster.table.body_start - 1
        maxima = roster.cells(roster.moodle_maximum) if roster.moodle_maximum else []
        point = "," if roster.table.delimiter == ";" or "," in "".join(maxima) else "."
        cells = {row: written_number(score).replace(".", point) for row, score in scores.items()}
        rows = [list(row) for row in roster.table.rows]
        if self.place == len(roster.header):
            cells[header_row] = as_text(self.heading)
            for row in filter(None, rows[header_row:]):
                row += [""] * (self.place - len(row))
                row.insert(self.place, "")
        for number, cell in cells.items():
            rows[number] += [""] * (self.place + 1 - len(rows[number]))
            rows[number][self.place] = cell
        return rows


def _titled(roster: Roster, title: str) -> list[int]:
    """The columns with this title, whatever a system has put after it."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", folded(text))

    headings = ((name, SCORE_HEADING.fullmatch(name)) for name in roster.header)
    titles = (match["title"] if match else _MOODLE.sub(r"\1", name) for name, match in headings)
    return [place for place, name in enumerate(titles) if letters(name) == letters(title)]


def _named(roster: Roster, column: str) -> int:
    places = _titled(roster, column)
    return places[0] if len(places) == 1 else roster.table.positions[roster.table.find(column)]


def _usual(roster: Roster, assignment: str) -> int:
    """The assignment's namesake, Moodle's grade, the only column for scores, or a new one."""
    if len(namesakes := _titled(roster, assignment)) == 1:
        return namesakes[0]
    if roster.moodle_maximum:
        return roster.moodle_maximum - 1
    places = [
        place
        for place, name in enumerate(roster.header)
        if SCORE_HEADING.fullmatch(name) or folded(name) in ("grade", "score", "mark")
    ]
    if not places:
        return len(roster.header)
    if len(places) == 1 and not any(roster.cells(places[0])):
        return places[0]
    choices = listed([quoted(roster.header[place]) for place in places], most=40)
    raise InputError(f"Say which column of {roster.path.name} to fill, with --column: {choices}.")
