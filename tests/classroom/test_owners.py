"""Certain, or held: whose each file is, and who is in a roster."""

import json
from pathlib import Path

import openpyxl
import pytest

from tests.classroom.students import as_student, grades, sheet, zipped

CASES = json.loads(Path(__file__).with_name("classes.json").read_bytes())
ROSTER = "id,name\ns1,Ann Lee\ns2,Bob Wu\ns3,Ann Lee Smith\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_upload_holds_only_what_is_allowed(term, case):
    term.hand_in({name: file or b"<html>" for name, file in case["files"].items()})
    term.grade(case["roster"])
    rows = term.rows("gradebook.csv") if (term.folder / "gradebook.csv").exists() else []
    for who, allowed in case["allowed"].items():
        theirs = [row.items() for row in rows if who in row.values()]
        cells = [cell for row in theirs for name, cell in row if name.startswith(case["column"])]
        found = cells[0] if cells else None
        assert (float(found) if found and found != "EX" else found) in allowed


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"s1.ipynb": ("s2", 1)}, {}),
        ({"hw1_s1_final.ipynb": ("s2", 1)}, {}),
        ({"s1/s2.ipynb": ("s2", 1)}, {}),
        ({"Lee, Ann/hw1.ipynb": ("s2", 1)}, {}),
        ({"annlee.ipynb": ("s2", 1)}, {}),
        ({"bob-hw1.ipynb": ("s1", 1)}, {}),
        ({"Ann Lee Smith.ipynb": ("s1", 1)}, {}),
        ({"s1/hw1.ipynb": ("", 1)}, {}),
        ({"s1/hw1.ipynb": ("s9", 1)}, {}),
        ({"a.ipynb": ("s1", 1), "b.ipynb": ("s1", 2)}, {}),
        ({"s1/a.ipynb": ("s1", 1), "s1/b.ipynb": ("s1", 2)}, {}),
        ({"hw_1_1001_a.ipynb": ("s1", 1), "hw_1_1002_b.ipynb": ("s1", 2)}, {}),
        ({f"s3/{k}.ipynb": (k, 1) for k in ("s1", "s2", "s9")}, {}),
        (
            {f"tutor Lee/{k}.ipynb": (f"s{k}", k) for k in (1, 2, 3)},
            {"s1": "1", "s2": "2", "s3": "3"},
        ),
        ({"a.ipynb": ("s1", 1), "s2.ipynb": ("s1", 2)}, {}),
        ({"s1.ipynb": ("s1", 1), "s2.ipynb": ("s1", 2)}, {"s1": "1"}),
        ({"Ann Lee.ipynb": ("S1", 1), "ann.ipynb": ("s3", 2)}, {"s1": "1", "s3": "2"}),
        ({"a/hw.ipynb": ("s1", 1), "b/hw.ipynb": ("s1", 1)}, {"s1": "1"}),
        ({"s1/a.ipynb": ("s1", 1), "s1/notes.pdf": b"%PDF"}, {"s1": "1"}),
        ({"a.ipynb": ("Bob Wu", 1)}, {"s2": "1"}),
        ({"Jo Lee_7_assignsubmission_file/a.ipynb": ("s1", 1)}, {}),
        ({"1-9 - Jo Lee - Mar 4, 2025 101 PM - a.ipynb": ("s1", 1)}, {}),
        ({"hw_s1_attempt_2025-03-04-10-11-12_a.ipynb": ("s2", 1)}, {}),
        ({"wubob_41_901_a.ipynb": ("s1", 1)}, {}),
        (
            {"1/wubob_41_901_a.ipynb": ("s2", 3), "2/wubob_41_1001_a.ipynb": ("s2", 2)}
            | {"1/leeann_42_902_a.ipynb": ("s1", 1), "2/leeann_42_902_a.ipynb": ("s1", 1)},
            {"s1": "1", "s2": "2"},
        ),
    ],
    ids=str,
)
def test_every_clue_must_agree(term, files, expected):
    term.hand_in(files)
    term.grade(ROSTER)
    assert term.uploaded() == expected


def test_swapped_folders_are_held_without_a_roster_too(term):
    term.hand_in({"s1/hw.ipynb": ("s2", 1), "s2/hw.ipynb": ("s1", 2)})
    assert "2 held" in term.grade()
    assert not list(term.folder.glob("feedback/feedback-*"))


def test_two_students_of_one_name_are_told_apart_only_by_their_ids(term):
    name = "{}-9 - Li Wu - Mar 4, 2025 101 PM - a.ipynb".format
    term.hand_in({name(1): ("s1", 1), name(2): ("s2", 2)})
    term.grade(roster := "id,name\ns1,Li Wu\ns2,Li Wu\n")
    assert term.uploaded() == {"s1": "1", "s2": "2"}
    term.hand_in({name(2): ("s1", 2)})
    term.grade(roster)
    assert term.uploaded() == {}


@pytest.mark.parametrize(
    "roster",
    [
        "id\ns1\ns2\n",
        "s1\ns2\n",
        "s1,Ann\ns2,Bob\n",
        "id,name,lab partner\ns1,Ann,s2\ns2,Bob,s1\n",
        "Partner ID,id,name\ns2,s1,Ann\ns1,s2,Bob\n",
        "id,Binôme\ns1,s2\ns2,s1\n",
        "id,works with (email)\ns1,s2@example.org\ns2,s1@example.org\n",
        "Stats 101\n\nid;name;quiz\nPoints possible;;10\ns1;Ann;7,5\ns2;Bob;8\nAverage;;7,75\n",
        "id,name,quiz\n,Due,2025-03-04\ns1,Ann,7\ns2,Bob,8\nt9,Test Student,\n",
        "id,name,section\ns1,Ann,A\ns1,Ann,B\ns2,Bob,A\n",
        "quiz1,id\n7.5,s1\n8,s2\n",
        "name,email\nAnn,s1@example.org\nBob,s2@example.org\n",
    ],
)
def test_a_roster_gives_its_students_and_no_others(term, roster):
    term.hand_in({"a.ipynb": ("s1", 2)})
    term.grade(roster)
    assert term.scores() == {"s1": "2", "s2": ""}
    rows = sheet(term.folder / "gradebook.csv", ";" if ";" in roster else ",")
    assert {(" ".join(row.values()).count("s1"), row["hw1"]) for row in rows} == {(1, "2"), (0, "")}


def test_a_roster_may_be_a_workbook(command, hw, solved, tmp_path):
    book = openpyxl.Workbook()
    for row in ("Student number", "Name"), (20240017, "Ann"), (20240018, "Bo"):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    download = zipped(tmp_path / "in.zip", {"a.ipynb": as_student(solved, "20240018")})
    command("grade", hw, download, "--roster", tmp_path / "class.xlsx")
    assert [row["hw1"] for row in sheet(hw / "gradebook.csv")] == ["", "3"]


def test_a_teams_folder_counts_for_its_members_but_a_tutorials_does_not(term):
    term.hand_in({"Red/hw.ipynb": ("s1", 2), "Blue/hw.ipynb": ("s1", 3)})
    term.grade("id,team\ns1,Red\ns2,Red\ns3,Blue\n")
    assert term.uploaded() == {"s1": "2", "s2": "2"}
    (term.home / "in" / "Blue" / "hw.ipynb").unlink()
    term.grade("id,group\ns1,Red\ns2,Red\ns3,Blue\n")
    assert term.uploaded() == {"s1": "2"}


def test_held_work_is_given_to_its_owner_for_good(term):
    term.hand_in({"s1/hw.ipynb": ("s2", 1), "s2/hw.ipynb": ("s1", 2), "junk.ipynb": ("zz", 3)})
    assert "overrides.csv" in term.grade(ROSTER)
    owners = {"s1/hw.ipynb": "s1", "s2/hw.ipynb": "Bob Wu", "junk.ipynb": "nobody"}
    term.edit("overrides.csv", lambda row: {"student": owners[row["file"]]})
    (term.home / "again").mkdir()
    (term.home / "in").rename(term.home / "again" / "week 2")
    assert "Held" not in term.grade(ROSTER, source="again")
    assert term.uploaded() == {"s1": "1", "s2": "2"}
    assert "You scored 2" in term.page("s2")


def test_a_folder_with_clutter_and_a_students_own_zip(command, hw, solved, tmp_path):
    (folder := tmp_path / "in" / ".ipynb_checkpoints").mkdir(parents=True)
    for path in folder / "a-checkpoint.ipynb", folder.parent / "a.ipynb":
        path.write_text(json.dumps(solved), encoding="utf-8")
    zipped(folder.parent / "b.zip", {"work/b.ipynb": as_student(solved, "s2"), "notes.txt": b"hi"})
    command("grade", hw, folder.parent)
    assert {name: row["score"] for name, row in grades(hw).items()} == {"s1": "3", "s2": "3"}
