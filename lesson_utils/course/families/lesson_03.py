"""Problems for lesson 03."""

from lesson_utils.course.families.pools import DIGITS, LETTERS, SMALL, signed
from lesson_utils.exercises import Family, Formula, Steps

_NAME_THE_MEANS = "A sum over the points is $n$ times a mean. A constant is added up $n$ times."

FAMILIES = [
    Family(
        Formula(
            id="p03-one-square",
            title="One squared residual",
            prompt="Write <<(y - (p c u + q))^2>> with no brackets at all.",
            uses="c, u_i, y_i",
            forms=("expanded",),
            steps=(
                "(y - (p c u + q))^2",
                ("y^2 - 2 y (p c u + q) + (p c u + q)^2", "the square of a difference"),
            ),
            hints=("Keep <<p c u + q>> whole at first, and square the difference.",),
        ),
        vary={"c": LETTERS, "u_i": ("x", "x^2", "1/x"), "p": signed(SMALL), "q": signed(DIGITS)},
    ),
    Family(
        Steps(
            id="p03-product",
            title="A sum of products, in means",
            prompt="Rewrite <<sum((p u + q)(v - g c))>>, step by step, until no sum sign is left.",
            uses="c, n, u_bar, v_bar, uv_bar, u_i, v_i, sum",
            forms=("in terms of the means",),
            moves=("expand",),
            steps=("sum((p u + q)(v - g c))",),
            hints=(
                "Multiply out the brackets inside the sum. That gives four terms.",
                _NAME_THE_MEANS,
            ),
        ),
        vary={
            "c": LETTERS,
            "u_i, v_i": (("x", "y"), ("y", "x"), ("x", "x"), ("y", "y")),
            "p": SMALL,
            "q": signed(DIGITS),
            "g": signed(range(1, 5)),
        },
    ),
    Family(
        Steps(
            id="p03-sse",
            title="Another SSE, in means",
            prompt="A model predicts <<p c u + q>> for <<v_i>>. Rewrite its SSE, <<sum((v - p c u - q)^2)>>, step by step, until no sum sign is left.",
            uses="c, n, u_bar, v_bar, u2_bar, v2_bar, uv_bar, u_i, v_i, sum",
            forms=("in terms of the means",),
            moves=("expand",),
            steps=("sum((v - p c u - q)^2)",),
            hints=(
                "Multiply out the square inside the sum. That gives six terms.",
                _NAME_THE_MEANS,
            ),
        ),
        vary={
            "c": LETTERS,
            "u_i, v_i": (("x", "y"), ("y", "x")),
            "p": signed(range(1, 7)),
            "q": signed(range(1, 10)),
        },
    ),
]
