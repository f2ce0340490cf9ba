"""Downloads and gradebook exports, in the shapes that each system documents."""

import json

import openpyxl
import pytest

from tests.classroom.students import as_student, grades, sheet, zipped

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (76),hw1 (77),Current Score\r\n"
    "    Points Possible,,,,,10.00,3.00,(read only)\r\n"
    '"Núñez, Åsa",101,00017,ab_1,A,7.50,{},75.00\r\n'
    '"Wu, Li",102,00018,cd2,A,EX,,\r\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Feedback comments\n"
    "Participant 101,Åsa Núñez,ab_1@example.org,Submitted,{},3.00,\n"
    "Participant 102,Li Wu,cd2@example.org,No submission,,3.00,Kept\n"
)
GERMAN_MOODLE = (
    "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Feedback als Kommentar\n"
    "Teilnehmer/in101;Åsa Núñez;ab_1@example.org;Abgegeben;{};3,00;\n"
    "Teilnehmer/in102;Li Wu;cd2@example.org;Keine Abgabe;;3,00;\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"hw1 [Total Pts: 3 Score] |555"\n'
    '"Núñez"\t"Åsa"\t"ab_1"\t"00017"\t"{}"\n'
    '"Wu"\t"Li"\t"cd2"\t"00018"\t""\n'
)


@pytest.mark.parametrize(
    ("export", "encoding", "name"),
    [
        (CANVAS, "utf-8", "nunezasa_101_9001_handout.ipynb"),
        (CANVAS, "utf-8-sig", "nunezasa_LATE_101_9001_hw_1_2.ipynb"),
        (CANVAS, "cp1252", "any name.ipynb"),
        (MOODLE, "utf-8-sig", "Åsa Núñez_101_assignsubmission_file/handout.ipynb"),
        (MOODLE, "utf-8", "Åsa Núñez_101_assignsubmission_file_handout.ipynb"),
        (GERMAN_MOODLE, "utf-8-sig", "Åsa Núñez_101_assignsubmission_file_/handout.ipynb"),
        (BLACKBOARD, "utf-16", "hw_1_ab_1_attempt_2025-03-04-10-11-12_handout.ipynb"),
    ],
    ids=lambda value: value[:12],
)
def test_one_column_is_filled_and_all_else_is_kept(
    command, hw, solved, tmp_path, export, encoding, name
):
    (tmp_path / "export.csv").write_bytes(export.format("").encode(encoding))
    download = zipped(tmp_path / "in.zip", {name: as_student(solved, "AB_1")})
    command("grade", hw, download, "--roster", tmp_path / "export.csv")
    assert (hw / "gradebook.csv").read_bytes() == export.format("3").encode(encoding)
    assert sorted(row["status"] for row in grades(hw).values()) == ["graded", "not submitted"]


def test_a_folder_with_clutter_and_a_students_own_zip(command, hw, solved, tmp_path):
    (folder := tmp_path / "in" / ".ipynb_checkpoints").mkdir(parents=True)
    for path in folder / "a-checkpoint.ipynb", folder.parent / "a.ipynb":
        path.write_text(json.dumps(solved), encoding="utf-8")
    zipped(folder.parent / "b.zip", {"work/b.ipynb": as_student(solved, "s2"), "notes.txt": b"hi"})
    command("grade", hw, folder.parent)
    assert {name: row["score"] for name, row in grades(hw).items()} == {"s1": "3", "s2": "3"}


def test_an_id_used_twice_is_kept_out_of_the_gradebook(command, hw, solved, tmp_path):
    (tmp_path / "class.csv").write_text("id,name\ns1,Ann\n", encoding="utf-8")
    download = zipped(tmp_path / "in.zip", {"a.ipynb": solved, "b.ipynb": solved})
    command("grade", hw, download, "--roster", tmp_path / "class.csv")
    assert [row["status"] for row in sheet(hw / "grades.csv")] == ["graded; id used twice"] * 2
    assert sheet(hw / "gradebook.csv") == [{"id": "s1", "name": "Ann", "hw1": ""}]


def test_an_unclear_column_must_be_named_and_scores_can_be_scaled(command, hw, solved, tmp_path):
    (tmp_path / "export.csv").write_bytes(CANVAS.replace("hw1", "Week 1").format("").encode())
    download = zipped(tmp_path / "in.zip", {"a.ipynb": as_student(solved, "17")})
    words = "grade", hw, download, "--roster", tmp_path / "export.csv"
    assert "--column" in command(*words, status=1)
    command(*words, "--column", "week 1", "--out-of", "7.5")
    assert sheet(hw / "gradebook.csv")[1]["Week 1 (77)"] == "7.5"


def test_a_roster_may_be_a_workbook(command, hw, solved, tmp_path):
    book = openpyxl.Workbook()
    for row in ("Student number", "Name"), (20240017, "Ann"), (20240018, "Bo"):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    download = zipped(tmp_path / "in.zip", {"a.ipynb": as_student(solved, "20240018")})
    command("grade", hw, download, "--roster", tmp_path / "class.xlsx")
    assert [row["hw1"] for row in sheet(hw / "gradebook.csv")] == ["", "3"]


@pytest.mark.parametrize("student", ["=1+1", "+1", "-1", "@a", "<b>x</b>", "../../x"])
def test_an_id_stays_text(command, hw, solved, tmp_path, student):
    command("grade", hw, zipped(tmp_path / "in.zip", {"a.ipynb": as_student(solved, student)}))
    assert list(grades(hw)) == ["'" * (student[0] in "=+-@") + student]
    (page,) = (hw / "feedback").iterdir()
    assert "<b>" not in page.read_text(encoding="utf-8")
