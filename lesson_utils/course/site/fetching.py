"""Fetches the browser's packages through pip and npm, from wherever those are set to look."""

import shutil
import sys
import tarfile
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from lesson_utils.course.site.cache import cached, run_tool
from lesson_utils.errors import InputError

# These four go together, and with the version of jupyterlite-core in pyproject.toml.
PYODIDE = "pyodide@314.0.8"
KERNEL = "jupyterlite-pyodide-kernel==0.8.6"
_PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"

#: Pyodide's values for the environment markers of PEP 508.
_MARKERS = {
    "extra": "",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_system": "Emscripten",
    "python_full_version": f"{_PYTHON}.0",
    "python_version": _PYTHON,
    "sys_platform": "emscripten",
}


def program(name: str) -> str:
    """The path of node or npm. If it is missing, the error says what to install."""
    if (path := shutil.which(name)) is None:
        raise InputError(f"Building the site needs {name}. Install Node.js 20 or later.")
    return path


def npm_package(name: str) -> Path:
    """The files of a package such as ``katex@0.19.9``. None of its scripts is run."""

    def fetch(folder: Path) -> None:
        run_tool(f"fetch {name}", program("npm"), "pack", "--ignore-scripts", name, folder=folder)
        with tarfile.open(packed := next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        packed.unlink()

    return cached(name.partition("@")[0], name, fetch) / "package"


def kernel_wheel() -> Path:
    """JupyterLite's Python kernel. It is not installed, since JupyterLab would try to load it."""
    return next(cached("kernel", KERNEL, lambda folder: download([KERNEL], folder)).iterdir())


def lesson_wheels() -> dict[str, Path]:
    """The course's dependencies in a browser, and theirs, by name."""
    wanted = in_a_browser(metadata.requires("least-squares-course") or ())
    inputs = sorted(map(str, wanted)), _PLATFORM
    return _wheels_in(cached("wheels", inputs, lambda folder: _resolve(wanted, folder)))


def in_a_browser(requirements: Iterable[str]) -> list[Requirement]:
    """Those of the requirements that apply under Pyodide.

    >>> in_a_browser(["lark>=1", "pexpect; sys_platform != 'emscripten'", "pip; extra == 'site'"])
    [<Requirement('lark>=1')>]
    """
    parsed = map(Requirement, requirements)
    return [each for each in parsed if not each.marker or each.marker.evaluate(_MARKERS)]


def _resolve(wanted: list[Requirement], folder: Path) -> None:
    """Download these requirements and all their dependencies, breadth first.

    pip cannot be left to do it, since it would evaluate their markers for this machine.
    """
    versions: dict[str, SpecifierSet] = {}
    while wanted:
        for each in wanted:
            key = canonicalize_name(each.name)
            versions[key] = versions.get(key, SpecifierSet()) & each.specifier
        for name, path in _wheels_in(folder).items():
            if parse_wheel_filename(path.name)[1] not in versions[name]:
                path.unlink()
        missing = versions.keys() - _wheels_in(folder).keys()
        if missing:
            download([f"{name}{versions[name]}" for name in missing], folder)
        wanted = [each for name in missing for each in _dependencies_of(_wheels_in(folder)[name])]


def _dependencies_of(wheel: Path) -> list[Requirement]:
    info = next(path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    return in_a_browser(metadata.PathDistribution(info).requires or ())


def _wheels_in(folder: Path) -> dict[str, Path]:
    return {parse_wheel_filename(path.name)[0]: path for path in sorted(folder.glob("*.whl"))}


def download(requirements: list[str], folder: Path) -> None:
    """Put Pyodide's wheel for each requirement in the folder, without its dependencies."""
    run_tool(
        "fetch the wheels",
        *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
        *(f"--python-version={_PYTHON}", f"--platform={_PLATFORM}", *requirements),
        folder=folder,
    )
