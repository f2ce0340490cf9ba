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
        title="One residual",
        prompt="What is the residual of the seedling at $(4, 9)$ from the line $y = 2x + 3$?",
        data=load("seedlings"),
        given={m: 2, b: 3},
        answer="y_5 - (m x_5 + b)",
        mistakes=(
            Mistake(
                "prediction-for-residual",
                "m x_5 + b",
                "That is the predicted height. The residual is how far the seedling is from it.",
            ),
        ),
        hints=(
            "Put $x = 4$ into the line to get the predicted height.",
            "Is the point above or below the line?",
        ),
        explanation=r"The line predicts $2 \times 4 + 3 = 11$, and the seedling is 9 cm tall.",
        takeaway="A point below the line has a negative residual.",
    ),
    Formula(
        id="residual-formula",
        title="Any residual",
        prompt="Write the residual of the point $(x_i, y_i)$ from the line $y = mx + b$.",
        uses="x_i, y_i, m, b",
        avoid=("resid", "y_hat"),
        answer="y_i - (m x_i + b)",
        mistakes=(
            Mistake(
                "absolute-values",
                "abs(y_i - (m x_i + b))",
                "A residual keeps its sign, which says on which side of the line the point lies.",
            ),
        ),
        hints=(
            "What does the line predict when $x$ is $x_i$?",
            "Subtract all of that prediction from the observed value.",
        ),
        explanation="The observed value is $y_i$, and the line predicts $mx_i + b$.",
        takeaway="The whole prediction is subtracted, so without brackets both $mx_i$ and $b$ have a minus sign.",
    ),
    Number(
        id="score-a-bad-line",
        title="Add up a bad line's residuals",
        prompt="Find the five residuals of the line $y = -2x + 11$ on the seedlings, with their signs. What do they add up to?",
        data=load("seedlings"),
        given={m: -2, b: 11},
        answer="sum(y_i - (m x_i + b))",
        mistakes=(
            Mistake(
                "absolute-values",
                "sum(abs(y_i - (m x_i + b)))",
                "You added the sizes of the misses. Keep their signs: a point below the line has a negative residual.",
            ),
            Mistake(
                "prediction-for-residual",
                "sum(m x_i + b)",
                "That is the sum of five heights. Subtract each prediction from the observed height first.",
            ),
        ),
        hints=(
            "The line predicts 11 at $x = 0$, and 2 less for each gram after that.",
            "The first residual is $3 - 11$.",
        ),
        explanation="The predictions are $11, 9, 7, 5, 3$, so the residuals are $-8, -2, -1, 5, 6$.",
        takeaway="By this score, the bad line is as good as any.",
    ),
    Written(
        id="why-not-the-sum",
        title="Answer a friend",
        prompt="A friend says: “My line's residuals add up to exactly 0, so no line could be better.” What do you reply?",
        model="Positive and negative residuals cancel, so a sum of 0 does not mean small misses. On the seedlings, a line that slopes the wrong way has that sum too.",
        hints=("Could a line miss one point by 100, and still have residuals that add up to 0?",),
        checklist=(
            "Positive and negative residuals cancel each other.",
            "So a line can miss by a lot, and still have a sum of 0.",
        ),
    ),
    Number(
        id="sse-of-a-line",
        title="Score a line",
        prompt="Work out the SSE of the line $y = x + 2$ on these points.",
        data=Points([1, 2, 4, 5], [5, 3, 9, 6]),
        personal=Recipe(),
        given={m: 1, b: 2},
        answer="sum((y_i - (m x_i + b))^2)",
        digits=4,
        mistakes=(
            Mistake(
                "not-squared",
                "sum(y_i - (m x_i + b))",
                "That is the plain sum of the residuals. Square each one first.",
            ),
            Mistake(
                "absolute-values",
                "sum(abs(y_i - (m x_i + b)))",
                "That is the sum of the absolute values. SSE adds the squares.",
            ),
            Mistake(
                "square-of-the-sum",
                "(sum(y_i - (m x_i + b)))^2",
                "You added first and squared afterwards, so the misses still cancel. Square first.",
            ),
        ),
        hints=(
            "Make a small table, with rows for the prediction, the residual and its square.",
            "You can leave the arithmetic to the computer: an answer such as `3^2 + (-1)^2` is fine.",
        ),
        explanation="Subtract $x + 2$ from each $y$, square each result, and add the squares.",
    ),
    Choice(
        id="what-best-means",
        title="Which line wins?",
        prompt="The line $y = 1.5x + 3$ passes exactly through three of the five seedlings, and misses the other two by 2.5 cm each. The line $y = 2x + 3$ passes through only one: its residuals are $0, 2, -1, 1, -2$. Which is better, by least squares?",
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
        hints=("Work out the SSE of each line.",),
    ),
    Formula(
        id="through-the-means",
        title="A line through the point of means",
        prompt=r"A line has slope $m$ and passes through the point of means, $(\bar{x}, \bar{y})$, of some data. What is its intercept $b$?",
        uses="m, x_bar, y_bar",
        avoid=("b",),
        steps=(
            ("y_bar = m x_bar + b", "the point is on the line"),
            ("b = y_bar - m x_bar", r"subtract $m\bar{x}$"),
        ),
        mistakes=(
            Mistake(
                "seedlings-only",
                "7 - 2m",
                "That is right for the seedlings. Now write it for any data, with `x_bar` and `y_bar`.",
            ),
        ),
        hints=(
            "A point is on a line when its coordinates satisfy the line's equation.",
            r"Put $\bar{x}$ and $\bar{y}$ into $y = mx + b$, and solve for $b$.",
        ),
        takeaway="So once a line is pinned to the point of means, its slope decides everything.",
    ),
    Function(
        id="sse-function",
        title="The SSE in Python (optional)",
        prompt="Write a Python function that returns the SSE of the line with slope `m` and intercept `b`. Its `points` are a list of `(x, y)` pairs.",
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
            "`sum(... for x, y in points)` adds up something for each point. What belongs in place of the dots?",
            "In a Python function, the square of something is `(something) ** 2`.",
        ),
    ),
]
