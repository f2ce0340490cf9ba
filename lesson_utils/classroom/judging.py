"""Judges one saved answer with the key. No verdict in the student's file is looked at."""

import json
from dataclasses import dataclass, replace

from lesson_utils.classroom.key import Assignment, Task
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback, Spoiler
from lesson_utils.exercises.record import Unusable, decode
from lesson_utils.exercises.text import Text, say, typed
from lesson_utils.exercises.writing import MAX_LETTERS
from lesson_utils.notebook.answers import Answer

AWAITING, UNANSWERED = "awaiting a mark", "Not answered"
_NO_ANSWER = "The cell stopped with an error, or gave something that is no answer to this question."


@dataclass(frozen=True)
class Outcome:
    """An answer's points; or None, with the ``problem`` and the ``work`` for a person to see."""

    points: float | None
    verdict: str
    paragraphs: tuple[Text, ...] = ()
    mistake: str = ""
    problem: str = ""
    work: str = ""


class Judge:
    """Judges a class's answers, and each different answer only once."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._known: dict[tuple[str, str, str], Outcome] = {}

    def outcome(self, key: str, answer: Answer, student: str) -> Outcome:
        """The outcome for a student whose notebook bears this id."""
        task = self.assignment.tasks[key]
        if answer.problem:
            return _for_a_person(answer.problem, answer.text)
        seed = (answer.student or "") if task.exercise.is_personal else ""
        if (known := (key, seed, answer.text)) not in self._known:
            self._known[known] = self._judged(task, answer.text, seed)
        outcome = self._known[known]
        if task.exercise.is_personal and seed != student and outcome.work:
            problem = f"stale: worked with the data for {seed or 'an empty id'}"
            return _for_a_person(problem, outcome.work)
        return outcome

    def _judged(self, task: Task, text: str, student: str) -> Outcome:
        try:
            answer = decode(json.loads(text))
        except InputError as error:
            return _for_a_person("unreadable answer", str(error))
        if isinstance(answer, Unusable):
            return Outcome(0, "Not right", (say(_NO_ANSWER),))
        if answer is ...:
            return Outcome(0, UNANSWERED)
        if task.exercise.marked_by == "person" and isinstance(answer, str):
            return _for_a_person(AWAITING, answer)
        try:
            exercise = task.for_student(self.assignment.id, student)
            return _from_feedback(exercise.judge(answer), task.points)
        except Exception as error:  # One student's answer must not stop the class's grading.
            return _for_a_person("could not be judged", f"{type(error).__name__}: {text}"[:2_000])


def _from_feedback(feedback: Feedback, points: float) -> Outcome:
    paragraphs = tuple(p for p in feedback.paragraphs if not isinstance(p, Spoiler))
    work = " ".join(paragraph.plain for paragraph in paragraphs) or feedback.status
    if feedback.undecided:
        undecided = _for_a_person("could not be judged", work)
        return replace(undecided, paragraphs=paragraphs)
    if feedback.correct:
        return Outcome(points, "Correct", paragraphs, work=work)
    return Outcome(0, "Not right", paragraphs, feedback.mistake, work=work)


def _for_a_person(problem: str, work: str) -> Outcome:
    shown = say("You wrote: <>", typed(work.encode(errors="replace").decode(), MAX_LETTERS))
    return Outcome(None, "Not marked yet", (shown,), problem=problem, work=work)
