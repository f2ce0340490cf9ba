"""What a gradebook system's download says about each of its files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from lesson_utils.classroom.roster import Student, Students

#: The name under which a system takes back each student's feedback; under None, anyone's.
ReturnNames = Mapping[Student | None, str]


@dataclass(frozen=True)
class Sender:
    """What the name that a system gave to a file says of who handed it in."""

    #: The same for all the files of one student or team, in any download.
    account: str
    #: Whom the account may belong to. It is None if the roster has nothing to compare it with.
    students: Students | None
    #: The path without the system's own numbers, which could pass for ids.
    path: str
    #: A later file has a higher number, if the system tells.
    attempt: int = 0
    #: When it was handed in, and whether that was late. Each is None if the system does not tell.
    time: datetime | None = None
    late: bool | None = None
    is_team: bool = False
    return_as: ReturnNames = field(default_factory=dict)


def path_without(match: re.Match[str], kept: str = "") -> str:
    """A path without the part that a system added, which ``match`` found, but for what is ``kept``.

    >>> path_without(re.search("_17_", "week 1/hw_17_ann.ipynb"))
    'week 1/hw//ann.ipynb'
    """
    return f"{match.string[: match.start()]}/{kept}/{match.string[match.end() :]}"
