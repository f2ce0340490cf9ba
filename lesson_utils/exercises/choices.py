"""Exercises that offer a few statements, where each wrong one has its own explanation."""

import re
from dataclasses import asdict, dataclass, replace
from string import ascii_uppercase
from typing import Any, ClassVar, Self

from sympy import Symbol

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise, OnPaper
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.recipes import hashed
from lesson_utils.exercises.text import Text, say, typed

#: Letters, perhaps after "Answer:" or "I choose", and perhaps before a reason.
_LETTERS = (
    r"(?:(?:the |my )?(?:answer|options?|choice|i (?:choose|pick|think|say)|it'?s|is)\b"
    r"\W{1,3}){0,3}\W{0,3}(?P<letters>LETTER(?:(?:[ ,;&+()]|and){1,9}LETTER\b){0,25})(?:\W*|"
    r"(?:[.:),]\s| (?:because|since|as|is right|is correct|[-–—#(])|\n)(?P<reason>.*))"
)
_SHORTEST_QUOTE = 6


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
    """Asks for the letter of the correct option, or of each if several are correct.

    >>> sign = Choice(id="sign", prompt="Can SSE be negative?", options=(
    ...     Option("Yes.", "No square is."), Option("No.", "It adds squares.", correct=True)))
    >>> sign.judge("b").correct
    True
    """

    can_be_a_template: ClassVar = True

    options: tuple[Option, ...]
    #: Whether the question says that more than one option may be right. It must, if more are.
    several: bool = False
    #: Whether each student has the options in an order of their own.
    shuffled: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        right = sum(isinstance(option, Option) and option.correct for option in self.options)
        if not right and not self.is_sealed:
            raise InputError(f"{self.id} needs an Option(text, why, correct=True).")
        object.__setattr__(self, "several", self.several or right > 1)

    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def _letters(self, answer: object) -> list[str]:
        """The letters that an answer picks, in order."""
        parts = answer if isinstance(answer, list | tuple | set) else [answer]
        text = ", ".join(str(part).strip() for part in parts if isinstance(part, str | Symbol))
        pattern = _LETTERS.replace("LETTER", f"[A-{max(self.lettered())}]")
        found = re.fullmatch(pattern, text[:2_000], re.IGNORECASE | re.DOTALL)
        words = re.findall(r"[A-Z]+", found["letters"].upper()) if found else []
        letters = sorted(set(words) - {"AND"})
        if self.several and not found and re.fullmatch(r"[A-Za-z]{2,6}", text):
            letters = sorted(set(text.upper()))
        if not letters and len(quote := text.strip(" .").casefold()) >= _SHORTEST_QUOTE:
            quoted = [k for k, option in self.lettered().items() if quote in option.text.casefold()]
            letters = quoted if len(quoted) == 1 else []
        is_hedged = found and re.search(r"(?:\bor |^\W*)[A-Z]\W*$", found["reason"] or "")
        is_known = letters and set(letters) <= self.lettered().keys()
        if not is_known or is_hedged or (len(letters) > 1 and not self.several):
            gave = say("You gave <>.", typed(answer)) if isinstance(answer, str) else ""
            raise UnclearError(gave, self.instruction())
        return letters

    def _judge(self, answer: Any) -> Feedback:
        letters, options = self._letters(answer), self.lettered()
        chose = f"You chose {' and '.join(letters)}."
        if self.is_sealed:
            return Feedback("recorded").then(chose)
        if wrong := [letter for letter in letters if not options[letter].correct]:
            option = options[wrong[0]]
            mistake, summary = option.mistake or f"option-{wrong[0]}", f"Chose “{option.text}”"
            which = f"Look at {wrong[0]}. " * (len(letters) > 1)
            return Feedback("wrong", mistake=mistake, summary=summary).then(
                f"{chose} {which}{option.why}"
            )
        if len(letters) < sum(option.correct for option in self.options):
            more = "What you chose is right, but so is another option."
            return Feedback("form", mistake="option-missed", summary=more).then(f"{chose} {more}")
        return Feedback("correct").then(" ".join([chose, *(options[k].why for k in letters)]))

    def question(self) -> str:
        options = (f"**{letter}.** {option.text}" for letter, option in self.lettered().items())
        return "\n\n".join([self.prompt, *options])

    def instruction(self) -> str:
        if self.several:
            return "Give the letter of every right option, with commas between."
        return f"Give one letter, from A to {max(self.lettered())}."

    def model_answer(self) -> str:
        return ", ".join(letter for letter, option in self.lettered().items() if option.correct)

    def worked(self) -> list[Text]:
        return super().worked() + [
            say(f"**{letter} is {'right' if option.correct else 'wrong'}.** {option.why}")
            for letter, option in self.lettered().items()
        ]

    @property
    def is_personal(self) -> bool:
        return self.shuffled

    def for_homework(self) -> Self:
        return replace(self, shuffled=True)

    def for_seed(self, seed: str, private: bool = False) -> Self:
        if not self.shuffled:
            return self
        order = sorted(self.lettered().items(), key=lambda pair: hashed(seed, f"option {pair[0]}"))
        # A wrong option keeps its name in a report, whichever letter it comes to have.
        options = (replace(each, mistake=each.mistake or f"option-{k}") for k, each in order)
        return replace(self, options=tuple(options), shuffled=False)

    def on_paper(self) -> OnPaper:
        circle = "the letter of every right option" if self.several else "one letter"
        return OnPaper(
            f"Circle {circle}.", 0, [say(f"**Answer: {self.model_answer()}.**"), *self.worked()]
        )

    def _emptied(self) -> dict[str, Any]:
        return {"options": tuple(Option(option.text, "") for option in self.options)}

    def _stored_fields(self) -> dict[str, Any]:
        return {"options": list(map(asdict, self.options)), "mistakes": []}

    @classmethod
    def restored_fields(cls, stored: dict[str, Any]) -> dict[str, Any]:
        options = tuple(Option(**option) for option in stored["options"])
        return super().restored_fields(stored) | {"options": options}
