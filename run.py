"""`python run.py` opens the course; `python run.py test` runs the tests.

The first run makes .venv beside this file and installs the course in it.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The course needs Python 3.11 or later.")

here = Path(__file__).resolve().parent
python = here / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
testing = sys.argv[1:2] == ["test"]
project = (here / "pyproject.toml").read_bytes()
installed = here / ".venv" / ("installed-test" if testing else "installed")

if not installed.exists() or installed.read_bytes() != project:
    print("Installing the course. This takes a few minutes, once.", flush=True)
    if not python.exists():
        venv.create(here / ".venv", with_pip=True, symlinks=os.name != "nt")
    target = ".[test]" if testing else "."
    if subprocess.call([python, "-m", "pip", "install", "--quiet", "-e", target], cwd=here):
        sys.exit("The installation failed, for the reason above. See docs/troubleshooting.md.")
    if testing:  # The tests need nbgrader, whose buttons would puzzle a learner.
        subprocess.call([python, "-m", "jupyterlab.labextensions", "disable", "@jupyter/nbgrader"])
    installed.write_bytes(project)

# A notebook's cells must run in order, so each file stays with one process.
pytest = ["pytest", "--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]
command = [*pytest, *sys.argv[2:]] if testing else ["lesson_utils", "start", *sys.argv[1:]]
try:
    sys.exit(subprocess.call([python, "-m", *command], cwd=here))
except KeyboardInterrupt:
    sys.exit(130)
