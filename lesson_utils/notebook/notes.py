"""What a notebook shows beside feedback: questions, notes, and hints that open by a click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import framed
from lesson_utils.exercises.text import Text, joined, say
from lesson_utils.notebook.files import METADATA_KEY
from lesson_utils.notebook.shell import shell

_IF_NOT_FOUND = "<small>If the cell says “not found”, run the first cells of this page.</small>"


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, a solution or a list of progress, as a notebook shows it."""

    text: Text

    def _repr_markdown_(self) -> str:
        return self.text.markdown

    def __repr__(self) -> str:
        return self.text.plain


def note(*paragraphs: Text | str) -> Note:
    """A framed note of these paragraphs. A string is Markdown: put a learner's words in a Text."""
    texts = (say(each) if isinstance(each, str) else each for each in paragraphs if each)
    return Note(framed(joined(texts, "\n\n")))


def folded_in_turn(sections: Sequence[tuple[str, str]]) -> str:
    """Markdown in which each (caption, text) opens by a click, and reveals the next caption."""
    markdown = ""
    for caption, text in reversed(sections):
        summary = f'<summary style="cursor: pointer"><b>{caption}</b></summary>'
        markdown = f"<details>{summary}\n\n{text}\n\n{markdown}\n\n</details>"
    return markdown


def posed(exercise: Exercise) -> str:
    """The Markdown of a question with its data, and how to type the answer."""
    return f"{exercise.question()}\n\n{exercise.instruction()}  \n{_IF_NOT_FOUND}"


def publish(text: Text, extra: Mapping[str, object] | None = None, **noted: str) -> None:
    """Add an output to the running cell, with ``extra`` data and ``noted`` in its metadata."""
    data = {"text/markdown": text.markdown, "text/plain": text.plain.rstrip(), **(extra or {})}
    if kernel := shell():
        kernel.display_pub.publish(data, metadata={METADATA_KEY: noted} if noted else {})
