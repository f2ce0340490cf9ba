"""What an answer cell, `check` and the rest mean inside a handout, on the student's machine."""

import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lesson_utils.classroom.personal import questions_shown, seed_for, student_id, typed_ids
from lesson_utils.classroom.settings import HandoutSetting, read_setting
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.record import UNUSABLE, encode
from lesson_utils.exercises.storing import restored
from lesson_utils.exercises.text import Text, say, typed
from lesson_utils.notebook.answers import Answer, answers_in, is_of_assignment
from lesson_utils.notebook.files import (
    MALFORMED,
    OPENED,
    Notebook,
    notebooks_in,
    read_notebook,
    this_notebook,
)
from lesson_utils.notebook.notes import Note, note, posed, publish
from lesson_utils.notebook.workbook import ACTIVE, Workbook

if TYPE_CHECKING:
    from lesson_utils.fitting.points import Points

_NO_ID = "**Your id is missing.** Type it in the first code cell, and run that cell."
_OTHER_ID = (
    "**This answer was not worked for your present id.** Run the cell above to see your own"
    " question, and work it out again. If it comes to the same, run this cell once with no answer,"
    " and then put the answer back."
)


class Handout(Workbook):
    """One assignment's workbook. ``names`` are the notebook's, among which is ``student``.

    Making it turns the notebook's answer cells, `check`, `hint` and `progress` over to it.

    >>> handout = Handout({"student": "s1001"}, "hw1-0", {"partial-m": {"number": "1"}})
    >>> handout.check("partial-m", "m").correct
    False
    """

    def __init__(
        self, names: dict[str, Any], assignment: str, settings: Mapping[str, Mapping[str, Any]]
    ) -> None:
        self.names, self.assignment = names, assignment
        self.settings: dict[str, HandoutSetting] = {
            k: read_setting(k, v) for k, v in settings.items()
        }
        exercises = {key: setting.exercise for key, setting in self.settings.items()}
        self.graded = [key for key, each in exercises.items() if each.marked_by != "nobody"]
        super().__init__(exercises, lambda _: self.graded)
        #: For each personal exercise: whose question is on the page, and the last answer given.
        self.shown_to: dict[str, str] = {}
        self.answered: dict[str, Answer] = {}
        self.saved_id = ""
        self._personal: dict[tuple[str, str], Exercise] = {}
        earlier = names.get(ACTIVE)
        if isinstance(earlier, Handout) and earlier.assignment == assignment:
            self.shown_to, self.answered = earlier.shown_to, earlier.answered
            self.given, self.saved_id = earlier.given, earlier.saved_id
        elif saved := names.get(OPENED) or next(map(read_notebook, self._paths()), None):
            with suppress(*MALFORMED):
                self.saved_id = ["", *typed_ids(saved)][-1]
                self.shown_to, self.answered = questions_shown(saved), self._answers_in(saved)
        names[ACTIVE] = self

    @property
    def student(self) -> str:
        """The id from its cell; or, until that has been run, from the saved notebook."""
        return student_id(self.names.get("student", self.saved_id))

    def question(self, key: str) -> None:
        """Show a personal exercise as this student has it."""
        if not self.student:
            publish(note(f"{_NO_ID} Then run this cell, to see your own question.").text)
            return
        question = posed(self._as_set(key))
        publish(Text(question, say(question).plain), question=key, student=self.student)
        self.shown_to[key] = self.student

    def solve(self, stored: dict[str, Any]) -> None:
        """For the instructor's solution: answer a personal exercise for the id that is typed."""
        exercise = restored(stored)
        if self.student:
            seed = seed_for(self.assignment, exercise, self.student)
            own = exercise.for_seed(seed, self.settings[exercise.id].private)
            self.answered.pop(exercise.id, None)
            self.check(own.id, own.model_answer())
            publish(note("**Worked solution, for this id**", *own.worked()).text)

    def data_for(self, exercise: str | Exercise) -> "Points":
        if isinstance(exercise, str) and self._is_personal(exercise):
            if self._lacks_id(exercise):
                raise InputError(say(_NO_ID).plain)
            if not self.student:
                publish(note(f"{_NO_ID} These points are not your own: do not use them.").text)
            self.shown_to[exercise] = self.student
        return super().data_for(exercise)

    def progress(self, lesson: str | int | None = None) -> Note:
        """What is answered, and how to hand it in."""
        who = say("Your id is <>.", typed(self.student)) if self.student else _NO_ID
        summary = self.summary({key: self.settings[key].number for key in self.graded})
        save = "**Now save this notebook** (*File ▸ Save Notebook*), and hand in the file."
        return note(who, *summary, save)

    def _is_personal(self, key: str) -> bool:
        return key in self.exercises and self.exercises[key].is_personal

    def _lacks_id(self, key: str) -> bool:
        return self._is_personal(key) and not self.student and self.settings[key].waits_for_id

    def _as_set(self, key: str) -> Exercise:
        if (own := (key, self.student)) not in self._personal:
            seed = seed_for(self.assignment, self.exercises[key], self.student)
            self._personal[own] = self.settings[key].for_seed(seed)
        return self._personal[own]

    def _worked_for(self, key: str, text: str) -> str:
        """The id whose question an answer is to. Running it again does not change that."""
        if not self._is_personal(key):
            return self.student
        earlier = self.answered.get(key)
        if earlier and earlier.text == text and earlier.student is not None:
            return earlier.student
        return self.shown_to.get(key, self.student)

    def _judged(self, exercise: Exercise, answer: object) -> Feedback:
        if self._lacks_id(exercise.id):
            return Feedback("blank").then(f"{_NO_ID} Then run the cell above this one.")
        feedback, tree = exercise.judge(answer), encode(answer)
        if exercise.id not in self.graded or feedback.status == "blank":
            return feedback
        if feedback.passed and tree == UNUSABLE:
            return Feedback("unclear").then("It cannot be saved. Write it more plainly.")
        if not feedback.correct and self._worked_for(exercise.id, json.dumps(tree)) != self.student:
            return Feedback("unclear").then(_OTHER_ID)
        return feedback

    def _record(self, key: str, answer: object, feedback: Feedback) -> dict[str, Any]:
        saved = super()._record(key, answer, feedback)
        text = json.dumps(saved["answer"])
        is_settled = feedback.correct or Answer(text).is_blank
        student = self.student if is_settled else self._worked_for(key, text)
        if student or "student" in self.names:
            self.answered[key] = Answer(text, student)
        return saved | {"assignment": self.assignment, "student": student, "time": time.time()}

    def _status(self, key: str, answer: Answer) -> str:
        status = super()._status(key, answer)
        is_another_ids = self._worked_for(key, answer.text) != self.student
        return "another id" if is_another_ids and status != "correct" else status

    def _standing(self, status: str) -> str:
        again = "✗ **to do again, for your present id**"
        return again if status == "another id" else super()._standing(status)

    def _footer(self, key: str, feedback: Feedback) -> str:
        if self.student:
            return super()._footer(key, feedback)
        return "" if self._lacks_id(key) else _NO_ID

    def _worked(self, exercise: Exercise) -> list[Text]:
        return []

    def _paths(self) -> Sequence[Path]:
        """This notebook's file. If the server has not named it, the assignment's latest."""
        if path := this_notebook():
            return [path]
        for path in reversed(notebooks_in()):
            with suppress(*MALFORMED):
                if is_of_assignment(read_notebook(path) or {}, self.assignment):
                    return [path]
        return []

    def _answers_in(self, notebook: Notebook) -> dict[str, Answer]:
        return answers_in(notebook, self.assignment)
