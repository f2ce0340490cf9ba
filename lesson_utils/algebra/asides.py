"""Sets aside the words in a piece of working, which say what its writer is doing."""

import re

from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.vocabulary import vocabulary

_WORD = re.compile(r"(?<![^\s(|])[A-Za-z]{2,}(?=[\s,:)]|$)")


def without_words(text: str, notation: Notation) -> str:
    """The text with each remark made a comment. A remark has two or more words that are no maths.

    >>> without_words("set both to 0\\n2m = b  | divide by 2", Notation())
    '# set both to 0\\n2m = b  # | divide by 2'
    """
    if re.search(r"=.* \(1\) *$", text, re.MULTILINE):  # The equations are numbered.
        text = re.sub(r" (?=\(\d\) *$)", " #", text, flags=re.MULTILINE)
    return "\n".join(_commented(line, notation) for line in text.split("\n"))


def _commented(line: str, notation: Notation) -> str:
    if line.count("|") == 1 and " | " in line:
        return line.replace("|", "# |")
    words = vocabulary(notation)
    strange = [word for word in _WORD.finditer(line) if not words.split(word[0])]
    if len(strange) < 2 or re.match(r"[A-Za-z\d ]*:", line):
        return line
    maths = line[: strange[0].start()].rstrip(" |(,-")
    # Words that lead up to an equals sign are its left side, as in "the new slope = …".
    is_label = (
        not maths and re.match(r"[A-Za-z ]*=", line) and len(line.partition("=")[0].split()[-1]) > 1
    )
    if is_label or (maths and words.nearest(strange[0][0])):
        return line
    start = len(line) - len(line[len(maths) :].lstrip()) if maths else 0
    return f"{line[:start]}# {line[start:]}"
