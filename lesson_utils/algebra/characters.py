"""Rewrites LaTeX and Unicode in one plain spelling, and remembers where each piece was typed."""

import re
import unicodedata
from collections.abc import Callable

from sympy.core.alphabets import greeks

GREEK = (*greeks, *(name.title() for name in greeks))
#: Marks that stand for \bar before its letter, and for an accent after its letter.
BAR_BEFORE, BAR_AFTER, LONG_BAR_AFTER, HAT_BEFORE = "‾", "\u0304", "\u0305", "ˆ"

_SIGNS = {
    **dict.fromkeys("−–—‐‑‒", "-"),
    **dict.fromkeys("×·⋅∙•∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("Σ∑", "Σ"),
    **dict.fromkeys("≈≡≅", "="),
    **dict.fromkeys("⇒→⟹⇔⟺∴", "\n"),
    **dict.fromkeys("$&`~\"'“”‘’£€\r\t", " "),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff", ""),
    **{"√": " sqrt ", "∎": "", "✓": "", "¯": BAR_AFTER, "\u0302": "_hat", "ˆ": "^", "∆": "Delta"},
}
#: Words after a number that change it, and so must not pass for its unit.
_NUMBER_WORDS = {
    "squared": "^2",
    "cubed": "^3",
    "percent": "%",
    "thousand": "*1000",
    "million": "*10^6",
}
_NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = {
    **{"minus": "-", "plus": "+", "times": "*", "over": "/", "QED": "", "lamda": "lambda"},
    **{word: str(value) for value, word in enumerate(_NUMERALS)},
}
_COMMANDS = {
    **dict.fromkeys(("cdot", "times", "ast"), "*"),
    **dict.fromkeys(("bar", "overline"), BAR_BEFORE),
    **dict.fromkeys(("hat", "widehat"), HAT_BEFORE),
    **dict.fromkeys(("dfrac", "tfrac"), " frac "),
    **dict.fromkeys(("lvert", "rvert", "vert"), "|"),
    **dict.fromkeys(("implies", "Rightarrow", "iff", "therefore"), "\n"),
    **{"sum": "Σ", "Sigma": "Σ", "partial": "∂", "div": "/", "approx": "=", "varepsilon": " eps "},
}


def _command(found: re.Match[str]) -> str:
    name = found["command"]
    # A Greek letter takes no space after it, so that \beta_0 stays one word.
    return _COMMANDS.get(name, f" {name}" if name in GREEK else f" {name} ")


def _raised_or_lowered(mark: str) -> Callable[[re.Match[str]], str]:
    def rewrite(found: re.Match[str]) -> str:
        text = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        return f"_{text}" if mark == "_" and text.isalnum() else f"{mark}{{{text}}}"

    return rewrite


def _character(found: re.Match[str]) -> str:
    if found[0] in _SIGNS:
        return _SIGNS[found[0]]
    if unicodedata.decomposition(found[0]).startswith("<fraction>"):
        return f"({unicodedata.normalize('NFKC', found[0]).replace('⁄', '/')})"
    return "".join(map(_letter, unicodedata.normalize("NFKD", found[0])))


def _mixed_number(found: re.Match[str]) -> str:
    return f"({found['whole']}+{respelled(found['part'])[0]})"


def _letter(character: str) -> str:
    """A Greek letter by its name, and any other character in its plain spelling."""
    name = unicodedata.name(character, "").replace("LAMDA", "LAMBDA").split()
    if character in _SIGNS or name[:1] != ["GREEK"]:
        return _SIGNS.get(character, character)
    return name[-1].title() if "CAPITAL" in name else name[-1].lower()


#: Each pattern with what replaces it. The first that matches wins.
_RULES: dict[str, str | Callable[[re.Match[str]], str]] = {
    # Comments, line breaks and arrows.
    r"#[^\n]*": " ",
    r"\\\\(?:\[\w{1,6}\])?|<?=+>|-+>": "\n",
    # LaTeX: what only lays a formula out, then fonts, \frac12, other commands and escapes.
    r"\\(?:begin|end)\{\w{1,20}\*?\}|\\[][(),;:! ]": " ",
    r"\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|limits)(?![A-Za-z])": " ",
    r"\\(?:math(?:rm|bb|it|sf)|text(?:rm)?|operatorname)\{(?P<word>[\w ]{0,60})\}": (
        lambda found: f" {found['word']}"
    ),
    r"\\[dt]?frac(?P<halves>\d\d)": lambda found: " frac{{{}}}{{{}}}".format(*found["halves"]),
    r"\\(?P<command>[A-Za-z]+)": _command,
    r"\\(?=[{}%_])|\{(?=,\})|(?<=\{,)\}": "",
    # Subscripts, and the limits of a sum over every point.
    r"_\{(?P<subscript>[A-Za-z0-9]{1,20})\}": lambda found: f"_{found['subscript']} ",
    r"_i ?= ?1(?=\^)": "_{i=1}",
    r"(?:,? ?(?:from |for |over )?i ?= ?1 ?(?:to|\.\.+) ?n\b)": " ",
    # "x bar" and "y-hat".
    r"(?:(?<=[\w)])[ -]|(?<=\)))(?P<accent>bar|hat)\b(?![({])": lambda found: f"_{found['accent']}",
    # Raised and lowered characters, and 2½.
    r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ]+": _raised_or_lowered("^"),
    r"[₀-₉ᵢⱼₖₙₓᵧ₌₊₋]+": _raised_or_lowered("_"),
    r"(?P<whole>(?<!\d)\d{1,9}) ?(?P<part>[¼½¾⅓⅔])": _mixed_number,
    # Words for numbers and signs.
    rf" (?P<scale>{'|'.join(_NUMBER_WORDS)})\b": lambda found: _NUMBER_WORDS[found["scale"]],
    rf"\b(?P<plain_word>{'|'.join(_WORDS)})\b": lambda found: _WORDS[found["plain_word"]],
    # The dots of 0.333…
    r"(?<=\.\d\d)(?P<more>\d{0,20})(?:\.\.\.|…)": lambda found: found["more"],
    # dSSE/dm and d/dm.
    r"\bd(?P<of>SSE|) ?/ ?d(?!elta)": lambda found: f"∂{found['of']}/∂",
    # x_1 + x_2 + … + x_n, and the same with squares.
    r"\b(?P<column>[a-z])_?1(?P<square>\^2|) ?\+ ?(?:(?P=column)_?\d(?P=square) ?\+ ?){0,3}"
    r"(?:\.{2,4}|…) ?\+ ?(?P=column)_?n(?P=square)": lambda found: (
        f"total({found['column']}{found['square']})"
    ),
    # Python's spellings, and every other character that is not plain.
    r"(?<=[\w)]),? (?:and )?(?:so|therefore|hence|thus) ": "\n",
    r"\*\*": "^",
    r"==+": "=",
    r"[^ -~\n]|[$&`\"'~]": _character,
}
_PATTERN = re.compile("|".join(f"(?P<rule{k}>{pattern})" for k, pattern in enumerate(_RULES)))
_REPLACEMENTS = {f"rule{k}": replacement for k, replacement in enumerate(_RULES.values())}


def respelled(text: str) -> tuple[str, list[tuple[int, int]]]:
    r"""The plain spelling of a text, and for each of its characters, the span that it came from.

    >>> respelled("β₀ − m²")[0], respelled(r"2 \cdot x_{i}")[0]
    ('beta_0 - m^{2}', '2 * x_i ')
    """
    pieces, spans, done = [], [], 0
    for found in _PATTERN.finditer(text):
        rule = _REPLACEMENTS[found.lastgroup or ""]
        replacement = rule if isinstance(rule, str) else rule(found)
        pieces += [text[done : found.start()], replacement]
        spans += [(place, place + 1) for place in range(done, found.start())]
        spans += [found.span()] * len(replacement)
        done = found.end()
    spans += [(place, place + 1) for place in range(done, len(text))]
    return "".join([*pieces, text[done:]]), spans
