"""Canvas. Its files are ``name_[LATE_]user_file_title``, and its columns are ``Title (123)``."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lesson_utils.classroom.roster import Roster, Student, id_key
from lesson_utils.classroom.sheets import Sheet, written_number
from lesson_utils.classroom.systems.generic import Export, ScoreColumn, read_maximum
from lesson_utils.classroom.systems.sender import Sender, path_without
from lesson_utils.data.values import folded

_FILE = re.compile(
    r"(?:^|/)(?P<name>[^/\d][^/]*?|\d[^/_]*)_(?P<late>(?i:late)_)?(?P<user>\d+)_"
    r"(?:(?P<file>[1-9]\d{0,20})_|(?=(?:text|link)\.html))"
)
_COLUMN = re.compile(r"(.*) \(\d+\)")
_NAMES = ("student", "lastname", "firstname")
_IDS = ("sis login id", "sis user id", "id", "integration id")


class CanvasExport(Export):
    """The importer takes any cell that differs from the live grade as a change, blanks too."""

    may_add_column = False

    @staticmethod
    def recognises(sheet: Sheet) -> bool:
        headings = [folded(heading) for heading in sheet.header]
        has_own = "sis login id" in headings or any(map(_COLUMN.fullmatch, headings))
        has_own = has_own or any(map(_is_points_row, sheet.rows[:3]))
        return has_own and "id" in headings and any(name in headings for name in _NAMES)

    def name_places(self) -> list[int]:
        return self.places(_NAMES)

    def id_places(self) -> list[int]:
        return self.places(_IDS)

    def identifying(self) -> list[int]:
        return sorted(self.places((*_NAMES, *_IDS, "root account", "section")))

    def is_student(self, row: list[str], name: str) -> bool:
        # In any language, the test student's login is forty hexadecimal digits.
        is_test = any(re.fullmatch("[0-9a-f]{40}", row[place]) for place in self.ids)
        return not is_test and super().is_student(row, name)

    def columns(self) -> list[ScoreColumn]:
        points = self._points_row()
        matches = enumerate(map(_COLUMN.fullmatch, self.headings))
        return [ScoreColumn(k, m[0], m[1], read_maximum(points[k])) for k, m in matches if m]

    def upload(self, column: ScoreColumn, scores: Mapping[Student, float]) -> Sheet:
        """Only the rows that have a new score, so that no other is put back or blanked."""
        whole = super().upload(column, scores)
        numbers = sorted((k, student) for student in self.roster.students for k in student.rows)
        rows = [row for row, (_, s) in zip(whole.rows, numbers, strict=True) if s in scores]
        if column.place is None:
            points = written_number(column.maximum).replace(".", self.decimal_mark())
            rows.insert(0, ["    Points Possible", *[""] * (len(whole.header) - 2), points])
        return replace(whole, rows=rows)

    def users(self) -> dict[str, Student]:
        """Each student under the number that is in the names of their files."""
        (place,) = self.places(["id"])
        return {id_key(self.sheet.rows[s.rows[0]][place]): s for s in self.roster.students}

    def _points_row(self) -> list[str]:
        return next(filter(_is_points_row, self.sheet.rows), [""] * len(self.headings))


def _is_points_row(row: list[str]) -> bool:
    return "points possible" in map(folded, row)


def senders(paths: Sequence[str], roster: Roster, export: Export | None) -> dict[str, Sender]:
    """Who handed in each of the files that Canvas named.

    Any name with two numbers looks like one of Canvas's. So the export must list one of the
    users, or else the names must be consistent with each other.
    """
    matches = {path: match for path in paths if (match := _FILE.search(path))}
    users = export.users() if isinstance(export, CanvasExport) else {}
    is_listed = any(match["user"] in users for match in matches.values())
    if not is_listed and not _are_consistent(list(matches.values())):
        return {}
    found = {}
    for path, match in matches.items():
        name, user, file = match["name"], match["user"], match["file"]
        students = frozenset([users[user]] if user in users else []) if users else None
        rest = path_without(match, kept=name)
        found[path] = Sender(
            f"Canvas user {user}",
            students,
            rest if is_listed else f"{rest}/{user}",
            attempt=int(file or 0),
            late=bool(match["late"]),
            return_as={None: f"{name}_{user}_{file}_feedback.html"} if file else {},
        )
    return found


def _are_consistent(matches: Sequence[re.Match[str]]) -> bool:
    """Whether each user has one name, mostly their own, and each file number has one user."""
    names = {(match["user"], match["name"]) for match in matches}
    files = {(match["file"], match["user"]) for match in matches if match["file"]}
    users = dict(names)
    return (
        len(users) == len(names)
        and len(dict(files)) == len(files)
        and 2 * len(set(users.values())) > len(users)
        and (len(users) > 1 or len(files) == 1)
    )
