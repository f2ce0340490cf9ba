"""The site's JupyterLab: JupyterLite, with the course's bar, settings and notebooks."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from lesson_utils.course.site.cache import cached, run_tool
from lesson_utils.course.site.fetching import npm_package
from lesson_utils.course.workspace import NOTEBOOK_SETTINGS, WORKSPACE
from lesson_utils.notebook.carrying import EARLIER
from lesson_utils.notebook.files import METADATA_KEY, Notebook, own_metadata, write_notebook

_BROWSER = Path(__file__).with_name("browser")
_SCRIPTS = {"comlink@4.4.2": "dist/esm/comlink.mjs", "fflate@0.8.4": "esm/browser.js"}
_CONFIG = {
    "appName": "The least-squares course",
    "contentsAllJsonFile": "all.json",
    "exposeAppInBrowser": True,
    "disabledExtensions": [
        # worker.js gives Python the files instead, since a service worker needs HTTPS, and is
        # bypassed by a forced reload.
        "@jupyterlite/application-extension:service-worker-manager",
        # Its side bar takes room, and no lesson uses it.
        "@jupyterlab/application-extension:property-inspector",
        # It would warn that Python cannot see the files.
        "@jupyterlab/logconsole-extension",
        # bar.js opens the notebook. This would cover it with the file browser on a small screen.
        "@jupyterlite/application-extension:opener",
    ],
    # Each open notebook has a Python of its own, so a visit does not reopen the last one's tabs.
    "enableMemoryStorage": True,
    "workspacesAllJsonFile": "all.json",
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # See documents.js.
        "@jupyterlab/notebook-extension:tracker": {**NOTEBOOK_SETTINGS, "kernelShutdown": True},
    },
}
_KERNEL_SETTINGS = {
    "pyodideUrl": "./course/worker.js",
    "disablePyPIFallback": True,
    # Named as loaded, so that JupyterLite does not try to install them.
    "loadPyodideOptions": {
        "packages": [
            "comm",
            "ipykernel",
            "ipython",
            "jedi",
            "micropip",
            "piplite",
            "pyodide-kernel",
        ]
    },
}


def write_lab(folder: Path, extensions: Sequence[Path]) -> None:
    """Fill a folder with the application. ``extensions`` are wheels that extend JupyterLab."""
    shutil.copytree(jupyterlite(extensions), folder, dirs_exist_ok=True)
    config = json.loads((path := folder / "jupyter-lite.json").read_bytes())
    plugins = {"@jupyterlite/pyodide-kernel-extension:kernel": _KERNEL_SETTINGS}
    config["jupyter-config-data"] |= _CONFIG | {"litePluginSettings": plugins}
    path.write_text(json.dumps(config), encoding="utf-8")
    _write_index(folder / "api" / "workspaces", {"default": WORKSPACE})
    with (folder / "lab" / "index.html").open("ab") as page:
        page.write((_BROWSER / "bar.html").read_bytes())
    shutil.copytree(_BROWSER, folder / "course", ignore=shutil.ignore_patterns("*.html"))
    for shared in Path(__file__).parents[1].glob("*.js"):  # Those that `start` adds, too.
        shutil.copy2(shared, folder / "course")
    for package, script in _SCRIPTS.items():
        name = package.partition("@")[0]
        shutil.copy2(npm_package(package) / script, folder / "course" / f"{name}.js")
        shutil.copy2(npm_package(package) / "LICENSE", folder / "course" / f"{name}-LICENSE.txt")


def jupyterlite(extensions: Sequence[Path]) -> Path:
    """A folder that holds JupyterLite as its own command builds it."""

    def build(folder: Path) -> None:
        with TemporaryDirectory() as scratch:
            run_tool(
                "build JupyterLite",
                *(sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={folder}"),
                *("--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"),
                "--ignore-sys-prefix",
                *(f"--LiteBuildConfig.federated_extensions={wheel}" for wheel in extensions),
                folder=Path(scratch),
            )

    inputs = metadata.version("jupyterlite-core"), [wheel.name for wheel in extensions]
    return cached("jupyterlite", inputs, build)


def write_contents(folder: Path, notebooks: Mapping[str, Notebook]) -> None:
    """Write the notebooks by name, and the list of them that JupyterLite and `bar.js` read."""
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    (folder / "files").mkdir(exist_ok=True)
    for name, notebook in notebooks.items():
        write_notebook(notebook, folder / "files" / name)
    shared = {"type": "notebook", "writable": True, "created": now, "last_modified": now}
    index = {
        "content": [shared | {"name": name, "path": name} for name in notebooks],
        "course": {
            "built": now,
            "earlier": EARLIER,
            "metadata": METADATA_KEY,
            "versions": {name: own_metadata(each)["version"] for name, each in notebooks.items()},
        },
    }
    _write_index(folder / "api" / "contents", index)


def _write_index(folder: Path, index: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "all.json").write_text(json.dumps(index), encoding="utf-8")
