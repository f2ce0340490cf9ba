"""Whole panels that several figures and explorers show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lesson_utils.fitting.points import Points
from lesson_utils.plots import styles
from lesson_utils.plots.axes import axis_around
from lesson_utils.plots.layers import (
    MOST_RESIDUALS,
    means_layer,
    point_layer,
    signed_rectangle_layers,
)
from lesson_utils.plots.meshes import Mesh
from lesson_utils.plots.scene import Handle, Layer, Panel, Plane
from lesson_utils.plots.styles import Style


def data_axes(points: Points, x_margin: float = 0.08, y_margin: float = 0.08) -> Plane:
    """Named axes that hold the points."""
    return (
        axis_around(points.x_axis_name, points.x, x_margin),
        axis_around(points.y_axis_name, points.y, y_margin),
    )


def data_panel(
    points: Points,
    axes: Plane,
    under: Sequence[Layer] = (),
    over: Sequence[Layer] = (),
    handles: Sequence[Handle] = (),
    title: str = "",
) -> Panel:
    """The points, with some layers under them and some over."""
    dots = point_layer(points)
    if len(points) <= MOST_RESIDUALS:
        return Panel(axes, [*under, dots, *over], handles=handles, title=title)
    # A crowd of points would hide the layers, and is slow to draw again at every move.
    layers = [*under, *over]
    return Panel(axes, layers, [dots], handles, title, thinning_note(len(points), [dots], layers))


def thinning_note(total: int, dots: Sequence[Layer], others: Sequence[Layer]) -> str:
    """A sentence on how few of the points and residuals are drawn, or nothing if all are."""
    drawn = sum(layer.shapes.shape[1] for layer in dots)
    parts = [f"{drawn:,} points"] if drawn < total else []
    if total > MOST_RESIDUALS and any(len(layer.shapes) == MOST_RESIDUALS for layer in others):
        parts.append(f"{MOST_RESIDUALS} residuals")
    if not parts:
        return ""
    return f"Only {' and '.join(parts)} are drawn. Calculations use all {total:,} points."


def covariance_panel(
    points: Points, axes: Plane, over: Sequence[Layer] = (), handles: Sequence[Handle] = ()
) -> Panel:
    """The points on their signed rectangles."""
    over = [*over, means_layer(points)]
    panel = data_panel(points, axes, signed_rectangle_layers(points, axes), over, handles)
    if len(points) <= MOST_RESIDUALS:
        return panel
    return panel.noting(f"Only {MOST_RESIDUALS} of the {len(points):,} rectangles are drawn.")


def tangent_panel(
    axes: Plane,
    height: Any,
    at: float,
    steepness: float,
    name: str,
    title: str,
    style: Style = styles.CURVE,
) -> Panel:
    """The curve of the function ``height``, with its tangent at a marker that slides along it."""
    across, _ = axes
    along = np.linspace(across.low, across.high, 121)
    here = at, float(height(at))
    reach = np.array([-0.2, 0.2]) * across.span
    tangent = np.column_stack([at + reach, here[1] + steepness * reach])
    return Panel(
        axes,
        [
            Layer.of("lines", np.column_stack([along, height(along)]), style),
            Layer.of("lines", tangent, styles.TANGENT, "tangent"),
            Layer.of("dots", here, styles.MARKER, "your line"),
        ],
        handles=[Handle(name, "marker", f"Marker for {across.name}", here, (across.step, 0))],
        title=title,
    )


def surface_panel(
    mesh: Mesh, layers: Sequence[Layer] = (), title: str = "", legend: bool = False
) -> Panel:
    """The surface in three dimensions. Beside its contours it needs no legend of its own."""
    layers = [*mesh.lowest_layers(3), *layers]
    if not legend:
        layers = [replace(layer, label="") for layer in layers]
    return Panel(mesh.box, layers, mesh.surface_layers, (), title, mesh.note, mesh.camera)


def contour_panel(
    mesh: Mesh,
    layers: Sequence[Layer] = (),
    handles: Sequence[Handle] = (),
    guides: Sequence[Layer] = (),
) -> Panel:
    """The surface from above. Any guides pass under the contours' labels."""
    m, b, height = mesh.box
    title = f"Contours of {height.name}"
    backdrop = sorted(
        [*mesh.contour_layers, *guides], key=lambda layer: layer.kind in ("dots", "text")
    )
    return Panel((m, b), layers, backdrop, handles, title, mesh.note)
