"""Problems for lesson 04."""

from lesson_utils.course.families.pools import DIGITS, LETTER_PAIRS, SHAPES, SMALL, signed
from lesson_utils.exercises import Equation, Family, Formula, Mistake, Steps

_POLYNOMIAL = "p c^k + q c^t d + g c d^2 + h d"
_CHARGED = "k c^2 + sum((y - p c u - q d v)^2)"
_BENT = "sum((y - p c u - d - q)^2)"

FAMILIES = [
    Family(
        Formula(
            id="p04-partial",
            title="A partial derivative",
            prompt=f"Find the partial derivative of <<{_POLYNOMIAL}>> in <<c>>.",
            uses="c, d",
            steps=(f"partial({_POLYNOMIAL}, c)",),
            mistakes=(
                Mistake(
                    "other-unknown",
                    f"partial({_POLYNOMIAL}, d)",
                    "That is the partial derivative in <<d>>. This time <<c>> varies.",
                ),
            ),
            hints=("Treat <<d>> as you would a number. A term with no <<c>> in it gives 0.",),
        ),
        vary={
            "c, d": LETTER_PAIRS + tuple(pair[::-1] for pair in LETTER_PAIRS),
            "k": (2, 3),
            "t": (1, 2),
            "p": SMALL,
            "q": signed(SMALL),
            "g": signed(SMALL),
            "h": signed(DIGITS),
        },
    ),
    Family(
        Steps(
            id="p04-chain-rule",
            title="The chain rule, in means",
            prompt=f"Find this partial derivative.\n\n<<partial({_CHARGED}, c)>>\n\nUse the chain rule in your first line, and leave no sum sign in your last.",
            uses="c, d, n, uy_bar, u2_bar, uv_bar, u_i, v_i, y_i, sum",
            forms=("without sums",),
            moves=("differentiate",),
            steps=(f"partial({_CHARGED}, c)",),
            hints=(
                "The bracket changes by <<-p u>> for each 1 that <<c>> rises.",
                "Multiply that into the bracket, split the sum, and name the means.",
            ),
        ),
        vary={
            "c, d": LETTER_PAIRS,
            "u_i, v_i": (("x", 1), (1, "x")),
            "p": range(1, 6),
            "q": signed(range(1, 6)),
            "k": (0, 0, 1, 2, 3, 4, 5, 6),
        },
    ),
    Family(
        Equation(
            id="p04-normal-equation",
            title="A normal equation",
            prompt=f"A model has the SSE <<{_BENT}>>. Set its partial derivative in <<c>> to 0. Write that equation with only data inside each sum.",
            uses="c, d, u_i, y_i, sum",
            forms=("constants outside sums",),
            steps=(f"partial({_BENT}, c) = 0",),
            mistakes=(
                Mistake(
                    "other-unknown",
                    f"partial({_BENT}, d) = 0",
                    "That is the equation for <<d>>. This time <<c>> varies.",
                ),
            ),
            hints=("By the chain rule, each residual is multiplied by <<-2 p u>>.",),
        ),
        vary={"c, d": LETTER_PAIRS, "u_i": SHAPES, "p": signed(SMALL), "q": signed(DIGITS)},
    ),
]
