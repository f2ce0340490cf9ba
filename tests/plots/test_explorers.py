"""Each control is swept, and the scene's numbers are held against the data."""

import json
import time

import numpy as np
import pytest

from lesson_utils import InputError, Points, fit, load, plots

SEEDLINGS = load("seedlings")
X, Y = SEEDLINGS.x, SEEDLINGS.y
ON_POINTS = [
    getattr(plots, name)
    for name in plots.__all__
    if name.startswith("explore_") and name != "explore_resampling"
]
each_explorer = pytest.layer.parametrize("explore", ON_POINTS, ids=lambda call: call.__name__)


def sweep(explorer, name):
    slider = explorer.sliders[name]
    for value in np.linspace(slider.min, slider.max, 11):
        slider.value = value
        assert not explorer.error
        yield slider.value


def readout(explorer, name):
    return float(explorer.scene.readouts[name].replace("−", "-"))


def near(value):
    """Readouts have four or five figures."""
    return pytest.approx(value, rel=1e-3, abs=1e-9)


def residuals(explorer):
    return explorer.points.y - explorer.line.predict(explorer.points.x)


def layer(panel, label):
    return next(layer for layer in (*panel.layers, *panel.backdrop) if layer.label == label).shapes


def press(explorer, words):
    next(button for button in explorer.buttons if button.description.startswith(words)).click()


def drag(explorer, handle, x, y, panel=0):
    at = explorer.scene.panels[panel].fractions((x, y)).tolist()
    event = {
        "action": "drag",
        "handle": handle,
        "panel": panel,
        "at": at,
        "time": 1000 * time.time(),
    }
    explorer.view._handle_custom_msg(event, [])


@pytest.layer.parametrize("name", "mb")
def test_fit_by_eye_totals_the_residuals_and_draws_true_squares(name):
    explorer = plots.explore_line(SEEDLINGS, residuals="squares")
    for _ in sweep(explorer, name):
        misses, (panel,) = residuals(explorer), explorer.scene.panels
        assert readout(explorer, "Sum of residuals") == near(misses.sum())
        assert readout(explorer, "Sum of their sizes") == near(np.abs(misses).sum())
        assert readout(explorer, "Sum of their squares, SSE") == near(misses @ misses)
        squares = panel.layers[0].shapes
        assert np.ptp(squares[..., 1], axis=1) == near(np.abs(misses))
        width, height = np.ptp(panel.fractions(squares), axis=1).T
        assert 4 * width == near(3 * height)


def test_the_best_line_is_hidden_until_asked_for():
    explorer = plots.explore_line(SEEDLINGS)
    assert "Best line" not in explorer.scene.readouts
    press(explorer, "Show the best line")
    assert explorer.scene.readouts["Best line"] == "y = 1.5 x + 4"


def test_rotation_stays_on_the_means_and_shows_the_tangent():
    explorer = plots.explore_rotation(SEEDLINGS)
    for m in sweep(explorer, "m"):
        assert explorer.line.predict(2) == near(7)
        assert readout(explorer, "Slope of the tangent") == near(20 * m - 30)
        run, rise = np.diff(layer(explorer.scene.panels[1], "tangent")[0], axis=0)[0]
        assert rise / run == near(20 * m - 30)


@pytest.layer.parametrize("name", "mb")
def test_the_marker_rides_on_the_surface(name):
    explorer = plots.explore_surface(SEEDLINGS)
    for _ in sweep(explorer, name):
        _, surface, contours = explorer.scene.panels
        line, sse = explorer.line, np.sum(residuals(explorer) ** 2)
        assert readout(explorer, "SSE") == near(sse)
        assert layer(contours, "your line")[0, 0] == near([line.slope, line.intercept])
        height = min(sse, surface.axes[2].high)
        assert surface.layers[-1].shapes[0, 0] == near([line.slope, line.intercept, height])


def test_the_surface_is_the_sse_and_reshapes_with_the_points():
    explorer = plots.explore_surface(SEEDLINGS)
    for edit, count in [
        (lambda: drag(explorer, "point 4", 4, 2), 5),
        (lambda: press(explorer, "Add a point"), 6),
        (lambda: press(explorer, "Remove point"), 5),
    ]:
        edit()
        points, (_, surface, contours) = explorer.points, explorer.scene.panels
        assert (len(points), points.y[4]) == (count, 2)
        faces = next(layer for layer in surface.backdrop if layer.kind == "faces")
        m, b, height = faces.shapes.reshape(-1, 3).T
        assert height == near(((points.y - np.outer(m, points.x) - b[:, None]) ** 2).sum(axis=1))
        assert layer(contours, "lowest point")[0, 0] == near(np.polyfit(points.x, points.y, 1))
    assert SEEDLINGS.y[4] == 9


def test_the_sliders_follow_the_marker():
    explorer = plots.explore_surface(SEEDLINGS)
    drag(explorer, "marker", 2, 3, panel=2)
    assert (explorer.sliders["m"].value, explorer.sliders["b"].value) == (2, 3)
    assert readout(explorer, "SSE") == 10


@pytest.layer.parametrize("explore", [plots.explore_slices, plots.explore_normal_equations])
@pytest.layer.parametrize("name", "mb")
def test_the_partial_derivatives(explore, name):
    explorer = explore(SEEDLINGS)
    for _ in sweep(explorer, name):
        assert readout(explorer, "∂SSE/∂m") == near(-2 * X @ residuals(explorer))
        assert readout(explorer, "∂SSE/∂b") == near(-2 * residuals(explorer).sum())


def test_the_two_lines_are_the_normal_equations():
    contours = plots.explore_normal_equations(SEEDLINGS).scene.panels[0]
    assert layer(contours, "∂SSE/∂m = 0")[0] @ (6, 2) == near([17, 17])
    assert layer(contours, "∂SSE/∂b = 0")[0] @ (2, 1) == near([7, 7])


def test_the_squares_add_up_at_the_best_line():
    explorer = plots.explore_variation(SEEDLINGS)
    for _ in sweep(explorer, "m"):
        assert readout(explorer, "Explained") == near(np.sum((explorer.line.predict(X) - 7) ** 2))
        assert readout(explorer, "Residual, SSE") == near(np.sum(residuals(explorer) ** 2))
    press(explorer, "Go to the best line")
    assert readout(explorer, "Explained + SSE") == readout(explorer, "Total") == 30


def test_resampling_fits_each_sample_and_its_slopes_spread_as_predicted():
    explorer = plots.explore_resampling()
    for _ in range(5):
        press(explorer, "Draw 100 more")
    for noise in sweep(explorer, "noise"):
        assert readout(explorer, "This slope") == near(fit(explorer.points).slope)
        assert readout(explorer, "SD of the slopes") == pytest.approx(noise / 42**0.5, rel=0.1)


def test_an_outlier_pulls_least_squares_as_the_lesson_proves():
    explorer = plots.explore_outlier(SEEDLINGS)
    drag(explorer, "point 4", 4, 1)
    assert explorer.scene.readouts["Least squares"] == "slope changed by −1.6"
    assert len(explorer.scene.panels[0].legend) == 3


def test_descent_follows_the_gradient():
    explorer = plots.explore_descent(SEEDLINGS)
    for rate in sweep(explorer, "rate"):
        (m, b), after = layer(explorer.scene.panels[0], "path")[0, :2]
        misses = Y - m * X - b
        assert after == near([m + 2 * rate * X @ misses, b + 2 * rate * misses.sum()])
    assert "too long" in explorer.scene.remark


AWKWARD = {
    "penguins": load("penguins"),
    "years": Points([1990, 2000, 2010, 2020], [354.2, 369.5, 389.9, 414.2]),
    "timestamps": Points([1.7e9, 1.7e9 + 1, 1.7e9 + 2], [1, 2, 3]),
    "negative": Points([-9, -7, -2], [-1e6, -4e6, -3e6]),
    "tiny": Points([1e-9, 2e-9, 4e-9], [3e-12, 1e-12, 8e-12]),
    "one x": Points([2, 2, 2], [5, 6, 10]),
    "one y": Points([1, 2, 4], [0.1, 0.1, 0.1]),
    "two points": Points([0, 1], [0, 0]),
}


@each_explorer
@pytest.layer.parametrize("name", AWKWARD)
def test_any_data_gets_sensible_ranges(explore, name):
    explorer, points = explore(AWKWARD[name]), AWKWARD[name]
    for panel in explorer.scene.panels:
        for axis in panel.axes:
            assert 2 <= len(set(axis.ticks.labels)) == len(axis.ticks.labels)
        if panel.axes[0].name == points.x_axis_name:
            places = panel.fractions(np.column_stack([points.x, points.y]))
            assert ((places > 0) & (places < 1)).all()
    for slider in explorer.sliders:
        assert len(set(sweep(explorer, slider))) == 11
    for button in explorer.buttons:
        button.click()
        assert not explorer.error


@each_explorer
def test_many_points_are_thinned_but_all_are_counted(explore):
    x = np.random.default_rng(0).normal(size=100_000)
    explorer = explore(Points(x, x + np.sin(100 * x)))
    assert len(explorer.view.backdrop + explorer.view.foreground) < 400_000
    assert len(explorer.points) == 100_000
    if "SSE" in explorer.scene.readouts:
        assert readout(explorer, "SSE") == near(np.sum(residuals(explorer) ** 2))
    if explore is not plots.explore_slices:
        assert "Calculations use all 100,000 points" in " ".join(explorer.scene.notes)


@each_explorer
def test_reset_and_the_stored_picture(explore):
    explorer = explore(SEEDLINGS)
    before = dict(explorer.scene.readouts)
    if explorer.sliders:
        list(sweep(explorer, next(iter(explorer.sliders))))
    else:
        drag(explorer, "point 0", 0, 9)
    assert explorer.scene.readouts != before
    press(explorer, "Reset")
    assert explorer.scene.readouts == before
    data, metadata = explorer._repr_mimebundle_()
    assert data["image/png"].startswith("iVBOR") and metadata["image/png"]["alt"]


def test_a_failure_is_shown_and_the_state_is_kept():
    explorer = plots.explore_surface([(0, 1), (1, 3)])
    press(explorer, "Remove point")
    assert "at least two points" in json.loads(explorer.view.foreground)["error"]
    assert len(explorer.points) == 2


@each_explorer
def test_bad_points_are_refused(explore):
    with pytest.raises(InputError):
        explore("seedlings")
