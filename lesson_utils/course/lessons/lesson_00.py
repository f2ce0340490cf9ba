"""The exercises of lesson 00."""

from lesson_utils.exercises import Formula, Mistake

EXERCISES = [
    Formula(
        id="first-formula",
        prompt="Multiply out $(m - 3b)^2$ by hand, and type the result.",
        uses="m, b",
        forms=("expanded",),
        steps=(
            "(m - 3*b)**2",
            ("(m - 3*b)*(m - 3*b)", "a square is a product"),
            ("m**2 - 3*m*b - 3*m*b + 9*b**2", "multiply each term by each"),
            ("m**2 - 6*m*b + 9*b**2", "collect like terms"),
        ),
        hints=(
            "Write it as $(m - 3b)(m - 3b)$, and multiply each term by each.",
            "You will have three terms. In Python, $5mb$ is `5*m*b` and $b^2$ is `b**2`.",
        ),
        takeaway="The middle term is called the *cross term*. It matters in lesson 03.",
    ),
    Formula(
        id="first-sum",
        prompt="Write this as a formula: square the $x$ of every point, and add up the squares.",
        uses="total, x[i]",
        answer="total(x[i]**2)",
        mistakes=(
            Mistake(
                "square-of-the-sum",
                "total(x[i])**2",
                "Your square is outside the sum, so you add first and square afterwards. Square each $x$ first.",
            ),
        ),
        hints=(
            "What do you do to one point? Write that first, with `x[i]`.",
            "Whatever is done to each point goes inside the brackets of `total(...)`.",
        ),
        explanation="Each point contributes $x_i^2$, so the square goes inside the sum.",
    ),
]
