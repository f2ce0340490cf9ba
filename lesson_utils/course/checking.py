"""`check`, `hint`, `solution`, `data_for` and `progress`: for the course, or an open handout."""

from functools import cache
from typing import TYPE_CHECKING

from lesson_utils.course.catalogue import CourseExercises, lesson_numbered, lesson_of, lessons
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.text import Text, say
from lesson_utils.notebook.notes import Note, note
from lesson_utils.notebook.shell import shell
from lesson_utils.notebook.workbook import ACTIVE, Workbook, count_done, is_done

if TYPE_CHECKING:
    from lesson_utils.fitting.points import Points


class CourseWorkbook(Workbook):
    """A learner's work on the course's lessons."""

    def __init__(self) -> None:
        super().__init__(CourseExercises(), lambda key: lesson_of(key).exercise_ids)

    def progress(self, lesson: str | int | None = None) -> Note:
        if lesson is not None:
            return note(*self.summary(lesson_numbered(lesson).numbers))
        statuses = self.statuses(list(self.exercises))
        markdown, plain = ["| Lesson | Done |", "|:--|:--|"], []
        for each in lessons():
            done = sum(is_done(statuses[key]) for key in each.exercise_ids)
            count = f"{done} of {len(each.exercise_ids)}{' ✓' * (done == len(each.exercise_ids))}"
            markdown.append(f"| [{each.title}]({each.notebook_name}) | {count} |")
            plain.append(f"{each.title}: {count}")
        table = Text("\n".join(markdown), "\n".join(plain))
        return note(f"**{count_done(statuses)}.**", self._next(statuses), table)

    def _next(self, statuses: dict[str, str]) -> Text:
        """The first exercise still to do, looking on from the furthest lesson that was begun."""
        ids = list(statuses)
        begun = [key for key in ids if statuses[key] != "blank"]
        start = ids.index(lesson_of(begun[-1]).exercise_ids[0]) if begun else 0
        for key in ids[start:] + ids[:start]:
            if not is_done(statuses[key]) and self.exercises[key].marked_by != "nobody":
                lesson = lesson_of(key)
                link = Text(f"[{lesson.title}]({lesson.notebook_name})", lesson.title)
                place = f"{lesson.numbers[key]}, {self.exercises[key].title}"
                return say("**Next:** <>, at exercise <>.", link, place)
        return say("You have finished the course.")


@cache
def _outside_a_kernel() -> dict[str, Workbook]:
    return {}


def _workbook() -> Workbook:
    names: dict[str, Workbook] = shell().user_ns if shell() else _outside_a_kernel()
    if ACTIVE not in names:
        names[ACTIVE] = CourseWorkbook()
    return names[ACTIVE]


def check(exercise_id: str | Exercise, answer: object = ...) -> Feedback:
    """Show feedback on an answer, which is text as in an answer cell, or a Python value.

    An exercise object may stand for the id. The answer is saved in the cell's output.

    >>> check("first-formula", "m^2 - 6mb + 9b^2").correct
    True
    """
    return _workbook().check(exercise_id, answer)


def hint(exercise_id: str | Exercise) -> Note:
    """Show one more hint each time.

    >>> print(hint("slope-formula"))  # doctest: +ELLIPSIS
    Hint 1 of ...
    """
    return _workbook().hint(exercise_id)


def solution(exercise_id: str | Exercise, *, folded: bool = False) -> Note:
    """Show the worked solution. If ``folded``, it stays closed until it is clicked.

    >>> solution("slope-formula", folded=True)
    Worked solution: run solution("slope-formula") to see it.
    """
    return _workbook().solution(exercise_id, folded=folded)


def data_for(exercise_id: str | Exercise) -> "Points":
    """The points that an exercise is about.

    >>> len(data_for("fit-by-hand"))
    4
    """
    return _workbook().data_for(exercise_id)


def progress(lesson: str | int | None = None) -> Note:
    """List which of a lesson's exercises are done; or show the whole course, and what is next.

    It reads the notebooks that are saved in this folder, so it survives a restart.

    >>> "exercises done" in str(progress("00"))
    True
    """
    return _workbook().progress(lesson)
