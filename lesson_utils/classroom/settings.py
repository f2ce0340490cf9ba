"""What a handout carries about each exercise: enough to pose it, and no private answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from lesson_utils.course.catalogue import CourseExercises
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.recipes import Recipe
from lesson_utils.exercises.storing import restored
from lesson_utils.exercises.version_1 import stand_in
from lesson_utils.notebook.packing import packed, unpacked


@dataclass(frozen=True)
class HandoutSetting:
    """An exercise as a student's machine has it: the course's, a shared one, or a sealed one."""

    exercise: Exercise
    number: str = ""
    #: Whether the student is told what is wrong, or only that the answer is recorded.
    feedback: bool = False
    private: bool = False
    #: The first version's handouts show data with no id, and their later cells need it.
    waits_for_id: bool = True

    def for_seed(self, seed: str) -> Exercise:
        """The exercise that judges one student's answers."""
        own = self.exercise.for_seed(seed, self.private)
        if self.private or self.feedback or own.marked_by == "nobody":
            return own
        return own.sealed()


def write_setting(
    exercise: Exercise, number: str, private: bool, feedback: bool, shared: bool = False
) -> dict[str, Any]:
    """An exercise's setting, as JSON for a handout's set-up cell.

    An instructor's exercise is ``private``, and goes with its answer only if it is ``shared``.
    Prose never gets ``feedback``, which would show the model answer.
    """
    if shared and (
        exercise.marked_by == "nobody" or (feedback and exercise.marked_by == "checker")
    ):
        return {"number": number, "packed": packed(exercise, solution=False)}
    if exercise.marked_by == "nobody":
        return {"number": number}
    return {
        "number": number,
        "sealed": exercise.sealed().stored(),
        "private": private,
        "feedback": feedback and not private and exercise.marked_by == "checker",
    }


def read_setting(key: str, entry: Mapping[str, Any]) -> HandoutSetting:
    """The reverse of `write_setting`. It also reads the settings of the first version."""
    if "kind" in entry:
        return _first_version(key, entry)
    if "packed" in entry:
        return HandoutSetting(
            unpacked(entry["packed"]), entry["number"], feedback=True, private=True
        )
    ours = None if entry.get("private") else CourseExercises().get(key)
    if "sealed" not in entry:
        if ours is None:
            raise InputError(f"This handout needs the exercise {key}. Upgrade the course.")
        return HandoutSetting(ours, entry["number"], feedback=True)
    sealed = restored(entry["sealed"])
    ours = ours.for_homework() if ours and sealed.is_personal else ours
    # The student may have another version of the course, in which the question differs.
    if ours is None or as_seen(ours) != as_seen(sealed):
        return HandoutSetting(sealed, entry["number"], private=True)
    return HandoutSetting(ours, entry["number"], entry["feedback"])


def as_seen(exercise: Exercise) -> str:
    """What students see of an exercise, which tells two versions of it apart."""
    return exercise.for_seed("", private=True).question() + exercise.draws()


def _first_version(key: str, entry: Mapping[str, Any]) -> HandoutSetting:
    """Read a setting of version 1: a kind, any recipe, and hints if it is the instructor's own."""
    recipe = Recipe.restored(entry["recipe"]) if "recipe" in entry else None
    ours: Any = None if "hints" in entry else CourseExercises().get(key)
    if ours is None or type(ours).__name__ != entry["kind"]:
        sealed = stand_in(entry["kind"], key, entry.get("hints", ()), recipe)
        return HandoutSetting(sealed, private=True, waits_for_id=False)
    if recipe or ours.is_personal:
        ours = replace(ours, personal=recipe)
    return HandoutSetting(ours, feedback=entry["feedback"], waits_for_id=False)
