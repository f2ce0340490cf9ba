"""Exercises that offer a few statements, where each wrong one has its own explanation."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from sympy import Symbol

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.reading import unwrapped
from lesson_utils.exercises.text import Text, say, typed


@dataclass(frozen=True)
class Option:
    """A statement, and what someone who picks it is told. ``mistake`` names the idea behind it.

    >>> Option("It doubles.", "It is squared, so it is four times as large.").correct
    False
    """

    text: str
    why: str
    mistake: str = ""
    correct: bool = False


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """Asks for the letter of the one correct option.

    >>> sign = Choice(id="sign", prompt="Can SSE be negative?", options=(
    ...     Option("Yes.", "No square is."), Option("No.", "It adds squares.", correct=True)))
    >>> sign.judge("b").correct
    True
    """

    options: tuple[Option, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(isinstance(option, Option) and option.correct for option in self.options) != 1:
            raise InputError(f"{self.id} needs exactly one Option(text, why, correct=True).")

    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def _judge(self, answer: Any) -> Feedback:
        answer = unwrapped(answer)
        letter = str(answer).strip(" ().").upper() if isinstance(answer, str | Symbol) else ""
        if (option := self.lettered().get(letter)) is None:
            raise UnclearError(
                say("You gave <>.", typed(answer)) if isinstance(answer, str) else "",
                f'Give one letter from A to {max(self.lettered())} in quotation marks, like `"A"`.',
            )
        if option.correct:
            return Feedback("correct").then(f"You chose {letter}. {option.why}")
        mistake = option.mistake or f"option-{letter}"
        return Feedback("wrong", mistake=mistake).then(f"You chose {letter}. {option.why}")

    def question(self) -> str:
        options = (f"**{letter}.** {option.text}" for letter, option in self.lettered().items())
        return "\n\n".join([self.prompt, *options])

    def instruction(self) -> str:
        return 'One letter in quotation marks, like "A".'

    def answer_code(self) -> str:
        return next(f'"{letter}"' for letter, option in self.lettered().items() if option.correct)

    def worked(self) -> list[Text]:
        return super().worked() + [
            say(f"**{letter} is {'right' if option.correct else 'wrong'}.** {option.why}")
            for letter, option in self.lettered().items()
        ]
