"""What earlier runs of `grade` read and wrote, so that a later run adds to them."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lesson_utils.classroom.submissions import Submission
from lesson_utils.errors import InputError
from lesson_utils.notebook.answers import Answer

VERSION = 1
HISTORY = Path("private", "history.json")


@dataclass
class History:
    files: list[Submission] = field(default_factory=list)
    #: Under a column's title and a student's id: the scores that were written for upload.
    uploaded: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    #: The files that the last run wrote.
    outputs: list[str] = field(default_factory=list)
    due: str = ""
    late_penalty: float = 0

    @staticmethod
    def read(folder: Path) -> "History":
        path = folder / HISTORY
        if not path.exists():
            return History()
        try:
            stored = json.loads(path.read_bytes())
            if stored.pop("version") == VERSION:
                for file in stored["files"]:
                    file["answers"] = {k: Answer(**each) for k, each in file["answers"].items()}
                return History(**stored | {"files": [Submission(**f) for f in stored["files"]]})
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is damaged. Delete it, and grade every download.") from error
        raise InputError(f"{path} was written by a newer version of the course. Upgrade.")

    def content(self) -> bytes:
        return json.dumps({"version": VERSION, **vars(self)}, default=vars).encode()

    def add(self, files: Sequence[Submission], source: Path) -> None:
        """Add the files of a folder or zip. One that was read before keeps the number of its run.

        A source that is graded again replaces all that came from it. One that only has the same
        name, such as each week's late.zip, has none of its earlier files, and replaces none.
        """
        place, run = str(source.resolve()), 1 + max((file.run for file in self.files), default=0)
        alike, moved, added = defaultdict(list), set(), []
        paths = {file.path for file in files}
        for file in self.files:
            alike[file.digest].append(file)
        for file in files:
            same = [old for old in alike[file.digest] if old.path == file.path] or [
                old
                for old in alike[file.digest]
                if old.path not in paths and _is_moved(old.path, file.path)
            ]
            moved |= set(map(id, same))
            # The longer path may say whose it is.
            path = max((each.path for each in (file, *same)), key=len)
            first = min((old.run for old in same), default=run)
            added.append(replace(file, path=path, source=place, run=first))
        names = {(file.path, file.student) for file in added}
        is_again = any(f.source == place and (f.path, f.student) in names for f in self.files)
        self.files = added + [
            file
            for file in self.files
            if id(file) not in moved and not (is_again and file.source == place)
        ]

    def current(self, exercises: Collection[str]) -> list[Submission]:
        """The files, but for any that a later one of the same name and id has replaced.

        One that was read for a key with other exercises must be read again.
        """
        latest: dict[tuple[str, str | None], int] = defaultdict(int)
        for file in self.files:
            for name in (file.path, file.student), (file.path, None):
                latest[name] = max(latest[name], file.run)
        return [
            file
            for file in self.files
            if file.run == latest[file.path, file.student or None]
            and (not file.answers or set(exercises) <= set(file.answers))
        ]


def _is_moved(one: str, other: str) -> bool:
    """Whether two paths differ only in the folders that one has in front."""
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")
