"""What `check`, `hint` and the rest mean inside a handout, on the student's machine."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from IPython.display import display
from sympy import Basic, Symbol

from lesson_utils.algebra.trees import free_names
from lesson_utils.classroom.personal import draw, personalised, points_of, seed_for
from lesson_utils.classroom.submissions import exercises_checked_in, student_id
from lesson_utils.course.catalogue import CourseExercises
from lesson_utils.exercises import Function, Number, Recipe, Written
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, UnclearError, framed
from lesson_utils.exercises.reading import read, unwrapped
from lesson_utils.exercises.record import BLANK, MEDIA_TYPE, UNUSABLE, Unusable, encode
from lesson_utils.exercises.steps import MAX_LINES
from lesson_utils.exercises.text import Text, displayed, say, typed
from lesson_utils.exercises.workbook import Note, Workbook, running_cell, shell
from lesson_utils.fitting.points import Points

_NO_ID = "**Your id is missing.** Type it in the first code cell, and run that cell."
_NEW_ID = (
    "**This answer is for the points of another id.** Run the cell above, and work it out again."
    " If it really comes to the same, restart the kernel and run all."
)


@dataclass(frozen=True, kw_only=True)
class Sealed(Exercise):
    """Stands in for an exercise whose answer is not here. It can only say what it has read."""

    kind: str

    def _judge(self, answer: Any) -> Feedback:
        read_as = {"Written": self._words, "Choice": self._letter}.get(self.kind, self._formulas)
        return Feedback("recorded").then(*read_as(answer))

    def _words(self, answer: Any) -> Sequence[Text]:
        return Written(id=self.id, prompt=self.prompt, model="")._judge(answer).paragraphs[:1]

    def _letter(self, answer: Any) -> Sequence[Text]:
        answer = unwrapped(answer)
        if not isinstance(answer, str | Symbol) or len(str(answer).strip(" ().")) != 1:
            raise UnclearError('Give one letter in quotation marks, like `"A"`.')
        return [say("You chose <>.", typed(str(answer)))]

    def _formulas(self, answer: Any) -> Sequence[Text]:
        several = self.kind == "Steps" and isinstance(answer, list | tuple)
        lines = [line for line in answer if line is not ...] if several else [answer]
        if len(lines) > MAX_LINES:
            raise UnclearError(f"That is more than {MAX_LINES} lines. A few will do.")
        return [say("You wrote"), *(displayed(read(line, _names_in(line))) for line in lines)]

    def instruction(self) -> str:
        return ""

    answer_code = instruction


def _names_in(line: Any) -> set[str]:
    """An instructor's exercise may have symbols of its own, so any name is let through."""
    if isinstance(line, list | tuple):
        return set().union(*map(_names_in, line))
    return set(free_names(line)) if isinstance(line, Basic) else set()


class Handout(Workbook):
    """One assignment's workbook. ``names`` are the notebook's, among which is ``student``.

    >>> settings = {"fit-by-hand": {"kind": "Number", "recipe": {"n": 5}, "feedback": False}}
    >>> handout = Handout({"student": "s1001"}, "hw1-0", settings)
    >>> len(handout.data_for("fit-by-hand")), handout.check("fit-by-hand", 1.5).status
    (5, 'recorded')
    """

    def __init__(
        self, names: Mapping[str, Any], assignment: str, settings: Mapping[str, Mapping[str, Any]]
    ) -> None:
        self.names, self.assignment, self.settings = names, assignment, settings
        exercises = {key: _exercise(key, setting) for key, setting in settings.items()}
        self.graded = [key for key in settings if settings[key]["kind"] != Function.__name__]
        super().__init__(exercises, lambda _: self.graded)
        #: For each personal exercise: whose points it last showed, and whose it was answered for.
        self.shown_to: dict[str, str] = {}
        self.answered_for: dict[str, str] = {}
        self.answers: dict[str, object] = {}
        self.checked_in_this_cell: set[str] = set()
        if kernel := shell():
            for hook in list(kernel.events.callbacks["post_run_cell"]):
                if isinstance(earlier := getattr(hook, "__self__", None), Handout):
                    kernel.events.unregister("post_run_cell", hook)
                    self._carry_on_from(earlier)
            kernel.events.register("post_run_cell", self._note_a_failure)

    def _carry_on_from(self, earlier: "Handout") -> None:
        """Run All makes a new handout, which must still know whose points each answer was for."""
        if self.names.get("handout") is earlier and earlier.assignment == self.assignment:
            self.answers, self.answered_for = earlier.answers, earlier.answered_for

    @property
    def student(self) -> str:
        return student_id(self.names.get("student"))

    def data_for(self, exercise_id: str) -> Points:
        if self._unknown(exercise_id) or "recipe" not in self.settings[exercise_id]:
            return super().data_for(exercise_id)
        if not self.student:
            _warn(f"{_NO_ID} Then run this cell again: these points are not your own yet.")
        elif self.shown_to.get(exercise_id, self.student) != self.student:
            _warn("**Your id has changed, and so have these points.** Work from the new ones.")
        self.shown_to[exercise_id] = self.student
        exercise = self._as_set(exercise_id)
        if isinstance(exercise, Number) and exercise.data:
            return exercise.data
        seed = seed_for(self.assignment, exercise_id, self.student)
        return points_of(draw(Recipe(**self.settings[exercise_id]["recipe"]), seed))

    def _worked_as(self, exercise_id: str) -> str:
        """The id whose data the student has in front of them."""
        return self.shown_to.get(exercise_id, self.student)

    def _as_set(self, exercise_id: str) -> Exercise:
        exercise = self.exercises[exercise_id]
        return personalised(exercise, self.assignment, self._worked_as(exercise_id))

    def judge(self, exercise_id: str, answer: object) -> Feedback:
        exercise, setting = self._as_set(exercise_id), self.settings[exercise_id]
        if exercise_id not in self.graded:
            return exercise.judge(answer)
        if not setting["feedback"]:
            exercise = Sealed(id=exercise_id, prompt=exercise.prompt, kind=setting["kind"])
        feedback = exercise.judge(answer)
        if feedback.passed and encode(answer) == UNUSABLE:
            return Feedback("unclear").then("It cannot be saved. Write it more plainly.")
        return feedback

    def saved(self, exercise_id: str, answer: object) -> dict[str, Any]:
        self.checked_in_this_cell.add(exercise_id)
        saved, student = super().saved(exercise_id, answer), self._worked_as(exercise_id)
        if "recipe" in self.settings[exercise_id] and saved["answer"] not in (BLANK, UNUSABLE):
            # Run All after a change of id must not pass an old answer off as one to new points.
            is_new = self.answers.get(exercise_id) != saved["answer"]
            if is_new or self.latest[exercise_id].correct:
                self.answers[exercise_id], self.answered_for[exercise_id] = saved["answer"], student
            student = self.answered_for[exercise_id]
        return saved | {"assignment": self.assignment, "student": student, "time": time.time()}

    def _note_a_failure(self, result: Any) -> None:
        """Record a cell that stopped before its `check`, to tell it from one that was never run."""
        if result is not None and not result.success:
            for key in exercises_checked_in(running_cell()) & set(self.graded):
                if key not in self.checked_in_this_cell:
                    self.latest[key] = Feedback("unclear")
                    text = f"The cell stopped, so it gave no answer to {key}."
                    display({"text/plain": text, MEDIA_TYPE: self.saved(key, Unusable())}, raw=True)
        self.checked_in_this_cell.clear()

    def _is_out_of_date(self, exercise_id: str) -> bool:
        return self.answered_for.get(exercise_id, self.student) != self.student

    def _footer(self, exercise_id: str, feedback: Feedback) -> str:
        if not self.student:
            return _NO_ID
        if self._is_out_of_date(exercise_id):
            return _NEW_ID
        return super()._footer(exercise_id, feedback)

    def _standing(self, exercise_id: str) -> str:
        if self._is_out_of_date(exercise_id):
            return "✗ **to do again, with the points for your new id**"
        return super()._standing(exercise_id)

    def _after_hints(self, exercise_id: str) -> str:
        return "There are no more hints."

    def solution(self, exercise_id: str, *, folded: bool = False) -> Note:
        return Note(framed(say("An assignment has no solutions to show. Try `hint` instead.")))

    def progress(self, _lesson: object = None) -> Note:
        """What is answered, and how to hand it in."""
        who = say("Your id is <>.", typed(self.student)) if self.student else say(_NO_ID)
        save = say("**Now save this notebook** (*File ▸ Save Notebook*), and hand in the file.")
        parts = [framed(who), self.summary(self.graded).text, framed(save, "#d2691e")]
        markdown, plain = ("\n\n".join(form) for form in zip(*map(astuple, parts), strict=True))
        return Note(Text(markdown, plain))


def _exercise(key: str, setting: Mapping[str, Any]) -> Exercise:
    """The course's exercise with the assignment's recipe, or else a stand-in."""
    exercise = None if "hints" in setting else CourseExercises().get(key)
    if exercise is None:
        return Sealed(id=key, prompt="", hints=setting.get("hints", ()), kind=setting["kind"])
    if isinstance(exercise, Number):
        recipe = Recipe(**setting["recipe"]) if "recipe" in setting else None
        return replace(exercise, personal=recipe)
    return exercise


def _warn(message: str) -> None:
    display(Note(framed(say(message), "#d2691e")))
