"""Finds what the words after `assign` name: lessons, single exercises, or an instructor's files."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lesson_utils.classroom.personal import recipe_of
from lesson_utils.course.catalogue import (
    CourseExercises,
    Lesson,
    exercises_in,
    lesson_numbered,
    lessons,
)
from lesson_utils.errors import InputError
from lesson_utils.exercises import Function, Written
from lesson_utils.exercises.exercise import Exercise


@dataclass(frozen=True)
class Part:
    """Exercises, with the ``lesson`` that places them if the whole of it is set."""

    exercises: dict[str, Exercise]
    lesson: Lesson | None
    private: bool


def choose(words: Sequence[str]) -> list[Part]:
    """The parts of an assignment, in the order given.

    >>> [list(part.exercises) for part in choose(["partial-m", "fit-by-hand"])]
    [['partial-m'], ['fit-by-hand']]
    """
    parts = list(map(_part, words))
    for key, count in Counter(key for part in parts for key in part.exercises).items():
        if count > 1:
            raise InputError(f"The exercise {key} would be set twice. Leave one out, or rename it.")
    return parts


def _part(word: str) -> Part:
    path, course = Path(word), CourseExercises()
    if path.suffix in (".md", ".py"):
        if not path.is_file():
            raise InputError(f"There is no file {path}.")
        if path.suffix == ".py":
            return Part(exercises_in(path), None, private=True)
        lesson = Lesson(path)
        return Part(lesson.exercises, lesson, private=True)
    if word.isdigit():
        lesson = lesson_numbered(word)
        return Part(lesson.exercises, lesson, private=False)
    if word in course:
        return Part({word: course[word]}, None, private=False)
    close = difflib.get_close_matches(word, list(course), n=1)
    raise InputError(
        f"{word} is not a lesson's number, an exercise, or a .md or .py file. "
        + (f"Did you mean {close[0]}?" if close else "`least-squares list` shows the course.")
    )


def listing(numbers: Sequence[str]) -> Iterator[str]:
    """A line for each of these lessons, or for all, and one for each of their exercises.

    >>> next(listing(["5"]))[:2]
    '05'
    """
    for lesson in [lesson_numbered(number) for number in numbers] or lessons():
        yield lesson.title
        for key, exercise in lesson.exercises.items():
            yield f"    {key:<32}{type(exercise).__name__.lower():<10}{_remark(exercise)}".rstrip()


def _remark(exercise: Exercise) -> str:
    if isinstance(exercise, Function | Written):
        return "practice only" if isinstance(exercise, Function) else "marked by you"
    return "each student's own data" if recipe_of(exercise) else ""
