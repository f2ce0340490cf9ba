"""What a learner is told about an answer."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from sympy import Basic

from lesson_utils.exercises.text import Text, joined, say

Status = Literal["correct", "written", "recorded", "wrong", "form", "unclear", "blank"]

_LOOKS: dict[Status, tuple[str, str]] = {
    "correct": ("✓ Correct.", "#2e8b57"),
    "written": ("✎ Answered.", "#3f7fbf"),
    "recorded": ("✓ Answer recorded.", "#3f7fbf"),
    "wrong": ("✗ Not yet.", "#d2691e"),
    "form": ("◐ Nearly.", "#c9a100"),
    "unclear": ("? This cannot be checked yet.", "#c9a100"),
    "blank": ("○ Not answered yet.", "#909090"),
}


class Spoiler(Text):
    """A paragraph that tells something of the right answer. Graded work is returned without it."""


@dataclass(frozen=True, repr=False)
class Feedback:
    """A verdict in words. ``mistake`` names what is wrong, where that could be worked out."""

    status: Status
    paragraphs: tuple[Text, ...] = ()
    mistake: str = ""
    _: KW_ONLY
    #: The mistake in one sentence of Markdown, for an instructor's report.
    summary: str = ""
    #: The parts of the answer that the feedback says are wrong.
    blamed: tuple[Basic, ...] = ()
    #: The answer may be right, but is beyond the checker. In an assignment a person marks it.
    undecided: bool = False
    #: The share of the way to the goal that unfinished working has come.
    progress: float = 0

    @property
    def correct(self) -> bool:
        return self.status == "correct"

    @property
    def passed(self) -> bool:
        """Correct, or an answer that only a person can judge."""
        return self.status in ("correct", "written", "recorded")

    @property
    def credit(self) -> float:
        """The share of the points that the answer earns, where working earns part of them."""
        return 1 if self.correct else self.progress

    def then(self, *paragraphs: Text | str | None) -> "Feedback":
        """The same feedback with more to say. Empty paragraphs are left out."""
        more = (say(p) if isinstance(p, str) else p for p in paragraphs if p)
        return replace(self, paragraphs=(*self.paragraphs, *more))

    def after(self, *paragraphs: Text | str | None) -> "Feedback":
        """The same feedback with these paragraphs first."""
        return replace(self, paragraphs=()).then(*paragraphs, *self.paragraphs)

    def text(self) -> Text:
        heading, colour = _LOOKS[self.status]
        return framed(Text(f"**{heading}**", heading) + joined(self.paragraphs, "\n\n"), colour)

    def __repr__(self) -> str:
        return self.text().plain


def named(status: Status, mistake: str, message: str) -> Feedback:
    """Feedback on a known mistake, whose message also sums it up in a report."""
    return Feedback(status, mistake=mistake, summary=message).then(message)


class UnclearError(Exception):
    """An answer cannot be judged as it stands. The feedback says what to change."""

    def __init__(self, *paragraphs: Text | str, status: Status = "unclear") -> None:
        self.feedback = Feedback(status).then(*paragraphs)


def framed(text: Text, colour: str = "#3f7fbf") -> Text:
    style = f"border-left: 4px solid {colour}; padding: 2px 12px"
    return Text(f'<div style="{style}">\n\n{text.markdown}\n\n</div>', text.plain)
