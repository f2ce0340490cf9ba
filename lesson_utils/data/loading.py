"""Points from a bundled set."""

import csv
import datetime as dt
from importlib.resources import files

from lesson_utils.data.bundled import SETS
from lesson_utils.data.points import Points


def load(
    name: str, x: str | None = None, y: str | None = None, *, where: dict[str, str] | None = None
) -> Points:
    """Points from a bundled set."""
    known = SETS[name]
    x, y = x or known.x, y or known.y
    text = (files("lesson_utils.data") / "sets" / f"{name}.csv").read_text("utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    rows = [row for row in rows if all(row[key] == value for key, value in (where or {}).items())]
    read = dt.date.fromisoformat if x == "date" else float
    xs = [read(row[x]) if row[x] else None for row in rows]
    ys = [float(row[y]) if row[y] else None for row in rows]
    return Points(xs, ys, known.labels.get(x, x), known.labels.get(y, y))
