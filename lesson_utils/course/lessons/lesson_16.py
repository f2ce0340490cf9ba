"""The exercises of lesson 16."""

from lesson_utils import Points
from lesson_utils.algebra import Notation
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Steps, Written

TWO = Notation(columns="z", unknowns="c")
RESIDUALS = Notation(columns="z, e", constants="u, v, w")

EXERCISES = [
    Steps(
        id="equation-for-z",
        title="The normal equation of a second predictor",
        prompt=r"Differentiate $\sum (y_i - b - mx_i - cz_i)^2$ with respect to $c$, and set the result to 0. Then split the sum, so that $b$, $m$ and $c$ stand outside.",
        uses="b, m, c, x_i, y_i, z_i, sum",
        notation=TWO,
        forms=("constants outside sums",),
        steps=(
            "partial(sum((y_i - b - m x_i - c z_i)^2), c) = 0",
            ("-2 sum(z_i (y_i - b - m x_i - c z_i)) = 0", "the chain rule"),
            (
                "b sum(z_i) + m sum(x_i z_i) + c sum(z_i^2) = sum(z_i y_i)",
                "divide by ${-2}$, and split",
            ),
        ),
        hints=(
            "What multiplies $c$ inside the bracket? The chain rule brings that out.",
            "Multiply each of the four terms by $z_i$, and give each its own sum.",
        ),
    ),
    Number(
        id="dot-product-by-hand",
        title="A dot product",
        prompt=r"Find the dot product $x \cdot y$ of these two columns.",
        data=Points([1, 2, 4], [3, -1, 2]),
        answer="sum(x y)",
        mistakes=(
            Mistake(
                "product-of-sums",
                "sum(x) sum(y)",
                "You have added each column and then multiplied. Multiply point by point first.",
            ),
            Mistake("mean-for-sum", "xy_bar", "A dot product is a sum. Do not divide by $n$."),
        ),
        hints=("Multiply the two numbers of each point, and add the three products.",),
        explanation=r"$1 \times 3 + 2 \times (-1) + 4 \times 2 = 9$.",
    ),
    Steps(
        id="right-angle-to-the-plane",
        title="At right angles to every fit",
        prompt=r"The best fit's residuals obey $\sum e_i = 0$, $\sum x_i e_i = 0$ and $\sum z_i e_i = 0$. Any fit at all has predictions $u + vx_i + wz_i$, for some numbers $u$, $v$ and $w$. Work out the dot product of those predictions with the residuals, $\sum (u + vx_i + wz_i)\,e_i$.",
        uses="u, v, w, x_i, z_i, e_i, sum",
        notation=RESIDUALS,
        using="sum(e_i) = 0; sum(x_i e_i) = 0; sum(z_i e_i) = 0",
        moves=("split",),
        steps=(
            "sum((u + v x_i + w z_i) e_i)",
            ("u sum(e_i) + v sum(x_i e_i) + w sum(z_i e_i)", "multiply out, and split"),
            ("0", "the normal equations"),
        ),
        hints=("Split it into three sums, with $u$, $v$ and $w$ outside.",),
        takeaway="At right angles to each column, the residuals are at right angles to everything that the columns can build.",
    ),
    Number(
        id="side-of-the-triangle",
        title="A side of the right triangle",
        prompt=r"The best line through these points is $y = 2x + 3$. Find the squared length of the arrow from the flat line's predictions, $(\bar{y}, \bar{y}, \bar{y})$, to the best line's predictions.",
        data=Points([0, 1, 2], [4, 3, 8]),
        answer="sum((2 x + 3 - y_bar)^2)",
        mistakes=(
            Mistake(
                "total-for-explained",
                "sum((y - y_bar)^2)",
                "That arrow goes to the observed values. It is the longest side.",
            ),
            Mistake(
                "length-for-squared-length",
                "sqrt(8)",
                "That is the right arrow's length. The question asks for its square.",
            ),
            Mistake(
                "residual-for-explained",
                "sum((y - 2 x - 3)^2)",
                "That is the residual arrow, from the predictions to the observed values.",
            ),
        ),
        hints=(r"List the three predictions, subtract $\bar{y}$ from each, square and add.",),
        explanation=r"The predictions are $(3, 5, 7)$ and $\bar{y} = 5$, so the arrow is $(-2, 0, 2)$.",
        takeaway="The residual arrow is $(1, -2, 1)$, and the longest side is $(-1, -2, 3)$. Their squared lengths are 6 and 14, and $8 + 6 = 14$.",
    ),
    Number(
        id="depth-of-a-gentoo",
        title="Predict with indicators",
        prompt="A model predicts a penguin's bill depth, in millimetres, as $10.59 + 0.2x - 1.93u - 5.11v$. Here $x$ is the bill's length, $u$ is 1 for a Chinstrap and $v$ is 1 for a Gentoo; otherwise they are 0. Predict the depth of a Gentoo's bill that is 50 mm long.",
        answer="10.59 + 0.2 * 50 - 1.93 * 0 - 5.11 * 1",
        mistakes=(
            Mistake(
                "both-indicators",
                "10.59 + 10 - 1.93 - 5.11",
                "A Gentoo is not a Chinstrap, so only one of the indicators is 1.",
            ),
            Mistake("indicator-ignored", "20.59", "That is an Adelie, for which both are 0."),
        ),
        hints=("What are $u$ and $v$ for this bird?",),
        explanation="For a Gentoo, $u = 0$ and $v = 1$.",
    ),
    Written(
        id="slope-with-company",
        title="Say what the slope means",
        prompt="Bill depth is predicted from bill length and indicators for species, with both measurements in millimetres. The slope on length is 0.2. Say what that means.",
        model="Among penguins of the same species, a bill that is 1 mm longer is on average about 0.2 mm deeper. This compares different birds; it does not say that lengthening a bill would deepen it.",
        checklist=(
            "I said that the birds compared are of the same species.",
            "I gave both amounts with their units, and said “on average” or “predicted”.",
            "I did not claim that length causes depth.",
        ),
        hints=("Picture two birds that differ in one column only. What do they have in common?",),
    ),
    Formula(
        id="trade-one-slope-for-another",
        title="Two columns that say the same",
        prompt="Every point has $z_i = 12x_i$, and the predictions are $b + mx_i + cz_i$. Someone changes $c$ to $c + d$. What must the slope on $x$ become, so that no prediction changes?",
        uses="m, d",
        answer="m - 12 d",
        mistakes=(
            Mistake(
                "scale-ignored",
                "m - d",
                "One unit of $c$ is worth more than one of $m$, since $z_i = 12x_i$.",
            ),
            Mistake(
                "change-only", "-12 d", "That is the change in the slope. What is the new slope?"
            ),
        ),
        hints=("The change adds $dz_i$ to each prediction. Write that in terms of $x_i$.",),
        explanation="The change adds $dz_i = 12dx_i$ to each prediction, so the slope on $x$ must give up $12d$.",
    ),
    Choice(
        id="a-column-too-many",
        title="An indicator for every species?",
        prompt="Every penguin is an Adelie, a Chinstrap or a Gentoo. A model has an intercept, and indicators for Chinstrap and Gentoo. What happens if you add an indicator for Adelie?",
        options=(
            Option(
                "The SSE falls, since the Adelies get a shift of their own.",
                "The intercept already sets the Adelies' line. Can the new column build any prediction that the old ones could not?",
                mistake="redundant-column-helps",
            ),
            Option(
                "The best predictions stay the same, but the coefficients are no longer unique.",
                "The three indicators add up to the column of ones. Add 1 to each of their coefficients and take 1 from the intercept, and nothing changes. That is why one group is left out.",
                correct=True,
            ),
            Option(
                "The normal equations have no solution.",
                "The old coefficients, with 0 for the new column, still give the shadow.",
                mistake="no-solution",
            ),
        ),
        hints=("Add the three indicators together, bird by bird. Which column do you get?",),
    ),
]
