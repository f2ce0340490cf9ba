"""From each system's download to an upload that its importer accepts, and pages for students."""

import csv
import io
import os
import re
import shutil
import subprocess
import zipfile

import pytest

from tests.classroom.students import zipped

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (76),hw1 (77),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,10.00,8.00,(read only)\r\n"
    '"Núñez, Åsa",101,00017,ab_1,A,7.50,{},75.00\r\n'
    '"Wu, Li",102,00018,cd2,A,EX,,\r\n'
    '"Roy, Mo",103,00019,ef3,A,EX,,\r\n'
    f'"Estudiante, Prueba",104,,{"9f" * 20},A,,,\r\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    'Participant 101,Åsa Núñez,ab_1@example.org,Submitted,{},8,Yes,"4 March 2025, 10:11",-,\n'
    "Participant 102,Li Wu,cd2@example.org,Submitted for grading - 2 days 1 hour late,,8,Yes,-,-,\n"
    "Participant 103,Mo Roy,ef3@example.org,No submission,,8,Yes,-,-,Kept\n"
)
GERMAN_MOODLE = (
    "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung änderbar;"
    "Zuletzt geändert (Bewertung);Feedback als Kommentar\n"
    "Teilnehmer/in101;Åsa Núñez;ab_1@example.org;Abgegeben;;100,0;Ja;-;\n"
    "Teilnehmer/in102;Li Wu;cd2@example.org;Keine Abgabe;;100,0;Ja;4. März 2025, 10:11;Gut\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t'
    '"Quiz [Total Pts: 9 Score] |554"\t"hw1 [Total Pts: 8 Score] |555"\n'
    '"Núñez"\t"Åsa"\t"ab_1"\t"00017"\t"2025-03-04 10:11:12"\t"7"\t"{}"\n'
    '"Wu"\t"Li"\t"cd2"\t"00018"\t""\t""\t"Needs Grading"\n'
    '"Roy"\t"Mo"\t"ef3"\t"00019"\t""\t""\t""\n'
    '"Day_PreviewUser"\t"Jo"\t"jd_previewuser"\t""\t""\t""\t""\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:9>,"
    "hw1 Points Grade <Numeric MaxPoints:8 Weight:10>,End-of-Line Indicator\n"
    "#00017,#ab_1,Núñez,Åsa,7,{},#\n#00018,#cd2,Wu,Li,,,#\n#00019,#ef3,Roy,Mo,,,#\n"
)
LOGINS = {"101": "ab_1", "102": "cd2", "103": "ef3"}


def table(content, encoding="utf-8-sig", delimiter=","):
    header, *rows = csv.reader(io.StringIO(content.decode(encoding)), delimiter=delimiter)
    assert {len(row) for row in rows} <= {len(header)}
    return header, rows


def canvas_imports(content):
    """Every cell after Section is a change, even a blank."""
    header, rows = table(content)
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw1 (77)"]
    return {LOGINS[row[1]]: row[5] for row in rows if "Points Possible" not in row[0]}


def canvas_returns(name):
    user, file = [part for part in name.split("_") if part.isdigit()][:2]
    assert file == {"101": "9001", "102": "9002"}[user]
    return LOGINS[user]


def moodle_imports(content):
    """It needs these three columns, skips blank grades, and would put back old comments."""
    header, rows = table(content)
    who, grade, _ = map(header.index, ("Identifier", "Grade", "Last modified (grade)"))
    assert "Feedback comments" not in header
    return {LOGINS[row[who].removeprefix("Participant ")]: row[grade] for row in rows if row[grade]}


def moodle_returns(name):
    _, number, *plugin, _ = name.split("/")[0].split("_", 4)
    assert plugin == ["assignsubmission", "file"]
    return LOGINS[number]


def blackboard_imports(content):
    header, rows = table(content, "utf-16", "\t")
    assert [name for name in header if "|" in name] == [header[-1]] and header[-1].endswith("|555")
    return {row[header.index("Username")]: row[-1] for row in rows if row[-1]}


def brightspace_imports(content):
    header, rows = table(content)
    assert header[-1] == "End-of-Line Indicator" and {row[-1] for row in rows} == {"#"}
    (place,) = (k for k, name in enumerate(header) if " Points Grade" in name)
    assert header[place].startswith("hw1") and all(row[1].startswith("#") for row in rows)
    return {row[1][1:]: row[place] for row in rows if row[place]}


def brightspace_returns(name):
    return LOGINS[re.match(r"(\d+)-77 - ", name)[1]]


SYSTEMS = {
    "Canvas": (
        (CANVAS, "utf-8", canvas_imports, canvas_returns),
        ("nunezasa_101_9001_handout.ipynb", "wuli_LATE_102_9002_hw_1_2.ipynb"),
    ),
    "Moodle": (
        (MOODLE, "utf-8-sig", moodle_imports, moodle_returns),
        ("Åsa Núñez_101_assignsubmission_file/a.ipynb", "Li Wu_102_assignsubmission_file_a.ipynb"),
    ),
    "Blackboard": (
        (BLACKBOARD, "utf-16", blackboard_imports, None),
        (
            "hw_1_ab_1_attempt_2025-03-04-10-11-12_handout.ipynb",
            "hw_1_cd2_attempt_2025-03-05-00-00-01_handout.ipynb",
        ),
    ),
    "Brightspace": (
        (BRIGHTSPACE, "utf-8-sig", brightspace_imports, brightspace_returns),
        (
            "101-77 - Åsa Núñez - Mar 4, 2025 1159 PM - handout.ipynb",
            "102-77 - Li Wu - Mar 5, 2025 1201 AM/handout.ipynb",
        ),
    ),
}


@pytest.fixture(scope="session")
def save_with_libreoffice(tmp_path_factory):
    program = shutil.which("soffice")
    if not program and os.environ.get("CI") != "true":
        pytest.skip("LibreOffice is not installed.")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('libreoffice').as_uri()}"

    def save(path, suffix):
        words = ["--headless", "--infilter=CSV:44,34,76", "--convert-to", suffix, path.name]
        subprocess.run([program, profile, *words], cwd=path.parent, check=True, capture_output=True)
        assert path.with_suffix(f".{suffix}").exists()

    return save


@pytest.mark.parametrize(("system", "suffix"), [*zip(SYSTEMS, ("xlsx", "ods") * 2, strict=True)])
def test_a_whole_round(command, marking, save_with_libreoffice, system, suffix):
    (export, encoding, imports, returns), names = SYSTEMS[system]
    notebooks = marking.notebook("AB_1", 3, "=Slices tilt; -so"), marking.notebook("18", 2, "No.")
    download = zipped(marking.home / "in.zip", dict(zip(names, notebooks, strict=True)))
    (roster := marking.home / "export.csv").write_bytes(export.format("").encode(encoding))
    words = "grade", marking.folder, download, "--roster", roster

    news = command(*words, "--due", "2025-03-04", "--late-penalty", "25")
    assert "Answers to mark: 2" in news and ("once they all have a score" in news) == bool(returns)
    unmarked = (marking.folder / "marks.csv").read_bytes()
    marking.edit("marks.csv", lambda row: {"mark": "0.5", "comment": "Très bien"})
    save_with_libreoffice(marking.folder / "marks.csv", suffix)
    (marking.folder / "marks.csv").write_bytes(unmarked)
    assert "2 graded, 1 not submitted." in command(*words)

    assert imports((marking.folder / "gradebook.csv").read_bytes()) == {"ab_1": "7", "cd2": "3"}
    if returns:
        with zipfile.ZipFile(marking.folder / "feedback.zip") as archive:
            pages = {returns(name): archive.read(name).decode() for name in archive.namelist()}
        assert sorted(pages) == ["ab_1", "cd2"]
        assert "You scored 3.5" in pages["ab_1"] and "Très bien" in pages["ab_1"]
        assert "You scored 1.5" in pages["cd2"] and "late cost 1." in pages["cd2"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_our_own_score_is_replaced(term, system):
    (export, encoding, imports, _), (name, _) = SYSTEMS[system]

    def cell_after(score, cell):
        term.hand_in({name: ("ab_1", score)})
        news = term.grade(export.format(cell), encoding=encoding)
        found = imports((term.folder / "gradebook.csv").read_bytes()).get("ab_1", cell)
        assert ("Left as they are" in news) == (found == cell)
        return found

    assert cell_after(1, "EX") == "EX"
    assert cell_after(1, "") == "2.67"
    assert cell_after(3, "2.67") == "8"
    assert cell_after(2, "6.00") == "6.00"
    assert cell_after(2, "8.00") == "5.33"
    assert cell_after(2, "2.67") == "2.67"


def test_a_translated_worksheet_keeps_its_decimal_comma(term):
    term.hand_in({"Åsa Núñez_101_assignsubmission_file_/a.ipynb": ("ab_1", 2)})
    term.grade(GERMAN_MOODLE)
    header, rows = table((term.folder / "gradebook.csv").read_bytes(), delimiter=";")
    assert header[3:] == ["Bewertung", "Bestwertung", "Zuletzt geändert (Bewertung)"]
    assert [row[3] for row in rows] == ["66,67", ""]


def test_a_moodle_teams_pages_go_to_its_members_and_not_to_its_number(term):
    worksheet = MOODLE.format("").replace("Status,", "Status,Group,").replace(",,8,", ",Red,,8,")
    term.hand_in({"Red_101_assignsubmission_file/a.ipynb": ("cd2", 3)})
    term.grade()
    assert not (term.folder / "feedback.zip").exists()
    term.grade(worksheet.replace("Submitted,Red", "Submitted,Blue"))
    assert moodle_imports((term.folder / "gradebook.csv").read_bytes()) == {"cd2": "8", "ef3": "8"}
    with zipfile.ZipFile(term.folder / "feedback.zip") as archive:
        assert sorted(map(moodle_returns, archive.namelist())) == ["cd2", "ef3"]


def test_moodles_whole_gradebook_needs_a_maximum(term):
    term.hand_in({"a.ipynb": ("s1", 3)})
    export = "First name,Last name,ID number,Assignment: hw1 (Real),Course total (Real)\nA,B,s1,-,-"
    assert "--out-of" in term.grade(export)
    term.grade(export, out_of=100)
    assert term.uploaded("ID number", "Assignment: hw1 (Real)") == {"s1": "100"}


def test_the_column_and_its_maximum_hold_for_later_runs(term):
    term.hand_in({"a.ipynb": ("s1", 3)})
    term.grade("id,name\ns1,Ann", column="Week 1", out_of=50)
    term.grade("id,name\ns1,Ann")
    assert term.uploaded("id", "Week 1") == {"s1": "50"}


def test_a_column_that_is_not_clearly_ours_must_be_named_or_made(term):
    term.hand_in({"a.ipynb": ("17", 3)})
    export = CANVAS.replace("hw1", "Week 1").format("")
    assert "--column" in term.grade(export)
    assert not (term.folder / "gradebook.csv").exists()
    term.grade(export, column="week1", out_of=7.5)
    assert term.uploaded("ID", "Week 1 (77)") == {"101": "7.5"}
    term.grade(export, column="Week 11")
    assert term.uploaded("Student", "Week 11") == {"    Points Possible": "3", "Núñez, Åsa": "3"}
    term.grade(BRIGHTSPACE.format(""), column="Extra")
    assert list(term.rows("gradebook.csv")[0])[-2:] == [
        "Extra Points Grade <Numeric MaxPoints:3>",
        "End-of-Line Indicator",
    ]


@pytest.mark.parametrize(("export", "column"), [(CANVAS, "ID"), (MOODLE, "hw1")], ids=["id", "new"])
def test_a_column_that_cannot_take_scores_is_refused(term, export, column):
    term.hand_in({"a.ipynb": ("ab_1", 3)})
    with pytest.raises(ValueError, match="column"):
        term.grade(export.format(""), column=column)


def test_canvas_can_lift_lateness_and_so_can_the_instructor(term):
    late = {"nunezasa_LATE_101_9001_a.ipynb": ("17", 3), "wuli_LATE_102_9002_a.ipynb": ("18", 3)}
    term.hand_in(late | {"roymo_LATE_103_9003_a.ipynb": ("19", 3)})
    term.grade(CANVAS.format(""))
    assert set(term.statuses().values()) == {"graded; late"}
    term.hand_in({"again/nunezasa_101_9001_a.ipynb": ("17", 3)})
    term.edit("overrides.csv", add=[{"student": "cd2", "late": "no"}])
    term.grade(CANVAS.format(""), late_penalty=50)
    assert term.scores() == {"17": "3", "18": "3", "19": "1.5"}


@pytest.mark.parametrize(
    "roster",
    [
        "```\nid\ns1\ns2\n```\n",
        "```csv\nName,id\nAnn Lee,s1\nBo Wu,s2\n```\n",
        "```\ns1\ns2\n```\n",
        "| Name | id |\n|:---|---:|\n| Ann Lee | s1 |\n| Bo Wu | s2 |\n",
    ],
)
def test_the_markdown_round_a_pasted_roster_is_no_student(term, roster):
    term.hand_in({"work.ipynb": ("s1",)})
    term.grade(roster)
    assert term.scores() == {"s1": "3", "s2": ""}


def test_a_total_on_the_gradebooks_scale_is_not_scaled_again(term):
    term.hand_in({"work.ipynb": ("s1",)})
    term.grade()
    term.edit("overrides.csv", add=[{"student": "s1", "score": 18}, {"student": "s2", "score": 3}])
    assert "Left out: s1." in term.grade("id\ns1\ns2\n", out_of=20)
    assert term.uploaded() == {"s2": "20"}
    term.grade("id\ns1\ns2\n", out_of=3)
    assert term.uploaded() == {"s1": "18", "s2": "3"}


def test_grade_says_why_there_is_nothing_to_upload(term):
    term.hand_in({"work.ipynb": ("s9",)})
    assert "Nothing to upload yet" in term.grade("id\ns1\ns2\n")
    assert "Add --roster" in term.grade()
