"""The references by which a row of marks.csv is tied to one student's answer.

A reference is ``v2-ANSWER-WHO``: hashes of the answer and of the typed id. So it outlasts a change
of roster or of the file's name, and a changed answer gets a new row.
"""

from dataclasses import dataclass

from lesson_utils.classroom.outcomes import Outcome
from lesson_utils.classroom.roster import id_key
from lesson_utils.classroom.shared_sheets import short_hash
from lesson_utils.classroom.work import Work
from lesson_utils.data.values import folded


@dataclass(frozen=True)
class Response:
    """One work's answer to the exercise ``key``."""

    work: Work
    key: str
    outcome: Outcome

    @property
    def who(self) -> str:
        """What its row has under ``student``. A copy of a classmate's file gets rows of its own."""
        work = self.work
        if work.has_borrowed_id:
            return work.names
        return work.file.student or work.file.path

    @property
    def worked_for(self) -> str:
        """The id whose question it answers."""
        return self.work.file.answers[self.key].student or ""

    @property
    def reference(self) -> str:
        return f"v2-{answer_hash(self.key, self.outcome.work)}-{who_hash(self.key, self.who)}"

    def version_1_labels(self) -> set[str]:
        """Whatever a row of version 1 may have called the student."""
        work = self.work
        labels = {work.file.student, work.file.path}
        labels |= {known for student in work.students for known in student.ids}
        return labels | ({work.sender.account.rpartition(" ")[2]} if work.sender else set())

    def version_1_references(self) -> set[str]:
        """The reference that version 1 gave this answer, under each of those labels."""
        text = " ".join(self.outcome.work.split())
        hashes = (short_hash(self.key, label, text, length=16) for label in self.version_1_labels())
        return {f"v1-{each}" for each in hashes}


def answer_hash(key: str, answer: str) -> str:
    return short_hash(key, " ".join(answer.split()), length=12)


def who_hash(key: str, who: str) -> str:
    return short_hash(folded(key), id_key(who))
