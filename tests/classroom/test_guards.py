"""Files that are too large or point elsewhere are refused, under a cap on memory and time."""

import json
import subprocess
import sys
import zipfile

import pytest

from lesson_utils.classroom import downloads
from lesson_utils.exercises.record import fingerprint
from tests.classroom.students import answer_place, as_student, grades, records, zipped

CAPPED = """\
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from lesson_utils.cli import main
sys.exit(main())"""
NINE, M = ["Rational", "9", "1"], ["Symbol", "m"]
SUM = ["Add", *(["Symbol", name] for name in ("m", "b", "n", "x_bar", "y_bar", "xy_bar"))]
ANSWERS = {
    "tower": ["Pow", NINE, ["Pow", NINE, ["Pow", NINE, NINE]]],
    "power": ["Pow", SUM, ["Rational", "90", "1"]],
    "long-sum": ["Sum", M, ["Symbol", "i"], NINE, ["Rational", "9" * 30, "1"]],
    "wide": ["Add", *[M] * 50_000],
    "deep": "DEEP",
    "code": ["Text", "open('ran', 'w')"],
}


@pytest.mark.skipif(sys.platform != "linux", reason="The cap needs Linux's resource limits.")
def test_no_file_stops_the_rest(hw, solved, tmp_path):
    files = {"good.ipynb": solved, "../outside.ipynb": solved, "/absolute.ipynb": solved}
    for name, answer in ANSWERS.items():
        notebook = as_student(solved, name)
        cell = notebook.cells[answer_place(notebook, "partial-m")]
        cell.source = 'check("partial-m", answer)'
        records(notebook, "partial-m")[0].update(answer=answer, cell=fingerprint(cell.source))
        text = json.dumps(notebook).replace('"DEEP"', "[" * 90_000 + "]" * 90_000)
        files[f"{name}.ipynb"] = text.encode()
    files["lists.ipynb"] = b'{"cells": [' + b"[]," * 5_000_000 + b"[]]}"
    files["huge.ipynb"] = b" " * 30_000_000
    files["nest.zip"] = zipped(
        tmp_path / "nest.zip", dict.fromkeys("abc", b" " * 10**7)
    ).read_bytes()
    words = [sys.executable, "-c", CAPPED, "grade", hw, zipped(tmp_path / "in.zip", files)]
    subprocess.run(words, cwd=tmp_path, check=True, capture_output=True, timeout=120)

    rows = grades(hw)
    assert len(rows) == len(files)
    assert [name for name, row in rows.items() if row["partial-m"] == "1"] == ["s1"]
    assert "leaves the folder" in rows["../outside.ipynb"]["status"]
    assert "leaves the folder" in rows["/absolute.ipynb"]["status"]
    assert "larger than 20 MB" in rows["huge.ipynb"]["status"]
    assert "unpacks to over" in rows["nest.zip"]["status"]
    assert (rows["tower"]["score"], rows["power"]["score"]) == ("", "")
    assert not (tmp_path / "ran").exists()


def test_a_download_that_unpacks_to_too_much_is_refused(command, hw, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_BYTES", 1_000_000)
    download = zipped(tmp_path / "in.zip", dict.fromkeys("abc", b" " * 500_000))
    assert "unpacks to over" in command("grade", hw, download, status=1)


def test_a_size_that_the_zip_understates_is_not_believed(command, hw, tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.ipynb", b" " * 30_000_000)
        archive.filelist[0].file_size = 10
    command("grade", hw, tmp_path / "in.zip")
    assert "damaged" in grades(hw)["a.ipynb"]["status"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs a privilege for links.")
def test_a_link_out_of_the_folder_is_not_followed(command, hw, solved, tmp_path):
    (tmp_path / "other.ipynb").write_text(json.dumps(solved), encoding="utf-8")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.ipynb").symlink_to(tmp_path / "other.ipynb")
    command("grade", hw, tmp_path / "in")
    assert "leaves the folder" in grades(hw)["a.ipynb"]["status"]


@pytest.mark.parametrize(
    ("content", "message"), [(b"not a zip", "is not a zip file"), (None, "no folder or file")]
)
def test_a_bad_download_is_named(command, hw, tmp_path, content, message):
    if content:
        (tmp_path / "in.zip").write_bytes(content)
    assert message in command("grade", hw, tmp_path / "in.zip", status=1)
