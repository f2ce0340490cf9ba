"""Problems for lesson 13."""

from lesson_utils.course.families.pools import (
    LETTER_PAIRS,
    LETTERS,
    SHAPES,
    SMALL,
    WEIGHTS,
    signed,
)
from lesson_utils.exercises import Equation, Family, Steps

_WEIGHTED = "sum(w (y - p c u - q)^2)"
_PENALISED = "sum(w (y - c u)^2) + k g (c - q)^2"
_TWO_TERMS = "k c^2 + sum(w (y - c u - p d v)^2)"
_FIRST_LINE = "Let your first line set the derivative, written out, to 0."

FAMILIES = [
    Family(
        Steps(
            id="p13-weights",
            title="A weighted fit",
            prompt=f"Point $i$ has the weight <<w_i>>. Find the <<c>> that minimises <<{_WEIGHTED}>>. {_FIRST_LINE}",
            uses="c, w_i, u_i, y_i, sum",
            forms=("solved for c",),
            steps=(f"partial({_WEIGHTED}, c) = 0",),
            hints=(
                "The weight does not depend on <<c>>, so it is only a multiplier.",
                "It differs from point to point, so it stays inside each of the three sums.",
            ),
        ),
        vary={"c": LETTERS, "w_i": WEIGHTS, "u_i": SHAPES, "p": range(1, 6), "q": signed(SMALL)},
    ),
    Family(
        Steps(
            id="p13-penalty",
            title="A fit with a penalty",
            prompt=f"A penalty, outside the sum, pulls <<c>> towards <<q>>. Find the <<c>> that minimises\n\n<<{_PENALISED}>>\n\n{_FIRST_LINE}",
            uses="c, g, w_i, u_i, y_i, sum",
            forms=("solved for c",),
            steps=(f"partial({_PENALISED}, c) = 0",),
            hints=("The penalty is counted once, and not $n$ times. It needs the chain rule too.",),
        ),
        vary={
            "c": LETTERS,
            "g": ("lambda", "mu", "gamma"),
            "w_i": (1, 1, *WEIGHTS),
            "u_i": SHAPES,
            "k": range(1, 6),
            "q": range(-4, 5),
        },
    ),
    Family(
        Equation(
            id="p13-two-equations",
            title="The normal equations of another model",
            prompt=f"Write the two equations that <<c>> and <<d>> must meet to minimise\n\n<<{_TWO_TERMS}>>\n\nLeave only data inside each sum. You need not solve them.",
            uses="c, d, n, w_i, u_i, v_i, y_i, sum",
            forms=("constants outside sums",),
            steps=(f"partial({_TWO_TERMS}, c) = 0; partial({_TWO_TERMS}, d) = 0",),
            hints=(
                "Set each partial derivative to 0. The chain rule gives each a different factor.",
            ),
        ),
        vary={
            "c, d": LETTER_PAIRS,
            "w_i": (1, *WEIGHTS),
            "u_i, v_i": (("x", 1), ("x^2", 1), ("x^2", "x"), ("1/x", 1), ("x", "1/x")),
            "p": signed(range(1, 5)),
            "k": range(5),
        },
    ),
]
