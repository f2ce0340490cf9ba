"""The question that is asked when a file can be read in more than one way."""

from collections.abc import Mapping
from typing import Any

from lesson_utils.errors import InputError


class AmbiguityError(InputError):
    """A ``problem`` in a file, and the argument of ``load`` that settles it.

    ``answers`` maps each thing that could be done to the value of ``option`` that does it.

    >>> print(AmbiguityError("Row 4 is hidden.", "hidden", {"leave it out": "drop"}))
    Row 4 is hidden. Give hidden="drop" to leave it out.
    """

    def __init__(self, problem: str, option: str, answers: Mapping[str, Any]) -> None:
        super().__init__(problem, option, answers)
        self.problem, self.option, self.answers = problem, option, dict(answers)

    def __str__(self) -> str:
        remedies = [
            f'{self.option}="{value}" to {act}'
            if isinstance(value, str) and '"' not in value
            else f"{self.option}={value!r} to {act}"
            for act, value in self.answers.items()
        ]
        return f"{self.problem} Give {', or '.join(remedies)}."
