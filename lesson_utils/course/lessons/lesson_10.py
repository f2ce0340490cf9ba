"""The exercises of lesson 10."""

from lesson_utils import Points, load
from lesson_utils.algebra import delta
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe

EXERCISES = [
    Formula(
        id="moved-mean-of-products",
        title="The new mean of the products",
        prompt=r"One point's $y_j$ moves up by $\delta$. What is the new mean of the products? Write it in terms of the old one, $\overline{xy}$.",
        uses="xy_bar, delta, x_j, n",
        steps=(
            "(x_j (y_j + delta) - x_j y_j + sum(x_i y_i))/n",
            ("(delta x_j + sum(x_i y_i))/n", "only one product has changed"),
            ("xy_bar + delta x_j/n", "a sum is $n$ times its mean"),
        ),
        mistakes=(
            Mistake(
                "sum-for-mean",
                "xy_bar + delta x_j",
                r"The *sum* of the products grows by $\delta x_j$. What does that do to their mean?",
            ),
            Mistake(
                "change-in-y-only",
                "xy_bar + delta/n",
                r"That is how $\bar{y}$ changes. In a product, $y_j$ is multiplied by something.",
            ),
            Mistake(
                "wrong-point",
                "xy_bar + delta x_i/n",
                "The point that moves is number $j$, so its $x$ is `x_j`.",
            ),
        ),
        hints=("Only one product changes. By how much does $x_j y_j$ grow?",),
    ),
    Formula(
        id="change-in-slope",
        title="The change in the slope",
        prompt=r"One point's $y_j$ moves up by $\delta$. Put the new $\overline{xy}$ and $\bar{y}$ into the slope, $(\overline{xy} - \bar{x}\,\bar{y}) / V_x$, and subtract the old slope. By how much has the slope changed?",
        uses="delta, x_j, x_bar, n, V_x",
        avoid=("xy_bar", "y_bar", "cov_xy"),
        steps=(
            "((xy_bar + delta x_j/n) - x_bar (y_bar + delta/n))/V_x - (xy_bar - x_bar y_bar)/V_x",
            ("(delta x_j/n - x_bar delta/n)/V_x", "the old top cancels"),
            ("delta (x_j - x_bar)/(n V_x)", r"take out $\delta/n$"),
        ),
        mistakes=(
            Mistake(
                "value-for-change",
                "(xy_bar + delta x_j/n - x_bar (y_bar + delta/n))/V_x",
                "That is the new slope, and it is right. Now subtract the old one.",
            ),
            Mistake(
                "mean-of-y-fixed",
                "delta x_j/(n V_x)",
                r"You have the effect of the new $\overline{xy}$. But $\bar{y}$ has moved too.",
            ),
            Mistake(
                "sum-for-mean",
                "delta (x_j - x_bar)/V_x",
                "That uses the changes in the two *sums*. The slope's formula has means, which change by less.",
            ),
        ),
        hints=(
            "The bottom has no $y$ in it, so it stays as it was. Find the change in the top.",
            r"Everything without a $\delta$ cancels.",
        ),
        takeaway=r"A point's pull on the slope is in proportion to its distance from $\bar{x}$.",
    ),
    Number(
        id="slope-after-a-slip",
        title="The cost of a slip",
        prompt="The $y$ of the first of these points is mistyped as 10 more than it should be. By how much does that change the slope? You need not find either slope.",
        data=Points([1, 2, 4, 9], [4, 3, 8, 10]),
        personal=Recipe(),
        given={delta: 10},
        answer="delta (x_1 - x_bar)/(n V_x)",
        digits=4,
        hints=(
            "You need only the $x$ values: their mean, and the sum of their squared deviations.",
        ),
        explanation=r"The change is $\delta (x_1 - \bar{x}) / (nV_x)$.",
    ),
    Choice(
        id="leverage-or-influence",
        title="Leverage or influence?",
        prompt="Five seedlings, with 0 to 4 g of fertiliser, have the best line $y = 1.5x + 4$. A sixth gets 20 g, and grows to 34 cm, exactly as that line predicts. What can you say of this point?",
        options=(
            Option(
                "It has high leverage, and so it changes the line a lot.",
                "It could. But its residual from the old line is 0, so is there a line with a smaller SSE?",
                mistake="leverage-is-influence",
            ),
            Option(
                "It has low leverage, because its residual is 0.",
                "Look at the formula for leverage. It has no $y$ in it.",
                mistake="leverage-from-residual",
            ),
            Option(
                "It has high leverage, and leaves the line where it was.",
                r"It is far from $\bar{x}$, so the line would follow it almost anywhere. It happens to agree with the others, so it has no influence on the slope or the intercept.",
                correct=True,
            ),
        ),
        hints=("Ask two things separately. Is its $x$ unusual? Would the line move without it?",),
    ),
    Choice(
        id="choose-a-line",
        title="Choose a line",
        prompt="A laboratory tests the same blood samples on two machines, to learn how their readings are related. Both machines are noisy, and repeated tests have shown that one has twice the error variance of the other. Which line suits this?",
        options=(
            Option(
                "Least squares.",
                "It puts all the noise in $y$. When $x$ is noisy too, its slope comes out too flat.",
                mistake="noise-in-x-ignored",
            ),
            Option(
                "Deming.",
                "Both readings are noisy, and the known ratio of their error variances says how to share the blame.",
                correct=True,
            ),
            Option(
                "Perpendicular.",
                "It allows for noise in both, but it treats the two machines as equally noisy.",
                mistake="equal-noise-assumed",
            ),
            Option(
                "Least absolute.",
                "It guards against wild values of $y$, but it still treats $x$ as exact.",
                mistake="robust-for-noisy-x",
            ),
        ),
        hints=(
            "Which of the two readings deserves the blame for a miss? Do they deserve it equally?",
        ),
        takeaway="To set the ratio, divide the variance of the errors in $y$ by the variance of the errors in $x$. The points alone cannot tell you that, so it has to come from repeated measurements.",
    ),
    Formula(
        id="product-of-the-slopes",
        title="The product of the two slopes",
        prompt="The slope for predicting $y$ from $x$ is $C / V_x$. The slope for predicting $x$ from $y$ is $C / V_y$. If they were one line, their product would be 1. Write their product as briefly as you can.",
        uses="r",
        avoid=("cov_xy", "var_x", "var_y", "xy_bar"),
        steps=(
            "C^2/(V_x V_y)",
            ("(C/sqrt(V_x V_y))^2", "write it as a square"),
            ("r^2", "lesson 07"),
        ),
        mistakes=(
            Mistake(
                "turned-round",
                "1",
                "It would be 1 if each line were the other turned round. Multiply the two fractions and see.",
            ),
        ),
        hints=(r"Multiply the fractions, and compare with $r = C / \sqrt{V_x V_y}$.",),
        takeaway="So the two lines coincide only when every point lies on them.",
    ),
    Number(
        id="predict-the-dose",
        title="Predict an observed x",
        prompt=r"Suppose that these five seedlings were picked at random from a field, where nobody chose the doses: $x$ is the fertiliser that was found in the soil round each. Another seedling from that field is 10 cm tall. Use least squares to predict its fertiliser, in grams. The five have $\bar{x} = 2$, $\bar{y} = 7$, $V_x = 2$, $V_y = 6$ and $C = 3$.",
        data=load("seedlings"),
        answer="x_bar + (C/V_y)(10 - y_bar)",
        mistakes=(
            Mistake(
                "x-and-y-swapped",
                "x_bar + (C/V_x)(10 - y_bar)",
                "You used the slope for predicting $y$, which is in centimetres for each gram. You need grams for each centimetre.",
            ),
            Mistake(
                "turned-round",
                "x_bar + (V_x/C)(10 - y_bar)",
                "You solved $10 = 1.5x + 4$. That line was built to miss by little in $y$. That would suit doses that someone had set. Here $x$ was observed, so fit the line that misses by little in $x$.",
            ),
        ),
        hints=(
            "You are predicting $x$ from $y$. Which slope is that?",
            "That line also passes through the point of means, and 10 cm is 3 cm above the mean height.",
        ),
        explanation="The line for $x$ on $y$ passes through the point of means, with slope $C / V_y$.",
        takeaway="Solving $10 = 1.5x + 4$ would give 4 g. Your prediction is nearer the mean, because a tall seedling is likely to owe some of its height to luck.",
    ),
]
