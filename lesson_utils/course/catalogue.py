"""Finds the lessons and their exercises. An instructor's own lesson is read in the same way."""

import importlib.util
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lesson_utils.errors import InputError

if TYPE_CHECKING:
    from lesson_utils.exercises.exercise import Exercise
    from lesson_utils.exercises.families import Family

_HERE = Path(__file__).parent
#: A line that places an exercise, its folded solution, or a file for the notebook to carry.
PLACEMENT = re.compile(r"^\{\{ *(exercise|solution|file) +(.+?) *\}\} *$", re.MULTILINE)
#: Any comment but jupytext's own markers for cells.
_COMMENT = re.compile(r"<!--(?!\s*#(?:end)?(?:region|raw|markdown|md)\b).*?-->", re.DOTALL)


@dataclass(frozen=True)
class Lesson:
    """A jupytext Markdown file. Its exercises are ``EXERCISES`` in a .py of the same name."""

    path: Path

    @cached_property
    def text(self) -> str:
        """The source without the author's comments, which may hold answers and span cells."""
        try:
            return _COMMENT.sub("", self.path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError as error:
            raise InputError(f"Cannot read {self.path}. Save it as UTF-8 text.") from error

    @property
    def is_own(self) -> bool:
        """Whether it is an instructor's, and so not on the learner's machine."""
        return self not in lessons()

    @cached_property
    def original(self) -> "Lesson":
        """The course's lesson that this is an edition of, or else itself.

        An edition has kept the number, and at least one of the exercises.
        """
        ids = set(self.exercise_ids)
        same = (each for each in lessons() if each.number == self.number)
        return next((each for each in same if ids & set(each.exercise_ids)), self)

    @property
    def title(self) -> str:
        heading = re.search(r"^# (.+)$", self.text, re.MULTILINE)
        return heading[1] if heading else self.path.stem

    @property
    def number(self) -> str:
        """Such as "03". It is empty for a lesson whose title does not start with one."""
        return self.title[:2] if re.match(r"[0-9]{2}\b", self.title) else ""

    @property
    def notebook_name(self) -> str:
        return "_".join(re.findall(r"\w+", self.original.title.lower())) + ".ipynb"

    @cached_property
    def exercise_ids(self) -> list[str]:
        return [key for kind, key in PLACEMENT.findall(self.text) if kind == "exercise"]

    @cached_property
    def numbers(self) -> dict[str, str]:
        """Each exercise's number, such as "4.2", by its id."""
        prefix = f"{int(self.number)}." if self.number else ""
        return {key: f"{prefix}{place}" for place, key in enumerate(self.exercise_ids, 1)}

    def section_of(self, exercise_id: str) -> str:
        """The heading under which an exercise stands, or nothing if it comes before the first."""
        places = {found.groups(): found.start() for found in PLACEMENT.finditer(self.text)}
        above = self.text[: places.get(("exercise", exercise_id), 0)]
        return str(["", *re.findall(r"^## (.+)$", above, re.MULTILINE)][-1]).strip()

    @cached_property
    def exercises(self) -> dict[str, "Exercise"]:
        """The exercises, in the order in which the lesson places them."""
        module = self.path.with_suffix(".py")
        defined = exercises_in(module) if self.exercise_ids or module.is_file() else {}
        placed = [key for kind, key in PLACEMENT.findall(self.text) if kind != "file"]
        for key in [*placed, *defined]:
            if key not in defined or self.exercise_ids.count(key) != 1:
                raise InputError(
                    f"{self.path.name} must place the exercise {key} once, and"
                    f" {self.path.stem}.py must have it in EXERCISES."
                )
        return {key: defined[key] for key in self.exercise_ids}

    @cached_property
    def families(self) -> dict[str, "Family"]:
        """The lesson's families of problems by id, if it is one of the course's and has any."""
        if not self.has_families:
            return {}
        module = importlib.import_module(f"lesson_utils.course.families.{self.path.stem}")
        return {family.id: family for family in module.FAMILIES}

    @property
    def has_families(self) -> bool:
        return self in lessons() and (_HERE / "families" / f"{self.path.stem}.py").is_file()

    def exercise(self, exercise_id: str) -> "Exercise":
        """One of the lesson's exercises, one of its families, or a problem from one of those."""
        from lesson_utils.notebook.practice import problem_named

        if exercise_id in self.exercise_ids:
            return self.exercises[exercise_id]
        if exercise_id not in self._drawn:
            found = self.families.get(exercise_id) or problem_named(exercise_id, self.families)
            self._drawn[exercise_id] = found
        return self._drawn[exercise_id]

    @cached_property
    def _drawn(self) -> dict[str, "Exercise"]:
        return {}


@contextmanager
def about(exercise_id: str) -> Iterator[None]:
    """Name the exercise in any error about it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"In the exercise {exercise_id}: {error}") from error


def is_the_courses(exercise: "Exercise", reworded: bool = False) -> bool:
    """Whether the course has this very exercise; or, if ``reworded``, one with the same answer."""
    from lesson_utils.notebook.packing import has_same_answer, packed

    if (ours := CourseExercises().get(exercise.id)) is None or type(ours) is not type(exercise):
        return False
    with about(exercise.id):
        return has_same_answer(ours, exercise) if reworded else packed(ours) == packed(exercise)


def exercises_in(path: Path) -> dict[str, "Exercise"]:
    """Run a module of exercises, and return its ``EXERCISES`` by id."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"There is no file {path}. It should hold a list called EXERCISES.")
    module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        exercises = {exercise.id: exercise for exercise in module.EXERCISES}
    except Exception as error:  # An author's file may raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == spec.origin]
        raise InputError(
            f"Cannot read the EXERCISES of {path.name}{''.join(lines[:1])}: {error}"
        ) from error
    if len(exercises) < len(module.EXERCISES):
        raise InputError(f"Two exercises in {path.name} have the same id. Rename one.")
    return exercises


@cache
def lessons() -> tuple[Lesson, ...]:
    """The course's lessons, in order."""
    return tuple(map(Lesson, sorted((_HERE / "lessons").glob("lesson_*.md"))))


def lesson_numbered(number: str | int) -> Lesson:
    for lesson in lessons():
        if lesson.number == f"{number:0>2}":
            return lesson
    raise InputError(f"There is no lesson {number}. They run from 00 to {lessons()[-1].number}.")


def lesson_named(word: str) -> Lesson:
    """The course's lesson of this number, or an instructor's in this .md file."""
    if not word.endswith(".md"):
        return lesson_numbered(word)
    if not Path(word).is_file():
        raise InputError(f"There is no file {word}.")
    return Lesson(Path(word))


def lesson_of(exercise_id: str) -> Lesson:
    """The lesson of an exercise. The id of a family, or of a problem, starts like p04-."""
    for lesson in lessons():
        if exercise_id in lesson.exercise_ids or exercise_id.startswith(f"p{lesson.number}-"):
            return lesson
    raise KeyError(exercise_id)


class CourseExercises(Mapping[str, "Exercise"]):
    """Every exercise of the course by id. Only the lesson that is asked about is loaded.

    Families and their problems can be looked up too, but are not listed.
    """

    def __getitem__(self, exercise_id: str) -> "Exercise":
        return lesson_of(exercise_id).exercise(exercise_id)

    def __iter__(self) -> Iterator[str]:
        return (key for lesson in lessons() for key in lesson.exercise_ids)

    def __len__(self) -> int:
        return sum(len(lesson.exercise_ids) for lesson in lessons())
