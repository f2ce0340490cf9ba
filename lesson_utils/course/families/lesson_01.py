"""Problems for lesson 01."""

from lesson_utils.course.families.pools import DIGITS, LETTER_PAIRS, LETTERS, SHAPES, SMALL, signed
from lesson_utils.exercises import Family, Formula, Mistake, Number, Recipe

FAMILIES = [
    Family(
        Formula(
            id="p01-residual",
            title="The residual of another model",
            prompt="A model predicts <<p c u + q>> for the point $(x_i, y_i)$. Write that point's residual, with no brackets.",
            uses="c, u_i, y_i",
            forms=("expanded",),
            steps=(
                "y - (p c u + q)",
                ("y - p c u - q", "the minus sign acts on both terms"),
            ),
            explanation="A residual is observed minus predicted, whatever the model.",
            hints=(
                "Subtract the whole prediction, in brackets, from $y_i$. Then remove the brackets.",
            ),
        ),
        vary={"c": LETTERS, "u_i": SHAPES, "p": signed(DIGITS), "q": signed(DIGITS)},
    ),
    Family(
        Formula(
            id="p01-through-a-point",
            title="No miss at one point",
            prompt="A model predicts <<p c x^k + d>> for the point $(x_i, y_i)$. The point where $x_i$ is <<g>> and $y_i$ is <<h>> has a residual of 0. What is <<d>>, in terms of <<c>>?",
            uses="c",
            forms=("solved for d",),
            steps=(
                ("h - (p c g^k + d) = 0", "observed minus predicted"),
                ("d = h - p c g^k", "rearrange"),
            ),
            hints=("Put <<g>> in place of $x_i$. The prediction must then come to <<h>>.",),
        ),
        vary={
            "c, d": LETTER_PAIRS,
            "k": (1, 2),
            "p": (1, 2, 3),
            "g": signed(SMALL),
            "h": range(1, 20),
        },
    ),
    Family(
        Number(
            id="p01-sse",
            title="The SSE of a line",
            prompt="A line predicts <<p x + q>> for the point $(x_i, y_i)$. Work out its SSE on these points.",
            personal=Recipe(n=4, x=(0, 7), y=(1, 12)),
            answer="sum((y - (p x + q))^2)",
            mistakes=(
                Mistake(
                    "not-squared", "sum(y - (p x + q))", "Square each residual before you add."
                ),
                Mistake("squared-last", "(sum(y - (p x + q)))^2", "Square first, and then add."),
            ),
            hints=("List the four predictions, and then the four residuals.",),
        ),
        vary={"p, q": [(p, q - 3 * p) for p in (-2, -1, 1, 2) for q in (4, 5, 7, 8, 9)]},
    ),
]
