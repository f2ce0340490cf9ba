"""What a notebook shows beside feedback: notes, and hints that open by a click."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lesson_utils.exercises.feedback import framed
from lesson_utils.exercises.text import Text, say


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, a solution or a list of progress, as a notebook shows it."""

    text: Text

    def _repr_markdown_(self) -> str:
        return self.text.markdown

    def __repr__(self) -> str:
        return self.text.plain


def note(*paragraphs: Text | str) -> Note:
    """Paragraphs in a frame. A string is the course's own Markdown."""
    return Note(framed(joined(say(p) if isinstance(p, str) else p for p in paragraphs if p)))


def joined(paragraphs: Iterable[Text]) -> Text:
    parts = list(paragraphs)
    return Text("\n\n".join(p.markdown for p in parts), "\n".join(p.plain for p in parts))


def folded_in_turn(sections: Sequence[tuple[str, str]]) -> str:
    """Markdown in which each (caption, text) opens by a click, and reveals the next caption."""
    markdown = ""
    for caption, text in reversed(sections):
        summary = f'<summary style="cursor: pointer"><b>{caption}</b></summary>'
        markdown = f"<details>{summary}\n\n{text}\n\n{markdown}\n\n</details>"
    return markdown
