"""The site's front page: plain HTML and one picture, so that it shows at once."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import jinja2

from lesson_utils.data.loading import load
from lesson_utils.plots import explore_surface
from lesson_utils.plots.drawing import png

_TEMPLATE = Path(__file__).with_name("browser") / "front.html"


def link_to(notebook_name: str) -> str:
    """The address of a notebook, relative to the site.

    >>> link_to("hw1.ipynb")
    'lab/index.html?path=hw1.ipynb'
    """
    return f"lab/index.html?path={quote(notebook_name)}"


def write_front_page(folder: Path, lessons: Mapping[str, str], handouts: Mapping[str, str]) -> None:
    """``lessons`` and ``handouts`` give each notebook's title by its name."""
    scene = explore_surface(load("seedlings")).scene
    for name, panel in zip(("line", "surface"), scene.panels, strict=False):
        picture, _ = png(replace(scene, panels=[panel], readouts={}), columns=1)
        (folder / f"{name}.png").write_bytes(picture)
    template = jinja2.Template(_TEMPLATE.read_text(encoding="utf-8"), autoescape=True)
    page = template.render(lessons=lessons, handouts=handouts, link_to=link_to)
    (folder / "index.html").write_text(page, encoding="utf-8")
