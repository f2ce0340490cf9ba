"""The sheets of a workbook, as rows of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lesson_utils.data.header import Row
from lesson_utils.data.sizes import MOST_CELLS, MOST_UNPACKED_BYTES, require_within
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed, quoted

# The first bytes of a zip archive (xlsx), and of an older or password-protected workbook.
ZIP = b"PK\x03\x04"
SIGNATURES = (ZIP, b"\xd0\xcf\x11\xe0")


def sheets(
    content: bytes, name: str, sheet: str | None
) -> Iterator[tuple[str, list[Row], list[str]]]:
    """Each visible sheet, or the one named: its title, its rows and the other sheets' titles."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(ZIP):
            _require_small_when_unpacked(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = SheetVisibleEnum.Visible
        titles = [found.name for found in book.sheets_metadata if found.visible == visible]
        if sheet is not None:
            titles = [title for title in book.sheet_names if folded(title) == folded(sheet)]
            if not titles:
                choices = listed([quoted(title) for title in book.sheet_names], most=40)
                raise InputError(f"{name} has no sheet {quoted(sheet)}. Choose from {choices}.")
        for title in titles:
            cells = book.get_sheet_by_name(title, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False)
            yield title, rows, [quoted(other) for other in titles if other != title]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). "
            "Save it again as xlsx or CSV, with no password."
        ) from None


def _require_small_when_unpacked(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        require_within(name, size, MOST_UNPACKED_BYTES, "bytes when unpacked")
        for part in archive.namelist():
            if re.search(r"worksheets/[^/]+\.xml$", part):
                cells = _rectangle(archive.read(part))
                require_within(name, cells, MOST_CELLS, "cells between A1 and its farthest entry")


def _rectangle(xml: bytes) -> int:
    """The cells up to the farthest entry. The reader makes room for them all, even if empty."""
    # A cell that closes its own tag is formatted but empty, and takes no room.
    columns, last_row = set(), b"0"
    for place in re.finditer(rb' r="([A-Z]+)(\d+)"[^>/]*>', xml):
        columns.add(place[1])
        last_row = place[2]
    letters = max(columns, key=lambda column: (len(column), column), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return width * int(last_row)
