"""Whose a mark is, and the file that takes it to a course platform."""

import csv
from pathlib import Path

import pytest
from contest_kit import PICKER, RESIGNER, hold, table, write_contest, write_entry
from support import run

import referee
from referee.bots.downloads.platforms import CANVAS, GITHUB, INTERNAL, MOODLE, SCHOOL, Student
from referee.checks.audit import Audit
from referee.contest.roster.owners import PeopleIndex
from referee.contest.roster.people import read_roster
from referee.errors import InputError

MARKS = [{"format": "benchmark", "games": 2, "against": {"staff.sh": "50%"}}]
SCHOOLS = "name,id,login\nUna First,12,alexandra7\nDuo Second,13,ds2\n"
CANVASES = 'Student,ID,SIS User ID,Section\n"First, Una",12,13,A\n"Second, Duo",14,15,A\n'
MOODLES = (
    "Identifier,Full name,Group\nParticipant 1,Una First,Otters\nParticipant 2,Duo Second,Badgers\n"
    "Participant 3,Tre Third,Badgers\nParticipant 4,Wei Wang,\nParticipant 5,Wei Wang,\n"
)


def roster_of(text):
    Path("roster.csv").write_text(text)
    return read_roster(Path("roster.csv"))


@pytest.mark.parametrize(
    ("roster", "name", "id", "kind", "found"),
    [
        (SCHOOLS, "strangersam", "12", CANVAS, "Una First?"),
        (SCHOOLS, "firstuna", "13", CANVAS, "Una First"),
        (SCHOOLS, "Sam Stranger", "12", INTERNAL, "Una First?"),
        (SCHOOLS, "Participant", "7", MOODLE, "Una First?"),
        (SCHOOLS, "12", "99", MOODLE, "Una First?"),
        (SCHOOLS, "ds2", "ds2", GITHUB, "Duo Second?"),
        (SCHOOLS.replace("login", "GitHub"), "ds2", "ds2", GITHUB, "Duo Second"),
        (SCHOOLS, "D. S.", "ds2", SCHOOL, "Duo Second"),
        (SCHOOLS, "Una First", "ds2", SCHOOL, "Una First?"),
        (CANVASES, "marriedname", "12", CANVAS, "First, Una"),
        (CANVASES.lower(), "marriedname", "12", CANVAS, "first, una"),
        ("Student,ID,Section\nUna First,12,A\n", "strangersam", "12", CANVAS, "Una First?"),
        (CANVASES, "strangersam", "13", CANVAS, "First, Una?"),
        (CANVASES, "firstuna", "99", CANVAS, "First, Una?"),
        (MOODLES, "Badgers", "1", MOODLE, "Duo Second & Tre Third"),
        (MOODLES, "Stoats", "1", MOODLE, "Una First?"),
        (MOODLES, "Participant", "1", MOODLE, "Una First"),
        (MOODLES, "Otters-Una First", "1", MOODLE, "Una First"),
        (MOODLES, "Wei Wang", "5", MOODLE, "Wei Wang (5)"),
        (MOODLES, "wangwei", "5", CANVAS, "Wei Wang (5)?"),
        ("name,entry\nUna First,Duo Second\nDuo Second,\n", "Duo Second", "1", MOODLE, "Una First"),
    ],
)
def test_a_match_is_certain_only_by_a_name_or_an_id_of_the_same_kind(roster, name, id, kind, found):
    index = PeopleIndex(roster_of(roster))
    people, doubt, _ = index.find_owners(name, Student(name, (id,), kinds=(kind,)))
    assert " & ".join(person.label for person in people) + "?" * bool(doubt) == found


@pytest.mark.parametrize(
    "roster",
    [
        "FAMILIENNAME;VORNAME;MATRIKELNUMMER\nLima Paz;Ana;1\n",
        "Zuname;Vorname(n)\nLima Paz;Ana\n",
        "Nom d\N{RIGHT SINGLE QUOTATION MARK}usage;Prénom(s);Numéro étudiant\nLima Paz;Ana;1\n",
        "Nom et prénom\nAna Lima Paz\n",
        "Primer apellido,Segundo apellido,Nombres\nLima,Paz,Ana\n",
        "Nombre,Ciudad\nAna Lima Paz,Quito\n",
        "Surname,Forenames\nLima Paz,Ana\n",
    ],
)
def test_the_usual_titles_of_names_are_known(roster):
    assert [person.name for person in roster_of(roster).people] == ["Ana Lima Paz"]


@pytest.mark.parametrize(
    "header", ["Sippe;Vorname;id", "Nachname;Taufname;id", "Nazwisko;Imię;Email", "a;b;c"]
)
def test_names_under_other_titles_are_refused_with_the_titles_that_are_known(header):
    with pytest.raises(InputError, match=r"`first name`.*`Familienname`.*`Prénom`.*`Apellidos`"):
        roster_of(f"{header}\nLima;Ana;1\nKim;Bo;2\n")
    assert roster_of("email,section\nal@example.org,Monday\n").people


def set_up(roster, uploads):
    Path("roster.csv").write_text(roster)
    Path("staff.sh").write_text(RESIGNER)
    for upload, place in uploads.items():
        write_entry(upload, PICKER.format(place=place))
    write_contest(roster="roster.csv", stages=MARKS)


def test_a_guess_gives_no_mark_or_alias_until_the_teacher_settles_it():
    roster = "name,id,alias,entry\nUna First,12,Otter,\n"
    set_up(roster, {"strangersam_12_9001_bot.sh": 0})
    said = run("tournament", "contest.yaml", "--out", "out").stdout
    assert said.startswith("To check\n  Only a guess")
    assert "strangersam may be that of Una First" in said
    person, entry = table("out/grades.csv")
    assert (person["status"], person["score_staff"], person["passed_staff"]) == ("absent", "", "")
    assert (entry["name"], entry["score_staff"]) == ("Entrant 1", "1.0")
    assert "strangersam" in person["guess"]
    assert "Una First" in entry["guess"]
    assert table("out/gradebook.csv") == [{"name": "Una First", "id": "12", "score_staff": ""}]
    assert "Una" not in referee.report("out", all_entrants=True).read_text()

    Path("roster.csv").write_text(roster.replace("Otter,", "Otter,strangersam"))
    hold()
    assert table("out/gradebook.csv") == [{"name": "Una First", "id": "12", "score_staff": "1.0"}]
    assert [row["guess"] for row in table("out/grades.csv")] == [""]


def test_canvas_gets_its_own_columns_and_the_teacher_the_rest():
    """Its importer wants Section last, and takes every later column for an assignment."""
    own = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section"
    people = ["Berg,Zoë,11,,zb,,A", "Ek,Bo,12,s12,be,,A", "Fox,Di,13,,df,,B", "Ito,Gil,14,,gi,,B"]
    roster = f"{own},Quiz (7),Current Score,email\n    Points Possible,,,,,,,10,(read only),\n"
    roster += "".join(f"{cells},3,30,{n}@example.org\n" for n, cells in enumerate(people))
    uploads = {"bergzoë_LATE_11_901_a.sh": 0, "ekbo_12_902_b.sh": 0, "foxdi_13_903_c.sh": 1}
    set_up(roster, {**uploads, "goneaway_19_904_d.sh": 2})
    write_contest(roster="roster.csv", stages=MARKS, disqualified=["Di Fox"])
    said = run("tournament", "contest.yaml", "--out", "out").stdout
    scores = ("1.0", "1.0", "", "")
    assert Path("out/gradebook.csv").read_text("utf-8").splitlines() == [
        f"{own},score_staff",
        *(f"{cells},{score}" for cells, score in zip(people, scores, strict=True)),
    ]
    assert [(row["late"], row["identical"]) for row in table("out/grades.csv")] == [
        ("yes", "Bo Ek"),
        ("no", "Zoë Berg"),
        *[("no", "")] * 3,
    ]
    to_check = said.partition("\n\n")[0]
    for line in ("goneaway", "Gil Ito", "Bo Ek = Zoë Berg", "Zoë Berg"):
        assert f"\n    {line}" in to_check

    assert Audit(Path("out")).faults == []
    gradebook = Path("out/gradebook.csv")
    gradebook.write_text(gradebook.read_text().replace("B,\n", "B,1.0\n"))
    assert "gradebook.csv, line 4" in Audit(Path("out")).faults[0]
    with pytest.raises(InputError, match=r"gradebook\.csv would be replaced"):
        hold()


def test_moodle_gets_a_row_for_each_member_of_a_group_and_for_nobody_else():
    """Its importer drops the whole file at a row whose user it cannot find."""
    roster = "Identifier,Full name,Email address,Status,Group,Grade\n"
    roster += "Participant 1,Una First,u@example.org,No submission,Otters,\n"
    roster += "Participant 2,Duo Second,d@example.org,Submitted - 1 day 2 hours late,Badgers,\n"
    roster += "Participant 3,Tre Third,t@example.org,Submitted,Badgers,\n"
    folders = ("Badgers_1", "Gone Away_49")
    set_up(roster, {f"{name}_assignsubmission_file/bot.sh": at for at, name in enumerate(folders)})
    hold()
    with open("out/gradebook.csv", newline="") as file:
        assert list(csv.reader(file)) == [
            ["Identifier", "Full name", "Email address", "score_staff"],
            ["Participant 1", "Una First", "u@example.org", ""],
            ["Participant 2", "Duo Second", "d@example.org", "1.0"],
            ["Participant 3", "Tre Third", "t@example.org", "1.0"],
        ]
    assert [row["late"] for row in table("out/grades.csv")] == ["no", "yes", "no", "no"]
