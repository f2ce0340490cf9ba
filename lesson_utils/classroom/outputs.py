"""Replaces a run's files together, or not at all."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from lesson_utils.errors import InputError


def replace_together(folder: Path, contents: Mapping[str, bytes | None]) -> None:
    """Write each file under its name in a folder, or delete it if its content is None.

    After any error or interruption, every file is as it was. One that would not change is not
    touched, so it may stay open in another program.
    """
    with tempfile.TemporaryDirectory(dir=folder, prefix=".grading-") as scratch:
        changes = []
        for number, (name, content) in enumerate(contents.items()):
            path = folder / name
            if content != (before := _content(path)):
                old, new = (Path(scratch, f"{number}.{age}") for age in ("old", "new"))
                changes.append((path, _draft(old, before), _draft(new, content)))
        started = []
        try:
            for path, earlier, later in changes:
                started.append((path, earlier))
                _put(later, path)
        except BaseException as error:
            # A file that could not be replaced is as it was. After Ctrl-C, it may not be.
            if isinstance(error, OSError | InputError):
                started.pop()
            for path, earlier in reversed(started):
                _put(earlier, path)
            raise


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.exists() else None
    except PermissionError:
        raise locked(path) from None


def _draft(path: Path, content: bytes | None) -> Path | None:
    """A scratch file with this content. None stands for a file that does not exist."""
    if content is None:
        return None
    path.write_bytes(content)
    return path


def _put(draft: Path | None, path: Path) -> None:
    """Move a draft to its place in one step; or, if there is none, delete what is there."""
    try:
        if draft is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(exist_ok=True)
            draft.replace(path)
    except PermissionError:
        raise locked(path) from None


def locked(path: Path) -> InputError:
    """The error for a file that cannot be read or replaced, as on Windows while it is open."""
    return InputError(
        f"{path} is open in another program, such as Excel, or is read-only. Close it, and grade"
        " again. Nothing was changed."
    )
