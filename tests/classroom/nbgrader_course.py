"""Takes an exported assignment through real nbgrader, for a test and for the benchmark."""

import os
import shutil
import subprocess
import sys
import sysconfig

import nbformat

from tests.classroom.students import sheet


class NbgraderCourse:
    def __init__(self, home, assignment):
        self.home = home
        (home / "source" / "hw1").mkdir(parents=True)
        shutil.copy(assignment / "private" / "nbgrader.ipynb", home / "source" / "hw1" / "hw.ipynb")
        self.run("generate_assignment", "hw1")

    def run(self, *words):
        # nbgrader looks for alembic on the PATH.
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        environment = os.environ | {"JUPYTER_CONFIG_DIR": str(self.home / "config"), "PATH": path}
        command = [sys.executable, "-m", "nbgrader", *words, "--CourseDirectory.course_id=course"]
        done = subprocess.run(
            command, cwd=self.home, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def released(self):
        return nbformat.read(self.home / "release" / "hw1" / "hw.ipynb", as_version=4)

    def submit(self, student, notebook):
        (folder := self.home / "submitted" / student / "hw1").mkdir(parents=True)
        nbformat.write(notebook, folder / "hw.ipynb")

    def scores(self):
        self.run("autograde", "hw1")
        self.run("export")
        return {row["student_id"]: float(row["score"]) for row in sheet(self.home / "grades.csv")}
