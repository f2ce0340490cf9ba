"""One learner's work on a set of exercises: checks, hints, solutions and what is done."""

import difflib
import json
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.record import MEDIA_TYPE, record
from lesson_utils.exercises.text import Text, joined, say, typed
from lesson_utils.notebook.answers import Answer, answers_in
from lesson_utils.notebook.files import (
    MALFORMED,
    Notebook,
    is_handout,
    notebooks_in,
    own_metadata,
    read_notebook,
    this_notebook,
)
from lesson_utils.notebook.notes import Note, folded_in_turn, note, publish
from lesson_utils.notebook.shell import running_cell, shell

if TYPE_CHECKING:
    from lesson_utils.fitting.points import Points

#: The kernel's workbook is kept among the notebook's names, so that clearing them clears it too.
ACTIVE = "_least_squares_workbook"
_DONE = {"correct": "✓ correct", "written": "✎ answered", "recorded": "✎ answered"}


@dataclass(frozen=True, repr=False)
class ShownFeedback(Feedback):
    """Feedback that `check` has displayed, so that ending the cell does not show it twice."""

    shown_in: int = 0

    def _ipython_display_(self) -> None:
        if shell().execution_count != self.shown_in:
            publish(self.text())


class Workbook(ABC):
    """The answers given in this kernel, together with those in the saved notebooks.

    ``neighbours`` gives, for an exercise's id, the ids of all the exercises in its lesson.
    """

    def __init__(
        self, exercises: Mapping[str, Exercise], neighbours: Callable[[str], Sequence[str]]
    ) -> None:
        self.exercises, self.neighbours = exercises, neighbours
        self.given: dict[str, Answer] = {}
        self.hints_taken: Counter[str] = Counter()
        self._files: dict[Path, tuple[float, dict[str, Answer]]] = {}
        self._statuses: dict[tuple[str, str, str], str] = {}

    def check(self, exercise: str | Exercise, answer: object = ...) -> Feedback:
        """Show feedback on an answer, and save the answer in the cell's output."""
        found = self._find(exercise)
        if isinstance(found, Text):
            return _show(Feedback("unclear").then(found))
        feedback = self._judged(found, answer)
        if isinstance(exercise, Exercise) or exercise not in self.exercises:
            return _show(feedback.then(self._help(found, feedback)))
        saved = self._record(exercise, answer, feedback)
        latest = Answer(json.dumps(saved["answer"]), time=time.time(), status=feedback.status)
        self.given[exercise] = latest
        self._statuses[exercise, found.question(), latest.text] = feedback.status
        if latest.is_blank:
            del self.given[exercise]
        shown = feedback.then(self._footer(exercise, feedback), self._help(found, feedback))
        return _show(shown, saved)

    def hint(self, exercise: str | Exercise) -> Note:
        """One more hint each time."""
        if isinstance(found := self._find(exercise), Text):
            return note(found)
        self.hints_taken[found.id] += 1
        hints, taken = found.hints, found.hints[: self.hints_taken[found.id]]
        lines = [f"**Hint {k} of {len(hints)}.** {hint}" for k, hint in enumerate(taken, 1)]
        if len(taken) < len(hints):
            return note(*lines, "Run this again for another.")
        solution = f' `solution("{found.id}")` shows the working.' if self._worked(found) else ""
        return note(*lines, f"There are no more hints.{solution}")

    def solution(self, exercise: str | Exercise, *, folded: bool = False) -> Note:
        """The worked solution. If ``folded``, it stays closed until it is clicked."""
        if isinstance(found := self._find(exercise), Text):
            return note(found)
        if not (worked := self._worked(found)):
            return note("There is no solution to show here. Try `hint`.")
        shown = note(*worked)
        if not folded:
            return shown
        markdown = folded_in_turn([("Worked solution", shown.text.markdown)])
        return Note(Text(markdown, f'Worked solution: run solution("{found.id}") to see it.'))

    def data_for(self, exercise: str | Exercise) -> "Points":
        """The points that an exercise is about."""
        if isinstance(found := self._find(exercise), Text):
            raise InputError(found.plain)
        if (points := found.points()) is None:
            raise InputError(f"The exercise {found.id} has no data of its own.")
        return points

    @abstractmethod
    def progress(self, lesson: str | int | None = None) -> Note:
        """What is done, and what is left."""

    def answers(self) -> dict[str, list[Answer]]:
        """For each exercise that has been answered, the latest answer in each notebook.

        One given in this kernel takes the place of an older one that this notebook has saved. If
        the editor does not say which notebook this is, that holds for every one.
        """
        saved = {path: self._saved_in(path) for path in self._paths()}
        is_known = (here := this_notebook()) in saved
        found = defaultdict(list)
        for path, answers in saved.items() or [(None, {})]:
            unsaved = self.given if path == here or not is_known else {}
            in_order = sorted([*answers.items(), *unsaved.items()], key=lambda pair: pair[1].time)
            for key, answer in {key: each for key, each in in_order if not each.is_blank}.items():
                found[key].append(answer)
        return dict(found)

    def statuses(self, ids: Sequence[str]) -> dict[str, str]:
        """The `Feedback.status` of each of these exercises.

        It is that of the newest answer, unless another notebook has the exercise done: to open
        and save an old copy of a lesson must not undo later work.
        """
        answers = self.answers()

        def status(key: str) -> str:
            newest_first = sorted(answers.get(key, ()), key=lambda answer: -answer.time)
            return max((self._status(key, a) for a in newest_first), key=is_done, default="blank")

        return {key: status(key) for key in ids}

    def summary(self, numbers: Mapping[str, str]) -> list[Text]:
        """Paragraphs on where some exercises stand, given each one's number by its id."""
        statuses = self.statuses(list(numbers))
        titles = {key: f"{numbers[key]} {self.exercises[key].title}".strip() for key in numbers}
        rows = [f"{self._standing(statuses[key])}: {title}" for key, title in titles.items()]
        return [say(f"**{count_done(statuses)}.**"), say("  \n".join(rows))]

    def _paths(self) -> Sequence[Path]:
        """The saved notebooks whose answers count."""
        return notebooks_in()

    def _answers_in(self, notebook: Notebook) -> dict[str, Answer]:
        """The answers to the course's exercises. An instructor's may have the same ids."""
        answers = {} if is_handout(notebook) else answers_in(notebook)
        return {k: v for k, v in answers.items() if k not in own_metadata(notebook).get("own", ())}

    def _saved_in(self, path: Path) -> dict[str, Answer]:
        """A file's answers, dated by when it was saved. It is read again only once it changes."""
        saved = path.stat().st_mtime
        if path not in self._files or self._files[path][0] != saved:
            answers: dict[str, Answer] = {}
            with suppress(*MALFORMED):
                answers = self._answers_in(read_notebook(path) or {"cells": []})
            self._files[path] = saved, {k: replace(a, time=saved) for k, a in answers.items()}
        return self._files[path][1]

    def _status(self, key: str, answer: Answer) -> str:
        exercise = self._as_set(key)
        if exercise.marked_by == "nobody":  # To judge it again would mean running its code.
            return answer.status or "unclear"
        if answer.problem:
            return "unclear"
        if (known := (key, exercise.question(), answer.text)) not in self._statuses:
            try:
                self._statuses[known] = self._judged(exercise, answer.value()).status
            except InputError:
                return "unclear"
        return self._statuses[known]

    def _standing(self, status: str) -> str:
        """How `summary` writes a status."""
        return _DONE.get(status, "○ to do" if status == "blank" else "◐ started")

    def _as_set(self, key: str) -> Exercise:
        """The exercise as this learner has it."""
        return self.exercises[key]

    def _judged(self, exercise: Exercise, answer: object) -> Feedback:
        return exercise.judge(answer)

    def _record(self, key: str, answer: object, feedback: Feedback) -> dict[str, Any]:
        return record(key, answer, running_cell()["source"])

    def _worked(self, exercise: Exercise) -> list[Text]:
        return exercise.worked()

    def _footer(self, key: str, feedback: Feedback) -> str:
        """The line under feedback: after a good answer, how much of the lesson is done."""
        return f"*{count_done(self.statuses(self.neighbours(key)))}.*" if feedback.passed else ""

    def _help(self, exercise: Exercise, feedback: Feedback) -> Text | None:
        """The hints and then the solution, folded. They need a page, but no kernel, to open."""
        if shell() is None:
            return None
        hints = () if feedback.correct or feedback.status == "written" else exercise.hints
        sections = [(f"Hint {k} of {len(hints)}", hint) for k, hint in enumerate(hints, 1)]
        if worked := self._worked(exercise):
            sections.append(("Worked solution", joined(worked, "\n\n").markdown))
        return Text(folded_in_turn(sections), "") if sections else None

    def _find(self, exercise: object) -> Exercise | Text:
        """The exercise that an id or an object stands for, or what to say if there is none."""
        if isinstance(exercise, Exercise):
            return exercise
        if not isinstance(exercise, str):
            return say('The exercise comes first, in quotation marks: `check("name", answer)`.')
        if exercise in self.exercises:
            return self._as_set(exercise)
        for value in shell().user_ns.values() if shell() else ():
            if isinstance(value, Exercise) and value.id == exercise:
                return value
        if not exercise:
            return say("The exercise's name belongs after `%%answer`, on the same line.")
        message = say("There is no exercise called <>.", typed(exercise))
        if close := difflib.get_close_matches(exercise.lower(), list(self.exercises), n=1):
            return message + say("Did you mean <>?", typed(close[0]))
        return message + say("If you changed the cell's first line, undo that with Ctrl+Z.")


def is_done(status: str) -> bool:
    """Correct, or answered where only a person can judge."""
    return status in _DONE


def count_done(statuses: Mapping[str, str]) -> str:
    return f"{sum(map(is_done, statuses.values()))} of {len(statuses)} exercises done"


def _show(feedback: Feedback, saved: dict[str, Any] | None = None) -> Feedback:
    """Display at once, so that the answer is saved wherever in its cell `check` stands."""
    if shell() is None:
        return feedback
    publish(feedback.text(), {MEDIA_TYPE: saved} if saved else {}, status=feedback.status)
    return ShownFeedback(**vars(feedback), shown_in=shell().execution_count)
