"""Cuts a text into the grammar's tokens, and says what is wrong with one that cannot be cut."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NoReturn

from lark import Token
from sympy import IndexedBase

from lesson_utils.algebra import characters
from lesson_utils.algebra.limits import MAX_BRACKETS, MAX_DIGITS, TooLargeError
from lesson_utils.algebra.nodes import barred, multiplied
from lesson_utils.algebra.notation import Notation, i
from lesson_utils.algebra.vocabulary import WORD, Piece, vocabulary
from lesson_utils.errors import InputError

_KINDS = {
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys("*/", "OPERATOR"),
    **dict.fromkeys(",;", "SEPARATOR"),
    **{"^": "POWER", "=": "EQUALS", "\n": "NEWLINE", "Σ": "SIGMA", "∂": "PARTIAL", "%": "POSTFIX"},
}
_ACCENTS = {
    characters.BAR_BEFORE: ("FUNCTION", "bar"),
    characters.HAT_BEFORE: ("FUNCTION", "hat"),
    characters.BAR_AFTER: ("POSTFIX", "bar"),
    characters.LONG_BAR_AFTER: ("POSTFIX", "bar"),
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_ADVICE = {
    **dict.fromkeys("<>≤≥≠!", "An inequality cannot be checked here. Give a formula or equation."),
    ".": "A point belongs inside a number. To multiply, use `*` or a space.",
    "\\": "To divide, use `/`.",
    "_": "An index follows a column of data, as in `x_i`.",
    "±": "Give one value, without the ±.",
    "?": "Take the question mark away.",
    "…": "Write every term out, or use `sum(...)`.",
}
_NUMBER = re.compile(r"(?:\d+(?:\.\d+|\.(?![.A-Za-z]))?|\.\d+)(?:[eE](?P<power>[-+]?\d+))?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?P<mark>[, ])\d{3}(?:(?P=mark)\d{3})*(?:\.\d+)?(?!,?\d)")
_MIXED_NUMBER = re.compile(r"(\d{1,9}) (\d{1,2})/(\d{1,3})(?![\d.])")
_DECIMAL_COMMA = re.compile(r"\d+,\d{1,30}(?![.,]?\d)")
_UNIT = re.compile(r"(?:[A-Za-z /.]|\^\{?[23]\}?)*")
_TIMES_SIGN = re.compile(r"[xX] *[-\d(.]")
_SO_MANY_TIMES = re.compile(r"\* *(?:as [a-z]+)?[.\s]*$")
_D_BELOW_THE_LINE = re.compile(r"[/{] ?d")
_SUBSCRIPT = re.compile(r"[a-z]|\d+")
_INDEX = re.compile(r"\[(?:[ijkln][_\d]*|[-+* \d])+\]|\( ?[ij] ?\)")
_LONG_BAR = re.compile(f"(?:[a-z]{characters.LONG_BAR_AFTER}){{2,}}")
#: "2)", "Step 2:" or "Answer:" at the start of a line.
_NUMBERING = re.compile(r" *(?:\d{1,2}[.):] +(?=\S)|[A-Za-z][A-Za-z\d ]{0,30}:)")
_BRACKETED_NUMBER = re.compile(r" *\(\d\) ")
_SIGMA_WITH_LIMITS = re.compile(r"(?:Σ|\bsum)(?: *[_^](?:\{[^{}]*\}|\w))* *$")
_FULL_STOP = re.compile(r"[.,;] *(?=\n|$)")
_REMARK = re.compile(r"[(\[][^()\[\]\n]*[)\]] *(?=\n|$)")
#: The functions between whose brackets a comma parts the arguments.
_TAKING_SEVERAL = ("Eq", "Rational", "partial", "total")
_VALUES = ("NUMBER", "NAME", "CLOSE", "POSTFIX")


class ReadError(InputError):
    """Text that cannot be read. Its line is ``before``, ``marked`` and ``after``, joined."""

    def __init__(self, text: str, start: int, end: int, advice: str) -> None:
        self.before = text[:start].rpartition("\n")[2][-80:]
        self.marked, self.after = text[start:end][:80], text[end:].partition("\n")[0][:80]
        self.advice = advice
        super().__init__(f"Cannot read {self.before}▶{self.marked}◀{self.after}. {advice}")


@dataclass
class Choices:
    """Settles each place where a text has two readings: the likelier way, unless ``reversed``."""

    reversed: Collection[int] = ()
    #: For each such place, how to say which is meant. It is empty if the other way is unlikely.
    met: dict[int, str] = field(default_factory=dict)

    def usual(self, place: int, advice: str = "") -> bool:
        """Note that a place has two readings, and say whether to take the likelier."""
        self.met[place] = advice
        return place not in self.reversed


class Scanner:
    """One pass over a text. With ``arithmetic``, an x between numbers is a times sign."""

    def __init__(self, text: str, notation: Notation, choices: Choices, arithmetic: bool) -> None:
        self.source, self.choices, self.arithmetic = text, choices, arithmetic
        self.vocabulary = vocabulary(notation)
        self.text, self.spans = characters.respelled(text)
        self.tokens: list[Token] = []
        #: Each bracket that is still open, and whether a comma in it parts arguments.
        self.open: list[tuple[Token, bool]] = []
        self.place = 0
        while self.place < len(self.text):
            self._step()
        if self.open:
            opener = self.open[-1][0]
            self.fail(opener, f"This bracket is never closed. Add a `{_CLOSERS[opener.value]}`.")

    def fail(self, token: Token, advice: str) -> NoReturn:
        """Raise a `ReadError` that marks the token in the text as it was typed."""
        first = min(token.start_pos or 0, len(self.spans) - 1)
        last = min(max((token.end_pos or 0) - 1, first), len(self.spans) - 1)
        raise ReadError(self.source, self.spans[first][0], self.spans[last][1], advice)

    def _add(self, kind: str, value: Any, length: int) -> Token:
        token = Token(kind, "", self.place, end_pos=self.place + length)
        token.value = value
        if kind == "NUMBER" and self._last("NUMBER") and not self._is_exponent():
            self.fail(token, "Two numbers stand side by side. Put a sign between them.")
        if kind != "SKIP":
            self.tokens.append(token)
        self.place += length
        return token

    def _last(self, *kinds: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].type in kinds

    def _follows_sigma(self) -> bool:
        return bool(_SIGMA_WITH_LIMITS.search(self.text, max(self.place - 30, 0), self.place))

    def _is_exponent(self) -> bool:
        return len(self.tokens) > 1 and self.tokens[-2].type in ("POWER", "SUBSCRIPT")

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.place)

    def _step(self) -> None:
        sign = self.text[self.place]
        if found := self._heading() or self._ending():
            self.place = found.end()
        elif sign == " " or (sign == "\n" and self.open):
            self.place += 1
        elif phrase := self._match(self.vocabulary.phrase):
            self._add("NAME", self.vocabulary.phrases[phrase[0].replace(" ", "")], len(phrase[0]))
        elif number := self._match(_NUMBER):
            self._number(number)
        elif (bar := self._match(_LONG_BAR)) and self._is_one_mean(letters := bar[0][::2]):
            entries = [self.vocabulary.notation[letter][i] for letter in letters]
            self._add("NAME", barred(multiplied(entries)), len(bar[0]))
        elif word := self._match(WORD):
            ends_under_a_bar = self.text.startswith(characters.LONG_BAR_AFTER, word.end())
            self._word(word[0][:-1] if ends_under_a_bar and word[0][1:] else word[0])
        elif sign in "()[]{}|":
            self._bracket(sign)
        elif sign == "_" and self.tokens:
            self._add("SUBSCRIPT", sign, 1)
            if index := self._match(_SUBSCRIPT):
                self._add(*self.vocabulary.index(index[0], len(index[0])))
        elif sign in _KINDS:
            if sign == "-" and self._follows_sigma():
                self._add("OPERATOR", "*", 0)
            self._add(_KINDS[sign], sign, 1)
        elif sign in _ACCENTS:
            self._add(*_ACCENTS[sign], 1)
        else:
            sign = "…" if self.text.startswith("..", self.place) else sign
            advice = _ADVICE.get(sign, "This sign has no meaning in a formula.")
            self.fail(self._add("SKIP", sign, 1), advice)

    def _heading(self) -> re.Match[str] | None:
        """A number or a heading at the start of a line."""
        if self.open or (self.place and self.text[self.place - 1] != "\n"):
            return None
        is_numbered = self.text.lstrip().startswith("(1) ") and "\n" in self.text
        return self._match(_BRACKETED_NUMBER if is_numbered else _NUMBERING)

    def _ending(self) -> re.Match[str] | None:
        """A full stop, a reason in brackets, or the end of "6 times as heavy"."""
        if self.open or not self._last(*_VALUES):
            return None
        if self.arithmetic and (multiple := self._match(_SO_MANY_TIMES)):
            return multiple
        remark = self._match(_REMARK) if self.text[self.place - 1] == " " else None
        return remark if remark and self._is_prose(remark[0]) else self._match(_FULL_STOP)

    def _is_prose(self, text: str) -> bool:
        """Whether a text has a word that is neither maths nor a misspelling of it."""
        words = re.findall(r"\b[A-Za-z]{3,}\b", text)
        return not all(self.vocabulary.split(w) or self.vocabulary.nearest(w) for w in words)

    def _number(self, found: re.Match[str]) -> None:
        digits, length = found[0], len(found[0])
        power = int((found["power"] or "0")[:9])
        if length > MAX_DIGITS or abs(power) > MAX_DIGITS:
            raise TooLargeError(f"it holds a number of more than {MAX_DIGITS} digits")
        if self.arithmetic and (mixed := self._match(_MIXED_NUMBER)):
            self._mixed_number(mixed)
            return
        is_listed = any(several for _, several in self.open) or self._last("POWER")
        grouped = None if is_listed else self._match(_THOUSANDS)
        comma = None if is_listed else self._match(_DECIMAL_COMMA)
        # With more equals signs than this, as in "m=1,2b=3", the comma parts two equations.
        most_equals = 10 if self.arithmetic else 1
        advice = "Write the number with no comma, and with a point for decimals."
        if grouped and (not comma or self.choices.usual(self.place, advice)):
            digits, length = grouped[0].replace(grouped["mark"], ""), len(grouped[0])
        elif comma and self._line().count("=") <= most_equals:
            digits, length = comma[0].replace(",", "."), len(comma[0])
        self._add("NUMBER", digits, length)

    def _mixed_number(self, found: re.Match[str]) -> None:
        """2 1/3 as (2 + 1/3)."""
        whole, top, bottom = found.groups()
        self._add("OPEN", "(", 0)
        self._add("NUMBER", whole, 0)
        self._add("SIGN", "+", 0)
        self._add("NUMBER", top, 0)
        self._add("OPERATOR", "/", 0)
        self._add("NUMBER", bottom, 0)
        self._add("CLOSE", ")", len(found[0]))

    def _line(self) -> str:
        start = self.text.rfind("\n", 0, self.place) + 1
        return self.text[start : self._line_end()]

    def _line_end(self) -> int:
        return f"{self.text}\n".index("\n", self.place)

    def _is_one_mean(self, letters: str) -> bool:
        """Whether letters whose bars run together stand for the mean of their product."""
        symbols = self.vocabulary.notation.symbols
        are_columns = all(isinstance(symbols.get(letter), IndexedBase) for letter in letters)
        advice = "Write `xy_bar` for the mean of the products, or `x_bar y_bar` for two means."
        return are_columns and self.choices.usual(self.place, advice)

    def _is_unit(self, word: str) -> bool:
        """Whether a word after a number opens a unit that ends the line, as in "15.5 mm"."""
        if not _UNIT.fullmatch(self.text[self.place + 1 : self._line_end()]):
            return False
        names = self.vocabulary.split(word, any_case=False)
        return not names or (len(names) > 1 and self.text[self.place - 1] == " ")

    def _word(self, word: str) -> None:
        if self.arithmetic and self._last(*_VALUES):
            if self._match(_TIMES_SIGN):
                self._add("OPERATOR", "*", 1)
                return
            if self._is_unit(word):
                self.place = self._line_end()
                return
        pieces = self.vocabulary.split(word)
        if not pieces and word[0] == "d" and _D_BELOW_THE_LINE.search(self.text):
            pieces = [Piece("PARTIAL", "∂", 1)]
        for piece in pieces or [Piece("NAME", word, len(word))]:
            if piece.kind == "DIGITS":
                self._digits(piece)
            elif piece.value == "sum" and not self._opens_a_bracket(piece.length):
                self._add("SIGMA", "Σ", piece.length)
            else:
                self._add(*piece)

    def _opens_a_bracket(self, offset: int) -> bool:
        return self.text[self.place + offset :].lstrip(" ")[:1] in ("(", "[", "{")

    def _digits(self, piece: Piece) -> None:
        """Digits that are joined to a name: x1 is a point, and m2 may have lost its raised 2."""
        is_column = isinstance(self.tokens[-1].value, IndexedBase)
        advice = "Write a power as `m^2`, a product as `2m`, and the second point as `x_2`."
        if piece.value == "2" and self.choices.usual(self.place, advice):
            self._add("POWER", "^", 0)
        elif is_column:
            self._add("SUBSCRIPT", "_", 0)
        self._add("NUMBER", piece.value, piece.length)

    def _bracket(self, sign: str) -> None:
        innermost = self.open[-1][0] if self.open else None
        wanted = _CLOSERS[innermost.value] if innermost is not None else ""
        if sign in ")]}" or (sign == wanted and self._last(*_VALUES)):
            token = self._add("CLOSE", sign, 1)
            if sign != wanted:
                unpaired = f"The last bracket that was opened needs a `{wanted}`."
                self.fail(token, unpaired if wanted else "This bracket was never opened.")
            self.open.pop()
            return
        if len(self.open) == MAX_BRACKETS:
            raise TooLargeError(f"its brackets are nested more than {MAX_BRACKETS} deep")
        before = self.tokens[-1].value if self.tokens else None
        if isinstance(before, IndexedBase) and self._match(_INDEX):
            self._add("SUBSCRIPT", "_", 0)
        self.open.append((self._add("OPEN", sign, 1), before in _TAKING_SEVERAL))
