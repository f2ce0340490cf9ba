"""Blackboard. Its files are ``title_username_attempt_time_file``, with a receipt beside each."""

import re
from collections.abc import Sequence
from datetime import datetime

from lesson_utils.classroom.roster import Roster
from lesson_utils.classroom.sheets import Sheet
from lesson_utils.classroom.systems.generic import Export, ScoreColumn, read_maximum
from lesson_utils.classroom.systems.sender import Sender, path_without

_FILE = re.compile(
    r"(?:^|/)(?P<start>[^/]+?)_attempt_(?P<time>\d{4}-[01]\d-[0-3]\d-[0-2]\d-[0-5]\d-[0-5]\d)"
)
_COLUMN = re.compile(r"(?P<title>.*?) *\[[^\d\]]*(?P<maximum>[\d.,]*)[^\]]*\] *(\|\d+)?")


class BlackboardExport(Export):
    """Its columns are ``Title [Total Pts: 5 Score] |123``, after the names and the username."""

    may_add_column = False
    empty = ("", "-", "needs grading", "needs marking", "in progress")

    @staticmethod
    def recognises(sheet: Sheet) -> bool:
        has_columns = any(re.search(r"\] *\|\d+$|\[Total Pts:", name) for name in sheet.header)
        return has_columns or None not in map(sheet.place, ("username", "last access"))

    def name_places(self) -> list[int]:
        return super().name_places() or [0, 1]

    def is_student(self, row: list[str], name: str) -> bool:
        is_preview = any(row[place].endswith("_previewuser") for place in self.ids)
        return not is_preview and super().is_student(row, name)

    def columns(self) -> list[ScoreColumn]:
        matches = enumerate(map(_COLUMN.fullmatch, self.headings))
        return [
            ScoreColumn(k, m[0], m["title"], read_maximum(m["maximum"])) for k, m in matches if m
        ]


def senders(paths: Sequence[str], roster: Roster, export: Export | None) -> dict[str, Sender]:
    matches = {path: match for path in paths if (match := _FILE.search(path))}
    usernames = _usernames([match["start"] for match in matches.values()], roster)
    is_listed = isinstance(export, BlackboardExport)
    found = {}
    for path, match in matches.items():
        username = usernames[match["start"]]
        try:
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        found[path] = Sender(
            f"Blackboard user {username}",
            roster.with_id(username) or (frozenset() if is_listed else None),
            path_without(match),
            attempt=int(f"{time:%Y%m%d%H%M%S}"),
            time=time,
        )
    return found


def _usernames(starts: Sequence[str], roster: Roster) -> dict[str, str]:
    """The username in each of these ``title_username`` texts. Both parts may hold underscores.

    The title is the common prefix that leaves the most ids that the roster knows.
    """
    first = min(starts, default="")
    beginnings = ["", *(first[: k + 1] for k, letter in enumerate(first) if letter == "_")]
    titles = [title for title in beginnings if all(start.startswith(title) for start in starts)]

    def score(title: str) -> tuple[int, int]:
        return sum(bool(roster.with_id(start[len(title) :])) for start in starts), len(title)

    title = max(titles, key=score)
    return {start: start[len(title) :] for start in starts}
