"""Each control is swept, and the scene's numbers are held against the data."""

import json

import numpy as np
import pytest

from lesson_utils import InputError, Points, fit, load, plots

SEEDLINGS = load("seedlings")
X, Y = SEEDLINGS.x, SEEDLINGS.y
ON_POINTS = [
    getattr(plots, name)
    for name in plots.__all__
    if name.startswith("explore_")
    and name not in ("explore_resampling", "explore_intervals", "explore_projection")
]
each_explorer = pytest.mark.parametrize("explore", ON_POINTS, ids=lambda call: call.__name__)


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
    explorer.press(next(label for label in explorer.buttons if label.startswith(words)))


def report(explorer, action, **details):
    explorer.receive({"action": action, "time": 0, **details})


def drag(explorer, handle, x, y, panel=0, release=True):
    at = explorer.scene.panels[panel].fractions((x, y)).tolist()
    report(explorer, "drag", handle=handle, panel=panel, at=at)
    if release:
        report(explorer, "release")
    assert not explorer.error


@pytest.mark.parametrize("name", "mb")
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


@pytest.mark.parametrize("name", "mb")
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


@pytest.mark.parametrize("explore", [plots.explore_slices, plots.explore_normal_equations])
@pytest.mark.parametrize("name", "mb")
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
@pytest.mark.parametrize("name", AWKWARD)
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
    for index in range(len(explorer.buttons)):
        report(explorer, "click", button=index)
        assert not explorer.error


@each_explorer
def test_many_points_are_thinned_but_all_are_counted(explore):
    x = np.random.default_rng(0).normal(size=100_000)
    explorer = explore(Points(x, x + np.sin(100 * x)))
    assert len(explorer.widget.backdrop + explorer.widget.foreground) < 400_000
    assert len(explorer.points) == 100_000
    if "SSE" in explorer.scene.readouts:
        assert readout(explorer, "SSE") == near(np.sum(residuals(explorer) ** 2))
    if explore.__name__ != "explore_slices":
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
    data, metadata = explorer.still()
    assert data["image/png"].startswith("iVBOR") and metadata["image/png"]["alt"]


def test_a_failure_is_shown_and_the_state_is_kept():
    explorer = plots.explore_surface([(0, 1), (1, 3)])
    press(explorer, "Remove point")
    assert "at least two points" in json.loads(explorer.widget.foreground)["error"]
    assert len(explorer.points) == 2


@each_explorer
def test_bad_points_are_refused(explore):
    with pytest.raises(InputError):
        explore("seedlings")


def test_axes_and_the_line_hold_still_while_a_point_is_dragged():
    explorer = plots.explore_surface(SEEDLINGS)
    line, axes = explorer.line, [panel.axes for panel in explorer.scene.panels]
    for x, y in [*((4, y) for y in range(9, 0, -1)), (4.8, 0.7), (-0.8, 12.3)]:
        drag(explorer, "point 4", x, y, release=False)
        assert [panel.axes for panel in explorer.scene.panels] == axes
    report(explorer, "release")
    assert explorer.line == line
    bottom = explorer.scene.panels[2].fractions(np.polyfit(explorer.points.x, explorer.points.y, 1))
    assert ((bottom > 0) & (bottom < 1)).all()


def test_a_shaky_hand_moves_a_point_straight_up_and_sees_the_best_slope():
    explorer = plots.explore_surface(SEEDLINGS)
    for x, y in (2.1, 7), (1.85, 9), (2.6, 10), (2.15, 11):
        drag(explorer, "point 2", x, y, release=False)
    assert explorer.scene.readouts["Point 3"] == "(2, 11)"
    assert readout(explorer, "Best slope") == readout(explorer, "Best slope at first") == 1.5
    report(explorer, "nudge", handle="point 2", panel=0, by=[1, 0])
    assert explorer.points.x[2] == 2.05


@pytest.mark.parametrize("points", [SEEDLINGS, load("forbes"), load("penguins")])
@pytest.mark.parametrize("letter", "mb")
def test_the_marker_snaps_to_a_normal_equation_and_the_keys_keep_to_it(points, letter):
    explorer, name = plots.explore_normal_equations(points), f"∂SSE/∂{letter}"
    contours = explorer.scene.panels[0]
    start, end = layer(contours, f"{name} = 0")[0]
    shake = [axis.span / 200 for axis in contours.axes]
    for share in 0.27, 0.31, 0.72:
        drag(explorer, "marker", *(start + share * (end - start) + shake))
        assert explorer.scene.remark.startswith(f"The equation {name} = 0 holds")
    press(explorer, "Reset")
    press(explorer, f"Make {name} = 0")
    assert readout(explorer, name) == 0
    if points is SEEDLINGS:
        before = explorer.line
        report(explorer, "nudge", handle="marker", panel=0, by=[1, 0])
        assert readout(explorer, name) == 0 and explorer.line != before


def test_the_rotations_marker_stays_in_its_frame():
    explorer = plots.explore_rotation(SEEDLINGS)
    for _ in sweep(explorer, "m"):
        curve = explorer.scene.panels[1]
        assert 0 < curve.fractions(layer(curve, "your line"))[0, 0, 1] < 1


def test_diverging_descent_says_why_it_stops():
    explorer = plots.explore_descent(SEEDLINGS)
    explorer.sliders["rate"].value, explorer.sliders["steps"].value = 1, 200
    assert f"After step {explorer.scene.readouts['Steps taken']} " in explorer.scene.remark


@pytest.mark.parametrize(
    ("text", "slope"), [("−0.33", -0.33), ("99", 4), ("two", 0.5), ("nan", 0.5)]
)
def test_a_typed_value_is_kept_exactly_or_refused(text, slope):
    explorer = plots.explore_surface(SEEDLINGS)
    report(explorer, "type", slider="m", text=text)
    assert explorer.line.slope == explorer.sliders["m"].value == slope
    assert bool(explorer.error) == (slope == 0.5)


def test_the_signed_rectangles_average_to_the_covariance():
    explorer = plots.explore_correlation(SEEDLINGS)
    for place in (4, 1), (-1, 12), (0.5, 3):
        drag(explorer, "point 4", *place)
        x, y, (data, bars) = explorer.points.x, explorer.points.y, explorer.scene.panels
        plus, minus = (np.ptp(layer(data, f"counts as {s}"), axis=1).prod(1).sum() for s in "+−")
        assert readout(explorer, "Covariance") == near((plus - minus) / 5)
        assert readout(explorer, "Covariance") == near(np.cov(x, y, ddof=0)[0, 1])
        r = np.corrcoef(x, y)[0, 1]
        assert readout(explorer, "Correlation r") == pytest.approx(r, abs=1e-3)
        assert bars.layers[-2].shapes[0, 2, 1] == near(r)


def test_t_intervals_catch_as_often_as_promised_and_normal_ones_do_not():
    explorer = plots.explore_intervals(x=[1, 2, 3, 4])
    for _ in range(10):
        press(explorer, "Draw 100 more")

    def share():
        return float(explorer.scene.readouts["Share caught"].rstrip("%"))

    for level in 50, 80, 95:
        explorer.sliders["level"].value = level
        low, high = explorer.scene.readouts["This interval"].replace("−", "-").split(" to ")
        assert (float(low), float(high)) == near(fit(explorer.points).slope_interval(level / 100))
        assert share() == pytest.approx(level, abs=3)
    press(explorer, "Use the normal curve")
    assert share() == pytest.approx(81.1, abs=3)


@pytest.mark.parametrize(
    "points",
    [[(0, 1), (1, 5), (2, 3)], [(1990, -4), (2000, 7), (2020, 2)], [(0, 0), (1, 0), (2, 0)]],
)
def test_the_projection_keeps_lengths_and_is_square_at_the_best_line(points):
    explorer = plots.explore_projection(points)
    for _ in sweep(explorer, "m"):
        space = explorer.scene.panels[1]
        tip, y = layer(space, "residuals e")[0]
        assert np.sum((y - tip) ** 2) == near(np.sum(residuals(explorer) ** 2))
        assert tip[2] == near(0)
        assert (np.abs(space.fractions([tip, y]) - 0.5) < 0.5).all()
    press(explorer, "Go to the best line")
    total, explained, sse = (
        np.sum(np.diff(layer(explorer.scene.panels[1], name), axis=1) ** 2)
        for name in ("total", "explained", "residuals e")
    )
    assert total == near(explained + sse) == near(3 * np.var(explorer.points.y))
    assert {explorer.scene.readouts[name] for name in ("e · 1", "e · x")} <= {"0, at 90°", "0"}
    assert explorer.still()[0]["image/png"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plots.explore_projection(SEEDLINGS), "exactly three"),
        (lambda: plots.explore_intervals(x=[1, 2]), "at least three"),
        (lambda: plots.explore_line(SEEDLINGS).press("Go"), "They say"),
    ],
)
def test_a_bad_argument_is_explained(call, words):
    with pytest.raises(InputError, match=words):
        call()
