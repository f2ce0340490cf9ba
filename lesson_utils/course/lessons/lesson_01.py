"""The exercises of lesson 01."""

from lesson_utils import Points, load
from lesson_utils.algebra import b, m
from lesson_utils.exercises import (
    Choice,
    Formula,
    Function,
    Mistake,
    Number,
    Option,
    Recipe,
    Written,
)

Pairs = list[tuple[float, float]]


def squared_error(m: float, b: float, points: Pairs) -> float:
    return sum((y - (m * x + b)) ** 2 for x, y in points)


EXERCISES = [
    Number(
        id="one-residual",
        prompt="For the same line, $y = 2x + 3$, what is the residual of the seedling at $(4, 9)$?",
        data=load("seedlings"),
        given={m: 2, b: 3},
        answer="y[5] - (m*x[5] + b)",
        mistakes=(
            Mistake(
                "prediction-for-residual",
                "m*x[5] + b",
                "That is the predicted height. The residual is how far the seedling is from it.",
            ),
        ),
        hints=(
            "Put $x = 4$ into the line to get the predicted height.",
            "Is the point above or below the line?",
        ),
        explanation="The line predicts $2 \\times 4 + 3 = 11$, and the seedling is 9 cm tall.",
        takeaway="A point below the line has a negative residual.",
    ),
    Formula(
        id="residual-formula",
        prompt="Write the residual of the point $(x_i, y_i)$ from the line $y = mx + b$.",
        uses="x[i], y[i], m, b",
        avoid=("resid", "y_hat"),
        answer="y[i] - (m*x[i] + b)",
        mistakes=(
            Mistake(
                "absolute-values",
                "Abs(y[i] - (m*x[i] + b))",
                "A residual keeps its sign, which says on which side of the line the point lies.",
            ),
        ),
        hints=(
            "What does the line predict when $x$ is $x_i$?",
            "Subtract all of that prediction from the observed value.",
        ),
        explanation="The observed value is $y_i$, and the line predicts $mx_i + b$.",
        takeaway="sympy multiplies out a minus sign at once, so it shows no brackets.",
    ),
    Number(
        id="sse-of-a-line",
        prompt="Work out the SSE of the line $y = x + 2$ on the points that the next cell shows.",
        data=Points([1, 2, 4, 5], [5, 3, 9, 6]),
        personal=Recipe(),
        given={m: 1, b: 2},
        answer="total((y[i] - (m*x[i] + b))**2)",
        digits=4,
        mistakes=(
            Mistake(
                "not-squared",
                "total(y[i] - (m*x[i] + b))",
                "That is the plain sum of the residuals. Square each one first.",
            ),
            Mistake(
                "absolute-values",
                "total(Abs(y[i] - (m*x[i] + b)))",
                "That is the sum of the absolute values. SSE adds the squares.",
            ),
            Mistake(
                "square-of-the-sum",
                "total(y[i] - (m*x[i] + b))**2",
                "You added first and squared afterwards, so the misses still cancel. Square first.",
            ),
        ),
        hints=(
            "Make a small table, with columns for the prediction, the residual and its square.",
            "Python can do the arithmetic: an answer such as `3**2 + (-1)**2` is fine.",
        ),
        explanation="Subtract $x + 2$ from each $y$, square each result, and add the squares.",
    ),
    Choice(
        id="what-best-means",
        prompt="The line $y = 1.5x + 3$ passes exactly through three of the five seedlings, and misses the other two by 2.5 cm each. The line $y = 2x + 3$ passes through only one. Which is better, by least squares?",
        options=(
            Option(
                "$y = 1.5x + 3$, because it hits more points.",
                "Hits earn nothing extra. SSE counts how large the misses are, so work it out for each line.",
                mistake="hits-the-most-points",
            ),
            Option(
                "$y = 2x + 3$, because it has two points above it and two below.",
                "Counting points above and below ignores how far away they are. A very poor line can have two on each side.",
                mistake="as-many-above-as-below",
            ),
            Option(
                "$y = 2x + 3$, because its squared misses add up to less.",
                "Its SSE is 10, and the other's is $2.5^2 + 2.5^2 = 12.5$. Nothing else counts.",
                correct=True,
            ),
            Option(
                "$y = 1.5x + 3$, because its misses add up to 5 cm, not 6 cm.",
                "That is the score by absolute values. Squaring makes two large misses cost more.",
                mistake="absolute-values",
            ),
        ),
        hints=("You know the SSE of $y = 2x + 3$ already. Work out the other line's.",),
    ),
    Function(
        id="sse-function",
        prompt="Write a function like `absolute_error` that returns the SSE.",
        answer=squared_error,
        inputs=(
            (1, 0, [(1, 4)]),
            (2, 3, [(0, 3), (1, 7), (2, 6)]),
            (-1, 4, [(1, 1), (2, 5), (6, 0)]),
            (0.5, -2, [(-2, 1), (4, -3)]),
        ),
        mistakes=(
            Mistake(
                "lost-brackets",
                lambda m, b, points: sum((y - m * x + b) ** 2 for x, y in points),
                "It looks as if brackets were lost. The whole prediction is subtracted, $b$ too.",
            ),
            Mistake(
                "square-of-difference",
                lambda m, b, points: sum(y**2 - (m * x + b) ** 2 for x, y in points),
                "You squared the two heights and then subtracted. Subtract first, then square.",
            ),
            Mistake(
                "square-of-the-sum",
                lambda m, b, points: sum(y - (m * x + b) for x, y in points) ** 2,
                "You added first and squared afterwards. Square each residual inside the sum.",
            ),
        ),
        hints=(
            "Copy the `return` line of `absolute_error`, and change what is done to each residual.",
            "The square of something is `(something) ** 2`.",
        ),
    ),
    Formula(
        id="through-the-means",
        prompt="A line has slope $m$ and passes through the point of means, $(\\bar{x}, \\bar{y})$, of some data. What is its intercept $b$?",
        uses="m, x_bar, y_bar",
        avoid=("b",),
        steps=(
            ("y_bar = m*x_bar + b", "the point is on the line"),
            ("b = y_bar - m*x_bar", "subtract $m\\bar{x}$"),
        ),
        mistakes=(
            Mistake(
                "seedlings-only",
                "7 - 2*m",
                "That is right for the seedlings. Now write it for any data, with `x_bar` and `y_bar`.",
            ),
        ),
        hints=(
            "A point is on a line when its coordinates satisfy the line's equation.",
            "Put $\\bar{x}$ and $\\bar{y}$ into $y = mx + b$, and solve for $b$.",
        ),
        takeaway="So once a line is pinned to the point of means, its slope decides everything.",
    ),
    Written(
        id="why-not-the-sum",
        prompt="A friend says: “My line's residuals add up to exactly 0, so no line could be better.” What do you reply?",
        model="Positive and negative residuals cancel, so a sum of 0 does not mean small misses. Every line through the point of means has that sum, however badly it slopes.",
        hints=("Think of the line with slope −2.",),
    ),
]
