"""Moodle. Its files are ``Name_number_assignsubmission_file``, where a team has its own number."""

import re
from collections.abc import Sequence

from lesson_utils.classroom.roster import Roster, Students, words
from lesson_utils.classroom.sheets import Sheet, read_number
from lesson_utils.classroom.systems.generic import Export, ScoreColumn
from lesson_utils.classroom.systems.sender import Sender, path_without
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError

_FILE = re.compile(r"(?:^|/)(?P<name>[^/]*?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+")
_PARTICIPANT = re.compile(r"(\D{3,}?) ?(\d+)")
_TIME = re.compile(r"-|.{0,40}\d{4}.{0,40}\d[:.h]\d\d.{0,9}")
_DASH = re.compile(r"\s[-–—]\s")
_DURATION = re.compile(r"\d\s?[^\W\d]")
_YEAR_OR_CLOCK = re.compile(r"\d{4}|\d[:.h]\d\d")


class MoodleWorksheet(Export):
    """An assignment's grading worksheet. Its headings are translated, so its shape is read."""

    may_add_column = False
    needs_maximum = True

    @staticmethod
    def recognises(sheet: Sheet) -> bool:
        matches = [_PARTICIPANT.fullmatch(cell) for cell in sheet.cells(0)]
        if None in matches or len({match[1] for match in matches if match}) != 1:
            return False
        if sheet.place("identifier") == 0 and sheet.place("grade") is not None:
            return True
        place = _maximum_place(sheet)
        return place is not None and bool(_time_places(sheet, place) or _has_decimals(sheet, place))

    def __init__(self, sheet: Sheet) -> None:
        if (place := _maximum_place(sheet)) is None:
            raise InputError(
                f"{sheet.name} gives no maximum grade. Have Moodle grade this assignment by points"
                " and not by a scale, and download the worksheet again."
            )
        #: The column of grades; and those of the last submission's time and the last grade's.
        self.grade, self.times = place - 1, _time_places(sheet, place)
        super().__init__(sheet)
        self.participants = {
            words(_PARTICIPANT.sub(r"\2", sheet.rows[student.rows[0]][0].strip()))[0]: student
            for student in self.roster.students
        }

    def name_places(self) -> list[int]:
        # Under anonymous marking, the status comes straight after the identifier.
        is_anonymous = folded(self.headings[1]) == "status" or self.grade < 3
        return [] if is_anonymous else [1]

    def id_places(self) -> list[int]:
        return [place for place in super().id_places() if 0 < place < self._status()] + [0]

    def team_place(self) -> int | None:
        # The column is there only for team submissions, and follows the status.
        place = self._status() + 1
        return place if place < self.grade and folded(self.headings[place]) != "marker" else None

    def columns(self) -> list[ScoreColumn]:
        heading, maximum = self.headings[self.grade], "".join(self.sheet.cells(self.grade + 1)[:1])
        return [ScoreColumn(self.grade, heading, heading, read_number(maximum))]

    def own_columns(self, assignment: str) -> list[ScoreColumn]:
        return self.columns()

    def new_column(self, title: str, maximum: float) -> ScoreColumn:
        heading = self.headings[self.grade]
        raise InputError(f"Moodle takes grades only from the column {heading}. Leave out --column.")

    def identifying(self) -> list[int]:
        """The importer needs the time of the last grade, and skips a grade changed since."""
        return sorted({*super().identifying(), self.grade + 1, *self.times})

    def is_late(self, students: Students) -> bool | None:
        """Whether the work of a student, or of all a team, was late. None if that is not clear."""
        found = {self._is_late(self.sheet.rows[student.rows[0]]) for student in students}
        return False if False in found else None if None in found else True

    def _is_late(self, row: list[str]) -> bool | None:
        """A status is a list of parts, such as "Submitted - 2 days late - Graded".

        In any language, the only part that holds a length of time says how late the work is.
        """
        status = self._status()
        if self.sheet.place("status") is not None:
            if any(map(_is_duration, _DASH.split(row[status]))):
                return True
        else:
            # The status may not be where it is expected, so a length of time elsewhere is a doubt.
            notes = {k: _DASH.split(cell)[1:] for k, cell in enumerate(row[: self.grade])}
            if places := [k for k, parts in notes.items() if any(map(_is_duration, parts))]:
                return True if status in places else None
        # A worksheet that was exported before the work came in has no time of submission for it.
        is_too_old = len(self.times) > 1 and row[self.times[0]].strip() == "-"
        return None if is_too_old else False

    def _status(self) -> int:
        """The status follows the ids, of which the address is the last that Moodle always has."""
        if (place := self.sheet.place("status")) is not None:
            return place
        addresses = (k for k in range(self.grade) if "@" in "".join(self.sheet.cells(k)))
        return min(max(addresses, default=self.grade) + 1, self.grade - 1)


class MoodleGradebook(Export):
    """The export of the whole course, whose columns are ``Assignment: Title (Real)``."""

    may_add_column = False
    needs_maximum = True
    _COLUMN = re.compile(r"[^:]+: (.+) \((?!Percentage|Letter)\D+\)")

    @staticmethod
    def recognises(sheet: Sheet) -> bool:
        return any(map(MoodleGradebook._COLUMN.fullmatch, sheet.header))

    def id_places(self) -> list[int]:
        first = next(k for k, name in enumerate(self.headings) if self._COLUMN.fullmatch(name))
        return [place for place in super().id_places() if place < first]

    def columns(self) -> list[ScoreColumn]:
        matches = enumerate(map(self._COLUMN.fullmatch, self.headings))
        return [ScoreColumn(place, match[0], match[1]) for place, match in matches if match]


def _maximum_place(sheet: Sheet) -> int | None:
    """The column of the maximum grade, if there is one.

    In any language, it is the last that holds one number throughout and follows a column of grades.
    """
    if place := sheet.place("maximum grade"):
        return place
    for place in reversed(range(2, len(sheet.header))):
        values, grades = set(sheet.cells(place)), map(read_number, sheet.cells(place - 1))
        is_constant = len(values) == 1 and len(sheet.cells(place)) == len(sheet.cells(0))
        if is_constant and read_number(values.pop()) and None not in grades:
            return place
    return None


def _is_duration(text: str) -> bool:
    """Whether a text has a number and a unit, and is not a date such as an extension's.

    >>> _is_duration("En retard de 2 jours"), _is_duration("Prolongation : 4 mars 2025, 10:11")
    (True, False)
    """
    return bool(_DURATION.search(text)) and not _YEAR_OR_CLOCK.search(text)


def _has_decimals(sheet: Sheet, place: int) -> bool:
    return not "".join(sheet.cells(place)).isdigit()


def _time_places(sheet: Sheet, after: int) -> list[int]:
    return [
        place
        for place in range(after + 1, len(sheet.header))
        if folded(sheet.header[place]).startswith("last modified")
        or (sheet.cells(place) and all(map(_TIME.fullmatch, sheet.cells(place))))
    ]


def senders(paths: Sequence[str], roster: Roster, export: Export | None) -> dict[str, Sender]:
    """A number is taken for a participant's only where the name beside it is theirs."""
    worksheet = export if isinstance(export, MoodleWorksheet) else None
    numbers = {s: number for number, s in worksheet.participants.items()} if worksheet else {}
    found = {}
    for path in paths:
        if not (match := _FILE.search(path)):
            continue
        name, number = match["name"], match["number"] or ""
        # Older versions give each member a copy, named "Team-Member" with the member's number.
        team = roster.in_team(name) or roster.in_team(name.rpartition("-")[0])
        students: Students | None = team or (roster.with_name(name) if roster.has_names else None)
        if worksheet and not team:
            listed = frozenset(filter(None, [worksheet.participants.get(number)]))
            is_anonymous = not roster.has_names and worksheet.team is None
            students = listed if is_anonymous else listed & (students or frozenset())
        own = numbers if worksheet else dict.fromkeys(() if team else students or (), number)
        found[path] = Sender(
            f"Moodle's {name} {number}".strip(),
            students,
            path_without(match),
            late=worksheet.is_late(students) if worksheet and students else None,
            is_team=bool(team),
            return_as={
                student: f"{name.replace('_', ' ')}_{own[student]}_assignsubmission_file_/"
                "feedback.html"
                for student in students or ()
                if student in own
            },
        )
    return found
