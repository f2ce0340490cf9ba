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
    """The content of history.json. The last four fields are the options last given."""

    files: list[Submission] = field(default_factory=list)
    #: Under a column's title and a student's id: the scores that were written for upload.
    uploaded: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    #: The files that the last run wrote.
    outputs: list[str] = field(default_factory=list)
    due: str = ""
    late_penalty: float = 0
    column: str | None = None
    out_of: float | None = None

    def keep_options(self, **options: str | float | None) -> None:
        """Take each option that was given, and keep the earlier value of any that was not."""
        vars(self).update({name: value for name, value in options.items() if value is not None})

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

    def add(self, files: Sequence[Submission], source: Path) -> list[Submission]:
        """Add the files of a folder or zip. Returns the earlier ones that it no longer holds.

        A source that is graded again replaces all that came from it. One that only has the same
        name, such as each week's late.zip, has none of its earlier files, and replaces none.
        """
        place, run = str(source.resolve()), 1 + max((file.run for file in self.files), default=0)
        paths, names = {file.path for file in files}, {(file.path, file.student) for file in files}
        by_digest, seen_again, added = defaultdict(list), set[int](), []
        for old in self.files:
            by_digest[old.digest].append(old)
        for file in files:
            alike = by_digest[file.digest]
            same = [old for old in alike if old.path == file.path] or [
                old for old in alike if old.path not in paths and _is_moved(old.path, file.path)
            ]
            seen_again |= set(map(id, same))
            added.append(_merged(replace(file, source=place, run=run), same))
        is_again = any(
            old.source == place and (old.path, old.student) in names for old in self.files
        )
        rest = [old for old in self.files if id(old) not in seen_again]
        self.files = added + [old for old in rest if not (is_again and old.source == place)]
        return [old for old in rest if is_again and old.source == place and old.path not in paths]

    def current(self, exercises: Collection[str]) -> list[Submission]:
        """The files to grade: all but those that a later one of the same name and id replaces.

        Answers without an id are never replaced, since the later file may be someone else's. A file
        that was read for a key with other ``exercises`` must be read again.
        """
        latest: dict[tuple[str, str | None], int] = defaultdict(int)
        for file in self.files:
            for name in (file.path, file.student), (file.path, None):
                latest[name] = max(latest[name], file.run)

        def is_current(file: Submission) -> bool:
            if not file.answers:
                return file.run == latest[file.path, file.student or None]
            is_replaced = file.student and file.run < latest[file.path, file.student]
            return not is_replaced and set(exercises) <= set(file.answers)

        return list(filter(is_current, self.files))


def _merged(file: Submission, earlier: Sequence[Submission]) -> Submission:
    """A file that has just been read, with what still holds of any earlier readings of it.

    It keeps the number of its first run. A copy keeps the original's source, so that work which
    came on time does not turn late in a later download.
    """
    elsewhere = [old for old in earlier if old.source != file.source]
    return replace(
        file,
        # The longer path may say whose it is.
        path=max((each.path for each in (file, *elsewhere)), key=len),
        source=next((old.source for old in elsewhere if _still_exists(old)), file.source),
        run=min(each.run for each in (file, *earlier)),
    )


def _still_exists(file: Submission) -> bool:
    """Whether a file is where it was read, or the zip that held it is."""
    path = Path(file.source, file.path)
    return any(map(Path.is_file, (path, *path.parents)))


def _is_moved(one: str, other: str) -> bool:
    """Whether two paths differ only in the folders that one has in front."""
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")
