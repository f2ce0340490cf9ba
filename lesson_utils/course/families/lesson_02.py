"""Problems for lesson 02."""

from lesson_utils.course.families.pools import DIGITS, LETTER_PAIRS, signed
from lesson_utils.exercises import Family, Formula, Mistake

#: A bowl, p (d + q c - h)^2 + k (c - t)^2 + 5, multiplied out.
_SURFACE = "(p q^2 + k) c^2 + 2 p q c d + p d^2 - 2 (p q h + k t) c - 2 p h d + (p h^2 + k t^2 + 5)"
_BOWLS = {
    "c, d": LETTER_PAIRS,
    "p": range(2, 6),
    "q": range(1, 5),
    "k": range(1, 4),
    "t": range(1, 4),
    "h": range(1, 9),
}

FAMILIES = [
    Family(
        Formula(
            id="p02-two-points",
            title="The SSE as a formula",
            prompt="A model predicts <<c x^k + d>> for the point $(x_i, y_i)$. Write its SSE on just two points, (<<p>>,\u00a0<<q>>) and (<<g>>,\u00a0<<h>>). You need not multiply it out.",
            uses="c, d",
            answer="(q - (c p^k + d))^2 + (h - (c g^k + d))^2",
            explanation="The two predictions are <<c p^k + d>> and <<c g^k + d>>. Take each from its point's $y$, square, and add.",
            mistakes=(
                Mistake(
                    "x-and-y-swapped",
                    "(p - (c q^k + d))^2 + (g - (c h^k + d))^2",
                    "A point's first number is its $x$, and that goes into the prediction.",
                ),
            ),
            hints=("Write one residual at a time. The first prediction is <<c p^k + d>>.",),
        ),
        vary={
            "c, d": LETTER_PAIRS,
            "k": (1, 2, -1),
            "p": signed(range(1, 4)),
            "g": range(4, 8),
            "q": DIGITS,
            "h": DIGITS,
        },
        nonzero=("p - q", "g - h", "q - h", "p - h"),
    ),
    Family(
        Formula(
            id="p02-slice",
            title="A slice of the surface",
            prompt=f"Some data has this SSE.\n\n<<{_SURFACE}>>\n\nHold <<c>> at <<g>>, and write the slice as a parabola in <<d>>.",
            uses="d",
            avoid=("c",),
            given={"c": "g"},
            steps=(
                _SURFACE,
                (
                    "p d^2 + 2 p (q g - h) d + p (q g - h)^2 + k (g - t)^2 + 5",
                    "put in <<c = g>>, and collect",
                ),
            ),
            hints=("Three terms have <<c>> in them. One of those has <<d>> too.",),
        ),
        vary=_BOWLS | {"g": signed(range(1, 4))},
        nonzero=("q g - h",),
    ),
    Family(
        Formula(
            id="p02-bottom",
            title="The bottom of every slice",
            prompt=f"Some data has this SSE.\n\n<<{_SURFACE}>>\n\nTreat <<c>> as a fixed number that you have not been told. Which <<d>> is at the bottom of the slice?",
            uses="c",
            forms=("solved for d",),
            steps=(
                (f"partial({_SURFACE}, d) = 0", "the slice is flat"),
                ("2 p q c + 2 p d - 2 p h = 0", "differentiate, with <<c>> held still"),
                ("d = h - q c", "divide by <<2p>>"),
            ),
            hints=("Only the terms with <<d>> in them matter. Where is their derivative 0?",),
        ),
        vary=_BOWLS,
    ),
]
