"""The exercises of lesson 03."""

from lesson_utils import Points
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps

EXERCISES = [
    Formula(
        id="expand-the-prediction",
        prompt="Multiply out $(mx_i + b)^2$.",
        uses="m, b, x[i]",
        forms=("expanded",),
        steps=(
            "(m*x[i] + b)**2",
            ("(m*x[i] + b)*(m*x[i] + b)", "a square is a product"),
            ("m**2*x[i]**2 + 2*m*b*x[i] + b**2", "multiply each term by each"),
        ),
        hints=(
            "$(p + q)^2$ is $p^2 + 2pq + q^2$. What are $p$ and $q$ here?",
            "Squaring $mx_i$ squares both of its factors.",
        ),
    ),
    Formula(
        id="expand-one-point",
        prompt="Finish the job: write $\\bigl(y_i - (mx_i + b)\\bigr)^2$ with no brackets at all.",
        uses="m, b, x[i], y[i]",
        forms=("expanded",),
        avoid=("resid", "y_hat"),
        steps=(
            "(y[i] - (m*x[i] + b))**2",
            ("y[i]**2 - 2*y[i]*(m*x[i] + b) + (m*x[i] + b)**2", "the outer square"),
            (
                "y[i]**2 - 2*m*x[i]*y[i] - 2*b*y[i] + m**2*x[i]**2 + 2*m*b*x[i] + b**2",
                "the two inner brackets",
            ),
        ),
        hints=(
            "Start from the derivation above, and use your last answer for its final bracket.",
            "The $-2y_i$ multiplies both $mx_i$ and $b$. You should end with six terms.",
        ),
    ),
    Formula(
        id="sum-of-a-constant",
        prompt="Write $\\sum_{i=1}^{n} b^2$ without a sum sign.",
        uses="b, n",
        forms=("without sums",),
        steps=("total(b**2)", ("n*b**2", "$n$ terms, all the same")),
        mistakes=(
            Mistake(
                "three-points-only",
                "3*b**2",
                "That is right for three points. This sum has $n$ terms.",
            ),
        ),
        hints=("Write it out for $n = 4$. How many terms are there?",),
        takeaway="That is the third rule: summing a constant multiplies it by $n$.",
    ),
    Number(
        id="mean-of-the-products",
        prompt="Work out $\\overline{xy}$ for the points in the next cell.",
        data=Points([1, 2, 4, 5], [6, 3, 2, 1]),
        personal=Recipe(),
        answer="xy_bar",
        digits=4,
        mistakes=(
            Mistake(
                "sum-for-mean",
                "n*xy_bar",
                "That is the sum of the products. A mean divides it by the number of points.",
            ),
        ),
        hints=(
            "The bar covers both letters, so multiply before you average.",
            "Multiply $x$ by $y$ in each row, add the products, and divide by the number of rows.",
        ),
        explanation="Multiply $x$ by $y$ in each row, and take the mean of those products.",
    ),
    Steps(
        id="sum-of-predictions",
        prompt="Rewrite the sum of the predictions, $\\sum_{i=1}^{n} (mx_i + b)$, until no sum sign is left. Show at least one step on the way.",
        uses="total, x[i], m, b, n, x_bar",
        forms=("without sums",),
        steps=(
            "total(m*x[i] + b)",
            ("total(m*x[i]) + total(b)", "split the sum"),
            ("m*total(x[i]) + n*b", "take out the constants"),
            ("m*n*x_bar + n*b", "a sum is $n$ times its mean"),
        ),
        hints=(
            "A good first line splits the sum in two: `total(...) + total(...)`.",
            "Take $m$ out of the first sum. The second is the sum of a constant.",
        ),
    ),
    Formula(
        id="sse-in-means",
        prompt="Write $\\mathrm{SSE} = \\sum_{i=1}^{n} \\bigl(y_i - (mx_i + b)\\bigr)^2$ in terms of the means, with no $m$ or $b$ left inside a sum.",
        uses="m, b, n, x_bar, y_bar, x2_bar, xy_bar, y2_bar",
        forms=("in terms of the means",),
        avoid=("resid", "y_hat"),
        steps=(
            "total((y[i] - (m*x[i] + b))**2)",
            (
                "total(y[i]**2) - total(2*m*x[i]*y[i]) - total(2*b*y[i]) + total(m**2*x[i]**2) + total(2*m*b*x[i]) + total(b**2)",
                "expand, and split the sum",
            ),
            (
                "total(y[i]**2) - 2*m*total(x[i]*y[i]) - 2*b*total(y[i]) + m**2*total(x[i]**2) + 2*m*b*total(x[i]) + n*b**2",
                "take out the constants",
            ),
            (
                "n*y2_bar - 2*m*n*xy_bar - 2*b*n*y_bar + m**2*n*x2_bar + 2*m*b*n*x_bar + n*b**2",
                "a sum is $n$ times its mean",
            ),
        ),
        hints=(
            "Take the six sums that `expand` gave, one at a time.",
            "In each, move the numbers, $m$ and $b$ to the front. What stays inside is $n$ times one of the five means.",
            "Every one of your six terms should have a factor $n$, the last one too.",
        ),
    ),
    Choice(
        id="what-sse-needs",
        prompt="Two data sets have the same $n$ and the same five means, but their points are different. What follows?",
        options=(
            Option(
                "Nothing, because the SSE depends on where each point is.",
                "Look at the formula in means. Which of its letters could tell the two sets apart?",
                mistake="sse-needs-every-point",
            ),
            Option(
                "Their scatter plots look alike.",
                "Five averages leave a lot of room. Lesson 08 shows sets that share them and look nothing alike.",
                mistake="means-fix-the-picture",
            ),
            Option(
                "They have the same best line, but other lines may score differently.",
                "The formula in means holds for every $m$ and $b$, not only for the best.",
                mistake="only-the-best-line",
            ),
            Option(
                "Every line has the same SSE on both.",
                "The formula sees nothing else of the data. The two sets have the same surface, and so the same best line.",
                correct=True,
            ),
        ),
        hints=("What did the last cell need to know about the seedlings?",),
    ),
    Steps(
        id="baseline-in-means",
        prompt="The horizontal line at $\\bar{y}$ was our baseline. Its SSE is $\\sum_{i=1}^{n} (y_i - \\bar{y})^2$. Rewrite that, step by step, until no sum sign is left.",
        uses="total, y[i], n, y_bar, y2_bar",
        forms=("without sums",),
        steps=(
            "total((y[i] - y_bar)**2)",
            ("total(y[i]**2 - 2*y_bar*y[i] + y_bar**2)", "expand the square"),
            (
                "total(y[i]**2) - 2*y_bar*total(y[i]) + n*y_bar**2",
                "split; $\\bar{y}$ is a constant",
            ),
            ("n*y2_bar - 2*n*y_bar**2 + n*y_bar**2", "a sum is $n$ times its mean"),
            ("n*y2_bar - n*y_bar**2", "collect like terms"),
        ),
        hints=(
            "Expand the square inside the sum first.",
            "Treat $\\bar{y}$ as you treated $b$. Two of your three terms will turn out to be alike.",
        ),
        takeaway="For the seedlings that is $5 \\times 55 - 5 \\times 49 = 30$, as in lesson 01.",
    ),
]
