"""The files in a folder or a zip. Nothing is unpacked to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

from lesson_utils.errors import InputError

MOST_FILES = 50_000
MOST_FILE_BYTES = 20_000_000
MOST_BYTES = 2_000_000_000

_CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    """A file's path within its download, and a function that gives its bytes or an `InputError`."""

    name: str
    read: Callable[[], bytes]


@contextmanager
def opened(source: Path) -> Iterator[list[File]]:
    """The files of a folder, of a zip, or a single notebook, in order of name."""
    if source.is_dir():
        paths = (path for path in source.rglob("*") if path.is_file())
        names = {path.relative_to(source).as_posix(): path for path in paths}
        yield _without_clutter(File(n, partial(_read, path, source)) for n, path in names.items())
    elif not source.is_file():
        raise InputError(f"There is no folder or file {source}.")
    elif source.suffix == ".ipynb":
        yield [File(source.name, partial(_read, source, source.resolve().parent))]
    else:
        with _archive(source, source.name) as archive:
            yield _members(archive, source.name, MOST_FILES, MOST_BYTES)


def inside(file: File, content: bytes) -> list[File]:
    """The files in a zip that a student handed in. Together they may be as large as one file."""
    members = _members(_archive(io.BytesIO(content), "the zip"), "the zip", 200, MOST_FILE_BYTES)
    return [File(f"{file.name}/{each.name}", each.read) for each in members]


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
    return _without_clutter(files)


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


def _without_clutter(files: Iterable[File]) -> list[File]:
    return sorted((f for f in files if not _CLUTTER.search(f.name)), key=lambda f: f.name)
