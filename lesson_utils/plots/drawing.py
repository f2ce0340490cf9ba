"""The matplotlib view of a scene, as a PNG. Lengths are in pixels of the notebook's page."""

import io
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from mpl_toolkits.mplot3d.art3d import Line3DCollection, Poly3DCollection  # type: ignore
from PIL import Image

from lesson_utils.plots.scene import ASPECT, BOX_HEIGHT, Layer, Panel, Scene
from lesson_utils.plots.styles import COLOURS, HEIGHT_TINTS, Style

PAGE_WIDTH, PANEL_WIDTH = 700, 520
SHARPNESS = 2  # PNG pixels to a pixel of the page, for dense screens
LETTER, ROW = 6.9, 17  # the room that a letter and a row of text take
INK, GRID = COLOURS["ink"][0], "#e6e9ed"
SETTINGS = {
    "font.size": 12,
    "text.parse_math": False,  # A user's "cost in $ per $" stays text.
    "lines.scale_dashes": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": COLOURS["grey"][0],
    "grid.color": GRID,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
    **dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], 11),
}


@dataclass(frozen=True)
class Slot:
    """The room for one panel: its width, and the margins round its plot."""

    width: float
    left: float
    top: float
    names: float
    legend: float
    plot_height: float

    @property
    def height(self) -> float:
        return self.top + self.plot_height + self.names + self.legend


def has_glyphs(scene: Scene) -> bool:
    """Whether matplotlib's own font has every character in the scene. It has no Chinese."""
    texts = [*scene.readouts, *scene.readouts.values(), *scene.notes]
    for panel in scene.panels:
        texts += [panel.title, *(axis.name for axis in panel.axes)]
        texts += [layer.label for layer in (*panel.backdrop, *panel.layers)]
    glyphs = font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_charmap()
    return all(ord(letter) in glyphs or letter.isspace() for letter in "".join(texts))


def png(scene: Scene, columns: int) -> tuple[bytes, int]:
    """The picture, and its width on the page. It is opaque, so that it reads in a dark theme."""
    with matplotlib.style.context(["default", SETTINGS]):
        figure = draw(scene, columns)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    file = io.BytesIO()
    # A palette makes the file a third of the size.
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The palette averages the paper with the palest layers, which would leave it grey.
    image.putpalette([255 if level > 250 else level for level in image.getpalette() or ()])
    image.save(file, "png")
    return file.getvalue(), size[0] // SHARPNESS


def draw(scene: Scene, columns: int) -> Figure:
    """The panels in rows, above a caption. matplotlib's own layouts would take twice as long."""
    width = PANEL_WIDTH if columns == 1 else PAGE_WIDTH
    rows = [scene.panels[i : i + columns] for i in range(0, len(scene.panels), columns)]
    slots = [_slot(row, width / columns) for row in rows]
    numbers = ";  ".join(f"{name}: {value}" for name, value in scene.readouts.items())
    caption = "\n".join(_wrap(text, width - 20) for text in (numbers, *scene.notes) if text)
    height = math.ceil(sum(slot.height for slot in slots) + _height(caption) + 6)
    # At 72 to the inch, matplotlib's points are the page's pixels.
    figure = Figure(figsize=(width / 72, height / 72), dpi=72 * SHARPNESS)
    top = float(height)
    for row, slot in zip(rows, slots, strict=True):
        for column, panel in enumerate(row):
            _draw_panel(figure, panel, slot, column * slot.width, top)
        top -= slot.height
    figure.text(10 / width, top / height, caption, va="top", size=11.5, linespacing=1.35)
    return figure


def _slot(row: Sequence[Panel], width: float) -> Slot:
    """Margins that suit every panel of a row, so that their plots line up."""
    tick_letters = max(len(label) for panel in row for label in panel.axes[1].ticks.labels)
    left = 18 + LETTER * tick_letters
    left += max(_height(_wrap(p.axes[1].ticks.title, (width - 80) / ASPECT)) for p in row)
    plot_width = width - left - 16
    solid = any(len(panel.axes) == 3 for panel in row)
    return Slot(
        width,
        left,
        top=12 + max(_height(_wrap(panel.title, plot_width / 1.1)) for panel in row),
        names=28 + max(_height(_wrap(p.axes[0].ticks.title, plot_width)) for p in row),
        legend=max(_legend_shape(panel, width)[1] for panel in row),
        plot_height=max(plot_width / ASPECT, 0.72 * width if solid else 0),
    )


def _draw_panel(figure: Figure, panel: Panel, slot: Slot, left: float, top: float) -> None:
    page = figure.get_size_inches() * 72
    plot_width = slot.width - slot.left - 16
    bottom = top - slot.top - slot.plot_height
    if len(panel.axes) == 2:
        height = plot_width / ASPECT
        box = [left + slot.left, bottom + (slot.plot_height - height) / 2, plot_width, height]
        axes = _flat_axes(figure, panel, box / np.tile(page, 2), plot_width)
    else:
        side = min(slot.width - 56, slot.plot_height + slot.names)
        box = [left + (slot.width - side) / 2, bottom - slot.names + 10, side, side]
        axes = _solid_axes(figure, panel, box / np.tile(page, 2))
    for order, layer in enumerate([*panel.backdrop, *panel.layers]):
        draw_layer(axes, layer, panel.fractions(layer.shapes), zorder=3 + order)
    middle = left + (slot.left + plot_width / 2 if len(panel.axes) == 2 else slot.width / 2)
    title = _wrap(panel.title, plot_width / 1.1)
    figure.text(middle / page[0], (top - 7) / page[1], title, ha="center", va="top", size=13)
    if panel.legend:
        figure.legend(
            [_swatch(layer) for layer in panel.legend],
            [_wrap(layer.label, slot.width - 60) for layer in panel.legend],
            loc="upper center",
            bbox_to_anchor=tuple([left + slot.width / 2, bottom - slot.names] / page),
            ncols=_legend_shape(panel, slot.width)[0],
            frameon=False,
            borderaxespad=0,
            borderpad=0.1,
            labelspacing=0.35,
            handlelength=2.2,
            handletextpad=0.5,
            columnspacing=1.2,
        )


def _flat_axes(figure: Figure, panel: Panel, box: Any, width: float) -> Any:
    axes = figure.add_axes(box, xlim=(0, 1), ylim=(0, 1))
    x, y = (axis.ticks for axis in panel.axes)
    crowded = sum(len(label) + 1.5 for label in x.labels) * LETTER > width
    every = 2 if crowded else 1
    axes.set_xticks(x.places[::every], x.labels[::every])
    axes.set_yticks(y.places, y.labels)
    axes.set(xlabel=_wrap(x.title, width), ylabel=_wrap(y.title, (width + 30) / ASPECT))
    axes.grid()
    return axes


def _solid_axes(figure: Figure, panel: Panel, box: Any) -> Any:
    axes: Any = figure.add_axes(box, projection="3d", proj_type="ortho", computed_zorder=False)
    azimuth, elevation = panel.camera or (0, 0)
    axes.view_init(elevation, azimuth)
    axes.set_box_aspect((1, 1, BOX_HEIGHT), zoom=1.55 if panel.bare else 0.97)
    if panel.bare:
        axes.set_axis_off()
    for drawn, axis in zip((axes.xaxis, axes.yaxis, axes.zaxis), panel.axes, strict=True):
        ticks, upright = axis.ticks, drawn is axes.zaxis
        letters = max(map(len, ticks.labels))
        every = 2 if len(ticks.labels) * (4 if upright else letters + 1) > 24 else 1
        # Two axes meet at each corner of the floor, so their labels keep clear of the ends.
        labels = [
            label if index % every == 0 and (upright or 0.04 < place < 0.96) else ""
            for index, (place, label) in enumerate(zip(ticks.places, ticks.labels, strict=True))
        ]
        drawn.set_ticks(ticks.places, labels)
        drawn.set_tick_params(pad=1.5 * letters - (2 if upright else 5))
        drawn.set_label_text("" if upright else ticks.title)
        drawn.labelpad = 3 * letters - 3
        drawn.set_pane_color("white")
    on_left = azimuth < -90
    corner, side = ((0, 1), "left") if on_left else ((1, 1), "right")
    axes.text(*corner, 1.17, _wrap(panel.axes[2].ticks.title, 160), ha=side, va="bottom")
    axes.set(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1), facecolor="none")
    return axes


def draw_layer(axes: Any, layer: Layer, shapes: Any, zorder: int) -> None:
    style, solid = layer.style, shapes.shape[-1] == 3
    if layer.kind == "dots":
        axes.plot(*shapes[0].T, **_dot(style), zorder=zorder)
    elif layer.kind == "text":
        paper = {"facecolor": "white", "edgecolor": "none", "pad": 1} if style.width else None
        look = {"c": _colour(style, 1), "ha": "center", "va": "center", "bbox": paper}
        axes.text(*shapes[0, 0], layer.label, **look, zorder=zorder)
    elif layer.kind == "faces":
        tints = LinearSegmentedColormap.from_list("height", HEIGHT_TINTS)(shapes[..., 2].mean(1))
        faces = Poly3DCollection(
            shapes, facecolors=tints, alpha=style.fill, linewidths=0, zorder=zorder
        )
        axes.add_collection(faces, autolim=False)
    elif layer.kind == "areas":
        polygons = Poly3DCollection if solid else PolyCollection
        axes.add_collection(polygons(shapes, **_area(style), zorder=zorder), autolim=False)
    else:
        collection = Line3DCollection if solid else LineCollection
        axes.add_collection(collection(shapes, **_stroke(style), zorder=zorder), autolim=False)


def _swatch(layer: Layer) -> Line2D | Patch:
    if layer.kind == "areas":
        return Patch(**_area(layer.style))
    return Line2D([], [], **(_dot if layer.kind == "dots" else _stroke)(layer.style))


def _colour(style: Style, opacity: float) -> tuple[float, float, float, float]:
    return to_rgba(COLOURS[style.colour][0], opacity)


def _stroke(style: Style) -> dict[str, Any]:
    dashes = (0, style.dash) if style.dash else "solid"
    return {"color": _colour(style, style.opacity), "linewidth": style.width, "linestyle": dashes}


def _area(style: Style) -> dict[str, Any]:
    stroke = _stroke(style)
    return {"facecolor": _colour(style, style.fill), "edgecolor": stroke.pop("color"), **stroke}


def _dot(style: Style) -> dict[str, Any]:
    return {
        "linestyle": "none",
        "marker": style.marker,
        "markersize": style.size * {"s": 0.88, "D": 0.8, "*": 1.3}.get(style.marker, 1),
        "color": _colour(style, style.opacity),
        "markeredgecolor": "white",
        "markeredgewidth": 0.8 if style.opacity == 1 else 0,
    }


def _legend_shape(panel: Panel, width: float) -> tuple[int, float]:
    """The number of columns that fit, and the height that the legend then takes."""
    labels = [_wrap(layer.label, width - 60) for layer in panel.legend]
    if not labels:
        return 1, 0
    widths = sorted((LETTER * len(label) + 44 for label in labels), reverse=True)
    columns = max(1, int(np.sum(np.cumsum(widths) <= width)))
    heights = sorted(map(_height, labels), reverse=True)
    return columns, sum(heights[: math.ceil(len(labels) / columns)]) + 6


def _wrap(text: str, width: float) -> str:
    return textwrap.fill(text, max(8, int(width / LETTER)), max_lines=4, placeholder="…")


def _height(text: str) -> float:
    return ROW * len(text.splitlines())
