"""What a learner is told about an answer."""

from dataclasses import dataclass, field, replace
from typing import Literal

from lesson_utils.exercises.text import Text, say

Status = Literal["correct", "written", "recorded", "wrong", "form", "unclear", "blank"]

_LOOKS: dict[Status, tuple[str, str]] = {
    "correct": ("✓ Correct.", "#2e8b57"),
    "written": ("✓ Now compare.", "#2e8b57"),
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
    #: The answer may be right, but is beyond the checker. In an assignment a person marks it.
    undecided: bool = field(default=False, kw_only=True)

    @property
    def correct(self) -> bool:
        return self.status == "correct"

    @property
    def passed(self) -> bool:
        """Correct, or an answer that only a person can judge."""
        return self.status in ("correct", "written", "recorded")

    def then(self, *paragraphs: Text | str | None) -> "Feedback":
        """The same feedback with more to say. Empty paragraphs are left out."""
        more = (say(p) if isinstance(p, str) else p for p in paragraphs if p)
        return replace(self, paragraphs=(*self.paragraphs, *more))

    def text(self) -> Text:
        heading, colour = _LOOKS[self.status]
        markdown = "\n\n".join(paragraph.markdown for paragraph in self.paragraphs)
        plain = "\n".join(paragraph.plain for paragraph in self.paragraphs)
        return framed(Text(f"**{heading}** {markdown}", f"{heading} {plain}"), colour)

    def __repr__(self) -> str:
        return self.text().plain


class UnclearError(Exception):
    """An answer cannot be judged as it stands. The feedback says what to change."""

    def __init__(self, *paragraphs: Text | str, status: Status = "unclear") -> None:
        self.feedback = Feedback(status).then(*paragraphs)


def framed(text: Text, colour: str = "#3f7fbf") -> Text:
    style = f"border-left: 4px solid {colour}; padding: 2px 12px"
    return Text(f'<div style="{style}">\n\n{text.markdown}\n\n</div>', text.plain)
