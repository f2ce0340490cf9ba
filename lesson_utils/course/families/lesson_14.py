"""Problems for lesson 14."""

from lesson_utils.algebra import Notation
from lesson_utils.course.families.pools import DIGITS, SMALL, signed
from lesson_utils.exercises import Family, Formula, Steps

_ERRORS = "The $x_i$ are fixed. The errors are independent, with mean 0 and variance $\\sigma^2$."
_SLOPES = ("beta_1", "beta", "theta", "alpha", "gamma")
_MULTIPLIERS = ("x", "x^2", "1/x", "a_i", "w_i")

FAMILIES = [
    Family(
        Steps(
            id="p14-expected",
            title="The expected value of a weighted sum",
            prompt=f"The truth is <<y = c x + q + eps>>. {_ERRORS} Work out <<E[sum(p u y)]>> step by step, until only data is left inside each sum.",
            uses="c, n, u_i, x_i, eps_i, sum",
            forms=("constants outside sums",),
            avoid=("y", "eps"),
            given={"y_i": "c x + q + eps"},
            moves=("expectation",),
            steps=(
                "E[sum(p u y)]",
                ("E[sum(p u (c x + q + eps))]", "the truth"),
                ("E[p c sum(u x) + p q sum(u) + p sum(u eps)]", "split the sum"),
                ("p c sum(u x) + p q sum(u)", "only the errors vary, and each has mean 0"),
            ),
            hints=(
                "Put the truth in for $y_i$, and split the sum in three. Which part is random?",
            ),
        ),
        vary={"c": _SLOPES, "u_i": _MULTIPLIERS, "p": range(1, 8), "q": signed(DIGITS)},
    ),
    Family(
        Formula(
            id="p14-variance",
            title="The variance of an estimate",
            prompt=f"The truth is <<y = c x + q + eps>>. {_ERRORS} Someone estimates <<c>> by\n\n<<sum(u (y - q))/(k + sum(u x))>>\n\nTheir report multiplies that by <<p>>. What is the variance of the number that they report?",
            uses="sigma, n, u_i, x_i, sum",
            avoid=("y", "eps"),
            given={"y_i": "c x + q + eps"},
            steps=(
                "Var(p sum(u (y - q))/(k + sum(u x)))",
                ("Var(p sum(u eps)/(k + sum(u x)))", "what is fixed adds no variance"),
                ("p^2 Var(sum(u eps))/(k + sum(u x))^2", "a constant comes out squared"),
                ("p^2 sigma^2 sum(u^2)/(k + sum(u x))^2", "the variances add"),
            ),
            hints=(
                "Only the errors vary. What multiplies <<eps>>, and what does that do to its variance?",
            ),
        ),
        vary={"c": _SLOPES, "u_i": _MULTIPLIERS, "p": DIGITS, "q": range(-4, 5), "k": range(6)},
    ),
    Family(
        Formula(
            id="p14-three-points",
            title="The variance of three points",
            prompt=f"The truth is <<y = beta_0 + beta_1 x + eps>>. {_ERRORS} Find <<Var(p y_1 + q y_2 + g t y_3 + h)>>, where <<t>> is a constant.",
            uses="sigma, t",
            avoid=("y", "eps"),
            notation=Notation(constants="beta_0, beta_1"),
            given={"y_i": "beta_0 + beta_1 x + eps"},
            steps=(
                "Var(p y_1 + q y_2 + g t y_3 + h)",
                ("Var(p eps_1 + q eps_2 + g t eps_3)", "what is fixed adds no variance"),
                (
                    "p^2 Var(eps_1) + q^2 Var(eps_2) + g^2 t^2 Var(eps_3)",
                    "the errors are independent",
                ),
                ("sigma^2 (p^2 + q^2 + g^2 t^2)", "each has the same variance"),
            ),
            hints=("Variances of independent things add, even where the things are subtracted.",),
        ),
        vary={
            "t": ("a", "c", "k"),
            "p": SMALL,
            "q": signed(SMALL),
            "g": signed(range(1, 5)),
            "h": DIGITS,
        },
    ),
]
