"""Starts Python in the browser. `worker.js` calls `prepare`, and then `serve` or `update`."""

import importlib
import io
import json
import os
import sys
import sysconfig
from collections.abc import Awaitable, Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn
from zipfile import ZipFile


class LibraryFetcher:
    """An import hook that installs each library when it is first imported."""

    def __init__(self, libraries: list[dict[str, Any]], download: Callable[[str], Any]) -> None:
        self.waiting = {name: library for library in libraries for name in library["modules"]}
        self.download = download

    def find_spec(self, name: str, search_path: list[str] | None, _target: object = None) -> None:
        """Install the module's library. It returns None, so Python's own finders then load it."""
        if (library := self.waiting.get(name)) is None:
            return
        if not (content := self.download(library["archive"])):
            # Not an ImportError, which callers take to mean that they should do without.
            raise ConnectionError(
                f"Could not download {name}. Check your connection, then reload the page."
            )
        folder = Path(sysconfig.get_path("purelib"))
        if library["zipped"]:
            (path := folder / library["archive"]).write_bytes(content.to_bytes())
            (search_path or sys.path).append(str(path.joinpath(*name.split(".")[:-1])))
        else:
            ZipFile(io.BytesIO(content.to_bytes())).extractall(folder)
            sys.path_importer_cache.pop(str(folder), None)
        for module in library["modules"]:
            del self.waiting[module]


def prepare(libraries: str, download: Callable[[str], Any]) -> None:
    """Make the libraries importable, and load what every first answer needs."""
    sys.meta_path.insert(0, LibraryFetcher(json.loads(libraries), download))  # type: ignore[arg-type]
    importlib.import_module("pyodide_kernel")
    importlib.import_module("lesson_utils.course.checking")
    importlib.import_module("lesson_utils.algebra").read("m")


def serve(before: Callable[[], Awaitable[str]], after: Callable[[], Awaitable[None]]) -> None:
    """Become a notebook's kernel.

    ``before`` is awaited before each cell: it copies the saved files in, and returns the
    notebook's path. ``after`` saves the files that the cell wrote.
    """
    # JupyterLite sets two options on its installer, which is slow to load and has nothing to fetch.
    sys.modules["piplite"] = piplite = ModuleType("piplite")
    sys.modules["piplite.piplite"] = vars(piplite)["piplite"] = ModuleType("piplite.piplite")
    kernel = sys.modules["pyodide_kernel"].kernel_instance
    kernel.interpreter.Completer.use_jedi = False
    kernel.interpreter.get_parent = kernel.get_parent  # As ipykernel's shell has.
    run_cell = kernel.run

    async def run(code: str) -> Any:
        notebook = await before()
        is_first = "JPY_SESSION_NAME" not in os.environ
        os.environ["JPY_SESSION_NAME"] = notebook
        if is_first:
            os.chdir(Path(notebook).parent)
            kernel.interpreter.extension_manager.load_extension("lesson_utils.extension")
        kernel.interpreter.input = kernel.interpreter.getpass = _refuse_input
        result = await run_cell(code)
        await after()
        return result

    kernel.run = run


def _refuse_input(prompt: object = "") -> NoReturn:
    """Stands in for JupyterLite's `input`, which would return None here without asking."""
    raise NotImplementedError("input() does not work on this site. Type the value in the cell.")


def update(path: str, new: str) -> None:
    """Replace a notebook by a newer one, given as JSON, with its work carried over."""
    importlib.import_module("lesson_utils.notebook.carrying").update(Path(path), json.loads(new))
