"""A file that was handed in, with all that is known of whose it is."""

from dataclasses import dataclass, field
from enum import IntEnum

from lesson_utils.classroom.roster import Students
from lesson_utils.classroom.submissions import Submission
from lesson_utils.classroom.systems.sender import ReturnNames, Sender


class Evidence(IntEnum):
    """The best clue to an owner, from the weakest."""

    TYPED_ID = 0
    PATH = 1
    ACCOUNT = 2
    INSTRUCTOR = 3


@dataclass(frozen=True, eq=False)
class Work:
    """The file that counts for a student or a team, and the ``others`` that it replaces.

    If it is ``held``, that is the reason, and ``students`` are only who it seems to be from.
    """

    file: Submission
    #: What a gradebook system says of this file, if it came through one.
    sender: Sender | None = None
    students: Students = frozenset()
    evidence: Evidence = Evidence.TYPED_ID
    held: str = ""
    others: tuple[Submission, ...] = ()
    #: Where its feedback goes. A file that came by email takes this from one that it replaces.
    return_as: ReturnNames = field(default_factory=dict)
    #: Whether the id in the file is a classmate's, so that the personal questions are theirs too.
    has_borrowed_id: bool = False

    @property
    def names(self) -> str:
        """Its students, as overrides.csv would name them."""
        return " + ".join(sorted(map(str, self.students)))

    @property
    def is_given(self) -> bool:
        """Whether the instructor said whose it is."""
        return self.evidence == Evidence.INSTRUCTOR

    @property
    def has_own_id(self) -> bool:
        """Whether the id in the file is that of one of its students."""
        return any(student.has_id(self.file.student) for student in self.students)
