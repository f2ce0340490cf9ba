"""What the course's families draw their letters, models and coefficients from."""

from lesson_utils.exercises import Recipe

LETTERS = ("m", "a", "c", "alpha", "beta", "theta")
#: The letters of a slope and its intercept. None is d, which would spoil d/dm.
LETTER_PAIRS = (("m", "b"), ("a", "b"), ("a", "c"), ("c", "k"), ("beta", "alpha"), ("m", "c"))
#: What may stand in a model where the line has x.
SHAPES = ("x", "x^2", "x^3", "1/x")
WEIGHTS = ("w_i", "v_i", "z_i")

SMALL = range(2, 7)
DIGITS = range(2, 10)


def signed(sizes: range) -> list[int]:
    return [*sizes, *(-size for size in sizes)]


FIVE_POINTS = Recipe(n=5, x=(1, 10), y=(1, 20))
