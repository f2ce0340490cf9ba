"""Time the site from an empty cache to a checked answer, beside stock JupyterLite."""

import gzip
import hashlib
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from benchmarks.explorers import PROBE, WAYS, frame_rate
from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.course.site import fetching
from lesson_utils.course.site.cache import cached
from lesson_utils.course.site.lab import jupyterlite, write_contents
from lesson_utils.course.site.publishing import build_site
from tests.browser.lab import chromium, find_chromium
from tests.site.visitor import Visitor, first_answer, hosting

REPEATS = 2
LESSON = lessons()[0]


def build_stock(folder):
    """JupyterLite as its guide sets it up, with the same wheels as they are published."""
    wheels, kernel = fetching.lesson_wheels(), fetching.kernel_wheel()
    app = jupyterlite([kernel, wheels["anywidget"], wheels["jupyterlab-widgets"]])
    shutil.copytree(app, folder)
    write_contents(folder, {LESSON.notebook_name: lesson_notebook(LESSON)})
    python = shutil.copytree(fetching.npm_package(fetching.PYODIDE), folder / "pyodide")
    installer = cached("micropip", "", lambda to: fetching.download(["micropip"], to))
    for wheel in [*wheels.values(), *installer.iterdir()]:
        if not wheel.name.startswith(("widgetsnbextension", "jupyterlab_widgets")):
            shutil.copy(wheel, python)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", python]
    subprocess.run(build, check=True, capture_output=True)
    lock = json.loads((python / "pyodide-lock.json").read_bytes())
    lock["packages"] = {entry["name"]: entry for entry in map(locked, python.glob("*.whl"))}
    (python / "pyodide-lock.json").write_text(json.dumps(lock))
    settings = {
        "pyodideUrl": "./pyodide/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": list(lock["packages"])},
    }
    config = json.loads((folder / "jupyter-lite.json").read_bytes())
    config["jupyter-config-data"] |= {
        "contentsAllJsonFile": "all.json",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": settings},
    }
    (folder / "jupyter-lite.json").write_text(json.dumps(config))


def locked(wheel):
    name, version, *_ = wheel.name.split("-")
    return {
        "name": name.lower().replace("_", "-"),
        "version": version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }


def timed_visit(context, server, site):
    """One row of the table, for a learner who answers a question and then drags an explorer."""
    set_up = [cell.cell_type for cell in lesson_notebook(LESSON).cells].index("code")
    index, answer = first_answer()
    visitor = Visitor(context.new_page(), site)
    server.sent.clear()
    start = time.perf_counter()
    visitor.open(LESSON.notebook_name)
    shown = time.perf_counter() - start
    visitor.run_cell(set_up)
    visitor.run_cell(index, answer)
    checked, sent_by_then = time.perf_counter() - start, list(server.sent)
    assert "Correct" in json.dumps(visitor.cells()[index]["outputs"])
    visitor.page.evaluate(PROBE, WAYS["explore_surface"][1])
    visitor.run_cell(index, "explore_surface(load('seedlings'))").scroll_into_view_if_needed()
    visitor.page.wait_for_function("probe.changes.length")
    drawn = time.perf_counter() - start
    rate = frame_rate(visitor.page, ".lsq-explorer [data-handle=right]", 0, -40)
    visitor.page.close()
    return shown, checked, megabytes(sent_by_then), drawn, megabytes(server.sent), rate


def megabytes(paths):
    return sum(map(compressed_size, paths)) / 1e6


@cache
def compressed_size(path):
    return len(gzip.compress(Path(path).read_bytes(), 6))


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        root = Path(scratch)
        list(build_site(root / "course", lessons(), ()))
        build_stock(root / "stock")
        runs = {"Stock JupyterLite": [], "This site": [], "Second visit": []}
        with hosting(root) as server:

            def new_profile():
                return browser.browser_type.launch_persistent_context(
                    tempfile.mkdtemp(dir=root),
                    executable_path=find_chromium(),
                    args=["--disable-gpu"],
                    proxy=server.proxy,
                )

            for _ in range(REPEATS):
                with new_profile() as context:
                    runs["Stock JupyterLite"].append(timed_visit(context, server, "stock"))
                with new_profile() as context:
                    runs["This site"].append(timed_visit(context, server, "course"))
                    if not runs["Second visit"]:
                        runs["Second visit"].append(timed_visit(context, server, "course"))
    print(
        "| Build | Page shown (s) | First answer checked (s) | Sent, compressed (MB) "
        "| Then an explorer (s) | Sent by then (MB) | Drag (frames/s) |"
    )
    print("|---|" + "--:|" * 6)
    for name, results in runs.items():
        figures = map(statistics.median, zip(*results, strict=True))
        print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")


if __name__ == "__main__":
    main()
