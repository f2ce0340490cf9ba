"""The text of an answer cell. The kernel, `progress` and `grade` all split it here."""

import re
from typing import NamedTuple

_FIRST_LINE = re.compile(r"""\s*%%?\s*answer\b[\s"']*([\w-]*)["':]*(.*)""", re.IGNORECASE)
_CHECK = re.compile(r"""^[^#\n]*?\bcheck\(\s{0,99}["']([a-z][a-z0-9-]*)["']""", re.MULTILINE)
#: nbgrader marks off a solution with the first two, and puts the last two in its place.
NBGRADER_LINES = (
    "### BEGIN SOLUTION",
    "### END SOLUTION",
    "# YOUR CODE HERE",
    "raise NotImplementedError()",
)


class AnswerCell(NamedTuple):
    """An exercise's id, and the answer to it as it was typed."""

    exercise: str
    text: str

    def source(self) -> str:
        return f"%%answer {self.exercise}\n{self.text}"


def answer_cell(source: str) -> AnswerCell | None:
    r"""The id and the answer in a cell's source, or None if it is not an answer cell.

    An answer counts wherever in the cell it was typed. Comments above ``%%answer`` do not.

    >>> answer_cell("# my second try\n%%answer first-sum\nsum(x_i^2)\n")
    AnswerCell(exercise='first-sum', text='sum(x_i^2)')
    """
    lines = source.splitlines()
    for place, line in enumerate(lines):
        if found := _FIRST_LINE.match(line):
            above = [each for each in lines[:place] if not each.lstrip().startswith("#")]
            rest = [*above, found[2], *lines[place + 1 :]]
            kept = (each.rstrip() for each in rest if each.strip() not in NBGRADER_LINES)
            return AnswerCell(found[1].lower(), "\n".join(kept).strip())
        if '"""' in line or "'''" in line:  # What follows is inside a Python string.
            break
    return None


def exercises_named_in(source: str) -> set[str]:
    """The exercise of an answer cell, or those that Python code passes to `check`.

    >>> exercises_named_in('check("partial-m", answer)  # not check("partial-b")')
    {'partial-m'}
    """
    return {cell.exercise} if (cell := answer_cell(source)) else set(_CHECK.findall(source))
