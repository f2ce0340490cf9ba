"""Any table of students. Each system's export is one, with rules of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from unicodedata import normalize

from lesson_utils.classroom.roster import Roster, Student, id_key, words
from lesson_utils.classroom.sheets import Sheet, read_number, written_number
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError

_ID_HEADING = re.compile(r"id\b|ident|login|user|mail|student.?n(o|r|umber)")
_NAME_HEADING = re.compile(r"name|^(student|first|last|given|family)$")
_OTHER_PERSON = re.compile(r"partner|mate\b|peer|tutor|advis|marker|grader|parent|\bta\b")
#: What a spreadsheet's owner puts beside a row of points, dates or averages.
_LABEL = re.compile(
    r"((max(imum)?|points?|pts|marks?|possible|out|of|due|dates?|deadline|total|class|average|mean"
    r"|median|weight) ?)*"
)


@dataclass(frozen=True)
class ScoreColumn:
    """A column of scores. A new one has no ``place``, and ``maximum`` is what it is out of."""

    place: int | None
    heading: str
    title: str
    maximum: float | None = None


class Export:
    """The students in a table, its columns of scores, and the upload that fills one of them."""

    #: Whether a column may be added unasked. In a system, that would make a second assignment.
    may_add_column = True
    #: Whether a score is of no use until `--out-of` gives the maximum that the export leaves out.
    needs_maximum = False
    #: What stands in a cell that has no score, in lower case.
    empty: tuple[str, ...] = ("", "-")

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet = _with_headings(sheet)
        self.headings = [" ".join(normalize("NFKC", name).split()) for name in sheet.header]
        self.names = self.name_places()
        self.ids, self.team = self.id_places(), self.team_place()
        if not any(map(any, sheet.rows)):
            raise InputError(f"{sheet.name} has headings but no students. Export it again.")
        people = defaultdict(list)
        for number, row in enumerate(sheet.rows):
            ids, name = self.ids_in(row), " ".join(row[k].strip() for k in self.names).strip()
            if ids and row != sheet.header and self.is_student(row, name):
                people[ids, name, "" if self.team is None else row[self.team]].append(number)
        if not people:
            raise InputError(f"No column of {sheet.name} tells the students apart. Add their ids.")
        self.roster = Roster([Student(*person, tuple(rows)) for person, rows in people.items()])

    @staticmethod
    def recognises(sheet: Sheet) -> bool:
        """Whether the table is this system's."""
        return True

    def places(self, headings: Iterable[str]) -> list[int]:
        """The indexes of the columns that have these headings, given in lower case."""
        return [place for place in map(self.sheet.place, headings) if place is not None]

    def name_places(self) -> list[int]:
        """The columns that together give a student's name."""
        headings = enumerate(map(folded, self.headings))
        return [
            place
            for place, heading in headings
            if _NAME_HEADING.search(heading)
            and not (_ID_HEADING.search(heading) or _OTHER_PERSON.search(heading))
            and not re.search("team|group|section|course|class", heading)
        ]

    def id_places(self) -> list[int]:
        """The columns of students' own ids: those headed as ids, and any with a value per student.

        A column that mostly repeats the ids of other rows, such as a lab partner's, is left out.
        """
        headed = {k for k, name in enumerate(self.headings) if _ID_HEADING.search(folded(name))}
        scored = {column.place for column in self.columns()} if not self.may_add_column else set()
        places, rows_of = [], dict[str, int]()
        for place in sorted(range(len(self.headings)), key=lambda place: place not in headed):
            cells = {k: id_key(row[place]) for k, row in enumerate(self.sheet.rows) if row[place]}
            keys = {k: cell.partition("@")[0] for k, cell in cells.items()}
            is_anothers = _OTHER_PERSON.search(folded(self.headings[place]))
            if is_anothers or place in (*self.names, *scored):
                continue
            if 2 * sum(rows_of.get(key, k) != k for k, key in keys.items()) >= len(keys):
                continue
            is_unique = len(set(cells.values())) > 0.9 * len(cells)
            is_varied = 2 * len(set(cells.values())) > len(cells)
            is_full = 2 * len(cells) > sum(map(any, self.sheet.rows))
            are_values = bool(place or headed) and any(map(_is_score_or_date, cells.values()))
            if (place in headed and is_varied) or (is_unique and is_full and not are_values):
                places.append(place)
                rows_of = {key: k for k, key in keys.items()} | rows_of
        return places or self.names[:1]

    def team_place(self) -> int | None:
        """The column that says who works together. A "group" may be a whole tutorial."""
        return next((k for k, name in enumerate(self.headings) if "team" in words(name)), None)

    def ids_in(self, row: list[str]) -> tuple[str, ...]:
        """What a row's student might type: each id, and an address without its domain."""
        cells = [row[place].strip() for place in self.ids]
        return tuple(dict.fromkeys(filter(None, cells + [c.partition("@")[0] for c in cells])))

    def is_student(self, row: list[str], name: str) -> bool:
        """False for a test student, and for a row of points or dates."""
        texts = [" ".join(words(row[place])) for place in (*self.ids, *self.names)]
        is_label = all(map(_LABEL.fullmatch, texts)) and any(map(_is_score_or_date, row))
        return not is_label and set(words(name)) not in ({"test", "student"}, {"demo", "student"})

    def columns(self) -> list[ScoreColumn]:
        """The columns that may take scores."""
        headings = enumerate(self.headings)
        return [ScoreColumn(k, name, name) for k, name in headings if k not in self.identifying()]

    def own_columns(self, assignment: str) -> list[ScoreColumn]:
        """The columns that are certainly this assignment's."""
        columns = self.columns()
        unnamed = [c for c in columns if folded(c.heading) in ("grade", "score", "mark")]
        unused = [c for c in unnamed if c.place is not None and not self.sheet.cells(c.place)]
        return titled(columns, assignment) or unused

    def new_column(self, title: str, maximum: float) -> ScoreColumn:
        return ScoreColumn(None, title, title, maximum)

    def identifying(self) -> list[int]:
        """The columns that an upload needs beside the scores."""
        return sorted({*self.ids, *self.names})

    def cell(self, student: Student, column: ScoreColumn) -> str:
        """What the export holds for a student, or "" if that is no score."""
        place = column.place
        cells = [] if place is None else [self.sheet.rows[k][place].strip() for k in student.rows]
        return next((cell for cell in cells if folded(cell) not in self.empty), "")

    def decimal_mark(self) -> str:
        has_commas = any(re.fullmatch(r"\d+,\d+", cell) for row in self.sheet.rows for cell in row)
        return "," if has_commas or self.sheet.delimiter == ";" else "."

    def upload(self, column: ScoreColumn, scores: Mapping[Student, float]) -> Sheet:
        """The students' rows, with the columns that identify them and the one that is filled."""
        mark, new = self.decimal_mark(), len(self.headings)
        place = new if column.place is None else column.place
        cells = {}
        for student in self.roster.students:
            for number in student.rows:
                cells[number] = [*self.sheet.rows[number], ""]
                if student in scores:
                    cells[number][place] = written_number(scores[student]).replace(".", mark)
        kept = sorted({*self.identifying(), place})
        rows = [[*self.sheet.header, column.heading], *(cells[k] for k in sorted(cells))]
        header, *body = ([row[k] for k in kept] for row in rows)
        return replace(self.sheet, header=header, rows=body)


def titled(columns: list[ScoreColumn], title: str) -> list[ScoreColumn]:
    """The columns with this heading, or else with this title, however it is spaced."""

    def spelling(text: str) -> list[str]:
        parts = re.split(r"(\d+)", " ".join(words(text)))
        return [id_key(part.replace(" ", "")) for part in parts]

    exact = [column for column in columns if folded(column.heading) == folded(title)]
    return exact or [column for column in columns if spelling(column.title) == spelling(title)]


def read_maximum(text: str) -> float | None:
    """What a column is out of, where a system separates thousands.

    >>> read_maximum("1,000.00"), read_maximum("7,50")
    (1000.0, 7.5)
    """
    return read_number(re.sub(r"[.,\s](?=\d{3}(\D|$))", "", text))


def _is_score_or_date(cell: str) -> bool:
    number = read_number(cell.removesuffix("%"))
    if number is None:
        return bool(re.match(r"\d{1,4}[-/.]\d\d?[-/.]\d\d", cell))
    return number <= 100 or not number.is_integer()


def _with_headings(sheet: Sheet) -> Sheet:
    """A list that starts with its first student gets headings, so that nobody is lost."""
    cells = [folded(cell) for cell in sheet.header]
    has_address = any(re.search(r"\w@\w", cell) for cell in cells)
    has_heading = any(_ID_HEADING.search(cell) or _NAME_HEADING.search(cell) for cell in cells)
    if not has_address and (has_heading or not re.search(r"\d", cells[0])):
        return sheet
    header = ["id", *(f"column {k + 1}" for k in range(1, len(sheet.header)))]
    return replace(sheet, header=header, rows=[sheet.header, *sheet.rows])
