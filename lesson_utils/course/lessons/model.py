"""The names and the model that lessons 14 and 15 share: y = β₀ + β₁x + ε."""

from sympy import IndexedBase, Symbol

from lesson_utils.algebra import BEST_LINE, Notation, eps, i, n, var_x, x, x_bar, y

_S_XX = Symbol("S_xx", real=True)

#: The true line's coefficients, S_xx = Σ(x − x̄)², and the slope's weights k.
MODEL = Notation(
    constants="beta_0, beta_1",
    definitions={_S_XX: n * var_x, IndexedBase("k", real=True)[i]: (x[i] - x_bar) / _S_XX},
    latex={"S_xx": "S_{xx}"},
)

#: Pass as ``given`` where y comes from the true line, and m and b are fitted to it.
TRUTH = {y[i]: MODEL["beta_0"] + MODEL["beta_1"] * x[i] + eps[i]} | BEST_LINE
