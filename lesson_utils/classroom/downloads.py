"""The files in a folder or a zip, and whose the download's names say they are.

Nothing is unpacked to disk.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

from lesson_utils.errors import InputError

MOST_FILES = 50_000
MOST_FILE_BYTES = 20_000_000
MOST_BYTES = 2_000_000_000

_BLACKBOARD = re.compile(r"(?:^|/)(?P<start>[^/]+?)_attempt_(?P<turn>\d{4}(?:-\d\d){5})")
_MOODLE = re.compile(r"_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?:^|/)[^/]*?_(?P<id>\d+)_(?:(?P<turn>[1-9]\d*)_[^/]|(?:text|link)\.html)")
_CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Owner:
    """A student as Canvas, Moodle or Blackboard knows them."""

    system: str
    id: str


@dataclass(frozen=True)
class File:
    """``read`` may raise `InputError`. Of an owner's files, a later has a higher ``turn``."""

    name: str
    read: Callable[[], bytes]
    owner: Owner | None = None
    turn: int = 0


@contextmanager
def opened(source: Path) -> Iterator[list[File]]:
    """The files of a folder, of a zip, or a single notebook, in order of name."""
    if source.is_dir():
        paths = (path for path in source.rglob("*") if path.is_file())
        names = {path.relative_to(source).as_posix(): path for path in paths}
        yield _owned([File(name, partial(_read, path, source)) for name, path in names.items()])
    elif not source.is_file():
        raise InputError(f"There is no folder or file {source}.")
    elif source.suffix == ".ipynb":
        yield _owned([File(source.name, partial(_read, source, source.resolve().parent))])
    else:
        with _archive(source, source.name) as archive:
            yield _owned(_members(archive, source.name, MOST_FILES, MOST_BYTES))


def inside(file: File, content: bytes) -> list[File]:
    """The files in a zip that a student handed in. Together they may be as large as one file."""
    members = _members(_archive(io.BytesIO(content), "the zip"), "the zip", 200, MOST_FILE_BYTES)
    return [File(f"{file.name}/{each.name}", each.read, file.owner, file.turn) for each in members]


def _archive(source: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _DAMAGE as error:
        raise InputError(f"{name} is not a zip file, or is damaged") from error


def _members(archive: zipfile.ZipFile, name: str, most_files: int, most_bytes: int) -> list[File]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    # A file that is too large by itself is never unpacked, and so stops no other.
    size = sum(member.file_size for member in members if member.file_size <= MOST_FILE_BYTES)
    if len(members) > most_files or size > most_bytes:
        raise InputError(
            f"{name} unpacks to over {most_files:,} files or {most_bytes // 10**6:,} MB."
            " Hand over less at a time"
        )
    files = (File(m.filename.replace("\\", "/"), partial(_unpack, archive, m)) for m in members)
    return [file for file in files if not _CLUTTER.search(file.name)]


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    path = PureWindowsPath(member.filename)
    if path.root or ".." in path.parts:
        raise InputError("its path leaves the folder")
    _require_small(member.file_size)
    # Python unpacks the other methods without a bound, whatever size the file declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is packed by an unusual method; unzip the download and grade that")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _DAMAGE as error:
        raise InputError("it is damaged or encrypted") from error


def _read(path: Path, folder: Path) -> bytes:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError("its path leaves the folder")
    _require_small(path.stat().st_size)
    return path.read_bytes()


def _require_small(size: int) -> None:
    if size > MOST_FILE_BYTES:
        raise InputError(f"it is larger than {MOST_FILE_BYTES // 10**6} MB")


def _owned(files: Sequence[File]) -> list[File]:
    """The files with their owners, if most of the names are as one system writes them."""
    files = sorted((f for f in files if not _CLUTTER.search(f.name)), key=lambda f: f.name)
    for system, pattern in ("Moodle", _MOODLE), ("Blackboard", _BLACKBOARD), ("Canvas", _CANVAS):
        matches = [pattern.search(file.name) for file in files]
        found = [match.groupdict("") for match in matches if match]
        turns = [parts["turn"] for parts in found if parts.get("turn")]
        # Canvas numbers every file differently, unlike names such as hw_2025_10_surname.
        if 2 * len(found) < len(files) or (system == "Canvas" and len(set(turns)) < len(turns)):
            continue
        title = _title([parts["start"] for parts in found if "start" in parts])
        return [_with_owner(f, system, m, title) for f, m in zip(files, matches, strict=True)]
    return files


def _title(starts: Sequence[str]) -> str:
    """Blackboard joins the title and the username with an underscore, and both may hold more."""
    title = min((start[: start.rfind("_") + 1] for start in starts), key=len, default="")
    while not all(start.startswith(title) for start in starts):
        title = title[: title.rfind("_", 0, -1) + 1]
    return title


def _with_owner(file: File, system: str, match: re.Match[str] | None, title: str) -> File:
    if match is None:
        return file
    parts = match.groupdict("")
    owner = Owner(system, parts.get("id") or parts["start"].removeprefix(title))
    return File(file.name, file.read, owner, int(parts.get("turn", "").replace("-", "")[:30] or 0))
