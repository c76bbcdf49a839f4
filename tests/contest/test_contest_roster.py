"""From a roster and its entries to grades, with nobody's name in what is published."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest
from contest_kit import PICKER, hold, write_contest, write_entry
from support import run, run_json

import referee
from referee.bots.copies.workspace import Workspaces
from referee.contest.entries import enter_bots
from referee.contest.file import read_contest_file
from referee.contest.roster.people import read_roster
from referee.errors import InputError
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Run

MARKS = [{"name": "marks", "format": "benchmark", "games": 2, "against": {"ruler.sh": "50%"}}]
CLEAN = "name,id,alias\nAna Lima,7,Otter\nZoë Berg,8,Lynx\n"


def save_roster(content):
    Path("roster.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return Path("roster.csv")


def set_up(roster, entries=(), **keys):
    save_roster(roster)
    Path("ruler.sh").write_text(PICKER.format(place=99))
    for place, name in enumerate(entries):
        write_entry(name, PICKER.format(place=place))
    write_contest(**{"roster": "roster.csv", "stages": MARKS, **keys})


def enter_all():
    contest = read_contest_file(Path("contest.yaml"))
    return enter_bots(Run(contest.game, RunOptions(), Observer(), Workspaces()), contest, None)


def owners(entered):
    return {
        entry: [p.label for p in people] for entry, people in entered.roster_report.owners.items()
    }


def grades():
    with open("out/grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "\ufeffsep=|\r" + CLEAN.replace(",", "|").replace("\n", "\r"),
        "Students, spring term,\n,,\n NAME ,Id,ALIAS,\n\nAna  Lima,7,Otter,\n,,\nZoë Berg,8,Lynx",
        "Last name,First name,ID number,Alias\nLima,Ana,7,Otter\nBerg,Zoe\u0308,8,Lynx\n",
        "name,id,alias,team\nAna Lima,7,Otter,#N/A\nZoë Berg,8,Lynx,-\nTotal,15,,\n",
        "Name;Vorname;Matrikelnummer;alias\nLima;Ana;7;Otter\nBerg;Zoë;8;Lynx\n",
        "OrgDefinedId,Last Name,First Name,alias\n#7,Lima,Ana,Otter\n#8,Berg,Zoë,Lynx\n",
        "Student,ID,alias,Email etiquette (31)\n,,,Manual Posting\n    Points Possible,,,10\n"
        'Ana Lima,7,Otter,9\nZoë Berg,8,Lynx,3\n"Student, Test",9,,\n',
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    people = read_roster(save_roster(content)).people
    assert [(p.name, p.ids, p.alias, p.team) for p in people] == [
        ("Ana Lima", ["7"], "Otter", ""),
        ("Zoë Berg", ["8"], "Lynx", ""),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\3\4", "save it as CSV"),
        ("Ana Lima,ana@mail.org\n", "no header"),
        ("name,id\n", "lists nobody"),
        ("name,id\nLima, Ana,7\n", "line 2: it has more cells"),
        ('name,id\n"Ana Lima,7\nBo Ek,8\n', "line 2: a quote is left open"),
        ("name\nAna Lima\nana lima\n", "listed twice"),
        (CLEAN + "Bo Ek,9,otter\n", "line 4: the alias 'otter' is on line 2 too"),
        ("name,seed\nAna,first\n", "line 2: a seed is a whole number"),
        ("name,seed,team\nAna,1,Owls\nBo,2,Owls\n", "two seeds"),
    ],
)
def test_a_bad_roster_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        read_roster(save_roster(content))


def test_every_match_is_certain_or_reported():
    roster = 'name,id,email\n"Lima, Ana",1,\nBo Ek,s200,\nZoë Berg,3,\nCy Dahl,4,cyd@example.org\n'
    roster += "Wei Wang,5,\nWei Wang,6,\nIda Maria Holm,7,\n"
    files = ["ana_lima", "S200", "zoe-berg", "cyd", "Wei Wang", "Ida Holm", "Ana Lim"]
    set_up(roster, [f"{name}.sh" for name in files], bots=["entries/*", "random"])
    entered = enter_all()
    assert owners(entered) == {
        "ana_lima": ["Lima, Ana"],
        "S200": ["Bo Ek"],
    }
    guesses = entered.roster_report.guesses
    assert {entry: guess.people[0].label for entry, guess in guesses.items()} == {
        "zoe-berg": "Zoë Berg",
        "cyd": "Cy Dahl",
        "Ida Holm": "Ida Maria Holm",
    }
    assert set(entered.roster_report.unmatched) == {"Wei Wang", "Ana Lim"}
    assert entered.roster_report.absent == ["Wei Wang (5)", "Wei Wang (6)"]


@pytest.mark.parametrize(
    ("ids", "matched"),
    [(("Participant 41", "Participant 42"), 2), (("Participant 41", None), 1), (("x", None), 0)],
)
def test_namesakes_in_a_download_need_ids(ids, matched):
    for number in (41, 42):
        write_entry(f"Wei Wang_{number}_assignsubmission_file/bot.sh", PICKER.format(place=number))
    set_up("Identifier,Full name\n" + "".join(f"{id},Wei Wang\n" for id in ids if id))
    report = enter_all().roster_report
    assert (len(report.owners), len(report.unmatched)) == (matched, 2 - matched)
    assert all(entry[-3:-1] in people[0].ids for entry, people in report.owners.items())


def test_a_dry_run_checks_the_roster_and_estimates_the_time():
    long_name = "Wolfeschlegelsteinhausen, Hubert Blaine"
    with zipfile.ZipFile("all.zip", "w") as download:
        download.writestr("wolfeschlegelsteinhausenhubertblaine_LATE_11_901_a.sh", "exit 1")
        download.writestr("strangersam_13_902_b.sh", "exit 2")
    set_up(f'Student,ID\n"{long_name}",11\n"Ek, Bo",12\n', bots="all.zip")
    Path("ruler.sh").write_text("exit 3")
    said = run("tournament", "contest.yaml", "--dry-run").stdout
    assert f"  {long_name}: fails" in said
    assert f"Absent\n  Ek, Bo\n\nUnmatched\n  strangersam\n\nMarked late\n  {long_name}\n" in said
    assert "Estimated time: about " in said


def test_the_estimate_follows_the_bots_pace():
    slow = "sleep 0.1; exit 1"
    write_entry("slow.sh", slow)
    write_entry("slow too.sh", slow)
    write_contest(stages=[{"format": "round-robin", "games": 1000}])
    found = run_json("tournament", "contest.yaml", "--dry-run", "--jobs", "2")
    assert found["seconds"] >= 1000 * 0.1 / 2


def test_teams_seeds_and_every_status():
    roster = "name,Status,team,seed\nAna Lima,a,Owls,\nBo Ek,b,owls,\nCy Dahl,c,,2\nDi Fox,d,,1\n"
    roster += "Ed Gray,e,,\nFay Hill,f,,\nGil Ito,g,,\n"
    names = ["Ana Lima", "Bo Ek", "Cy Dahl", "Di Fox", "Ed Gray", "guest"]
    set_up(roster, [f"{n}.sh" for n in names])
    write_entry("Fay Hill.py", "print(")
    write_contest(roster="roster.csv", stages=MARKS, withdrawn="Dahl, Cy", disqualified="ed gray")
    assert enter_all().roster_report.passed_over == {"Bo Ek": "Ana Lima"}
    assert hold().record.playing[:2] == ["Di Fox", "Cy Dahl"]
    rows = grades()
    assert list(rows[0])[:6] == ["name", "roster_name", "roster_Status", "team", "seed", "status"]
    assert [(row["name"], row["status"], bool(row["score_ruler"])) for row in rows] == [
        *[("Owls", "played", True)] * 2,
        ("Cy Dahl", "withdrawn", False),
        ("Di Fox", "played", True),
        ("Ed Gray", "disqualified", False),
        ("Fay Hill", "left out", False),
        ("Gil Ito", "absent", False),
        ("guest", "played", True),
    ]


def test_a_teams_entry_that_does_not_build_gives_way_to_one_that_does():
    set_up("name,team\nAna Lima,Owls\nBo Ek,Owls\nCy Dahl,\n", ["Bo Ek.sh", "Cy Dahl.sh"])
    write_entry("Ana Lima.py", "print(")
    assert enter_all().roster_report.in_words()["Passed over"] == [
        "Ana Lima (does not build), because Bo Ek plays in its place"
    ]
    digest = hold().record.digest
    assert [row["status"] for row in grades()[:3]] == ["played"] * 3
    assert hold().record.digest == digest


def test_aliases_keep_every_name_out_of_what_is_published():
    roster = "name,email,alias,team\nAna Limberg,al7@example.org,Otter,\nBo Ekstrom,,Lynx,\n"
    roster += "Cy Dahlman,,,\nDi Foxley,,Wren,\nEd Grayson,,,Grayson Boys\nFay Hillier,,Newt,\n"
    files = ["Ana Limberg/limberg_bot.sh", "Cy Dahlman.sh", "Ed Grayson.sh", "Fay Hilier.sh"]
    set_up(roster, files)
    write_entry("Ana Limberg/limberg_notes.txt", "")
    write_entry("Bo Ekstrom/ekstrom.py", "print(")
    write_entry("Di Foxley/foxley.pdf", "")
    first = hold()
    assert sorted(first.record.playing) == ["Entrant 1", "Entrant 2", "Entrant 3", "Otter"]
    assert "ekstrom.py" in first.build_output("Lynx")

    # A mended entry, a ruling, and a match that the teacher settles by an id.
    Path("Di Foxley.sh").write_text(PICKER.format(place=7))
    roster = roster.replace("Fay Hillier,,", "Fay Hillier,Fay Hilier,")
    set_up(roster, bots=["entries/*", "Di Foxley.sh"], withdrawn="al7@example.org")
    result = hold(admit="foxley, di")
    assert [ruling.name for ruling in result.record.rulings] == ["Otter", "Wren"]
    statuses = [row["status"] for row in grades()]
    assert statuses == ["withdrawn", "left out", "played", "played", "played", "played"]

    referee.report("out")
    private = shutil.ignore_patterns("private", "entries", "builds", "stderr", "grade*.csv")
    shutil.copytree("out", "public", ignore=private)
    files = [path for path in Path("public").rglob("*") if path.is_file()]
    assert {"run.yaml", "standings.csv", "results.jsonl", "otter.html"} <= {f.name for f in files}
    published = b"".join(bytes(path) + path.read_bytes() for path in files).lower()
    for word in b"limberg ekstrom dahlman foxley grayson hillier hilier al7@".split():
        assert word not in published
    run("verify", "public")
    shutil.copy("out/grades.csv", "public")
    assert "grades.csv is not checked" in run("verify", "public").stdout
    Path("out/grades.csv").write_text(Path("out/grades.csv").read_text().replace("left out", "x"))
    assert "grades.csv, line 3" in run("verify", "out", expect=1).stdout

    save_roster(roster.replace("Otter", "Stoat"))
    with pytest.raises(InputError, match="has played as 'Otter'"):
        hold()
    save_roster(roster.replace("alias", "remark"))
    with pytest.raises(InputError, match="real names would be published"):
        hold()


def test_a_roster_can_come_after_the_games_but_aliases_cannot():
    set_up("name,id\nAna Lima,al7\nBo Ek,be8\n", ["al7.sh", "be8.sh"])
    write_contest(stages=MARKS)
    digest = hold().digest
    write_contest(stages=MARKS, roster="roster.csv")
    assert hold().digest == digest
    assert [(row["name"], row["roster_name"]) for row in grades()] == [
        ("al7", "Ana Lima"),
        ("be8", "Bo Ek"),
    ]
    save_roster("name,id,alias\nAna Lima,al7,Otter\nBo Ek,be8,Lynx\n")
    with pytest.raises(InputError, match="start afresh"):
        hold()


def test_a_platforms_team_and_a_folders_name_are_matched():
    for member in ("Lima_Ana_al7_4021", "Ek_Bo_be8_4022"):
        write_entry(f"Team 9/{member}/bot.sh", PICKER.format(place=1))
    for folder in ("cd9", "Di Fox"):
        write_entry(f"../more/{folder}/bot.sh", PICKER.format(place=2))
    roster = (
        "name,login,alias\nAna Lima,al7,Otter\nBo Ek,be8,Lynx\nCy Dahl,cd9,Wren\nDi Fox,,Newt\n"
    )
    set_up(roster, bots=["entries/*", "more/*/bot.sh"])
    entered = enter_all()
    assert list(entered.entries.draws) == ["Lynx & Otter", "Newt", "Wren", "ruler"]
    assert not any(entered.roster_report.in_words().values())
