"""A sheet that people fill in, such as marks.csv, merged with their copies of it.

`grade` adds rows to the main sheet, and copies into it what was entered in any other. So an entry
outlives the copy that it was typed in. The column ``copied`` tells such a row from a person's own.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lesson_utils.classroom.sheets import (
    Sheet,
    as_text,
    from_text,
    read_number,
    read_sheets,
    written_number,
)
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_COPIED = "copied"


@dataclass(frozen=True, eq=False)
class SheetRow:
    """A row of a sheet, whose cells are looked up by heading."""

    sheet: str
    number: int
    cells: Mapping[str, str]

    def __getitem__(self, heading: str) -> str:
        return self.cells.get(heading, "")

    def __str__(self) -> str:
        return f"row {self.number} of {self.sheet}"


@dataclass(frozen=True)
class Layout:
    """A kind of sheet. `grade` writes its ``columns``, and people fill in the ``entered`` ones."""

    stem: str
    columns: tuple[str, ...]
    entered: tuple[str, ...]
    #: What tells one added row from another. A listed row has a ``reference`` as well.
    subject: tuple[str, ...]


def short_hash(*parts: str, length: int = 8) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:length]


def comments_in(rows: Iterable[SheetRow]) -> tuple[str, ...]:
    """Each different comment in these rows."""
    return tuple(dict.fromkeys(row["comment"] for row in rows if row["comment"]))


def entries_under(heading: str, rows: Iterable[SheetRow]) -> str:
    """What these rows hold in one column, and where, for a message about a conflict."""
    return " and ".join(f"{row[heading]} in {row}" for row in rows)


def unknown_student(row: SheetRow) -> str:
    """The message for a row whose student fits nobody in the class, or several."""
    return f"{row['student']!r} in {row} is not one student's id."


class SharedSheet:
    """A sheet in an assignment's folder, and the copies of it there.

    ``filled`` holds the rows that someone has filled in, from all of them. ``listed`` holds the
    references that need no new row.
    """

    def __init__(self, folder: Path, layout: Layout) -> None:
        self.layout, self.path = layout, folder / f"{layout.stem}.csv"
        self._stamp = self._modified()
        paths = [path for path in sorted(folder.iterdir()) if self._is_copy(path)]
        self._main = self._sheets(self.path)[0] if self._stamp else None
        self._rows = self._entries(self._main) if self._main else []
        others = [e for path in paths for sheet in self._sheets(path) for e in self._entries(sheet)]
        self._others: dict[tuple[str, ...], list[SheetRow]] = defaultdict(list)
        for entry in filter(self._is_filled, others):
            self._others[self._identity(entry)].append(entry)
        own = [
            entry
            for entry in filter(self._is_filled, self._rows)
            if not (self._is_copied(entry) and self._identity(entry) in self._others)
        ]
        self.filled = [*own, *(entry for each in self._others.values() for entry in each)]
        self.listed = {folded(entry["reference"]) for entry in self._rows}
        self._new: list[Mapping[str, str]] = []

    def list_row(self, cells: Mapping[str, str]) -> None:
        """Add a row to the main sheet, unless it has one with that reference."""
        if cells["reference"] not in self.listed:
            self.listed.add(cells["reference"])
            self._new.append(cells)

    def output(self) -> dict[str, bytes]:
        """The main sheet's name and new content, if it needs any. Its own columns and rows stay."""
        if self._modified() != self._stamp:
            raise InputError(f"{self.path} was saved during grading. Grade again.")
        changes: dict[int, Mapping[str, str]] = {}
        new = {self._identity(SheetRow("", 0, cells)): cells for cells in self._new}
        places = {self._identity(entry): k for k, entry in enumerate(self._rows)}
        for identity, entries in self._others.items():
            best = max(entries, key=lambda entry: len(self._entered(entry)))
            if len({self._entered(entry, without="comment") for entry in entries}) > 1:
                continue
            copied = {name: best[name] for name in self.layout.columns if name in best.cells}
            copied[_COPIED] = f"{best.sheet} #{short_hash(self._entered(best), length=6)}"
            row = self._rows[places[identity]] if identity in places else None
            if row is None:
                new[identity] = {**new.get(identity, {}), **copied}
            elif (self._is_copied(row) or not self._is_filled(row)) and (
                self._entered(row) != self._entered(best) or row["out of"] != best["out of"]
            ):
                changes[places[identity]] = copied
        if self._main and not changes and not new:
            return {}
        return {self.path.name: self._updated(changes, new.values()).content()}

    def _updated(
        self, changes: Mapping[int, Mapping[str, str]], new: Iterable[Mapping[str, str]]
    ) -> Sheet:
        """The main sheet with some rows changed, by index, and the new ones added below."""
        sheet = self._main or Sheet(self.path.name, [], [])
        added = sorted(new, key=lambda cells: cells.get(self.layout.columns[0], ""))
        used = {name for cells in (*changes.values(), *added) for name in cells}
        missing = [name for name in (*self.layout.columns, _COPIED) if sheet.place(name) is None]
        missing = [name for name in missing if name in used or name != _COPIED]
        header = [*sheet.header, *missing]
        names = [folded(name) for name in header]
        rows = [[*row, *[""] * len(missing)] for row in sheet.rows]
        for place, cells in changes.items():
            old = zip(names, rows[place], strict=True)
            rows[place] = [as_text(cells[name]) if name in cells else cell for name, cell in old]
        rows += [[as_text(cells.get(name, "")) for name in names] for cells in added]
        return replace(sheet, header=header, rows=rows, encoding="utf_8_sig", quote_all=True)

    def _is_copy(self, path: Path) -> bool:
        is_named = path.name.lower().startswith(self.layout.stem)
        return is_named and path.suffix.lower() in _SUFFIXES and path != self.path

    def _sheets(self, path: Path) -> Sequence[Sheet]:
        heading = self.layout.entered[0]
        sheets = read_sheets(path, heading)
        if not sheets or any([*map(folded, s.header)].count(heading) > 1 for s in sheets):
            raise InputError(
                f"{path} needs one column headed {heading}. Put that back; or, if it is not a copy"
                f" of {self.path.name}, give it a name that does not start with {self.layout.stem}."
            )
        return sheets

    def _entries(self, sheet: Sheet) -> list[SheetRow]:
        names = [folded(name) for name in sheet.header]
        return [
            # Sheets that were pasted together repeat their headings.
            SheetRow(
                sheet.name,
                k,
                {} if row == sheet.header else dict(zip(names, map(from_text, row), strict=True)),
            )
            for k, row in enumerate(sheet.rows, sheet.first_row)
        ]

    def _identity(self, entry: SheetRow) -> tuple[str, ...]:
        """What is the same in every copy of one row, whatever is entered in it."""
        subject = [name for name in self.layout.subject if name not in self.layout.entered]
        names = ("reference", *(subject if entry["reference"] else self.layout.subject))
        return tuple(folded(entry[name]).lstrip("0") for name in names)

    def _is_filled(self, entry: SheetRow) -> bool:
        return any(entry[name] for name in self.layout.entered)

    def _entered(self, entry: SheetRow, without: str = "") -> str:
        """What was entered, in a form that saving in another spreadsheet does not change."""
        cells = (entry[name] for name in self.layout.entered if name != without)
        return "\n".join(written_number(read_number(c)) or " ".join(c.split()) for c in cells)

    def _is_copied(self, entry: SheetRow) -> bool:
        """Whether a row holds what `grade` copied into it, and has not been edited since."""
        return entry[_COPIED].endswith(short_hash(self._entered(entry), length=6))

    def _modified(self) -> int:
        return self.path.stat().st_mtime_ns if self.path.exists() else 0
