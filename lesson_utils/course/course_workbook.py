"""A learner's progress through the whole course, and the choice of their practice problems."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote

from lesson_utils.course.catalogue import (
    CourseExercises,
    Lesson,
    lesson_numbered,
    lesson_of,
    lessons,
)
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.text import Text, say
from lesson_utils.notebook.notes import Note, note
from lesson_utils.notebook.workbook import Workbook, count_done, is_done

if TYPE_CHECKING:
    from lesson_utils.exercises.families import Problem
    from lesson_utils.notebook.practice import Practice


class CourseWorkbook(Workbook):
    """A learner's work on the course's lessons."""

    def __init__(self) -> None:
        super().__init__(CourseExercises(), lambda key: lesson_of(key).exercise_ids)

    def progress(self, lesson: str | int | None = None) -> Note:
        if lesson is not None:
            one = lesson_numbered(lesson)
            return note(*self.summary(one.numbers), self._practice_done(one))
        statuses, problems = self.statuses(list(self.exercises)), self._problems()
        markdown, plain = ["| Lesson | Done | Practice |", "|:--|:--|:--|"], []
        for each in lessons():
            done = sum(is_done(statuses[key]) for key in each.exercise_ids)
            count = f"{done} of {len(each.exercise_ids)}{' ✓' * (done == len(each.exercise_ids))}"
            solved = _count_solved(problems, each)
            markdown.append(f"| {self._link(each).markdown} | {count} | {solved} |")
            plain.append(f"{each.title}: {count}" + (f"; practice: {solved}" if solved else ""))
        table = Text("\n".join(markdown), "\n".join(plain))
        review = 'For a problem from any lesson that you have begun, run `new_problem("review")`.'
        return note(f"**{count_done(statuses)}.**", self._next(statuses), table, review)

    @cached_property
    def _practice(self) -> "Practice":
        from lesson_utils.notebook.practice import Practice

        return Practice()

    def new_problem(self, lesson: str | int, seed: object) -> "Problem":
        """Pose a problem. See `new_problem`."""
        from lesson_utils.notebook.practice import drawn

        name = str(lesson).strip().lower()
        offered = [each for each in lessons() if each.has_families]
        if name == "review":
            begun = {lesson_of(key) for key in self.answers() if key in CourseExercises()}
            chosen = [each for each in offered if each in begun and seed is None] or offered
        elif name.isdigit() or name not in CourseExercises():
            chosen = [each for each in offered if each.number == f"{name:0>2}"]
        else:
            chosen = [each for each in offered if each == lesson_of(name)]
        if not chosen:
            numbers = ", ".join(each.number for each in offered)
            raise InputError(
                f'There are no problems for "{name}". Ask for "review", or for one of {numbers}.'
            )
        families = {key: family for each in chosen for key, family in each.families.items()}
        if name not in families and name.rpartition("-")[0] in families:
            name, _, seed = name.rpartition("-")
        families = {name: families[name]} if name in families else families

        def choose(fresh: str) -> "Problem":
            if seed is not None:
                return drawn(families, seed, {})
            return drawn(families, fresh, self._weights(families))

        return self._practice.pose(f"{name} {seed}", families, choose)

    def _problems(self) -> dict[str, str]:
        """The status of each practice problem that has been answered."""
        own = set(self.exercises)
        return self.statuses([k for k in self.answers() if k not in own and k in self.exercises])

    def _weights(self, families: Iterable[str]) -> dict[str, int]:
        """How often each family is to come up: more if it is untried, and most after mistakes."""
        homes = {key: lesson_of(key) for key in families}
        ids = [key for each in dict.fromkeys(homes.values()) for key in each.exercise_ids]
        statuses = self.statuses(ids) | self._problems()
        missed = [key for key, status in statuses.items() if status in ("wrong", "form")]

        def weight(family: str) -> int:
            tried = [key for key in statuses if key.rpartition("-")[0] == family]
            in_lesson = sum(lesson_of(key) == homes[family] for key in missed)
            return 1 + 2 * (not tried) + 4 * min(in_lesson, 3) + 8 * bool({*tried} & {*missed})

        return {family: weight(family) for family in homes}

    def _practice_done(self, lesson: Lesson) -> str:
        solved = _count_solved(self._problems(), lesson)
        return f"**Practice problems: {solved}.**" if solved else ""

    def _footer(self, key: str, feedback: Feedback) -> str:
        if key in (lesson := lesson_of(key)).exercise_ids:
            return super()._footer(key, feedback)
        again = f'For another, run `new_problem("{lesson.number}")` in a new cell.'
        return f"{self._practice_done(lesson)} {again}" if feedback.passed else ""

    def _next(self, statuses: dict[str, str]) -> Text:
        """The first exercise still to do, looking on from the furthest lesson that was begun."""
        ids = list(statuses)
        begun = [key for key in ids if statuses[key] != "blank"]
        start = ids.index(lesson_of(begun[-1]).exercise_ids[0]) if begun else 0
        for key in ids[start:] + ids[:start]:
            if not is_done(statuses[key]) and self.exercises[key].marked_by != "nobody":
                lesson = lesson_of(key)
                place = f"{lesson.numbers[key]}, {self.exercises[key].title}"
                return say("**Next:** <>, at exercise <>.", self._link(lesson), place)
        return say("You have finished the course.")

    def _link(self, lesson: Lesson) -> Text:
        """A link to the copy of a lesson that has the most answers, whatever its file is called."""
        answered = {lesson.notebook_name: 0}
        for path in self._paths():
            cells = [each for key, each in self._saved_in(path).items() if key in lesson.numbers]
            if 2 * len(cells) > len(lesson.numbers):  # A notebook with fewer is a scratch page.
                answered[path.name] = sum(not each.is_blank for each in cells)
        name = max(answered, key=answered.__getitem__)
        return Text(f"[{lesson.title}]({quote(name)})", lesson.title)


def _count_solved(problems: Mapping[str, str], lesson: Lesson) -> str:
    """Such as "2 of 3 solved", from each problem's status. It is empty if the lesson has none."""
    own = [status for key, status in problems.items() if lesson_of(key) == lesson]
    return f"{sum(map(is_done, own))} of {len(own)} solved" if own else ""
