"""Which work is late, and what that costs."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import PurePath

from lesson_utils.classroom.work import Work
from lesson_utils.errors import InputError


@dataclass(frozen=True)
class LatePolicy:
    """``due`` is compared with the times in files' names. ``percent`` is of all the points."""

    due: datetime | None
    percent: float

    @staticmethod
    def of(due: str, percent: float) -> "LatePolicy":
        """The policy for `--due` and `--late-penalty`. A day without a time lasts until midnight.

        >>> print(LatePolicy.of("2025-03-04", 10).due)
        2025-03-04 23:59:59.999999
        """
        if not 0 <= percent <= 100:
            raise InputError("--late-penalty must be a percentage, from 0 to 100.")
        if not due:
            return LatePolicy(None, percent)
        try:
            moment = datetime.fromisoformat(due).replace(tzinfo=None)
        except ValueError:
            raise InputError('Write --due as 2025-03-04, or as "2025-03-04 17:00".') from None
        is_day = re.fullmatch(r"\d{4}-?\d\d-?\d\d", due)
        return LatePolicy(datetime.combine(moment, time.max) if is_day else moment, percent)

    def is_late(self, work: Work) -> bool | None:
        """What the system says; or else the time in the file's name; or else a folder called late.

        It is None if there is a penalty, and the work came through a system that has not told.
        """
        sender, source = work.sender, PurePath(work.file.source)
        if sender and sender.late is not None:
            return sender.late
        if sender and sender.time and self.due:
            return sender.time > self.due
        folders = source.parent.name, source.stem, *PurePath(work.file.path).parts[:-1]
        if "late" in map(str.lower, folders):
            return True
        return None if sender and self.percent else False
