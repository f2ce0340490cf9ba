import inspect
import math
import subprocess
import sys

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


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: plots.plot_points([(0, 1), (1, 2)], residuals="squares"), "from a line"),
        (lambda: plots.plot_points([(0, 1), (1, 2)], Line(1, 1), "circles"), "segments"),
        (lambda: plots.plot_curves({"f": abs}, (2, 1)), "lowest first"),
        (lambda: plots.plot_histogram([np.nan]), "finite"),
        (lambda: plots.plot_points([(0, 1), (1, 2)], weights=[1]), "for each point"),
        (lambda: plots.plot_points([(0, 1), (1, 2)], curves=abs), "a label and a function"),
        (lambda: plots.plot_penalty([(0, 1), (1, 2)], [-1]), "negative"),
        (lambda: plots.plot_bands([(0, 1), (1, 2)]), "three points"),
        (lambda: plots.plot_series([1, 2], {"error": [1]}), "one for each x"),
        (lambda: plots.plot_series([1, 2], {"error": [1, 0]}, log_y=True), "above 0"),
        (lambda: plots.side_by_side([1]), "Give figures"),
    ],
)
def test_a_bad_argument_is_explained(draw, words):
    with pytest.raises(InputError, match=words):
        draw()


def labelled(panel):
    return {layer.label: layer.shapes for layer in panel.legend}


def area(shapes):
    x, y = shapes.T
    return np.abs(np.sum(x * np.roll(y, 1, axis=0) - y * np.roll(x, 1, axis=0), axis=0)).sum() / 2


def test_the_penalised_bottoms_solve_the_ridge_equations():
    points = load("seedlings")
    design = np.column_stack([points.x, np.ones(5)])
    bottoms = labelled(plots.plot_penalty(points, [0, 3, 40]).scene.panels[0])
    for penalty in 0, 3, 40:
        best = np.linalg.solve(design.T @ design + np.diag([penalty, 0]), design.T @ points.y)
        assert bottoms[f"λ = {penalty}"][0, 0] == pytest.approx(best)


def test_a_dots_area_is_its_weight():
    (panel,) = plots.plot_fit(fit([0, 1, 2], [3, 7, 6], weights=[16, 1, 4])).scene.panels
    sizes = {layer.shapes[0, 0, 0]: layer.style.size for layer in panel.backdrop}
    assert sizes[0] == 4 * sizes[1] == 2 * sizes[2]


def test_the_bands_are_the_fits():
    best = fit(load("seedlings"))
    bands = labelled(plots.plot_bands(best, 0.9, x_range=(-2, 9)).scene.panels[0])
    for name, band in ("the mean", best.mean_band), ("a new point", best.prediction_band):
        corners = bands[f"90% band for {name}"][0]
        assert corners[[0, -1], 1] == pytest.approx(band(-2, 0.9))


def test_histograms_against_curves_are_densities_even_when_cut():
    values = {"all in": np.linspace(0, 1, 50), "half out": np.linspace(0, 2, 400)}
    figure = plots.plot_histogram(values, curves={"flat": lambda _: 1}, x_range=(0, 1))
    shapes = labelled(figure.scene.panels[0])
    assert [area(shapes[label]) for label in values] == pytest.approx([1, 0.5])
    assert "200 of the 450" in figure.scene.notes[0]


def test_histograms_of_one_quantity_share_their_axes():
    pair = [plots.plot_histogram(np.linspace(-k, k, 50 * k), "slope") for k in (1, 2)]
    first, second = plots.side_by_side(*pair).scene.panels
    assert first.axes == second.axes


def test_the_shaded_part_lies_under_the_first_curve():
    figure = plots.plot_curves({"f": lambda x: x, "g": abs}, (0, 4), shaded=[(2, 4)])
    assert area(figure.scene.panels[0].layers[0].shapes) == pytest.approx(6)


def test_a_curve_has_a_gap_where_it_has_no_value():
    curves = {"f": lambda x: x if abs(x) > 1 else np.nan}
    (panel,) = plots.plot_points([(-3, 0), (3, 1)], curves=curves).scene.panels
    runs = [layer.shapes[0, :, 0] for layer in panel.layers if layer.kind == "lines"]
    assert len(runs) == 2 and runs[0].max() < -1 and runs[1].min() > 1


@pytest.mark.parametrize("values", [[3, 4], [2, 90], [1e-9, 1e12], [5, 5]])
def test_a_logarithmic_axis_is_labelled_with_the_values(values):
    (panel,) = plots.plot_series([1, 2], {"error": values}, log_y=True).scene.panels
    assert labelled(panel)["error"][0, :, 1] == pytest.approx(np.log10(values))
    assert 2 <= len(set(panel.axes[1].ticks.labels)) <= 8


@pytest.mark.filterwarnings("error")
def test_the_browser_draws_names_that_matplotlibs_font_lacks():
    figure = plots.plot_points(Points([1, 2], [3, 4], "身高", "</script><b>"))
    data, _ = figure._repr_mimebundle_()
    assert "image/png" not in data
    assert data["text/html"].count("</script") == 1 and "<b>" not in data["text/html"]


def test_pictures_load_late_and_need_no_matplotlib():
    code = """
import sys
sys.modules.update(matplotlib=None, PIL=None)
from lesson_utils.plots import *
assert not {"numpy", "ipywidgets"} & set(sys.modules)
points = [(0, 1), (1, 5), (2, 3)]
for data, _ in plot_surface(points)._repr_mimebundle_(), explore_line(points).still():
    assert "drawFigure" in data["text/html"]
assert "ipywidgets" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_function_that_loads_late_still_has_its_help():
    assert "fitted" in inspect.signature(plots.plot_fit).parameters
    assert inspect.getdoc(plots.plot_fit).startswith("Points and their")


@pytest.mark.parametrize(
    ("curve", "starts"),
    [
        (lambda x: 1 / x, [-1, 0.005]),
        (math.log, [0.005]),
        (np.log, [0.005]),
        (lambda x: x**0.5, [0]),
    ],
)
def test_a_curve_has_a_gap_where_its_function_has_no_real_value(curve, starts):
    (panel,) = plots.plot_curves({"f": curve}, (-1, 1)).scene.panels
    assert [layer.shapes[0, 0, 0] for layer in panel.layers] == pytest.approx(starts)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: plots.plot_points([(-2, 1), (-1, 3)], curves={"ln": math.log}),
            "ln has no finite",
        ),
        (lambda: plots.plot_points([(0, 1), (1, 3)], marks=(1, 2)), "each mark a label"),
        (lambda: plots.plot_histogram([1, 2], marks=[1]), "each mark a label"),
    ],
)
def test_a_curve_or_mark_that_cannot_be_drawn_is_named(call, words):
    with pytest.raises(InputError, match=words):
        call()
