"""The sheets of a workbook, as rows of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError, fromstring

from lesson_utils.data.header import Row
from lesson_utils.data.sizes import MOST_CELLS, MOST_UNPACKED_BYTES, require_within
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed, quoted

# A cell that closes its own tag is formatted but empty, and takes no room.
COLUMN = re.compile(rb' r="([A-Z]+)\d+"[^>/]*>')
LAST_ROW = re.compile(rb'.* r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')


def sheets(
    content: bytes, name: str, sheet: str | None
) -> Iterator[tuple[str, list[Row], tuple[str, ...], frozenset[int]]]:
    """Each visible sheet, or the one named: its title, rows, rivals' titles and hidden rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        hidden = _hidden_rows(content, name) if content.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        # The reader refuses to look for merged cells in ods, whose first part names its type.
        has_merged = b"opendocument" not in content[:100]
        visible = SheetVisibleEnum.Visible
        titles = [found.name for found in book.sheets_metadata if found.visible == visible]
        if sheet is not None:
            titles = [title for title in book.sheet_names if folded(title) == folded(sheet)]
            if not titles:
                choices = listed([quoted(title) for title in book.sheet_names], most=40)
                raise InputError(f"{name} has no sheet {quoted(sheet)}. Choose from {choices}.")
        for title in titles:
            cells = book.get_sheet_by_name(title, load_merged_cells=has_merged)
            rows: list[Row] = cells.to_python(skip_empty_area=False)
            for (top, left), (bottom, _) in (has_merged and cells.merged_cell_ranges) or ():
                for row in rows[top + 1 : bottom + 1]:  # A merged cell covers all of its rows.
                    row[left : left + 1] = rows[top][left : left + 1]
            others = tuple(other for other in titles if other != title)
            yield title, rows, others, hidden.get(title, frozenset())
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ParseError) as error:
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). "
            "Save it again as xlsx or CSV, with no password."
        ) from None


def _hidden_rows(content: bytes, name: str) -> dict[str, frozenset[int]]:
    """The numbers of each sheet's hidden rows. A workbook that would fill the memory is refused."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        require_within(name, size, MOST_UNPACKED_BYTES, "bytes when unpacked")
        by_file = {}
        for part in archive.namelist():
            if match := re.search(r"worksheets/([^/]+\.xml)$", part):
                cells = _rectangle(xml := archive.read(part))
                require_within(name, cells, MOST_CELLS, "cells between A1 and its farthest entry")
                if b"hidden=" in xml:
                    by_file[match[1]] = frozenset(map(int, HIDDEN_ROW.findall(xml)))
        if not by_file or not {BOOK, LINKS} <= set(archive.namelist()):
            return {}
        links = fromstring(archive.read(LINKS))
        files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
        return {
            sheet.get("name", ""): by_file.get(files.get(value, ""), frozenset())
            for sheet in fromstring(archive.read(BOOK)).iterfind(".//{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }


def _rectangle(xml: bytes) -> int:
    """The cells up to the farthest entry. The reader makes room for them all, even if empty."""
    letters = max(set(COLUMN.findall(xml)), key=lambda name: (len(name), name), default=b"")
    last = LAST_ROW.match(xml)
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return width * int(last[1] if last else 0)
