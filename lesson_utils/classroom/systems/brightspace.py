"""Brightspace. Its files are ``user-folder - Name - time - file``; its export has no such user."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from lesson_utils.classroom.roster import Roster, Student
from lesson_utils.classroom.sheets import Sheet, read_number, written_number
from lesson_utils.classroom.systems.generic import Export, ScoreColumn
from lesson_utils.classroom.systems.sender import Sender, path_without

INDEX = "index.html"
_FILE = re.compile(
    r"(?:^|/)(?P<prefix>(?P<user>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>[^/]*?\d{4}[^/]*?))( - |/)"
)
_COLUMN = re.compile(r"(?P<title>.*) Points Grade(?: <(?:.*?MaxPoints:(?P<maximum>[\d.,]+))?.*>)?")
_LAST = "End-of-Line Indicator"
_TIMES = ("%b %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %B, %Y %I%M %p", "%d %B %Y %H%M")


class BrightspaceExport(Export):
    """Its ids start with #, and its importer wants the end-of-line indicator last."""

    may_add_column = False

    @staticmethod
    def recognises(sheet: Sheet) -> bool:
        return sheet.place(_LAST.lower()) is not None

    def id_places(self) -> list[int]:
        return self.places(("username", "orgdefinedid", "email"))

    def ids_in(self, row: list[str]) -> tuple[str, ...]:
        return super().ids_in([cell.strip().removeprefix("#") for cell in row])

    def columns(self) -> list[ScoreColumn]:
        matches = ((k, _COLUMN.fullmatch(name)) for k, name in enumerate(self.headings))
        return [
            ScoreColumn(k, m[0], m["title"], read_number(m["maximum"] or ""))
            for k, m in matches
            if m
        ]

    def new_column(self, title: str, maximum: float) -> ScoreColumn:
        heading = f"{title} Points Grade <Numeric MaxPoints:{written_number(maximum)}>"
        return ScoreColumn(None, heading, title, maximum)

    def upload(self, column: ScoreColumn, scores: Mapping[Student, float]) -> Sheet:
        sheet = super().upload(column, scores)
        return replace(sheet, header=[*sheet.header, _LAST], rows=[[*r, "#"] for r in sheet.rows])


def senders(paths: Sequence[str], roster: Roster, export: Export | None) -> dict[str, Sender]:
    found = {}
    for path in paths:
        if match := _FILE.search(path):
            name, time = match["name"], _time(match["time"])
            team = roster.in_team(name)
            found[path] = Sender(
                f"Brightspace's {name} {match['user']}",
                team or (roster.with_name(name) if roster.has_names else None),
                path_without(match),
                attempt=int(f"{time:%Y%m%d%H%M}") if time else 0,
                time=time,
                is_team=bool(team),
                return_as={None: f"{match['prefix']} - feedback.html"},
            )
    return found


def _time(text: str) -> datetime | None:
    """The time in a file's name, which has lost its colon.

    >>> print(_time("Mar 5, 2025 111 PM"))
    2025-03-05 13:11:00
    """
    padded = re.sub(r" (\d{3})\b", r" 0\1", " ".join(text.split()))
    for pattern in _TIMES:
        try:
            return datetime.strptime(padded, pattern)
        except ValueError:
            continue
    return None
