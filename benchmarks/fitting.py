"""Time fit against scipy and numpy, and time the other lines, and load against pandas."""

import gc
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import linregress

from lesson_utils.data.loading import load
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.other_lines import least_absolute_line, perpendicular_line
from lesson_utils.fitting.points import Points


def milliseconds(call):
    """The best time of one call, from about half a second of calls. A slow call is timed once."""
    once = timeit.timeit(call, gc.enable, number=1)
    if once > 1:
        return 1000 * once
    number = max(1, int(0.02 / once))
    repeat = min(25, max(3, int(0.5 / (once * number))))
    return 1000 * min(timeit.repeat(call, gc.enable, number=number, repeat=repeat)) / number


def sample(n, noise=5.0):
    random = np.random.default_rng(0)
    x = random.uniform(0, 100, n)
    return x, 2 * x + 1 + noise * random.normal(size=n)


def every_figure(x, y):
    """The figures that linregress returns, since fit works some out only when asked."""
    best = fit(x, y)
    return best.slope, best.intercept, best.r, best.p_value, best.slope_se, best.intercept_se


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


def saved_files(folder, n):
    """Files of n rows, each with the pandas call that reads it to the same two columns."""
    table = pd.DataFrame(dict(zip("xy", sample(n), strict=True))).round(6)
    dated = table.assign(x=pd.date_range("2000-01-13", periods=n, freq="10min"))
    commas, day_first = {"sep": ";", "decimal": ","}, {"date_format": "%d/%m/%Y %H:%M"}
    for name, frame, options in [
        ("plain.csv", table, {}),
        ("decimal-commas.csv", table, commas),
        ("iso-dates.csv", dated, {}),
        ("day-first-dates.csv", dated, day_first),
    ]:
        frame.to_csv(folder / name, index=False, **options)
        dates = ["x"] if frame is dated else False
        yield name, n, partial(pd.read_csv, parse_dates=dates, **options)
    rows = min(n, 100_000)  # Writing a longer workbook would take most of the run.
    table[:rows].to_excel(folder / "book.xlsx", index=False)
    yield "book.xlsx", rows, partial(pd.read_excel, engine="calamine")


def compare_loads():
    print("\n| File | Rows | `load` | pandas, told the format |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for n in 100, 1_000_000:
            for name, rows, peer in saved_files(Path(folder), n):
                times = [milliseconds(partial(call, Path(folder, name))) for call in (load, peer)]
                print(f"| {name} | {rows:,} | {' | '.join(map(written, times))} |")


def other_tasks():
    for n in 1_000, 1_000_000:
        yield "`fit`, points within rounding of a line", n, partial(every_figure, *sample(n, 0))
        yield "`fit`, with weights", n, partial(fit, *sample(n), weights=sample(n)[0])
    for line in least_absolute_line, perpendicular_line:
        for n in 10, 1_000, 1_000_000:
            yield f"`{line.__name__}`", n, partial(line, Points(*sample(n)))


def main():
    compare_fits()
    print("\n| Task | Points | Time |\n|---|---|---|")
    for task, n, call in other_tasks():
        print(f"| {task} | {n:,} | {written(milliseconds(call))} |")
    compare_loads()


if __name__ == "__main__":
    main()
