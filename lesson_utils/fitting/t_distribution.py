"""Student's t distribution: how far an estimated slope strays, counted in standard errors."""

import math
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.line import require_finite


def t_density(t: Any, df: float) -> Any:
    """The height of the t curve with ``df`` degrees of freedom, at one t or at each of many.

    >>> round(float(t_density(0, df=1)) * math.pi, 12)
    1.0
    """
    _require_positive(df)
    scale = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
    return np.exp(scale - (df + 1) / 2 * np.log1p(np.asarray(t, float) ** 2 / df))


def t_p_value(t: float, df: float) -> float:
    """The chance of a value at least as far from 0 as t, on either side.

    It is the regularised incomplete beta function I(df/2, 1/2) at df/(df + t²).

    >>> t_p_value(1, df=1)
    0.5
    """
    from flint import arb, ctx

    _require_positive(df)
    t, df = float(t), float(df)
    if math.isnan(t):
        return math.nan
    if df / 2 * math.log1p(t * t / df) > 750:  # The answer is below the smallest float.
        return 0.0
    bits = 96
    while True:  # FLINT bounds its own error, so more bits are used only when they are needed.
        with ctx.workprec(bits):
            chance = (df / (df + arb(t) ** 2)).beta_lower(df / 2, 0.5, regularized=True)
        if chance.rel_accuracy_bits() >= 53:
            return float(chance)
        bits *= 2


@lru_cache(maxsize=1024)
def t_multiplier(level: float, df: float) -> float:
    """The t* for which a fraction ``level`` of the distribution lies between −t* and t*.

    >>> round(t_multiplier(0.95, df=3), 3)
    3.182
    """
    require_finite("level", level)
    if not 0 < level < 1:
        raise InputError(f"level is {level}. Give a fraction between 0 and 1, such as 0.95.")
    # Newton's method. The normal multiplier is too small, and each step rises without overshooting.
    t, step = -NormalDist().inv_cdf((1 - level) / 2), math.inf
    while step > 1e-10 * t:
        step = (t_p_value(t, df) - (1 - level)) / (2 * float(t_density(t, df)))
        t += step
    return t


def _require_positive(df: float) -> None:
    require_finite("df", df)
    if not 1 <= df <= 1e12:
        raise InputError(f"df is {df}. Give degrees of freedom from 1 to 10¹², such as n − 2.")
