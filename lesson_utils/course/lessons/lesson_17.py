"""The exercises of lesson 17."""

from lesson_utils.algebra import Notation
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option

EXERCISES = [
    Formula(
        id="factor-for-one-step",
        title="One step along a logged line",
        prompt=r"A line fitted to $\ln y$ predicts that $y$ is $\exp(mx + b)$. When $x$ goes up by 1, by what factor is the prediction multiplied?",
        uses="m, exp",
        avoid=("b", "u"),
        steps=(
            "exp(m (u + 1) + b)/exp(m u + b)",
            ("exp(m (u + 1) + b - (m u + b))", "dividing subtracts the exponents"),
            ("exp(m)", "all else cancels"),
        ),
        explanation="Let $x$ go from any value $u$ to $u + 1$, and divide the new prediction by the old.",
        mistakes=(
            Mistake(
                "log-not-undone",
                "m",
                r"That is what is *added* to $\ln y$. What does it do to $y$?",
            ),
            Mistake(
                "short-cut-as-exact",
                "1 + m",
                "That is close when $m$ is small, but it is not exact.",
            ),
        ),
        hints=("Write the prediction at $x + 1$, and divide it by the prediction at $x$.",),
    ),
    Number(
        id="slope-as-a-percentage",
        title="A slope as a percentage",
        prompt=r"For a colony of bacteria, $\ln(\text{count}) = 0.4x + 3$, with $x$ in hours. By how many per cent does the predicted count grow each hour? Give the number, without the % sign.",
        answer="100 (exp(0.4) - 1)",
        mistakes=(
            Mistake(
                "short-cut-as-exact",
                "40",
                "Reading the slope as a percentage works only near 0. Find the factor for one hour.",
            ),
            Mistake(
                "factor-for-growth",
                "100 exp(0.4)",
                "That is the new count as a percentage of the old. How much of it is growth?",
            ),
            Mistake(
                "fraction-for-percentage",
                "exp(0.4) - 1",
                "That is the right growth, as a fraction. Give the number of per cent, with no % sign.",
            ),
            Mistake(
                "factor-only", "exp(0.4)", "That is the factor. Turn it into a percentage rise."
            ),
        ),
        hints=("A factor of 1.25 would be a rise of 25%. You can type `exp(...)` in your answer.",),
        explanation="Each hour multiplies the count by $e^{0.4} = 1.492$.",
    ),
    Formula(
        id="straighten-a-power-law",
        title="Straighten a power law",
        prompt=r"A brain's mass is $aw^m$, where $w$ is the body's mass, and $a$ and $w$ are positive. Call the logarithm of the body's mass $u$, so that $u = \ln w$. Write the logarithm of the brain's mass in terms of $u$, with no $w$.",
        uses="a, m, u, ln",
        notation=Notation(constants="a, w, u", positive="a, w"),
        given={"u": "ln(w)"},
        avoid=("w",),
        steps=(
            "ln(a w^m)",
            ("ln(a) + ln(w^m)", "a product becomes a sum"),
            ("ln(a) + m ln(w)", "a power comes down"),
            ("ln(a) + m u", r"$u = \ln w$"),
        ),
        mistakes=(
            Mistake("constant-not-logged", "a + m u", "The logarithm acts on $a$ too."),
            Mistake("power-on-both", "m ln(a) + m u", "Only $w$ is raised to the power $m$."),
            Mistake("log-of-a-product", "m u ln(a)", "The logarithm of a product is a *sum*."),
        ),
        hints=(
            "It is the logarithm of a product. Split that first, and then deal with the power.",
        ),
    ),
    Number(
        id="ten-times-the-body",
        title="Ten times the body",
        prompt=r"For mammals, $\ln(\text{brain})$ against $\ln(\text{body})$ has slope 0.75. One species is 10 times as heavy as another. How many times as heavy is its predicted brain?",
        answer="10^0.75",
        mistakes=(
            Mistake("power-as-a-factor", "7.5", "The slope is a power here, and not a multiplier."),
            Mistake(
                "one-log-for-two",
                "exp(0.75)",
                r"That is for a step of 1 in $\ln(\text{body})$. Ten times the body is a step of $\ln 10$.",
            ),
        ),
        hints=(
            "Write the law as a power of the body's mass $w$, and put $10w$ in the place of $w$.",
        ),
        explanation="The law is $aw^{0.75}$, and $a(10w)^{0.75} = 10^{0.75} \\times aw^{0.75}$.",
        takeaway="The brain is bigger, but it is a smaller share of the body.",
    ),
    Formula(
        id="gain-from-a-column",
        title="What a new column gains",
        prompt=r"With a new column $z$, not all 0, the score is $\sum e_i^2 - 2c\sum e_i z_i + c^2 \sum z_i^2$. Find the best $c$, and put it in. By how much is the score then below $\sum e_i^2$?",
        uses="e_i, z_i, sum",
        notation=Notation(columns="z, e", unknowns="c"),
        given={"c": "sum(e_i z_i)/sum(z_i^2)"},
        avoid=("c",),
        steps=(
            "2c sum(e_i z_i) - c^2 sum(z_i^2)",
            ("2 (sum(e_i z_i))^2/sum(z_i^2) - (sum(e_i z_i))^2/sum(z_i^2)", "put in the best $c$"),
            ("(sum(e_i z_i))^2/sum(z_i^2)", "collect"),
        ),
        explanation=r"The derivative, $-2\sum e_i z_i + 2c\sum z_i^2$, is 0 at $c = \sum e_i z_i / \sum z_i^2$. The score falls by the first line below.",
        mistakes=(
            Mistake(
                "coefficient-only",
                "sum(e_i z_i)/sum(z_i^2)",
                "That is the best $c$. Now put it into the score.",
            ),
            Mistake(
                "score-for-gain",
                "sum(e_i^2) - (sum(e_i z_i))^2/sum(z_i^2)",
                "That is the new score. How far has it fallen?",
            ),
        ),
        hints=(
            "Each sum is only a number. Differentiate with respect to $c$, and set that to 0.",
            "When you put $c$ in, the last two terms become multiples of one fraction. Type the square of a sum as `(sum(...))^2`.",
        ),
    ),
    Choice(
        id="choose-a-degree",
        title="Choose a degree",
        prompt="Four polynomials are fitted to the same points. Here are their mean squared misses. Which would you use to predict new points in the same range?\n\n| Degree | 1 | 3 | 5 | 8 |\n|---|--:|--:|--:|--:|\n| Fitted points | 9.1 | 2.0 | 1.4 | 0.1 |\n| Held-back points | 9.4 | 2.6 | 4.9 | 31.0 |",
        options=(
            Option(
                "Degree 1",
                "Its two scores agree, but both are poor. It is too stiff to follow the shape.",
                mistake="underfitting",
            ),
            Option(
                "Degree 3",
                "It does best on points that it has not seen. Since we used those points to choose it, 2.6 may flatter it a little; a final test needs fresh ones.",
                correct=True,
            ),
            Option(
                "Degree 5",
                "It beats degree 3 on the fitted points, but a higher degree can never lose there.",
                mistake="judged-on-fitted-points",
            ),
            Option(
                "Degree 8",
                "It has all but memorised the fitted points. How does it do on others?",
                mistake="judged-on-fitted-points",
            ),
        ),
        hints=("Which row is more like the new points that you will meet?",),
    ),
    Formula(
        id="log-of-the-bell",
        title="The logarithm of the bell curve",
        prompt=r"The bell curve's height at $u$ is $h \exp\bigl(-u^2/(2\sigma^2)\bigr)$, where $h$ is a positive number. Take its logarithm, and write that with no $\exp$ left.",
        uses="h, u, sigma, ln",
        notation=Notation(constants="h, u", positive="h"),
        forms=("expanded",),
        steps=(
            "ln(h exp(-u^2/(2 sigma^2)))",
            ("ln(h) + ln(exp(-u^2/(2 sigma^2)))", "a product becomes a sum"),
            ("ln(h) - u^2/(2 sigma^2)", r"$\ln$ undoes $\exp$"),
        ),
        mistakes=(
            Mistake(
                "log-of-a-product",
                "-ln(h) u^2/(2 sigma^2)",
                "The logarithm of a product is a *sum*.",
            ),
            Mistake("constant-not-logged", "h - u^2/(2 sigma^2)", "The logarithm acts on $h$ too."),
            Mistake(
                "constant-not-logged",
                "-h u^2/(2 sigma^2)",
                "The logarithm acts on the whole product, $h$ included. Split the product first.",
            ),
        ),
        hints=(r"Split the product first. What is $\ln(\exp(v))$, for any $v$?",),
    ),
    Choice(
        id="likeliest-line",
        title="The likeliest line",
        prompt=r"Points come from a true line, with independent normal errors of standard deviation $\sigma$. Which line has the greatest likelihood?",
        options=(
            Option(
                "The line with the largest SSE.",
                "In the logarithm of the likelihood, look at the sign in front of the SSE.",
                mistake="sign-ignored",
            ),
            Option(
                r"We cannot say without knowing $\sigma$.",
                r"Fix any $\sigma$ that you like, and compare two lines. Does the winner depend on your choice?",
                mistake="needs-sigma",
            ),
            Option(
                "The true line, always.",
                "The true line made the data, but a line tuned to this very sample fits it at least as well.",
                mistake="likeliest-is-true",
            ),
            Option(
                r"The line with the smallest SSE, whatever $\sigma$ is.",
                "The line enters only through the SSE, which is subtracted. So the least-squares line is the *maximum-likelihood* line.",
                correct=True,
            ),
        ),
        hints=(
            "Write down the logarithm of the likelihood. Which part of it changes when you move the line?",
        ),
    ),
]
