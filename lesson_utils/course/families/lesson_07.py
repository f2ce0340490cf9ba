"""Problems for lesson 07."""

from lesson_utils.course.families.pools import DIGITS, FIVE_POINTS, signed
from lesson_utils.exercises import Family, Formula, Mistake, Number

FAMILIES = [
    Family(
        Formula(
            id="p07-new-units",
            title="The slope in new units",
            prompt="Two new columns are made from some data: <<p u + q>> and <<g v + h>>. What is the slope of the best line that predicts the second from the first? Write it with the old $r$, $s_x$ and $s_y$.",
            uses="r, s_x, s_y",
            forms=("without sums",),
            avoid=("C", "V_x", "V_y"),
            steps=(
                "sum((p u - p u_bar)(g v - g v_bar))/sum((p u - p u_bar)^2)",
                ("g sum((u - u_bar)(v - v_bar))/(p sum((u - u_bar)^2))", "take out the constants"),
                ("g r f/(p t)", "the slope for the old columns"),
            ),
            explanation="Adding a constant moves a column and its mean alike, so it drops out of every distance from the mean.",
            mistakes=(
                Mistake(
                    "scales-swapped",
                    "p r f/(g t)",
                    "A slope is rise over run. Which of the two multipliers stretches the rise?",
                ),
            ),
            hints=("What does adding a constant do to a slope? And doubling every rise?",),
        ),
        vary={
            "u_i, v_i, t, f": (("x", "y", "s_x", "s_y"), ("y", "x", "s_y", "s_x")),
            "p": DIGITS,
            "g": signed(DIGITS),
            "q": signed(DIGITS),
            "h": signed(DIGITS),
        },
        nonzero=("p^2 - g^2",),
    ),
    Family(
        Formula(
            id="p07-prediction",
            title="Predict from a summary",
            prompt="Some data has <<r = g>>, and its <<t>> is <<p>>. A point's <<u_i>> is <<u_bar + k f>>. What does least squares predict for its <<v_i>>?",
            uses="v_bar",
            avoid=("r", "s_x", "s_y"),
            answer="v_bar + (g p/f)((u_bar + k f) - u_bar)",
            explanation="The best line passes through the point of means, and for predicting <<v_i>> from <<u_i>> its slope is <<r t/f>>. The point is <<k f>> from the mean, so its prediction is <<k r t>> from <<v_bar>>. With the numbers in, it is <<v_bar + k g p>>.",
            mistakes=(
                Mistake(
                    "no-regression",
                    "v_bar + k p",
                    "That is as many standard deviations out as the point's <<u_i>> is. Only a perfect correlation would predict that.",
                ),
            ),
            hints=("The point's z-score is <<k>>. Its predicted z-score is $r$ times that.",),
        ),
        vary={
            "u_i, v_i, f, t": (("x", "y", "s_x", "s_y"), ("y", "x", "s_y", "s_x")),
            "g": [tenths / 10 for tenths in signed(DIGITS)],
            "p": range(2, 21),
            "k": signed(range(1, 4)),
        },
    ),
    Family(
        Number(
            id="p07-correlation",
            title="A correlation by hand",
            prompt="Find the correlation of these points.",
            personal=FIVE_POINTS,
            answer="C/sqrt(V_x V_y)",
            mistakes=(Mistake("r-squared", "C^2/(V_x V_y)", "That is $r^2$, not $r$."),),
            hints=(
                "Start with each point's distances from the two means.",
                "Divide <<C>> by <<sqrt(V_x V_y)>>.",
            ),
        )
    ),
]
