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

#: The content of each file in an archive, by its path there.
Files = dict[str, bytes]

_PACKAGE = Path(__file__).parents[2]
_COMPILER = Path(__file__).with_name("pyodide") / "compiling.mjs"
_COURSE = "course"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
#: The parts of a wheel that no import needs.
_LEFT_OUT = (
    *("*/test/*", "*/tests/*", "*/f2py/*", "*/benchmarks/*", "*.data/*", "*/labextension/*"),
    *("*/RECORD", "*.pyi", "*.pxd", "*.pyx", "*.[ach]"),
)
#: IPython completes names without jedi and its parser. The last two hold only JavaScript.
_UNUSED = {"jedi", "parso", "jupyterlab-widgets", "widgetsnbextension"}
#: Large, and all Python: these are imported from their archives, which saves unpacking them.
_ZIPPED = {"ipython", "mpmath", "prompt-toolkit", "pygments", "sympy", "traitlets"}
#: Large subpackages that no lesson imports. Each is split off into an archive of its own.
_SPLIT_OFF = (
    *("pygments.lexers", "sympy.parsing.autolev", "sympy.parsing.latex", "sympy.physics"),
    *("sympy.stats", "sympy.testing", "sympy.vector"),
)
#: What an archive keeps besides bytecode, if not its docstrings. The course runs its exercises
#: from their source files, and the docstrings of the other two are large.
_KEPT = {_COURSE: "sources", "stdlib": "nothing", "sympy": "nothing"}
#: Every lesson needs these, so they are fetched at once. The others wait until they are imported.
_EARLY = {
    *(_COURSE, "comm", "ipython", "lark", "lazy-loader", "mpmath", "pygments"),
    *("pyodide-kernel", "python-flint", "sympy", "traitlets"),
}


def write_runtime(folder: Path, wheels: Mapping[str, Path], kernel: Path) -> None:
    """Write Pyodide and the archives to a new folder, with the index that `worker.js` reads."""
    pyodide = npm_package(PYODIDE)
    folder.mkdir()
    for name in _PYODIDE_FILES:
        shutil.copy2(pyodide / name, folder)
    libraries = {name: _files_of(path) for name, path in wheels.items() if name not in _UNUSED}
    libraries |= dict(_kernel_libraries(kernel))
    libraries |= {_COURSE: _course_files(), "stdlib": _files_of(pyodide / "python_stdlib.zip")}
    modules = {name: _top_level_modules(files) for name, files in libraries.items()}
    for package in _SPLIT_OFF:
        whole, prefix = libraries[package.partition(".")[0]], package.replace(".", "/") + "/"
        libraries[package] = {p: whole.pop(p) for p in list(whole) if p.startswith(prefix)}
        modules[package] = [package]
    archives = _write_archives(folder, libraries)
    index = {
        "stdlib": archives.pop("stdlib"),
        "libraries": [
            {
                "archive": archive,
                "modules": modules[name],
                "zipped": name in _ZIPPED or name in _SPLIT_OFF,
                "early": name in _EARLY,
            }
            for name, archive in archives.items()
        ],
    }
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")
    shutil.copy2(_COMPILER.with_name("startup.py"), folder)


def _write_archives(folder: Path, libraries: Mapping[str, Files]) -> dict[str, str]:
    """Compile each library into the folder. Returns its archive's name, by the library's."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        compiled = pool.map(_compiled, libraries, libraries.values())
    archives = {}
    for name, path in zip(libraries, compiled, strict=True):
        # The cache's folder is named by its content, so a browser never keeps a stale archive.
        archives[name] = f"{path.parent.name}.zip"
        shutil.copy2(path, folder / archives[name])
    return archives


def _top_level_modules(files: Files) -> list[str]:
    return sorted({path.split("/")[0].split(".")[0] for path in files})


def _files_of(wheel: Path | io.BytesIO) -> Files:
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
        names -= {name for pattern in _LEFT_OUT for name in fnmatch.filter(names, pattern)}
        return {name: archive.read(name) for name in sorted(names)}


def _kernel_libraries(kernel: Path) -> Iterator[tuple[str, Files]]:
    """The kernel's Python side, which its wheel holds as wheels."""
    with ZipFile(kernel) as archive:
        for name in ("pyodide-kernel", "ipykernel"):
            (inner,) = fnmatch.filter(archive.namelist(), f"*/pypi/{name.replace('-', '_')}-*")
            yield name, _files_of(io.BytesIO(archive.read(inner)))


def _course_files() -> Files:
    """This package, without the `private` folder of any assignment that was made inside it."""
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and not {"__pycache__", "private"} & {*path.relative_to(_PACKAGE).parts}
    }


def _compiled(name: str, files: Files) -> Path:
    """A zip file of these files, compiled to bytecode."""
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
