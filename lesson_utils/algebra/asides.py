"""Sets aside the words in a piece of working, which say what its writer is doing."""

import re

from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.vocabulary import vocabulary

_WORD = re.compile(r"(?<![^\s(|])[A-Za-z]{2,}(?=[\s,:)]|$)")
_FIRST_NUMBERED_EQUATION = re.compile(r"=.* \(1\) *$", re.MULTILINE)
_BEFORE_AN_EQUATION_NUMBER = re.compile(r" (?=\(\d\) *$)", re.MULTILINE)
_REASON = re.compile(r" (?:by|from|using|since|because) (?:the|[a-z]{4,})\b")
#: A word before an equation for one letter, as in "substitute b = …".
_VERB = re.compile(r"([A-Za-z]{4,}) (?=[a-z] *=)")
_HEADING = re.compile(r"[A-Za-z\d ]*:")


def without_words(text: str, notation: Notation) -> str:
    """The text with each remark made a comment. A remark has two or more words that are no maths.

    >>> without_words("set both to 0\\n2m = b  | divide by 2", Notation())
    '# set both to 0\\n2m = b  # | divide by 2'
    """
    if _FIRST_NUMBERED_EQUATION.search(text):
        text = _BEFORE_AN_EQUATION_NUMBER.sub(" #", text)
    return "\n".join(_commented(line, notation) for line in text.split("\n"))


def _commented(line: str, notation: Notation) -> str:
    if line.count("|") == 1 and " | " in line:
        return line.replace("|", "# |")
    if reason := _REASON.search(line):
        return _commented(line[: reason.start()], notation) + f" #{line[reason.start() :]}"
    known = vocabulary(notation)
    if (verb := _VERB.match(line)) and not known.split(verb[1]):
        return f"{verb[1]}: {line[verb.end() :]}"
    prose = [word for word in _WORD.finditer(line) if not known.split(word[0])]
    if len(prose) < 2 or _HEADING.match(line):
        return line
    maths = line[: prose[0].start()].rstrip(" |(,-")
    if not maths:
        return line if _opens_with_a_label(line) else f"# {line}"
    if known.nearest(prose[0][0]):  # It may be misspelt maths, which must not pass in silence.
        return line
    remark = line.removeprefix(maths).lstrip()
    return f"{line.removesuffix(remark)}# {remark}"


def _opens_with_a_label(line: str) -> bool:
    """Whether the words before an equals sign are its left side, as in "the new slope = …"."""
    left = re.match(r"([A-Za-z ]*)=", line)
    return left is not None and len(left[1].split()[-1]) > 1
