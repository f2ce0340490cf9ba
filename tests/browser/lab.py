"""Drive a real JupyterLab in Chromium, for the browser tests and the benchmarks.

with chromium() as browser, serve(folder) as server:
    lab = Lab(browser.new_page(), server)
    lab.run_cells("1 + 1")
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

# Generous, because the machine may be busy. Nothing waits this long when all is well.
PATIENCE_SECONDS = 90
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Keep every cell in the page, so that a test finds outputs that are scrolled out of view.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium():
    """The browser named by the CHROMIUM variable, or one on the PATH, or None."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    """A headless browser."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@dataclass(frozen=True)
class Server:
    folder: Path
    url: str
    token: str


@contextmanager
def serve(folder):
    """A JupyterLab on the loopback address that serves `folder` and keeps its own settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        words = [
            *("jupyterlab", f"--ServerApp.root_dir={folder}"),
            "--ServerApp.kernel_websocket_connection_class=lesson_utils.course.server.PromptConnection",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with launched(words, home, isolated(home)) as server:
            yield server


@contextmanager
def launched(words, home, environment):
    """Run `python -m` with these words in `home`, and yield the JupyterLab that it starts."""
    command = [sys.executable, "-m", *words, "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"]
    with (home / "log").open("wb") as log:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
    try:
        details = wait_for_server(process, home)
        yield Server(Path(details["root_dir"]), details["url"], details["token"])
    finally:
        process.terminate()
        process.wait(PATIENCE_SECONDS)


def isolated(home, settings=SETTINGS):
    """An environment in which Jupyter reads and writes its settings under `home` alone."""
    for name, values in settings.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    return os.environ | {
        "JUPYTER_TOKEN": secrets.token_hex(),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }


def wait_for_server(process, home):
    """The address and token that the server writes down as it starts."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        log = (home / "log").read_text(encoding="utf-8", errors="replace")
        if "is running at" in log:
            with suppress(ValueError):  # The file may not be written yet.
                (path,) = (home / "runtime").glob("jpserver-*.json")
                return json.loads(path.read_text(encoding="utf-8"))
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"JupyterLab did not start:\n{log}")
        time.sleep(0.1)


class Lab:
    """One browser tab of JupyterLab. `page` is the Playwright page."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def open(self, path):
        """Open a notebook, named relative to the served folder, and wait for its kernel."""
        workspace = secrets.token_hex(4)
        self.page.goto(
            f"{self.server.url}lab/workspaces/{workspace}/tree/{path}?token={self.server.token}"
        )
        self.wait_for_kernel()
        self.page.evaluate("window.jupyterapp.shell.collapseLeft()")

    def visit(self):
        """Go where the server sends a browser, as `start` does. Returns the notebook's name."""
        self.page.goto(f"{self.server.url}?token={self.server.token}")
        self.wait_for_kernel()
        return self.page.evaluate(f"{NOTEBOOK}.context.path")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run_cells(self, *sources):
        """Write a new notebook of these code cells, open it and run it."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.server.folder / name)
        self.open(name)
        self.run_all()

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands and wait for it to finish."""
        self.page.evaluate(
            """([name, args, patience]) => Promise.race([
                window.jupyterapp.commands.execute(name, args).then(() => null),
                new Promise((_, fail) => setTimeout(fail, patience, `${name} did not finish`)),
            ])""",
            [name, arguments, PATIENCE_SECONDS * 1000],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index, source=None):
        """Run one cell, first replacing its source if one is given. Returns its output area."""
        self.page.evaluate(
            f"""([index, source]) => {{
                const notebook = {NOTEBOOK}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [index, source],
        )
        self.command("notebook:run-cell")
        return self.output(index)

    def output(self, index):
        """The output area of a cell. Markdown cells count too."""
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-Cell-outputArea")

    def errors(self):
        """The text of every traceback and warning in the notebook."""
        selector = ".jp-OutputArea-output[data-mime-type='application/vnd.jupyter.stderr']"
        return self.page.locator(selector).all_inner_texts()

    def save(self):
        """Save the notebook, and return its path."""
        self.page.evaluate(f"{NOTEBOOK}.context.save()")
        return self.server.folder / self.page.evaluate(f"{NOTEBOOK}.context.path")

    def set_theme(self, theme):
        """Switch to the "Light" or the "Dark" theme. The server remembers it."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def close(self):
        """Stop the notebook's kernel and close the tab."""
        self.page.evaluate(f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.shutdown()")
        self.page.close()
