"""`least-squares site`: puts the parts of the site together, and replaces the last build."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lesson_utils.course.catalogue import Lesson
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.course.site.cache import cache_folder
from lesson_utils.course.site.fetching import kernel_wheel, lesson_wheels, program
from lesson_utils.course.site.front_page import link_to, write_front_page
from lesson_utils.course.site.handouts import read_handouts, title_of
from lesson_utils.course.site.lab import write_contents, write_lab
from lesson_utils.course.site.runtime import write_runtime
from lesson_utils.errors import InputError

#: Lists the files of a build, so that the next one deletes those and no others.
_MANIFEST = ".site-files.json"
#: What a host keeps beside a site.
_HOSTS_OWN = {".DS_Store", ".git", ".htaccess", ".well-known", "CNAME"}


def build_site(out: Path, lessons: Sequence[Lesson], handouts: Sequence[Path]) -> Iterator[str]:
    """Write a site of these lessons and handouts, yielding news. ``out`` is changed last."""
    _replaceable_files(out)  # Refuse a wrong folder now, and not after minutes of work.
    titles = {lesson.notebook_name: lesson.title for lesson in lessons}
    assigned = read_handouts(handouts, titles)
    for name in ("node", "npm"):
        program(name)
    yield f"Building with pip, npm and node. What they fetch is kept in {cache_folder()}"
    with TemporaryDirectory() as scratch:
        site = Path(scratch)
        yield "1/4 Writing the lessons and the front page"
        notebooks = {lesson.notebook_name: lesson_notebook(lesson) for lesson in lessons}
        write_contents(site, notebooks | assigned)
        yield "2/4 Fetching the libraries"
        wheels, kernel = lesson_wheels(), kernel_wheel()
        yield "3/4 Building JupyterLite"
        write_lab(site, [kernel, wheels["anywidget"], wheels["jupyterlab-widgets"]])
        write_front_page(site, titles, {name: title_of(each) for name, each in assigned.items()})
        yield "4/4 Compiling Python for the browser, which takes a minute or two the first time"
        write_runtime(site / "python", wheels, kernel)
        (site / ".nojekyll").touch()  # GitHub Pages would otherwise leave some files out.
        _replace(out, site)
    yield f"The site is in {out}. To try it: least-squares preview {out}"
    for name, handout in assigned.items():
        yield f"{title_of(handout)} is at {link_to(name)}"


def _files_in(folder: Path) -> set[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if _is_leaf(path))
    return {path.as_posix() for path in paths if not _HOSTS_OWN & set(path.parts)} - {_MANIFEST}


def _is_leaf(path: Path) -> bool:
    return path.is_symlink() or not path.is_dir()


def _replaceable_files(out: Path) -> set[str]:
    """The files of the last build in ``out``. Any other is an error, as it would be published."""
    if out.is_file():
        raise InputError(f"{out} is a file. Give --out a new folder.")
    found = _files_in(out)
    ours = json.loads((out / _MANIFEST).read_bytes()) if (out / _MANIFEST).exists() else ()
    if others := found.difference(ours):
        raise InputError(
            f"{out / min(others)} is no part of a site, and would be published with it."
            " Give --out a new folder."
        )
    return found


def _replace(out: Path, site: Path) -> None:
    for name in _replaceable_files(out):
        (out / name).unlink()
    out.mkdir(parents=True, exist_ok=True)
    (out / _MANIFEST).write_text(json.dumps(sorted(_files_in(site))), encoding="utf-8")
    # Not copytree, which would give the folder the scratch folder's private permissions.
    for name in _files_in(site):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, out / name)
