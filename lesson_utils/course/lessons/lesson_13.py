"""The exercises of lesson 13."""

from lesson_utils import Points
from lesson_utils.algebra import Notation
from lesson_utils.exercises import Choice, Equation, Mistake, Number, Option, Steps

WEIGHTS = Notation(columns="w", positive="w")
WEIGHTED = "sum(w_i (y_i - m x_i - b)^2)"
WEIGHTED_SLOPE = "(sum(w) sum(w x y) - sum(w x) sum(w y))/(sum(w) sum(w x^2) - (sum(w x))^2)"
PENALISED = "sum((y_i - m x_i - b)^2) + lambda m^2"
PENALTY_DIVIDED = "When you divide the $m$ equation by $n$, the penalty's term is divided too."
PARABOLA = "sum((y_i - a x_i^2 - m x_i - b)^2)"
N_FOR_TOTAL_WEIGHT = Mistake(
    "weight-left-out",
    "sum(w y) = m sum(w x) + n b",
    "The weight multiplies $b$ too. Adding up $w_i b$ over the points does not give $nb$.",
)

EXERCISES = [
    Steps(
        id="whole-proof",
        title="The whole derivation",
        prompt=r"Find the $m$ and $b$ at which both partial derivatives of $\mathrm{SSE} = \sum (y_i - mx_i - b)^2$ are 0. Start by writing out each derivative. End with $m$ in terms of the means, and a formula for $b$, which may contain $m$.",
        uses="m, b, n, x_i, y_i, sum, x_bar, y_bar, xy_bar, x2_bar",
        forms=("solved for m", "solved for b"),
        steps=(
            ("partial(SSE, m) = 0; partial(SSE, b) = 0", "flat both ways"),
            ("-2 sum(x_i (y_i - m x_i - b)) = 0; -2 sum(y_i - m x_i - b) = 0", "the chain rule"),
            ("m x2_bar + b x_bar = xy_bar; m x_bar + b = y_bar", "split, and divide by $2n$"),
            (
                "m x2_bar + (y_bar - m x_bar) x_bar = xy_bar; b = y_bar - m x_bar",
                "find $b$, and replace it",
            ),
            (
                "m = (xy_bar - x_bar y_bar)/(x2_bar - x_bar^2); b = y_bar - m x_bar",
                "gather $m$, and divide",
            ),
        ),
        hints=(
            "By the chain rule, the derivative of a squared bracket is 2, times the bracket, times the derivative of what is inside. Do that once for $m$ and once for $b$, and set each sum to 0.",
            r"Multiply out inside each sum and split it. Each piece is $n$ times a mean, and $\sum b = nb$.",
            "Solve the $b$ equation for $b$, and put that into the other. Gather the terms in $m$ on one side, and divide.",
        ),
        takeaway="That is the least-squares line, and this time the derivation is yours.",
    ),
    Steps(
        id="any-rival-line",
        title="No rival does better",
        prompt=r"Our line scores $\mathrm{SSE} = \sum e_i^2$, and its residuals obey $\sum e_i = 0$ and $\sum x_i e_i = 0$. A rival line scores $\sum \bigl(e_i - (ux_i + v)\bigr)^2$. Rewrite that as SSE plus a sum of squares. Show where the two facts are used.",
        uses="e_i, x_i, u, v, sum, SSE",
        using="sum(e_i) = 0; sum(x_i e_i) = 0",
        moves=("given",),
        steps=(
            "sum((e_i - (u x_i + v))^2)",
            ("sum(e_i^2 - 2 e_i (u x_i + v) + (u x_i + v)^2)", "expand the square"),
            ("sum(e_i^2) - 2u sum(x_i e_i) - 2v sum(e_i) + sum((u x_i + v)^2)", "split the sum"),
            ("SSE + sum((u x_i + v)^2)", "the two facts"),
        ),
        hints=(
            "Use $(p - q)^2 = p^2 - 2pq + q^2$, with the whole of $ux_i + v$ as $q$. Leave $q^2$ as it is.",
            "Split the middle term into two sums, and take $u$ and $v$ outside them. What is each of those sums?",
        ),
    ),
    Steps(
        id="weighted-intercept",
        title="The weighted intercept",
        prompt=r"Differentiate $\sum w_i (y_i - mx_i - b)^2$ with respect to $b$, and set the result to 0. Solve for $b$. Your answer will contain $m$.",
        uses="m, b, w_i, x_i, y_i, sum",
        notation=WEIGHTS,
        mistakes=(N_FOR_TOTAL_WEIGHT,),
        forms=("solved for b",),
        steps=(
            f"partial({WEIGHTED}, b) = 0",
            ("-2 sum(w_i (y_i - m x_i - b)) = 0", "the chain rule"),
            ("sum(w_i y_i) - m sum(w_i x_i) - b sum(w_i) = 0", "divide by ${-2}$, and split"),
            ("b = (sum(w_i y_i) - m sum(w_i x_i))/sum(w_i)", "solve for $b$"),
        ),
        hints=(
            "The weight stays in front of the bracket. The derivative of the inside, with respect to $b$, is $-1$.",
            "Multiply each of the three terms by $w_i$, and give each its own sum. Only $m$ and $b$ can come outside.",
        ),
        takeaway="So the weighted line passes through the point of *weighted* means.",
    ),
    Steps(
        id="weighted-line",
        title="The weighted line",
        prompt=r"Find the $m$ and $b$ at which both partial derivatives of $\sum w_i (y_i - mx_i - b)^2$ are 0. Start by writing out each derivative. End with $m$ in terms of sums or means of the data, and a formula for $b$, which may contain $m$.",
        uses="m, b, w_i, x_i, y_i, sum",
        notation=WEIGHTS,
        mistakes=(N_FOR_TOTAL_WEIGHT,),
        forms=("solved for m", "solved for b"),
        steps=(
            f"partial({WEIGHTED}, m) = 0; partial({WEIGHTED}, b) = 0",
            ("-2 sum(w x (y - m x - b)) = 0; -2 sum(w (y - m x - b)) = 0", "the chain rule"),
            (
                "m sum(w x^2) + b sum(w x) = sum(w x y); m sum(w x) + b sum(w) = sum(w y)",
                "divide by ${-2}$, and split",
            ),
            ("m wx2_bar + b wx_bar = wxy_bar; m wx_bar + b w_bar = wy_bar", "divide by $n$"),
            (
                "m (w_bar wx2_bar - wx_bar^2) = w_bar wxy_bar - wx_bar wy_bar; m wx_bar + b w_bar = wy_bar",
                "eliminate $b$",
            ),
            (
                "m = (w_bar wxy_bar - wx_bar wy_bar)/(w_bar wx2_bar - wx_bar^2); b = (wy_bar - m wx_bar)/w_bar",
                "divide",
            ),
        ),
        explanation=r"Dividing by $n$ turns each sum into a mean, which is shorter to write; keeping the sums is as good. To eliminate $b$, multiply the $m$ equation by $\bar{w}$ and the $b$ equation by $\overline{wx}$. The terms in $b$ then match, and subtracting removes them.",
        hints=(
            "The derivative of the inside of the bracket is $-x_i$ for $m$, and $-1$ for $b$. To save typing, you may write `sum(wxy)` for `sum(w_i x_i y_i)`.",
            "Split each equation into three sums, with $m$ and $b$ outside. Every one of the six has a $w_i$ in it.",
            r"Multiply the $m$ equation by $\sum w_i$, and the $b$ equation by $\sum w_i x_i$. Subtract, and $b$ is gone. Then take out $m$, and divide. Type the square of a sum as `(sum(wx))^2`.",
        ),
        takeaway="This is *weighted least squares*. You derived it without having been shown it.",
    ),
    Number(
        id="weighted-slope-by-hand",
        title="A weighted slope by hand",
        prompt=r"Find the slope of the line that minimises $\sum w_i (y_i - mx_i - b)^2$ for these points.",
        data=Points([0, 1, 2], [1, 2, 6]),
        columns={"w": (1, 2, 3)},
        notation=WEIGHTS,
        answer=WEIGHTED_SLOPE,
        mistakes=(
            Mistake(
                "weights-ignored",
                "C/V_x",
                "That is the slope with equal weights. Each term of each sum needs its $w_i$.",
            ),
            Mistake(
                "weight-left-out",
                "(n sum(w x y) - sum(w x) sum(w y))/(n sum(w x^2) - (sum(w x))^2)",
                "You have used the number of points where the total weight belongs.",
            ),
        ),
        hints=(
            "Make a table with columns for $w$, $wx$, $wy$, $wx^2$ and $wxy$, and add up each.",
        ),
        explanation=r"The sums of $w$, $wx$, $wy$, $wx^2$ and $wxy$ are 6, 8, 23, 14 and 40. So the slope is $(6 \times 40 - 8 \times 23)/(6 \times 14 - 8^2) = 56/20$.",
    ),
    Steps(
        id="penalised-line",
        title="The penalised line",
        prompt=r"Find the $m$ and $b$ at which both partial derivatives of $\sum (y_i - mx_i - b)^2 + \lambda m^2$ are 0. The formula for $b$ may contain $m$.",
        uses="m, b, n, lambda, x_i, y_i, sum, x_bar, y_bar, xy_bar, x2_bar, C, V_x",
        notation=Notation(constants="lambda"),
        mistakes=(
            Mistake("penalty-counted-n-times", "m = C/(V_x + lambda)", PENALTY_DIVIDED),
            Mistake(
                "penalty-counted-n-times",
                "xy_bar - m x2_bar - b x_bar - lambda m = 0",
                PENALTY_DIVIDED,
            ),
        ),
        forms=("solved for m", "solved for b"),
        steps=(
            f"partial({PENALISED}, m) = 0; partial({PENALISED}, b) = 0",
            (
                "-2 sum(x_i (y_i - m x_i - b)) + 2 lambda m = 0; -2 sum(y_i - m x_i - b) = 0",
                "the chain rule",
            ),
            (
                "m n x2_bar + b n x_bar + lambda m = n xy_bar; b = y_bar - m x_bar",
                "split, and name the means",
            ),
            (
                "m n (x2_bar - x_bar^2) + lambda m = n (xy_bar - x_bar y_bar); b = y_bar - m x_bar",
                "replace $b$",
            ),
            ("m = n C/(n V_x + lambda); b = y_bar - m x_bar", "take out $m$, and divide"),
        ),
        hints=(
            "The penalty stands outside the sum, so it is counted once, and not $n$ times. Which of the two derivatives does it change?",
        ),
        takeaway=r"Move 4 holds here too: moving the slope by $u$ and the intercept by $v$ adds $\sum (ux_i + v)^2 + \lambda u^2$ to the score. To prove that, expand as you did for the rival line, but with $\sum x_i e_i = \lambda m$.",
    ),
    Choice(
        id="price-of-a-slope",
        title="What the penalty does",
        prompt=r"Some points have a positive least-squares slope. You fit them by minimising $\mathrm{SSE} + \lambda m^2$, and make $\lambda$ larger and larger. What happens to the line?",
        options=(
            Option(
                "Its slope passes through 0, and becomes negative.",
                r"A negative slope pays the penalty too. Does $\lambda$ change the sign of the top of your formula, or of the bottom?",
                mistake="penalty-flips-the-slope",
            ),
            Option(
                r"It comes ever closer to the flat line $y = \bar{y}$.",
                r"The slope is $nC/(nV_x + \lambda)$, which shrinks towards 0. The $b$ equation has not changed, so the line still passes through $(\bar{x}, \bar{y})$.",
                correct=True,
            ),
            Option(
                "It comes ever closer to the flat line $y = 0$.",
                "That would happen if $b$ were charged for as well. Look at the $b$ equation.",
                mistake="intercept-penalised",
            ),
            Option(
                "Its SSE gets smaller and smaller.",
                r"The line for $\lambda = 0$ already has the smallest SSE that there is.",
                mistake="penalty-lowers-sse",
            ),
        ),
        hints=(r"Put a huge $\lambda$ into your formula for $m$, and put that $m$ into $b$.",),
    ),
    Equation(
        id="parabola-equations",
        title="The normal equations of a parabola",
        prompt=r"The parabola $\hat{y}_i = ax_i^2 + mx_i + b$ is to have the smallest sum of squared residuals. Write its three normal equations, one to a line, with $a$, $m$ and $b$ outside the sums.",
        uses="a, m, b, n, x_i, y_i, sum",
        notation=Notation(unknowns="a"),
        forms=("constants outside sums",),
        steps=(
            f"partial({PARABOLA}, a) = 0; partial({PARABOLA}, m) = 0; partial({PARABOLA}, b) = 0",
            (
                "-2 sum(x^2 (y - a x^2 - m x - b)) = 0; -2 sum(x (y - a x^2 - m x - b)) = 0; -2 sum(y - a x^2 - m x - b) = 0",
                "the chain rule",
            ),
            (
                "a sum(x^4) + m sum(x^3) + b sum(x^2) = sum(x^2 y); a sum(x^3) + m sum(x^2) + b sum(x) = sum(x y); a sum(x^2) + m sum(x) + n b = sum(y)",
                "divide by ${-2}$, and split",
            ),
        ),
        hints=(
            "Three unknowns need three partial derivatives. For $a$, the chain rule brings out $-x_i^2$.",
        ),
        takeaway="Each says that the residuals, multiplied by one column ($x^2$, $x$ or 1), add up to 0. Those three facts give move 4, just as two did for the line.",
    ),
    Steps(
        id="weighted-through-the-origin",
        title="A weighted line through the origin",
        prompt=r"Find the $c$ at which the derivative of $\sum w_i (y_i - cx_i)^2$ is 0.",
        uses="c, w_i, x_i, y_i, sum",
        notation=WEIGHTS,
        forms=("solved for c",),
        steps=(
            "partial(sum(w_i (y_i - c x_i)^2), c) = 0",
            ("-2 sum(w_i x_i (y_i - c x_i)) = 0", "the chain rule"),
            ("sum(w_i x_i y_i) = c sum(w_i x_i^2)", "divide by ${-2}$, and split"),
            ("c = sum(w_i x_i y_i)/sum(w_i x_i^2)", "divide"),
        ),
        hints=("When you multiply out the bracket, the weight multiplies both of its terms.",),
    ),
]
