"""The words that a notation gives a meaning, and how a run of letters is split into them."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from sympy import Expr, IndexedBase, Mul, pi

from lesson_utils.algebra.characters import GREEK, respelled
from lesson_utils.algebra.limits import MAX_LENGTH, MAX_QUANTITIES, TooLargeError
from lesson_utils.algebra.nodes import barred
from lesson_utils.algebra.notation import Notation, i, j
from lesson_utils.algebra.printing import SHORT_NAMES, name_in_latex

WORD = re.compile(r"(?:[A-Za-z]|_(?=bar|hat))(?:_*[A-Za-z0-9])*")
_LONGEST_WORD = 60
#: Each function, with its other names.
_FUNCTIONS = {
    "sum": "Sigma",
    "total": "Sum",
    "mean": "avg average",
    "sqrt": "root",
    "abs": "Abs",
    "log": "ln",
    "partial": "diff Derivative",
    "expected": "E",
    "variance": "Var var",
    "covariance": "Cov cov",
    "group": "Integer Float",
    **dict.fromkeys("bar hat exp log10 sin cos Eq Rational".split(), ""),  # noqa: SIM905
}
_COURSE_SPELLINGS = {short: name for name, short in SHORT_NAMES.items()} | {
    "C_xy": "cov_xy",
    "epsilon": "eps",
    "residual": "resid",
    "RSS": "SSE",
}
#: Words that only join the parts of an answer.
_FILLERS = "let the of so therefore hence thus about approx approximately"
_JOINING = {"and": "SEPARATOR", "is": "EQUALS", "equals": "EQUALS", "frac": "FRAC"}
_JOINING |= dict.fromkeys(_FILLERS.split(), "SKIP")
_GREEK_NAME = re.compile(rf"(?:{'|'.join(sorted(GREEK, key=len)[::-1])})(?:_?\d+)?(?:_hat)?")


class Piece(NamedTuple):
    """A part of a word: its kind in the grammar, what it means, and how many letters it took."""

    kind: str
    value: Any
    length: int


class Vocabulary:
    """Every spelling of every name in one notation."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.words: dict[str, tuple[str, Any]] = {"pi": ("NAME", pi)}
        self.words |= {word: (kind, word) for word, kind in _JOINING.items()}
        for name, others in _FUNCTIONS.items():
            self.words |= dict.fromkeys([name, *others.split()], ("FUNCTION", name))
        typeset = {
            respelled(name_in_latex(name, notation))[0].replace(" ", ""): name
            for name in notation.symbols
        }
        own = {name: name for name in notation.symbols}
        # Later tables win, so a name of the author's own beats a spelling of one of the course's.
        for table in (_COURSE_SPELLINGS, typeset, notation.spellings, own):
            for spelling, name in table.items():
                if WORD.fullmatch(spelling):
                    meaning = ("NAME", notation[name])
                    self.words.setdefault(spelling.replace("_", ""), meaning)
                    self.words[spelling] = meaning
        self.any_case = {word.lower(): meaning for word, meaning in self.words.items()}
        self.any_case |= {word: meaning for word, meaning in self.words.items() if word.islower()}
        #: Spellings with more than letters in them, such as z^{x}.
        self.phrases = {text: notation[k] for text, k in typeset.items() if text not in self.words}
        self.phrase = re.compile("|".join(" ?".join(map(re.escape, k)) for k in self.phrases))
        columns = "|".join(sorted([*notation.all_columns, "eps"], key=len, reverse=True))
        self._power = re.compile(rf"({columns})([2-9])?")
        self._mean = re.compile(rf"(?:(?:{columns})[2-9]?){{1,5}}(?:_?bar|_mean)")

    def split(self, word: str, any_case: bool = True) -> list[Piece] | None:
        """The word as names, longest first, or None if it has a part with no meaning.

        >>> [piece.value for piece in vocabulary(Notation()).split("mnxbar")]
        [m, n, x_bar]
        """
        if len(word) > _LONGEST_WORD:
            return None
        exact = self._split(word, self.words, False, set())
        return exact or (
            self._split(word.lower(), self.any_case, False, set()) if any_case else None
        )

    def _split(
        self, word: str, words: dict[str, Any], is_indexable: bool, failed: set[tuple[str, bool]]
    ) -> list[Piece] | None:
        if not word or (word, is_indexable) in failed:
            return None if word else []
        for pieces in self._openings(word, words, is_indexable):
            last, used = pieces[-1], sum(piece.length for piece in pieces)
            if len(pieces) == 1 and _stands_alone(last) and used < len(word):
                continue
            takes_index = isinstance(last.value, IndexedBase) or last.value == "sum"
            rest = self._split(word[used:], words, takes_index, failed)
            if rest == [] or (rest and not _stands_alone(rest[0])):
                return pieces + rest
        failed.add((word, is_indexable))
        return None

    def _openings(
        self, word: str, words: dict[str, Any], is_indexable: bool
    ) -> Iterator[list[Piece]]:
        own = (*self.notation.unknowns, *self.notation.constants)
        if (mean := self._mean.match(word)) and mean[0] not in own:
            yield [Piece("NAME", barred(self._product(mean[0])), mean.end())]
        if accent := re.match(r"_(bar|hat)", word):
            yield [Piece("POSTFIX", accent[1], 4)]
        if is_indexable and (index := re.match(r"_[a-z]|_\d+|[ij]", word)):
            yield [Piece("SUBSCRIPT", "_", 0), self.index(index[0].lstrip("_"), index.end())]
        for length in range(len(word), 0, -1):
            if word[:length] in words:
                kind, value = words[word[:length]]
                yield [Piece(kind, value, length)]
        if digits := re.match(r"\d+", word):
            yield [Piece("DIGITS", digits[0], digits.end())]

    def index(self, text: str, length: int) -> Piece:
        """What follows an underscore: a number, a name, or a letter that some sum may bind."""
        if text.isdigit():
            return Piece("NUMBER", text, length)
        return Piece("NAME", self.notation.symbols.get(text, text), length)

    def _product(self, columns: str) -> Expr:
        powers = self._power.findall(columns.removesuffix("bar").removesuffix("mean"))
        return Mul(*(self.notation[name][i] ** int(power or 1) for name, power in powers))

    def usual_name(self, word: str) -> str:
        """The name that a word is a spelling of, as RSS is of SSE, or else the word itself."""
        _, meaning = self.words.get(word, ("", word))
        return getattr(meaning, "name", word)

    def nearest(self, word: str) -> str | None:
        """The name or function that a mistyped word is most like."""
        names = (*self.notation.symbols, *_COURSE_SPELLINGS, *_FUNCTIONS)
        known = [name for name in names if abs(len(name) - len(word)) < 3]
        return next(iter(difflib.get_close_matches(word.lower(), known, n=1, cutoff=0.66)), None)


def _stands_alone(piece: Piece) -> bool:
    """An index or a joining word is never part of a longer word: "min" is no product."""
    return piece.kind in ("SKIP", "SEPARATOR", "EQUALS") or piece.value in (i, j)


@lru_cache(maxsize=256)
def vocabulary(notation: Notation) -> Vocabulary:
    return Vocabulary(notation)


def with_names_in(texts: Iterable[str], notation: Notation) -> Notation:
    """The notation with the new names that an author's texts bring in.

    A name with an index is a column, and any other is an unknown.

    >>> added = with_names_in(["w[i] (c + 2mc)"], Notation())
    >>> added.columns, added.unknowns
    (('w',), ('c',))
    """
    text = " ; ".join(respelled(text[:MAX_LENGTH])[0] for text in texts)
    text = re.sub(r"(?<![A-Za-z_\d])[\d.]+e[-+]?\d+", " ", text)
    found = [
        (word[0], text[word.end() : word.end() + 3].strip()[:1]) for word in WORD.finditer(text)
    ]
    indexed = {word for word, follower in found if follower == "["}
    called = {word for word, follower in found if follower in ("(", "[", "{")}
    indexed |= {word for word, _ in found if word.endswith(("_i", "_j"))}
    # Short names first, so that 2mc is split. A bare w becomes a column once w_i is met.
    for word in sorted(
        {word for word, _ in found}, key=lambda word: (len(word.removesuffix("_i")), word)
    ):
        pieces = vocabulary(notation).split(word, any_case=False)
        is_letter = len(word) == 1 and word not in called and word not in notation.symbols
        if word[0] == "_" or len(word) > _LONGEST_WORD or re.fullmatch(r"d(?:SSE|[mb])", word):
            continue
        is_own = is_letter and pieces and pieces[0].kind == "FUNCTION"
        if pieces and not is_own and not _is_numbered_name(word, pieces, word in indexed, notation):
            continue
        if len(notation.symbols) > 2 * MAX_QUANTITIES:
            raise TooLargeError(f"it has more than {MAX_QUANTITIES} distinct symbols")
        stem = re.sub(r"_[ij]$", "", word)
        if word in indexed:
            others = [name for name in notation.unknowns if name != stem]
            notation = replace(notation, unknowns=others, columns=[*notation.columns, stem])
        else:
            greek = _GREEK_NAME.match(word)
            is_product = greek and vocabulary(notation).split(word[greek.end() :], any_case=False)
            notation += Notation(unknowns=[greek[0] if greek and is_product else word])
    return notation


def _is_numbered_name(word: str, pieces: list[Piece], has_index: bool, notation: Notation) -> bool:
    """Whether x1[i] or b0 is a name of its own, and not a letter of the course with a number."""
    if len(pieces) < 2 or pieces[1].kind != "DIGITS":
        return False
    if has_index:
        return bool(re.fullmatch(r"[A-Za-z]\d+(?:_[ij])?", word))
    # A lone m2 may be a square, but beside m1 it is a name. A bare x1 is the first point.
    is_square = pieces[1].value == "2" and f"{word[:-1]}1" not in notation.symbols
    return len(pieces) == 2 and not is_square and not isinstance(pieces[0].value, IndexedBase)


def is_function(word: str) -> bool:
    """Whether a word is a function, such as sum or sqrt, and so cannot be declared as a name."""
    names = (word == name or word in others.split() for name, others in _FUNCTIONS.items())
    return len(word) > 1 and any(names)
