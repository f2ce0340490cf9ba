"""What an instructor's lesson does on the learner's machine, which has only its notebook."""

import base64
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lesson_utils.course.catalogue import lesson_numbered
from lesson_utils.course.course_workbook import CourseWorkbook
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.notebook.answers import Answer, answers_in
from lesson_utils.notebook.files import Notebook, own_metadata
from lesson_utils.notebook.notes import Note, note
from lesson_utils.notebook.packing import unpacked
from lesson_utils.notebook.workbook import ACTIVE, Workbook


class LessonWorkbook(CourseWorkbook):
    """The course's workbook, with an instructor's exercises added or in place of the course's.

    It puts itself among the notebook's ``names``, where answer cells, `hint` and the rest find it.
    ``lesson`` is the entry of that name in the notebook's metadata: see docs/formats.md.
    """

    def __init__(self, names: dict[str, Any], lesson: Mapping[str, Any]) -> None:
        super().__init__()
        self.title, self.number, self.numbers = lesson["title"], lesson["number"], lesson["numbers"]
        self.is_edition = lesson["is_edition"]
        own = {key: unpacked(entry) for key, entry in lesson["exercises"].items()}
        in_the_course = self.neighbours
        self.exercises = ChainMap(own, self.exercises)  # type: ignore[arg-type]
        self.neighbours = lambda key: list(own) if key in own else in_the_course(key)
        if isinstance(earlier := names.get(ACTIVE), LessonWorkbook):
            self.given = earlier.given
        names[ACTIVE] = self

    def progress(self, lesson: str | int | None = None) -> Note:
        """This lesson's exercises, unless another lesson or the whole course is meant."""
        is_meant = not self.is_edition if lesson is None else f"{lesson:0>2}" == self.number
        if not is_meant:
            return super().progress(lesson)
        practice = [self._practice_done(lesson_numbered(self.number))] if self.is_edition else []
        return note(*self.summary(self.numbers), *practice)

    def _footer(self, key: str, feedback: Feedback) -> str:
        if key in self.numbers:
            return Workbook._footer(self, key, feedback)
        return super()._footer(key, feedback)

    def _answers_in(self, notebook: Notebook) -> dict[str, Answer]:
        if own_metadata(notebook).get("lesson", {}).get("title") == self.title:
            return answers_in(notebook)
        return {
            k: each for k, each in super()._answers_in(notebook).items() if k not in self.numbers
        }


def unpack_file(name: str, encoded: str) -> None:
    """Put a file that came in the notebook beside it. A different file of that name is kept."""
    path, content = Path(name), base64.b64decode(encoded)
    if not path.exists():
        path.write_bytes(content)
    elif path.read_bytes() != content:
        raise InputError(f"A different {name} is here already. Rename it, and run this cell again.")
