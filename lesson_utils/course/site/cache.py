"""Keeps what a build fetches and compiles, so that the next one needs no network."""

import hashlib
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from lesson_utils.errors import InputError


def cache_folder() -> Path:
    return user_cache_path("least-squares-course", appauthor=False)


def cached(name: str, inputs: object, make: Callable[[Path], None]) -> Path:
    """The folder that ``make`` fills. It is made again only for other ``inputs``."""
    folder = cache_folder() / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, name)).mkdir()
            make(draft)
            if not folder.exists():  # Another build may have finished first.
                draft.rename(folder)
    return folder


def run_tool(purpose: str, *command: str | Path, folder: Path) -> None:
    """Run a program in a folder. What it prints is shown only if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"Could not {purpose}:\n{(done.stdout + done.stderr).strip()[-2000:]}")
