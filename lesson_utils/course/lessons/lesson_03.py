"""The exercises of lesson 03."""

from lesson_utils import Points
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps

EXERCISES = [
    Formula(
        id="expand-the-prediction",
        title="Square the prediction",
        prompt="Multiply out $(mx_i + b)^2$.",
        uses="m, b, x_i",
        forms=("expanded",),
        steps=(
            "(m x_i + b)^2",
            ("(m x_i + b)(m x_i + b)", "a square is a product"),
            ("m^2 x_i^2 + 2m b x_i + b^2", "multiply each term by each"),
        ),
        mistakes=(
            Mistake(
                "one-factor-squared",
                "m x_i^2 + 2m b x_i + b^2",
                "In $mx_i^2$, only the $x_i$ is squared. But $(mx_i)^2$ is $mx_i$ times $mx_i$, so $m$ is squared too.",
            ),
        ),
        hints=(
            "$(p + q)^2$ is $p^2 + 2pq + q^2$. What are $p$ and $q$ here?",
            "Squaring $mx_i$ squares both of its factors.",
        ),
    ),
    Formula(
        id="expand-one-point",
        title="Expand one squared residual",
        prompt=r"Write $\bigl(y_i - (mx_i + b)\bigr)^2$ with no brackets at all.",
        uses="m, b, x_i, y_i",
        forms=("expanded",),
        avoid=("resid", "y_hat"),
        steps=(
            "(y_i - (m x_i + b))^2",
            ("y_i^2 - 2y_i (m x_i + b) + (m x_i + b)^2", "the outer square"),
            ("y_i^2 - 2m x_i y_i - 2b y_i + m^2 x_i^2 + 2m b x_i + b^2", "the two inner brackets"),
        ),
        hints=(
            "Use $(p - q)^2 = p^2 - 2pq + q^2$, with $mx_i + b$ for $q$. Then multiply out the two brackets that are left.",
            "The $-2y_i$ multiplies both $mx_i$ and $b$. You should end with six terms.",
        ),
    ),
    Formula(
        id="sum-of-a-constant",
        title="The sum of a constant",
        prompt=r"Write $\sum_{i=1}^{n} b^2$ without a sum sign.",
        uses="b, n",
        forms=("without sums",),
        steps=(
            "sum(b^2)",
            ("n b^2", "$n$ terms, all the same"),
        ),
        mistakes=(
            Mistake(
                "three-points-only",
                "3b^2",
                "That is right for three points. This sum has $n$ terms.",
            ),
            Mistake(
                "square-of-the-sum",
                "(n b)^2",
                "That adds up the $b$ first, and squares afterwards. Here each term is already $b^2$.",
            ),
        ),
        hints=("Write it out for $n = 4$. How many terms are there?",),
        takeaway="That is the third rule: summing a constant multiplies it by $n$.",
    ),
    Number(
        id="mean-of-the-products",
        title="A mean of products",
        prompt=r"Work out $\overline{xy}$ for these points.",
        data=Points([1, 2, 4, 5], [6, 3, 2, 1]),
        personal=Recipe(),
        answer="xy_bar",
        digits=4,
        mistakes=(
            Mistake(
                "sum-for-mean",
                "n xy_bar",
                "That is the sum of the products. A mean divides it by the number of points.",
            ),
        ),
        hints=(
            "The bar covers both letters, so multiply before you average.",
            "Multiply each point's $x$ by its $y$, add the products, and divide by the number of points.",
        ),
        explanation="Multiply each point's $x$ by its $y$, and take the mean of those products.",
    ),
    Steps(
        id="sum-of-predictions",
        title="Add up the predictions",
        prompt=r"Rewrite the sum of the predictions, $\sum_{i=1}^{n} (mx_i + b)$, until no sum sign is left. Show at least one step on the way.",
        uses="sum, x_i, m, b, n, x_bar",
        forms=("without sums",),
        steps=(
            "sum(m x_i + b)",
            ("sum(m x_i) + sum(b)", "split the sum"),
            ("m sum(x_i) + n b", "take out the constants"),
            ("m n x_bar + n b", "a sum is $n$ times its mean"),
        ),
        hints=(
            "A good first line splits the sum in two: `sum(...) + sum(...)`.",
            "Take $m$ out of the first sum. The second is the sum of a constant.",
        ),
    ),
    Formula(
        id="sse-in-means",
        title="The SSE in means",
        prompt=r"Write $\mathrm{SSE} = \sum_{i=1}^{n} \bigl(y_i - (mx_i + b)\bigr)^2$ in terms of the means, with no sum sign left.",
        uses="m, b, n, x_bar, y_bar, x2_bar, xy_bar, y2_bar",
        forms=("in terms of the means",),
        avoid=("resid", "y_hat"),
        steps=(
            "sum((y_i - (m x_i + b))^2)",
            (
                "sum(y_i^2) - sum(2m x_i y_i) - sum(2b y_i) + sum(m^2 x_i^2) + sum(2m b x_i) + sum(b^2)",
                "expand, and split the sum",
            ),
            (
                "sum(y_i^2) - 2m sum(x_i y_i) - 2b sum(y_i) + m^2 sum(x_i^2) + 2m b sum(x_i) + n b^2",
                "take out the constants",
            ),
            (
                "n y2_bar - 2m n xy_bar - 2b n y_bar + m^2 n x2_bar + 2m b n x_bar + n b^2",
                "a sum is $n$ times its mean",
            ),
        ),
        hints=(
            "Expand the square, and split the sum into six. Take those one at a time.",
            "In each, move the numbers, $m$ and $b$ to the front. What stays inside is $n$ times one of the five means.",
            "Every one of your six terms should have a factor $n$, the last one too.",
        ),
        takeaway="However many points there are, the SSE has these six terms.",
    ),
    Choice(
        id="what-sse-needs",
        title="Two data sets with the same means",
        prompt=r"Two data sets have the same $n$ and the same five means, $\bar{x}$, $\bar{y}$, $\overline{x^2}$, $\overline{xy}$ and $\overline{y^2}$. But their points are different. What follows?",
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
        hints=(
            "To work out an SSE from the formula in means, what do you need to know about the data?",
        ),
    ),
    Steps(
        id="baseline-in-means",
        title="The baseline's SSE",
        prompt=r"The horizontal line at $\bar{y}$ has the SSE $\sum_{i=1}^{n} (y_i - \bar{y})^2$. Rewrite that, step by step, until no sum sign is left.",
        uses="sum, y_i, n, y_bar, y2_bar",
        forms=("without sums",),
        steps=(
            "sum((y_i - y_bar)^2)",
            ("sum(y_i^2 - 2y_bar y_i + y_bar^2)", "expand the square"),
            ("sum(y_i^2) - 2y_bar sum(y_i) + n y_bar^2", r"split; $\bar{y}$ is a constant"),
            ("n y2_bar - 2n y_bar^2 + n y_bar^2", "a sum is $n$ times its mean"),
            ("n y2_bar - n y_bar^2", "collect like terms"),
        ),
        hints=(
            "Expand the square inside the sum first.",
            r"Treat $\bar{y}$ as you treated $b$. Two of your three terms will turn out to be alike.",
        ),
        takeaway=r"For the seedlings that is $5 \times 55 - 5 \times 49 = 30$, as in lesson 01.",
    ),
]
