"""An instructor's term for the tests: hand in files, grade, and read or edit the sheets."""

import csv
import json

from lesson_utils.classroom.grading import grade
from tests.classroom.students import answer_place, answering, as_student, sheet

PROSE = "why-both-flat"


class Term:
    """``template`` is the assignment's handout, rightly answered, with no personal data."""

    def __init__(self, folder, template, keys):
        self.folder, self.template, self.keys = folder, template, keys
        self.home = folder.parent

    def notebook(self, student, score=3, prose=None):
        """A notebook in which the first ``score`` exercises are right, and the others are blank."""
        notebook = as_student(self.template, student)
        answers = dict.fromkeys(self.keys[score:], "...") | ({PROSE: prose} if prose else {})
        for key, text in answers.items():
            notebook.cells[answer_place(notebook, key)].source = answering(key, text)
        return json.dumps(notebook).encode()

    def hand_in(self, files, into="in"):
        """Write files, each given as its bytes or as the arguments of `notebook`."""
        for name, content in files.items():
            (path := self.home / into / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else self.notebook(*content))

    def grade(self, roster=None, source="in", encoding="utf-8", **options):
        """Grade with the text of a roster, and return what the instructor is told."""
        if roster:
            (self.home / "export.csv").write_bytes(roster.encode(encoding))
        path = self.home / "export.csv" if roster else None
        return "\n".join(grade(self.folder, self.home / source, path, **options))

    def rows(self, name):
        return sheet(self.folder / name)

    def scores(self):
        return {row["student"]: row["score"] for row in self.rows("grades.csv")}

    def statuses(self):
        return {row["student"]: row["status"] for row in self.rows("grades.csv")}

    def uploaded(self, by="id", column="hw1"):
        """The cells of the upload that are filled."""
        return {row[by]: row[column] for row in self.rows("gradebook.csv") if row[column]}

    def edit(self, name, change=lambda row: {}, add=(), save_as=None):
        """Change a sheet's rows and add some, as a person would."""
        rows = [row | (change(row) or {}) for row in self.rows(name)] + list(add)
        headings = [*dict.fromkeys([*self._headings(name), *(k for row in rows for k in row)])]
        with (self.folder / (save_as or name)).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, headings)
            writer.writeheader()
            writer.writerows(rows)

    def page(self, student):
        return (self.folder / "feedback" / f"feedback-{student}.html").read_text(encoding="utf-8")

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def _headings(self, name):
        return next(csv.reader((self.folder / name).read_text("utf-8-sig").splitlines()))
