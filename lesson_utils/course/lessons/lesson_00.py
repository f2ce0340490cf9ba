"""The exercises of lesson 00."""

from lesson_utils.exercises import Formula, Mistake, Number, Steps

EXERCISES = [
    Number(
        id="first-number",
        needs_computer=True,
        title="Type a number",
        prompt="What is $y$ on the line $y = 2x + 3$, when $x$ is 6?",
        answer="2*6 + 3",
        mistakes=(
            Mistake("no-intercept", "2*6", "That is $2x$. The line adds 3 to it."),
            Mistake("digits-joined", "26 + 3", "$2x$ means 2 *times* $x$, so it is not 26."),
        ),
        hints=("Put 6 in place of $x$.", "$2x$ means 2 times $x$."),
        explanation="Put 6 in place of $x$.",
        takeaway="You could also have typed `2*6 + 3`, and left the arithmetic to the computer.",
    ),
    Formula(
        id="first-formula",
        needs_computer=True,
        title="Type a formula",
        prompt="Multiply out $(m - 3b)^2$ by hand, and type the result.",
        uses="m, b",
        forms=("expanded",),
        steps=(
            "(m - 3b)^2",
            ("(m - 3b)(m - 3b)", "a square is a product"),
            ("m^2 - 3m b - 3m b + 9b^2", "multiply each term by each"),
            ("m^2 - 6m b + 9b^2", "collect like terms"),
        ),
        hints=(
            "Write it as $(m - 3b)(m - 3b)$, and multiply each term by each.",
            "You will have three terms. Type $5mb$ as `5mb`, and $b^2$ as `b^2`.",
        ),
        takeaway="The middle term is called the *cross term*. It matters in lesson 03.",
    ),
    Steps(
        id="first-working",
        needs_computer=True,
        title="Type your working",
        prompt="Multiply out $(m + 2)(m + 5) - 10$. Use at least two lines.",
        uses="m",
        forms=("expanded", "collected"),
        steps=(
            "(m + 2)(m + 5) - 10",
            ("m^2 + 5m + 2m + 10 - 10", "multiply each term by each"),
            ("m^2 + 7m", "collect like terms"),
        ),
        hints=(
            "On your first line, multiply each term of one bracket by each term of the other. Keep the $-10$.",
            "Press Enter, type `=`, and write the same thing with like terms collected.",
        ),
    ),
    Formula(
        id="first-sum",
        needs_computer=True,
        title="Type a sum",
        prompt="Write this as a formula: square the $x$ of every point, and add up the squares.",
        uses="sum, x_i",
        answer="sum(x_i^2)",
        mistakes=(
            Mistake(
                "square-of-the-sum",
                "(sum(x_i))^2",
                "Your square is outside the sum, so you add first and square afterwards. Square each $x$ first.",
            ),
        ),
        hints=(
            "What do you do to one point? Write that first, with `x_i`.",
            "Whatever is done to each point goes inside the brackets of `sum(...)`.",
        ),
        explanation="Each point contributes $x_i^2$, so the square goes inside the sum.",
    ),
]
