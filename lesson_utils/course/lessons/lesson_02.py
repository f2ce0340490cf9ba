"""The exercises of lesson 02."""

from lesson_utils import Points
from lesson_utils.algebra import b, m
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Written

EXERCISES = [
    Formula(
        id="sse-of-two-points",
        title="The SSE of two points",
        prompt="Write the SSE of the line $y = mx + b$ on only two points, $(2, 5)$ and $(3, 4)$. You need not multiply it out.",
        uses="m, b",
        answer="(5 - (2m + b))^2 + (4 - (3m + b))^2",
        mistakes=(
            Mistake(
                "square-of-the-sum",
                "(9 - 5m - 2b)^2",
                "You added the residuals and squared afterwards. Square each one first.",
            ),
            Mistake(
                "x-and-y-swapped",
                "(2 - (5m + b))^2 + (3 - (4m + b))^2",
                "A point is written $(x, y)$. The slope multiplies the first number, and the second is what was observed.",
            ),
        ),
        hints=(
            "What does the line predict at $x = 2$? Subtract that from the observed 5.",
            "You need two squared brackets, added together.",
        ),
        explanation="The line predicts $2m + b$ and $3m + b$. Subtract, square and add.",
    ),
    Formula(
        id="sse-as-a-sum",
        title="The SSE of any data",
        prompt="Write the SSE of the line $y = mx + b$ on any $n$ points, as one sum.",
        uses="sum, x_i, y_i, m, b",
        avoid=("resid", "y_hat"),
        answer="sum((y_i - (m x_i + b))^2)",
        mistakes=(
            Mistake(
                "square-of-the-sum",
                "(sum(y_i - (m x_i + b)))^2",
                "The square is outside the sum, so the residuals cancel before it acts. Square each one.",
            ),
            Mistake(
                "one-point-only",
                "(y_i - (m x_i + b))^2",
                "That is the right square for one point. Now add it up over all of them.",
            ),
        ),
        hints=(
            "Start with the residual of the point $(x_i, y_i)$.",
            "Square the residual, and put the whole square inside `sum(...)`.",
        ),
        explanation="Take each residual, square it, and add. The square is inside the sum, since each residual is squared before the adding.",
    ),
    Choice(
        id="point-of-the-surface",
        title="Read the surface",
        prompt="The seedlings' error surface has height 15 above the spot $m = 1$, $b = 4$. What does that tell you?",
        options=(
            Option(
                "A seedling with 1 g of fertiliser grew to 4 cm.",
                "That would be a point in the plane of $x$ and $y$. The floor under the surface has other axes.",
                mistake="point-for-line",
            ),
            Option(
                "The squared residuals of $y = x + 4$ add up to 15.",
                "A spot on the floor is a line, and the height above it is that line's score.",
                correct=True,
            ),
            Option(
                "The line $y = x + 4$ predicts a height of 15 cm.",
                "The height of the surface is not a seedling's height. It is worked out from all five seedlings at once.",
                mistake="prediction-for-score",
            ),
            Option(
                "The line $y = 4x + 1$ has an SSE of 15.",
                "Check which letter is the slope in $y = mx + b$.",
                mistake="slope-for-intercept",
            ),
        ),
        hints=("What do the two edges of the floor measure? What does the height measure?",),
    ),
    Number(
        id="height-of-the-surface",
        title="The height of a surface",
        prompt="These points have an error surface of their own. How high is it above the spot $m = 2$, $b = -3$?",
        data=Points([1, 3, 4, 6], [2, 1, 6, 13]),
        personal=Recipe(),
        given={m: 2, b: -3},
        answer="sum((y_i - (m x_i + b))^2)",
        digits=4,
        mistakes=(
            Mistake(
                "not-squared",
                "sum(y_i - (m x_i + b))",
                "That is the plain sum of the residuals. The height is the sum of their squares.",
            ),
            Mistake(
                "square-of-the-sum",
                "(sum(y_i - (m x_i + b)))^2",
                "You added the residuals and squared afterwards. Square each one first.",
            ),
            Mistake(
                "slope-for-intercept",
                "sum((y_i - (b x_i + m))^2)",
                "The slope and the intercept have changed places. The line is $y = mx + b$.",
            ),
        ),
        hints=("Which line does that spot stand for?", "The height is the SSE of $y = 2x - 3$."),
        explanation="The spot is the line $y = 2x - 3$, and the height is its SSE on these points.",
    ),
    Formula(
        id="slice-at-fixed-m",
        title="Cut a slice",
        prompt=r"The seedlings have $\mathrm{SSE} = 30m^2 + 20mb + 5b^2 - 170m - 70b + 275$. Hold $m$ at 1, and write the slice as a parabola in $b$.",
        uses="b",
        avoid=("m",),
        answer="5b^2 - 50b + 135",
        explanation="With $m = 1$ it is $30 + 20b + 5b^2 - 170 - 70b + 275$. Collect like terms.",
        mistakes=(
            Mistake(
                "other-unknown",
                "30m^2 - 150m + 210",
                "That is the slice at $b = 1$. Hold $m$ at 1 instead.",
            ),
        ),
        hints=(
            "Replace every $m$ by 1.",
            "Two terms contribute to the multiple of $b$, and three to the plain number.",
        ),
    ),
    Number(
        id="bottom-of-the-slice",
        title="The bottom of the slice",
        prompt=r"The seedlings have $\mathrm{SSE} = 30m^2 + 20mb + 5b^2 - 170m - 70b + 275$. At which $b$ is the slice at $m = 1$ lowest?",
        answer="50/10",
        mistakes=(
            Mistake(
                "height-for-place",
                "135 - 125",
                "Either that is the SSE at the bottom, or a factor slipped. The question asks for the value of $b$ there.",
            ),
        ),
        hints=(
            "At the bottom, the derivative of the slice is 0.",
            "Differentiate your parabola with respect to $b$, and solve.",
        ),
        explanation="The derivative of $5b^2 - 50b + 135$ is $10b - 50$. Set that to 0.",
        takeaway="So among the lines with slope 1, the best is $y = x + 5$.",
    ),
    Written(
        id="why-both-flat",
        title="Why both slices must be flat",
        prompt="Suppose that, at some line, the SSE's slice along $b$ is flat but its slice along $m$ is tilted. Why can that not be the best line?",
        model="A tilted slice goes downhill on one side. So a small change of $m$ in that direction, with $b$ left alone, gives a line with a smaller SSE.",
        hints=("What happens to the SSE if you take a small step down the tilted slice?",),
        checklist=(
            "A tilted slice goes downhill in one direction.",
            "So a small change of $m$ gives a line with a smaller SSE.",
        ),
    ),
    Formula(
        id="best-b-for-any-m",
        title="The best intercept for any slope",
        prompt=r"The seedlings have $\mathrm{SSE} = 30m^2 + 20mb + 5b^2 - 170m - 70b + 275$. Treat $m$ as a fixed number that you have not been told. Which $b$ is at the bottom of the slice? Your answer will have $m$ in it.",
        uses="m",
        avoid=("b",),
        steps=(
            ("20m + 10b - 70 = 0", "the slice is flat"),
            ("b = 7 - 2m", "solve for $b$"),
        ),
        mistakes=(
            Mistake(
                "derivative-for-place",
                "20m + 10b - 70",
                "That is the derivative, and it is right. Now set it to 0, and solve for $b$.",
            ),
            Mistake(
                "one-term-divided",
                "70 - 2m",
                "Only one term has been divided by 10. To divide both, put brackets round the whole top.",
            ),
        ),
        hints=(
            "Differentiate with respect to $b$. A term with no $b$ in it is a constant, and gives 0.",
            "The derivative of $20mb$ is $20m$, in the way that the derivative of $20b$ is 20.",
            "Set the derivative to 0, and solve for $b$.",
        ),
        explanation="Differentiate with respect to $b$, holding $m$ fixed, and set the result to 0. The answer says that $7 = 2m + b$: whatever the slope, the best line passes through $(2, 7)$, the point of means.",
        takeaway="Rearranged, it says that $2m + b = 7$. So whatever its slope, the best line passes through $(2, 7)$, the point of means.",
    ),
]
