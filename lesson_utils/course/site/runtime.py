"""The site's Python: Pyodide, and one archive of bytecode for each library."""

import fnmatch
import hashlib
import io
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from lesson_utils.course.site.cache import cached, run_tool
from lesson_utils.course.site.fetching import PYODIDE, npm_package, program

Files = dict[str, bytes]

_PACKAGE = Path(__file__).parents[2]
_COMPILER = Path(__file__).with_name("pyodide") / "compiling.mjs"
_COURSE = "course"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_LEFT_OUT = (
    *(
        "*/test/*",
        "*/tests/*",
        "*/f2py/*",
        "*/benchmarks/*",
        "*.data/*",
        "*/labextension/*",
        "*/RECORD",
    ),
    *("*.pyi", "*.pxd", "*.pyx", "*.[ach]"),
)
#: IPython fetches jedi as it starts, and can complete names without it. The others serve a server.
_UNUSED = {"jedi", "parso", "jupyterlab-widgets", "widgetsnbextension"}
#: Large, and all Python: these are imported from their archives, which saves unpacking them.
_ZIPPED = {"ipython", "mpmath", "prompt-toolkit", "pygments", "sympy", "traitlets"}
#: Large parts of those that no lesson needs. Each has an archive of its own.
_APART = (
    *("pygments.lexers", "sympy.parsing.autolev", "sympy.parsing.latex", "sympy.physics"),
    *("sympy.stats", "sympy.testing", "sympy.vector"),
)
#: What stays besides bytecode. Exercises are run from their files; these docstrings are large.
_KEPT = {_COURSE: "sources", "stdlib": "nothing", "sympy": "nothing"}
#: Every lesson needs these, so they are fetched at once. The others wait until they are imported.
_EARLY = {
    *(_COURSE, "comm", "ipython", "lark", "lazy-loader", "mpmath", "pygments"),
    *("pyodide-kernel", "python-flint", "sympy", "traitlets"),
}


def write_runtime(folder: Path, wheels: Mapping[str, Path], kernel: Path) -> None:
    """Make the folder, with the index of it that `worker.js` reads."""
    pyodide = npm_package(PYODIDE)
    folder.mkdir()
    for name in _PYODIDE_FILES:
        shutil.copy2(pyodide / name, folder)
    libraries = {name: _needed(path) for name, path in wheels.items() if name not in _UNUSED}
    libraries |= dict(_kernel_libraries(kernel))
    libraries |= {_COURSE: _course(), "stdlib": _needed(pyodide / "python_stdlib.zip")}
    modules = {name: _top_level(files) for name, files in libraries.items()}
    for package in _APART:
        whole, prefix = libraries[package.partition(".")[0]], package.replace(".", "/") + "/"
        libraries[package] = {p: whole.pop(p) for p in list(whole) if p.startswith(prefix)}
        modules[package] = [package]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        archives = dict(
            zip(libraries, pool.map(_compiled, libraries, libraries.values()), strict=True)
        )
    # The name changes with the content, so a browser never keeps a stale archive.
    names = {name: f"{archive.parent.name}.zip" for name, archive in archives.items()}
    for name, archive in archives.items():
        shutil.copy2(archive, folder / names[name])
    index = {
        "stdlib": names.pop("stdlib"),
        "libraries": [
            {
                "archive": archive,
                "modules": modules[name],
                "zipped": name in _ZIPPED or name in _APART,
                "early": name in _EARLY,
            }
            for name, archive in names.items()
        ],
    }
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")
    shutil.copy2(_COMPILER.with_name("startup.py"), folder)


def _top_level(files: Files) -> list[str]:
    return sorted({path.split("/")[0].split(".")[0] for path in files})


def _needed(wheel: Path | io.BytesIO) -> Files:
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
        names -= {name for pattern in _LEFT_OUT for name in fnmatch.filter(names, pattern)}
        return {name: archive.read(name) for name in sorted(names)}


def _kernel_libraries(kernel: Path) -> Iterator[tuple[str, Files]]:
    """The kernel's Python side, which its wheel holds as wheels."""
    with ZipFile(kernel) as archive:
        for name in ("pyodide-kernel", "ipykernel"):
            (inner,) = fnmatch.filter(archive.namelist(), f"*/pypi/{name.replace('-', '_')}-*")
            yield name, _needed(io.BytesIO(archive.read(inner)))


def _course() -> Files:
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and not {"__pycache__", "private"} & {*path.relative_to(_PACKAGE).parts}
    }


def _compiled(name: str, files: Files) -> Path:
    """A zip file of these files, compiled."""

    keep = _KEPT.get(name, "docstrings")

    def make(folder: Path) -> None:
        with ZipFile(source := folder / "source", "w") as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        command = _COMPILER, npm_package(PYODIDE), source, "compiled", keep
        run_tool(f"compile {name}", program("node"), *command, folder=folder)
        source.unlink()

    digests = {path: hashlib.sha256(content).digest() for path, content in files.items()}
    folder = cached(name, (PYODIDE, _COMPILER.with_suffix(".py").read_bytes(), keep, digests), make)
    return folder / "compiled"
