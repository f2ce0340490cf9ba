"""A late penalty is applied, or the score waits: it is never skipped without a word."""

import shutil

import pytest

ROSTER = "id,name\ns1,Ann Lee\ns2,Bo Wu\n"
FROM_MOODLE = "Ann Lee_101_assignsubmission_file/a.ipynb"
ENGLISH = "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (submission)"
FRENCH = "Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,Modifié (travail)"
WITH_DEPARTMENT = FRENCH.replace("Statut", "Département,Statut")
TIME = "4 mars 2025 10:11"


def worksheet(header, status, time=TIME):
    row = f"Participant 101,Ann Lee,s1@example.org,{status},,3.00,{time},-"
    return f"{header},Last modified (grade)\n{row}\n"


@pytest.mark.parametrize(
    ("export", "score"),
    [
        (worksheet(FRENCH, "Remis pour évaluation"), "3"),
        (worksheet(FRENCH, "Remis pour évaluation - En retard de 2 jours 1 heure - Noté"), "1.5"),
        (worksheet(FRENCH, f"Remis pour évaluation - Prolongation jusqu'au : {TIME}"), "3"),
        (worksheet(FRENCH, f"Remis - En retard de 5 min - Prolongation : {TIME}"), "1.5"),
        (worksheet(FRENCH, "提出済み – 3日 2時間 遅く"), "1.5"),
        (worksheet(WITH_DEPARTMENT, "4e étage,Remis"), "3"),
        (worksheet(WITH_DEPARTMENT, "Physique,Remis - En retard de 5 min"), ""),
        # These two were exported before the work came in.
        (worksheet(ENGLISH, "No submission - Assignment is overdue by: 2 days", "-"), "1.5"),
        (worksheet(ENGLISH, "No submission", "-"), ""),
    ],
    ids=range(9),
)
def test_moodles_status_is_read_in_any_language(term, export, score):
    term.hand_in({FROM_MOODLE: ("s1",)})
    term.grade(export, late_penalty=50)
    assert list(term.scores().values()) == [score]


@pytest.mark.parametrize(
    ("name", "due", "remedy"),
    [
        (FROM_MOODLE, None, "worksheet"),
        ("hw_s1_attempt_2025-03-05-10-11-12_a.ipynb", None, "--due"),
        ("1-9 - Ann Lee - 5 mars 2025 1011 - a.ipynb", "2025-03-04", "overrides.csv"),
    ],
)
def test_a_score_waits_if_its_system_does_not_say_when_it_came(term, name, due, remedy):
    term.hand_in({name: ("s1",), "by email.ipynb": ("s2",)})
    term.grade(ROSTER, due=due)
    assert term.uploaded() == {"s1": "3", "s2": "3"}
    assert remedy in term.grade(ROSTER, late_penalty=50)
    assert term.uploaded() == {"s2": "3"}
    assert term.statuses()["s1"].startswith("perhaps late") and "no score yet" in term.page("s1")
    term.edit("overrides.csv", add=[{"student": "s1", "late": "yes"}])
    term.grade(ROSTER)
    assert term.uploaded() == {"s1": "1.5", "s2": "3"}


def test_one_file_from_the_late_folder_is_late(term):
    term.hand_in({"a.ipynb": ("s1",)}, into="late")
    term.grade(source="late/a.ipynb", late_penalty=50)
    assert term.scores() == {"s1": "1.5"}


def test_work_that_was_on_time_is_late_only_if_it_is_moved_to_the_late_folder(term):
    term.hand_in({"a.ipynb": ("s1",), "b.ipynb": ("s2",)})
    term.grade(late_penalty=50)
    shutil.copytree(term.home / "in", term.home / "late")
    (term.home / "in" / "b.ipynb").unlink()
    for source in "late", "in", "late":
        term.grade(source=source)
        assert term.scores() == {"s1": "3", "s2": "1.5"}


def test_work_that_is_moved_out_of_the_late_folder_is_on_time(term):
    term.hand_in({"late/a.ipynb": ("s1",)})
    term.grade(late_penalty=50)
    (term.home / "in" / "late" / "a.ipynb").rename(term.home / "in" / "a.ipynb")
    term.grade()
    assert term.scores() == {"s1": "3"}


def test_an_overruled_total_claims_no_penalty(term):
    term.hand_in({"late/a.ipynb": ("s1",)})
    term.grade(late_penalty=50)
    term.edit("overrides.csv", add=[{"student": "s1", "score": 2}])
    term.grade()
    assert (term.scores(), term.statuses()) == ({"s1": "2"}, {"s1": "overruled; late"})
