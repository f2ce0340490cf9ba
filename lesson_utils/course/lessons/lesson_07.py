"""The exercises of lesson 07."""

from lesson_utils import Points
from lesson_utils.algebra import BEST_LINE, n, r_xy, s_x, s_y, x_bar, y_bar
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps, Written

EXERCISES = [
    Number(
        id="n-cancels",
        title="The slope with n − 1",
        prompt=r"For some 5 points, $\sum (x_i - \bar{x})(y_i - \bar{y})$ is 18 and $\sum (x_i - \bar{x})^2$ is 8. A book divides each by $n - 1$ to get the covariance and the variance. What slope does it find?",
        given={n: 5},
        answer="(18/(n - 1))/(8/(n - 1))",
        mistakes=(
            Mistake(
                "covariance-for-slope",
                "18/(n - 1)",
                "That is the covariance, and it is right. Now divide it by the variance.",
            ),
            Mistake(
                "n-or-n-minus-1",
                "(18/(n - 1))/8",
                "You divided only the top by $n - 1$. The book does that to both sums.",
            ),
        ),
        hints=("Divide each sum by $n - 1$. Then divide the covariance by the variance.",),
        explanation="The book's covariance is $18/4$ and its variance is $8/4$. The fours cancel.",
        takeaway="Dividing both by 5, or by nothing at all, gives the same slope. Only mixing the two divisors goes wrong.",
    ),
    Number(
        id="r-by-hand",
        title="A correlation by hand",
        prompt="Find the correlation $r$ of these points.",
        data=Points([1, 3, 5, 7], [16, 8, 12, 4]),
        personal=Recipe(),
        steps=(
            "r",
            (
                "C/sqrt(V_x V_y)",
                "the covariance, with the units taken out",
            ),
        ),
        digits=4,
        mistakes=(
            Mistake(
                "slope-for-r",
                "C/V_x",
                "That is the slope. The correlation divides by the spread of $y$ as well.",
            ),
            Mistake(
                "no-root",
                "C/(V_x V_y)",
                "You divided by the variances. Take their square root first.",
            ),
            Mistake(
                "covariance-for-r",
                "C",
                "That is the covariance, and it is right. Now take the units out of it.",
            ),
        ),
        hints=(
            "List the deviations of $x$ and of $y$ from their means.",
            r"Average their squares for $V_x$ and $V_y$, and their products for $C$. Then $r = C/\sqrt{V_x V_y}$. Type a root as `sqrt(...)`.",
        ),
    ),
    Steps(
        id="slope-from-r",
        title="Prove the third formula",
        prompt=r"Start from the slope $C / V_x$, and rewrite it, step by step, until only $r$, $s_x$ and $s_y$ are left. You know that $r = C/\sqrt{V_x V_y}$.",
        uses="C, r, s_x, s_y, V_x, V_y, n, sqrt",
        forms=("without sums",),
        avoid=("m", "cov_xy", "var_x", "var_y", "xy_bar"),
        given=BEST_LINE,
        steps=(
            "C/V_x",
            ("r sqrt(V_x V_y)/V_x", "since $r$ is $C$ over that root"),
            ("r sqrt(V_y)/sqrt(V_x)", "cancel a root of $V_x$"),
            ("r s_y/s_x", "both have the same factor with $n - 1$ in it"),
        ),
        hints=(
            "Solve the formula for $r$ to get $C$, and put that into $C/V_x$.",
            "$s_x$ and $s_y$ are the roots of $V_x$ and $V_y$ times the same number, so their ratio is the ratio of those roots.",
        ),
        takeaway="So it is the same line. One standard deviation along in $x$, it is $r$ standard deviations up in $y$.",
    ),
    Number(
        id="line-from-a-summary",
        title="A line from a summary",
        prompt=r"For some used cars, age in years ($x$) and price in hundreds of pounds ($y$) have $r = -0.6$, $s_x = 3$, $s_y = 25$, $\bar{x} = 7$ and $\bar{y} = 80$. What is the *intercept* of the best line?",
        given={r_xy: -0.6, s_x: 3, s_y: 25, x_bar: 7, y_bar: 80},
        answer="y_bar - (r s_y/s_x) x_bar",
        mistakes=(
            Mistake(
                "sign",
                "y_bar + (r s_y/s_x) x_bar",
                r"Mind the signs. The slope is negative, and the intercept subtracts $m\bar{x}$.",
            ),
            Mistake(
                "units",
                "100(y_bar - (r s_y/s_x) x_bar)",
                "That is right in pounds. Give it in the unit of $y$, hundreds of pounds.",
            ),
            Mistake(
                "slope-for-intercept",
                "r s_y/s_x",
                "That is the slope, and it is right. Now use it to find the intercept.",
            ),
            Mistake(
                "r-for-slope",
                "y_bar - r x_bar",
                "You used $r$ as the slope. It has to be scaled by the standard deviations first.",
            ),
        ),
        hints=(
            "Find the slope first. Mind its sign.",
            r"The line passes through $(\bar{x}, \bar{y})$.",
        ),
        explanation=r"The slope is $-0.6 \times 25 / 3 = -5$, and the intercept is $\bar{y} - m\bar{x}$.",
    ),
    Written(
        id="say-it-in-words",
        title="Say what the line means",
        prompt="For some flats, monthly rent in pounds ($y$) and floor area in square metres ($x$) give $y = 14x + 310$. The areas run from 30 to 90. Say what the 14 means, and whether the 310 means anything.",
        model="A flat with one more square metre is predicted to cost 14 pounds more a month. The 310 would be the rent of a flat with no floor, which is far outside the data, so it only sets the height of the line.",
        hints=(
            "Give the slope its unit: so much $y$ for each unit of $x$.",
            "At which $x$ does the line have height 310?",
        ),
        checklist=(
            "The slope has its units: 14 pounds a month for each extra square metre.",
            "It is a prediction, or a comparison between flats.",
            "The 310 is the rent at an area of 0, far outside the data, so it means little.",
        ),
    ),
    Choice(
        id="which-letter",
        title="Another book's letters",
        prompt="A calculator shows `y = a + bx`, `a = 12`, `b = 3`. What is that line in this course's letters, $y = mx + b$?",
        options=(
            Option(
                "$m = 12$ and $b = 3$.",
                "The calculator's `b` is not our $b$. Which number multiplies $x$?",
                mistake="slope-for-intercept",
            ),
            Option(
                "$m = 3$ and $b = 12$.",
                "The calculator's `b` multiplies $x$, so it is our $m$.",
                correct=True,
            ),
            Option(
                "You cannot tell without the data.",
                "The display gives the line's whole equation. Write it out with the numbers in.",
                mistake="needs-the-data",
            ),
        ),
        hints=("Write the equation out with its numbers.",),
    ),
    Formula(
        id="predict-backwards",
        title="Predict x from y",
        prompt="Predict $x$ from $y$, with the line that makes the squared misses *in $x$* smallest. By how much does its predicted $x$ change for each unit of $y$?",
        uses="r, s_x, s_y",
        avoid=("m", "cov_xy", "var_y", "var_x"),
        given=BEST_LINE,
        steps=(
            "C/V_y",
            ("r s_x/s_y", "as for the slope, with the letters exchanged"),
        ),
        mistakes=(
            Mistake(
                "turned-round",
                "s_x/(r s_y)",
                "That is $1/m$: the line for $y$, turned round. It would predict an $x$ that is *more* unusual than the $y$. Minimising misses in $x$ is a new problem, with its own line.",
            ),
        ),
        hints=(
            "It is the same problem as before, with the two columns exchanged.",
            "Exchange $x$ and $y$ in the third formula. Does $r$ change?",
        ),
        explanation="Exchange $x$ and $y$ throughout the proof. $C$ and $r$ treat them alike, so they stay as they are. The result is not $1/m$ unless $r$ is $1$ or $-1$: there are two regression lines, one for each direction.",
        takeaway="It is not $1/m$. Each direction has its own line, and in z-scores both have slope $r$.",
    ),
]
