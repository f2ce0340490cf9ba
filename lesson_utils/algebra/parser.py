"""`read`: the one way in which text becomes a formula. Nothing in the text is ever run.

`characters` respells LaTeX and Unicode, `tokens` cuts the text up with the words of a `vocabulary`,
the grammar here groups the tokens, and `builder` makes sympy's nodes of the groups.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer
from sympy import Basic, Tuple

from lesson_utils.algebra.abbreviations import abbreviations_in, written_out
from lesson_utils.algebra.asides import without_words
from lesson_utils.algebra.builder import Builder, Chain
from lesson_utils.algebra.limits import (
    MAX_LENGTH,
    TooLargeError,
    refuse_if_too_large,
    refuse_if_too_many_bits,
)
from lesson_utils.algebra.nodes import equation
from lesson_utils.algebra.notation import COURSE, Notation
from lesson_utils.algebra.printing import as_typed
from lesson_utils.algebra.tokens import Choices, Scanner
from lesson_utils.algebra.vocabulary import with_names_in
from lesson_utils.errors import InputError

_GRAMMAR = """
items: chain (SEPARATOR chain)*
chain: sum (EQUALS sum)*
sum: SIGN* product (SIGN+ product)*
product: factor (OPERATOR SIGN* factor | factor)*
factor: _atom (power | subscript | POSTFIX)*
power: POWER SIGN* _atom
subscript: SUBSCRIPT _index
_index: NUMBER | group | letter
letter: NAME -> name
_atom: NUMBER | SIGMA | PARTIAL | name | group | call | fraction
name: NAME subscript?
group: OPEN items CLOSE
call: FUNCTION _atom
fraction: FRAC _atom _atom
%declare NUMBER NAME FUNCTION FRAC SIGMA PARTIAL OPEN CLOSE
%declare SIGN OPERATOR POWER SUBSCRIPT POSTFIX EQUALS SEPARATOR
"""
_MOST_CHOICES, _MOST_FUNCTIONS_IN_A_ROW = 6, 4


@dataclass(frozen=True)
class Row:
    """One line of a text. If it ``continues`` the line above, it began with an equals sign."""

    chains: tuple[Chain, ...]
    continues: bool = False


@dataclass(frozen=True)
class Reading:
    """One way to read a text. If it is a likely rival to the first, ``advice`` tells them apart."""

    rows: tuple[Row, ...]
    advice: str = ""

    def sides(self) -> list[Basic]:
        chains = (chain for row in self.rows for chain in row.chains)
        return [side for chain in chains for side in stated(chain)]


def read(text: str, notation: Notation = COURSE) -> Basic:
    r"""The formula, equation or equations in a text, with its brackets and order kept.

    It takes maths as typed, LaTeX, Unicode and Python's spelling. A name that the notation lacks
    becomes a new symbol. Text that cannot be read, or has two likely readings, raises `InputError`.

    >>> from lesson_utils import compare
    >>> compare(read("2mnxbar"), read(r"2m \sum_{i=1}^n x_i"))
    Equal.
    >>> read("a/2n")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    lesson_utils.errors.InputError: This could be a/(2 n) or (a/2) n. Put brackets round ...
    """
    if not isinstance(text, str):
        raise InputError(f"read takes text, but got a {type(text).__name__}.")
    return read_strictly(text, with_names_in([text], notation))


@lru_cache(maxsize=4096)
def read_strictly(text: str, notation: Notation) -> Basic:
    """As `read`, but a name that the notation lacks is an error."""
    first, *others = readings(text, notation)
    for other in others:
        if other.advice:
            shown = (as_typed(side, as_written=True) for side in parting(first, other))
            raise InputError("This could be {} or {}. {}".format(*shown, other.advice))
    chains = joined_chains(first.rows)
    if len(chains) == 1 and len(chains[0]) == 1:
        return stated(chains[0])[0]
    if not chains or any(len(chain) < 2 or chain[0] is None for chain in chains):
        raise InputError(f"Cannot read {text!r} as one formula, or as equations.")
    equations = [equation(*pair) for chain in chains for pair in pairwise(chain)]
    return equations[0] if len(equations) == 1 else Tuple(*equations)


def readings(
    text: str, notation: Notation, *, working: bool = False, arithmetic: bool = False
) -> list[Reading]:
    """The ways to read a text of one or more lines, the likeliest first.

    In ``working``, a line that starts with a minus is likelier to be a new line than the rest of a
    long one, a line may define an abbreviation, and words are passed over. In ``arithmetic``, x may
    be a times sign, and a unit may follow.
    """
    if len(text) > MAX_LENGTH:
        raise TooLargeError(f"it is over {MAX_LENGTH:,} characters long")
    text, where, defined = text.partition(" where ")
    text = f"{defined}\n{text.rstrip(',')}" if where else text
    own = abbreviations_in(text, notation, defined) if working or where else []
    if new := [name for name in own if name not in notation.symbols]:
        notation += Notation(constants=new)
    if working:
        text = without_words(text, notation)

    def rows(choices: Choices) -> tuple[Row, ...]:
        scanner = Scanner(text, notation, choices, arithmetic)
        typed = [_row(line, scanner) for line in _lines(scanner, working)]
        if own:
            meanings: dict[str, Basic | None] = dict.fromkeys(own)
            typed = [Row(tuple(written_out(row.chains, meanings)), row.continues) for row in typed]
        return tuple(row for row in typed if row.chains)

    found = [Reading(rows(choices := Choices()))]
    places = sorted(choices.met, key=lambda place: not choices.met[place])
    # Each doubtful place alone, and then all of one kind together, as one writer would mean them.
    kinds = [[p for p in places if choices.met[p] == kind] for kind in set(choices.met.values())]
    for reversal in [[place] for place in places[:_MOST_CHOICES]] + sorted(kinds):
        with suppress(InputError):
            other = Reading(rows(Choices(reversal)), choices.met[reversal[0]])
            if all(other.rows != known.rows for known in found):
                found.append(other)
    return found


def joined_chains(rows: Sequence[Row]) -> list[list[Any]]:
    """The sides of each formula or equation, with those of a line that began with = added on."""
    chains: list[list[Any]] = []
    for row in rows:
        head, *rest = map(list, row.chains)
        chains += [chains.pop() + head if row.continues and chains else head, *rest]
    return chains


def stated(chain: Iterable[Basic | None]) -> list[Basic]:
    """The sides of a chain, without a label that could not be read."""
    return [side for side in chain if side is not None]


def parting(first: Reading, second: Reading) -> tuple[Basic, Basic]:
    """The first formula that two readings of one text disagree on, as each has it."""
    pairs = list(zip(first.sides(), second.sides(), strict=False))
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


def _lines(scanner: Scanner, working: bool) -> list[list[Token]]:
    """The tokens line by line, with the parts of a long formula joined."""
    typed: list[list[Token]] = [[]]
    for token in scanner.tokens:
        if token.type == "NEWLINE":
            typed.append([])
        else:
            typed[-1].append(token)
    typed = [line for line in typed if line]
    uses_equals = any(line[0].type == "EQUALS" for line in typed)
    lines = typed[:1]
    for line in typed[1:]:
        if _carries_on(lines[-1], line, scanner.choices, working and not uses_equals):
            repeats_equals = line[0].type == lines[-1][-1].type == "EQUALS"
            lines[-1] = lines[-1] + (line[1:] if repeats_equals else line)
        else:
            lines.append(line)
    return lines


def _carries_on(above: list[Token], line: list[Token], choices: Choices, is_listed: bool) -> bool:
    """Whether a line is the rest of the one above."""
    if above[-1].type in ("SIGN", "OPERATOR", "EQUALS") or line[0].type == "OPERATOR":
        return True
    has_equals = [any(token.type == "EQUALS" for token in part) for part in (above, line)]
    if line[0].type != "SIGN" or all(has_equals):
        return False
    is_likelier = not is_listed or any(has_equals)
    return line[0].value == "+" or choices.usual(line[0].start_pos or 0) == is_likelier


def _row(line: list[Token], scanner: Scanner) -> Row:
    continues = line[0].type == "EQUALS" and len(line) > 1
    tokens = line[1:] if continues else line
    run = 0
    for token in tokens:
        run = run + 1 if token.type in ("FUNCTION", "FRAC", "SIGMA") else 0
        if run > _MOST_FUNCTIONS_IN_A_ROW:
            scanner.fail(token, "Put brackets round what each function acts on.")
    try:
        tree = _parser().parse(tokens)
    except UnexpectedToken as error:
        _explain(error.token, tokens, scanner)
    chains = tuple(Builder(scanner).chains(tree))
    for side in (side for chain in chains for side in stated(chain)):
        refuse_if_too_large(side)
        refuse_if_too_many_bits(side)
    return Row(chains, continues)


def _explain(token: Token, tokens: Sequence[Token], scanner: Scanner) -> None:
    place = next((k for k, each in enumerate(tokens) if each is token), len(tokens))
    if place == 0:
        scanner.fail(token, "Something is missing before this.")
    before = tokens[place - 1]
    if before.type == "OPEN" and token.type == "CLOSE":
        scanner.fail(token, "These brackets have nothing in them.")
    if before.type == "FUNCTION":
        scanner.fail(before, f"Put what this acts on in brackets after it: `{before.value}(...)`.")
    scanner.fail(before, "Something is missing after this.")


class _Scanned(Lexer):
    """Hands lark the tokens that `Scanner` has made."""

    def __init__(self, _settings: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="items", parser="lalr", lexer=_Scanned)
