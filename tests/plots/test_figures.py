import numpy as np
import pytest

from lesson_utils import InputError, Line, Points, fit, load, plots


def test_a_fit_to_timestamps_is_drawn_through_its_points():
    (panel,) = plots.plot_fit(fit([1700000000, 1700000001, 1700000002], [1, 2, 3])).scene.panels
    x, y = panel.legend[0].shapes[0].T
    assert y == pytest.approx(x - 1699999999, abs=1e-6)
    assert panel.axes[0].ticks.title == "x − 1700000000"


def test_a_residual_plot_shows_the_residuals():
    (panel,) = plots.plot_residuals(load("seedlings")).scene.panels
    dots = next(layer for layer in panel.layers if layer.kind == "dots")
    assert dots.shapes[0, :, 1] == pytest.approx([-1, 1.5, -1, 1.5, -1])


def test_neighbours_share_their_axes():
    quartet = [plots.plot_fit(load("anscombe", where={"set": name})) for name in ("I", "IV")]
    first, second = plots.side_by_side(*quartet).scene.panels
    assert first.axes == second.axes


def test_a_columns_name_stays_text():
    figure = plots.plot_points(Points([1, 2], [3, 4], '"><b>', r"$\nonsense$"))
    assert "<b>" not in figure._repr_mimebundle_()[0]["text/html"]


@pytest.layer.parametrize(
    ("draw", "words"),
    [
        (lambda: plots.plot_points([(0, 1), (1, 2)], residuals="squares"), "from a line"),
        (lambda: plots.plot_points([(0, 1), (1, 2)], Line(1, 1), "circles"), "segments"),
        (lambda: plots.plot_curves({"f": abs}, (2, 1)), "lowest first"),
        (lambda: plots.plot_histogram([np.nan]), "finite"),
        (lambda: plots.side_by_side([1]), "Give figures"),
    ],
)
def test_a_bad_argument_is_explained(draw, words):
    with pytest.raises(InputError, match=words):
        draw()
