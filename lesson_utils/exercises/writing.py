"""Exercises answered in a sentence or two, which the learner compares with a model answer."""

import json
from dataclasses import dataclass
from typing import Any

from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.text import Text, say, typed

MAX_LETTERS = 10_000
_FEWEST_LETTERS = 15


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """Asks for prose. No program judges it, so it passes but is never `correct`.

    >>> why = Written(id="why", prompt="Why square?", model="So that misses cannot cancel.")
    >>> why.judge("Otherwise the signs would cancel.").passed
    True
    """

    model: str

    def _judge(self, answer: Any) -> Feedback:
        if not isinstance(answer, str):
            raise UnclearError("This asks for words. Write them between the quotation marks.")
        if len(answer) > MAX_LETTERS:
            raise UnclearError(f"That is over {MAX_LETTERS:,} characters. A few sentences will do.")
        words = " ".join(answer.split())
        yours = say("You wrote: <>", typed(words, MAX_LETTERS))
        if len(words) < _FEWEST_LETTERS or words in " ".join(self.prompt.split()):
            raise UnclearError(yours, "Answer in a full sentence of your own.")
        return Feedback("written").then(
            yours, f"A model answer: {self.model}", "Does yours make the same point?"
        )

    def instruction(self) -> str:
        return "A sentence or two, between the triple quotation marks."

    def blank_code(self) -> str:
        return '"""..."""'

    def answer_code(self) -> str:
        return json.dumps(say(self.model).plain, ensure_ascii=False)

    def worked(self) -> list[Text]:
        return [*super().worked(), say(self.model)]
