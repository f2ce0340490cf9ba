"""Time fit against scipy and numpy, and time the other lines and load."""

import gc
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
from scipy.stats import linregress

from lesson_utils.data.loading import load
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.other_lines import least_absolute_line, perpendicular_line
from lesson_utils.fitting.points import Points


def milliseconds(call):
    """The best time of one call, from about a second of calls. A slow call is timed once."""
    once = timeit.timeit(call, gc.enable, number=1)
    if once > 1:
        return 1000 * once
    number = max(1, int(0.02 / once))
    repeat = min(25, max(3, int(1 / (once * number))))
    return 1000 * min(timeit.repeat(call, gc.enable, number=number, repeat=repeat)) / number


def sample(n, noise=5.0):
    random = np.random.default_rng(0)
    x = random.uniform(0, 100, n)
    return x, 2 * x + 1 + noise * random.normal(size=n)


def every_figure(x, y):
    """The figures that linregress returns, since fit works some out only when asked."""
    best = fit(x, y)
    return best.slope, best.intercept, best.r, best.slope_se, best.intercept_se


def written(time):
    return f"{time:,.0f} ms" if time >= 100 else f"{time:.3g} ms"


def compare_fits():
    print("| Points | `fit` | `linregress` | `polyfit` | Times as fast as the faster |")
    print("|---|---|---|---|---|")
    cases = [(n, "arrays", np.asarray) for n in (20, 1_000, 1_000_000, 10_000_000)]
    for name, holder in ("pandas columns", pd.Series), ("lists", np.ndarray.tolist):
        cases += [(n, name, holder) for n in (1_000, 1_000_000)]
    for n, name, holder in cases:
        x, y = map(holder, sample(n))
        calls = every_figure, linregress, partial(np.polyfit, deg=1)
        times = [milliseconds(partial(call, x, y)) for call in calls]
        figures = " | ".join(map(written, times))
        print(f"| {n:,} in {name} | {figures} | {min(times[1:]) / times[0]:.1f} |")


def save(path, n):
    rows = [("x", "y"), *np.column_stack(sample(n)).round(6).tolist()]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    text = "".join(f"{x},{y}\n" for x, y in rows)
    if path.stem == "decimal-commas":
        text = text.replace(",", ";").replace(".", ",")
    path.write_text(text, "utf-8")


def other_tasks(folder):
    for n in 1_000, 1_000_000:
        yield "`fit`, points within rounding of a line", n, partial(every_figure, *sample(n, 0))
    for line in least_absolute_line, perpendicular_line:
        for n in 10, 1_000, 100_000, 1_000_000:
            yield f"`{line.__name__}`", n, partial(line, Points(*sample(n)))
    for name in "plain.csv", "decimal-commas.csv", "book.xlsx":
        for n in 100, 1_000_000:
            save(folder / name, n)
            yield f"`load`, {name}", n, partial(load, folder / name)


def main():
    compare_fits()
    print("\n| Task | Points | Time |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for task, n, call in other_tasks(Path(folder)):
            print(f"| {task} | {n:,} | {written(milliseconds(call))} |")


if __name__ == "__main__":
    main()
