"""Problems for lesson 08."""

from lesson_utils.course.families.pools import DIGITS, FIVE_POINTS, SMALL, signed
from lesson_utils.exercises import Choice, Family, Mistake, Number, Option, Steps

_FACTS = {"sum(e)": 0, "sum(x e)": 0}
_LETTERS = ("a", "c", "d", "delta", "theta", "alpha")

FAMILIES = [
    Family(
        Steps(
            id="p08-another-line",
            title="What another line costs",
            prompt="The best line has residuals $e_i$, and <<sum(e^2) = SSE>>. Another line predicts <<p c x + q>> more than it does. Rewrite that line's sum of squares, <<sum((e - (p c x + q))^2)>>, until no sum sign is left. You may use <<sum(e) = 0>> and <<sum(x e) = 0>>.",
            uses="SSE, c, n, x_bar, x2_bar, e_i, x_i, sum",
            forms=("without sums",),
            avoid=("m", "b", "e"),
            given=_FACTS,
            moves=(),
            steps=(
                "sum((e - (p c x + q))^2)",
                ("sum(e^2 - 2 p c x e - 2 q e + p^2 c^2 x^2 + 2 p q c x + q^2)", "multiply out"),
                (
                    "sum(e^2) - 2 p c sum(x e) - 2 q sum(e) + p^2 c^2 sum(x^2) + 2 p q c sum(x) + n q^2",
                    "split the sum",
                ),
                ("SSE + p^2 c^2 n x2_bar + 2 p q c n x_bar + n q^2", "two of the sums are 0"),
            ),
            hints=("Multiply out, with $e_i$ left whole. Which of the six sums do you know?",),
            takeaway="What is added to the SSE is itself a sum of squares, so the other line cannot win.",
        ),
        vary={"c": _LETTERS, "p": signed(range(1, 11)), "q": signed(range(1, 10))},
    ),
    Family(
        Steps(
            id="p08-residual-sums",
            title="A sum with residuals in it",
            prompt="The best line has residuals $e_i$, with <<sum(e) = 0>> and <<sum(x e) = 0>>. Rewrite <<sum((p x + q c)(e + g v))>>, step by step, until it has no residual and no sum sign.",
            uses="c, n, xv_bar, v_bar, e_i, x_i, v_i, sum",
            forms=("without sums",),
            avoid=("m", "b", "e"),
            given=_FACTS,
            moves=("expand",),
            steps=(
                "sum((p x + q c)(e + g v))",
                ("sum(p x e + q c e + p g x v + q g c v)", "multiply out"),
                ("p sum(x e) + q c sum(e) + p g sum(x v) + q g c sum(v)", "split the sum"),
                ("p g n xv_bar + q g c n v_bar", "two of the sums are 0"),
            ),
            hints=("Multiply out, with $e_i$ left whole, and split the sum in four.",),
        ),
        vary={
            "c": _LETTERS,
            "v_i": (1, "x", "y"),
            "p": SMALL,
            "q": signed(SMALL),
            "g": signed(range(1, 5)),
        },
    ),
    Family(
        Choice(
            id="p08-which-vanish",
            title="Which sums are 0?",
            prompt="The best line has predictions $\\hat{y}_i$ and residuals $e_i$. Which of these are 0, whatever the data?",
            options=(
                Option(
                    "<<sum((p x + q) e)>>", "It splits into the two normal equations.", correct=True
                ),
                Option(
                    "<<sum((y_hat - g) e)>>",
                    "A prediction is $mx_i + b$, so this splits into the two normal equations too.",
                    correct=True,
                ),
                Option(
                    "<<sum(h y - h y_hat)>>",
                    "It is a multiple of the sum of the residuals.",
                    correct=True,
                ),
                Option(
                    "<<sum(g y e)>>",
                    "Write $y_i$ as $\\hat{y}_i + e_i$. A multiple of the SSE is left.",
                    "y-for-prediction",
                ),
                Option(
                    "<<sum((x^2 + p) e)>>",
                    "The normal equations speak of $x_i$, and not of its square.",
                    "any-function-of-x",
                ),
                Option(
                    "<<sum(h e + q)>>",
                    "The residuals add up to 0, but the constant is added $n$ times.",
                    "lost-n",
                ),
                Option(
                    "<<sum(p x e^2)>>",
                    "The normal equations speak of $e_i$, and not of its square.",
                    "squared-residuals",
                ),
            ),
            hints=("The normal equations say that <<sum(e) = 0>> and <<sum(x e) = 0>>.",),
        ),
        vary={"p": DIGITS, "q": signed(DIGITS), "g": DIGITS, "h": DIGITS},
    ),
    Family(
        Number(
            id="p08-typical-miss",
            title="The typical miss",
            prompt="Find $s$, the typical miss of the best line through these points.",
            personal=FIVE_POINTS,
            answer="sqrt(n (V_y - C^2/V_x)/(n - 2))",
            mistakes=(
                Mistake(
                    "divided-by-n",
                    "sqrt(V_y - C^2/V_x)",
                    "Fitting a line uses up two of the points, so divide by $n - 2$.",
                ),
            ),
            hints=(
                "Find the best line's SSE first. It is the total variation less the explained.",
            ),
        )
    ),
]
