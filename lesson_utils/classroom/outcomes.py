"""What one answer earned, or why a person must look at it."""

from dataclasses import dataclass, replace

#: Verdicts, and a problem, that the report counts.
UNANSWERED, UNMARKED, AWAITING = "Not answered", "Not marked yet", "awaiting a mark"
#: Problems that rows of version 1 of marks.csv are known by.
UNDECIDED, STALE = "could not be judged", "stale: worked with the data for"


@dataclass(frozen=True)
class Outcome:
    """An answer's points; or None, with the ``problem`` that a person must settle."""

    points: float | None
    verdict: str
    #: The answer as the student wrote it.
    work: str = ""
    #: What the checker says, as HTML.
    paragraphs: tuple[str, ...] = ()
    #: What went wrong, in a sentence of Markdown that is the same for everyone who did so.
    mistake: str = ""
    problem: str = ""
    #: What the people who marked it wrote.
    comments: tuple[str, ...] = ()
    #: The question as HTML, with this student's data.
    question: str = ""

    def held(self, problem: str) -> "Outcome":
        """The outcome without its points, for this reason."""
        return replace(self, points=None, verdict=UNMARKED, mistake="", problem=problem)
