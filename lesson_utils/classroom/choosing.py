"""Finds what the words after `assign` name: lessons, single exercises, or an instructor's files."""

import difflib
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lesson_utils.course.catalogue import (
    CourseExercises,
    Lesson,
    exercises_in,
    is_the_courses,
    lesson_numbered,
    lesson_of,
    lessons,
)
from lesson_utils.course.families.sections import section_teaching
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.families import Problem


@dataclass(frozen=True)
class Part:
    """Exercises, with the ``lesson`` that places them if the whole of it is set."""

    exercises: dict[str, Exercise]
    lesson: Lesson | None
    #: The instructor's file, if they come from one.
    file: Path | None = None
    #: Which of them differ from the course's, and which of those may go out with their answers.
    own: frozenset[str] = frozenset()
    shared: frozenset[str] = frozenset()
    #: Each exercise's number in the handout.
    numbers: dict[str, str] = field(default_factory=dict)
    #: The exercises that carry no points unless they are named, since their solutions are public.
    practice: frozenset[str] = frozenset()

    @property
    def folder(self) -> Path:
        """Where the pictures that its text shows are."""
        return self.file.parent if self.file else Path()

    def hands_out(self, exercise: Exercise) -> bool:
        """Whether an exercise goes in the handout.

        An instructor's private function exercise does not, since checking it takes its answer.
        """
        return exercise.marked_by != "nobody" or exercise.id not in self.own - self.shared

    def taught_in(self, key: str) -> tuple[str, str]:
        """The titles of the lesson and the section that cover an exercise, as far as any do."""
        lesson = self.lesson or (None if key in self.own else lesson_of(key))
        return (lesson.title, section_teaching(lesson, key)) if lesson else ("", "")


def choose(
    words: Sequence[str], as_written: bool = False, share_answers: bool = False
) -> list[Part]:
    """The parts of an assignment, in the order given.

    Unless they are to be ``as_written``, the course's exercises differ from student to student.
    With ``share_answers``, the instructor's own may go out with their answers.

    >>> [list(part.exercises) for part in choose(["partial-m", "fit-by-hand"])]
    [['partial-m'], ['fit-by-hand']]
    """
    parts = [part if as_written else _personal(part) for part in map(_part, words)]
    parts = [replace(part, shared=part.own) if share_answers else part for part in parts]
    for key, count in Counter(key for part in parts for key in part.exercises).items():
        if count > 1:
            raise InputError(f"The exercise {key} would be set twice. Leave one out, or rename it.")
    return list(_numbered(parts))


def _personal(part: Part) -> Part:
    """The part with its choices shuffled, and families in place of shared algebra for points."""
    secret = part.own - part.shared
    public = {k: each.for_homework() for k, each in part.exercises.items() if k not in secret}
    # The lesson has personal data of its own already.
    families = part.lesson.original.families if part.lesson else {}
    algebra = {key: family for key, family in families.items() if family.points() is None}
    shared = (k for k, e in public.items() if e.marked_by == "checker" and not e.is_personal)
    practice = frozenset(shared if algebra else ())
    return replace(part, exercises=part.exercises | public | algebra, practice=practice)


def _from_file(path: Path, exercises: dict[str, Exercise], lesson: Lesson | None = None) -> Part:
    """The part for an instructor's file. What only rewords the course's keeps its feedback."""
    own = frozenset(key for key, each in exercises.items() if not is_the_courses(each))
    shared = frozenset(key for key in own if is_the_courses(exercises[key], reworded=True))
    return Part(exercises, lesson, path, own, shared)


def _numbered(parts: Sequence[Part]) -> Iterator[Part]:
    """The parts with their numbers: such as 4.2 in a numbered lesson, and otherwise from 1."""
    count = itertools.count(1)
    for part in parts:
        if part.lesson and part.lesson.number:
            places = enumerate(part.exercises, 1)
            yield replace(
                part, numbers={key: f"{int(part.lesson.number)}.{k}" for k, key in places}
            )
        else:
            keys = (key for key, exercise in part.exercises.items() if part.hands_out(exercise))
            yield replace(part, numbers={key: str(next(count)) for key in keys})


def _part(word: str) -> Part:
    """What one word names: an instructor's file, a lesson, or an exercise or family."""
    path, course = Path(word), CourseExercises()
    if path.suffix in (".md", ".py"):
        if not path.is_file():
            raise InputError(f"There is no file {path}.")
        if path.suffix == ".py":
            return _from_file(path, exercises_in(path))
        lesson = Lesson(path)
        return _from_file(path, lesson.exercises, lesson)
    if word.isdigit():
        lesson = lesson_numbered(word)
        return Part(lesson.exercises, lesson)
    if word in course and not isinstance(course[word], Problem):
        return Part({word: course[word]}, None)
    known = [*course, *(key for lesson in lessons() for key in lesson.families)]
    close = difflib.get_close_matches(word, known, n=1)
    raise InputError(
        f"{word} is not a lesson's number, an exercise, or a .md or .py file. "
        + (f"Did you mean {close[0]}?" if close else "`least-squares list` shows the course.")
    )
