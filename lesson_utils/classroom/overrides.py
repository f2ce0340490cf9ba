"""overrides.csv: whose a held file is, a score in place of the total, and who was late."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lesson_utils.classroom.roster import Roster, Student, Students
from lesson_utils.classroom.shared_sheets import (
    Layout,
    SharedSheet,
    SheetRow,
    comments_in,
    entries_under,
    short_hash,
    unknown_student,
)
from lesson_utils.classroom.sheets import read_number, written_number
from lesson_utils.classroom.submissions import Submission
from lesson_utils.classroom.work import Work
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError

LAYOUT = Layout(
    "overrides",
    columns=("file", "student", "score", "late", "comment", "typed id", "why", "reference"),
    entered=("student", "score", "late", "comment"),
    subject=("file", "student"),
)
_LATE = {"yes": True, "no": False, "waived": False}


@dataclass(frozen=True)
class Override:
    """What the instructor set for one student. None leaves a thing as `grade` found it."""

    score: float | None = None
    late: bool | None = None
    comments: tuple[str, ...] = ()


class Overrides:
    """The rows entered so far. After `match`, ``of`` holds what they set for each student.

    A row that cannot be understood stops the run, since any score might then be wrong.
    """

    def __init__(self, folder: Path) -> None:
        self.sheet = SharedSheet(folder, LAYOUT)
        self.complaints: list[str] = []
        self._given: dict[int, Students] = {}
        self.of: dict[Student, Override] = {}

    def owners(self) -> list[str]:
        """The ids that files were given to."""
        entries = (entry for entry in self.sheet.filled if entry["file"])
        return [each for entry in entries for each in _ids(entry)]

    def match(self, files: Sequence[Submission], roster: Roster) -> None:
        """Find the students and the files that the rows are about."""
        about, given = defaultdict(list), defaultdict(list)
        for entry in self.sheet.filled:
            if not entry["student"]:
                if entry["score"] or entry["late"]:
                    raise InputError(f"In {entry}, fill in the student.")
                continue
            found = [roster.with_id_or_name(each) for each in _ids(entry)]
            if any(len(students) != 1 for students in found):
                self.complaints.append(unknown_student(entry))
                continue
            students = frozenset[Student]().union(*found)
            for student in students:
                about[student].append(entry)
            for file in self._files(entry, files):
                given[id(file)].append((entry, students))
        for file_id, choices in given.items():
            if len({students for _, students in choices}) > 1:
                raise _conflict("student", [entry for entry, _ in choices])
            self._given[file_id] = choices[0][1]
        self.of = {student: _override(entries) for student, entries in about.items()}

    def given(self, file: Submission) -> Students | None:
        """Whom the instructor gave a file to, or None if they have not said."""
        return self._given.get(id(file))

    def list_held(self, works: Sequence[Work]) -> None:
        """Give each held file a row, in which to say whose it is."""
        for work in works:
            if work.held and work.file.answers:
                file = work.file
                cells = {"file": file.path, "typed id": file.student, "why": work.held}
                self.sheet.list_row(cells | {"reference": _reference(file)})

    def _files(self, entry: SheetRow, files: Sequence[Submission]) -> list[Submission]:
        """The files that a row is about: by their bytes if `grade` listed it, or else by name."""
        if reference := folded(entry["reference"]):
            same = [file for file in files if reference.startswith(f"v1-{file.digest}-")]
            exact = [file for file in same if _reference(file) == reference]
            listed = [file for file in same if _reference(file) in self.sheet.listed]
            return exact or (same if len(same) == 1 and not listed else [])
        name = entry["file"].replace("\\", "/")
        named = [file for file in files if name and f"/{file.path}".endswith(f"/{name}")]
        if name and len({file.digest for file in named}) != 1:
            self.complaints.append(f"{name!r} in {entry} is not the name of one file.")
            return []
        return named


def _reference(file: Submission) -> str:
    return f"v1-{file.digest}-{short_hash(file.path)}"


def _ids(entry: SheetRow) -> list[str]:
    """The ids under ``student``: one, or a team's as in "ann + bob", or none for "nobody"."""
    return [each.strip() for each in entry["student"].split(" + ") if folded(each) != "nobody"]


def _override(entries: Sequence[SheetRow]) -> Override:
    scores = {entry: read_number(entry["score"]) for entry in entries if entry["score"]}
    lates = {entry: _LATE.get(folded(entry["late"])) for entry in entries if entry["late"]}
    for entry, score in scores.items():
        if score is None or score < 0:
            raise InputError(f"In {entry}, the score {entry['score']} must be a number, from 0.")
    for entry, late in lates.items():
        if late is None:
            raise InputError(f"In {entry}, late must be yes or no, and not {entry['late']}.")
    if len(set(map(written_number, scores.values()))) > 1:
        raise _conflict("score", list(scores))
    if len(set(lates.values())) > 1:
        raise _conflict("late", list(lates))
    score, late = next(iter(scores.values()), None), next(iter(lates.values()), None)
    return Override(score, late, comments_in(entries))


def _conflict(column: str, entries: Sequence[SheetRow]) -> InputError:
    said = entries_under(column, entries)
    return InputError(f"The entries under {column} conflict: {said}. Make them agree.")
