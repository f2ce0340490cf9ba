"""Exercises answered in a sentence or two, which the learner marks against a checklist."""

from dataclasses import dataclass
from typing import Any, ClassVar

from lesson_utils.exercises.exercise import Exercise, OnPaper
from lesson_utils.exercises.feedback import Feedback, Spoiler, UnclearError
from lesson_utils.exercises.text import Text, joined, say, typed

MAX_LETTERS = 10_000
_FEWEST_LETTERS = 15


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """Asks for prose. No program judges it, so it counts as answered but is never `correct`.

    >>> why = Written(id="why", prompt="Why square?", model="So that misses cannot cancel.",
    ...               checklist=("Misses of opposite sign would cancel.",))
    >>> why.judge("Otherwise the signs would cancel.").status
    'written'
    """

    marked_by: ClassVar = "person"

    model: str

    def _judge(self, answer: Any) -> Feedback:
        if not isinstance(answer, str):
            raise UnclearError("This asks for words. Write a sentence or two.")
        if len(answer) > MAX_LETTERS:
            raise UnclearError(f"That is over {MAX_LETTERS:,} characters. A few sentences will do.")
        words = " ".join(answer.split())
        yours = say("You wrote: <>", typed(words, MAX_LETTERS))
        if len(words) < _FEWEST_LETTERS or words in " ".join(self.prompt.split()):
            raise UnclearError(yours, "Answer in a full sentence of your own.")
        if self.is_sealed:
            return Feedback("recorded").then(yours)
        points = self.checklist or (self.model,)
        opening = say(
            "No program can judge words, so mark this yourself. Does yours say the following?"
        )
        listing = joined([opening, joined((say(f"- ☐ {p}") for p in points), "\n")], "\n\n")
        return Feedback("written").then(yours, Spoiler(listing.markdown, listing.plain))

    def instruction(self) -> str:
        return "Write a sentence or two."

    def model_answer(self) -> str:
        return self.model

    def worked(self) -> list[Text]:
        return [*super().worked(), say(self.model)]

    def on_paper(self) -> OnPaper:
        return OnPaper(self.instruction(), 4, self.worked())

    def _emptied(self) -> dict[str, Any]:
        return {"model": "", "checklist": ()}

    def _stored_fields(self) -> dict[str, Any]:
        return {"mistakes": []}

    def require_sound(self, private: bool = False) -> None:
        """A person marks it, so there is nothing for the checker to refuse."""
