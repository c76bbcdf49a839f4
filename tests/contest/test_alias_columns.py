"""Which column of a roster gives the names that are published."""

from pathlib import Path

import pytest
from contest_kit import PICKER, hold, write_contest, write_entry
from support import run

from referee.contest.roster.people import read_roster
from referee.errors import InputError


def aliases(text):
    Path("roster.csv").write_text(text, encoding="utf-8")
    return [person.alias for person in read_roster(Path("roster.csv")).people]


@pytest.mark.parametrize(
    "title",
    [
        *("Pseudonym", "NICKNAME", "Handle", "screen_name", "Public name", "Code-name"),
        *("Leaderboard name (optional)", "Your nickname for the leaderboard:", "Team alias"),
        *("Spitzname", "Öffentlicher Name", "Pseudo", "Nom de code", "Seudónimo", "Tu apodo"),
    ],
)
def test_a_title_that_means_alias(title):
    assert aliases(f"name,{title}\nAna Lima,Otter\nBo Ek,\n") == ["Otter", ""]


@pytest.mark.parametrize(
    "title",
    [
        *("Display Name", "Preferred Name", "Short name", "Anzeigename", "Nom d'usage"),
        *("GitHub handle", "Email alias", "Alias (3141)", "Pseudocode", "Team name", "Leaderboard"),
    ],
)
def test_a_title_that_does_not(title):
    assert aliases(f"name,{title}\nAna Lima,Ana\n") == [""]


def test_a_student_called_nick_is_no_header():
    assert aliases("First name,Role,Handle\nNick,Student,Otter\n") == ["Otter"]


def test_of_two_columns_the_one_called_alias_or_the_only_one_in_use_counts():
    assert aliases("name,nickname,alias\nAna Lima,Ana,Otter\n") == ["Otter"]
    assert aliases("name,alias,pseudonym\nAna Lima,,Otter\n") == ["Otter"]
    with pytest.raises(InputError, match="'Nickname' and 'Pseudonym'; give the title `alias`"):
        aliases("name,Nickname,Pseudonym\nAna Lima,Ana,Otter\n")


def hold_a_class(title):
    """Cy hands nothing in."""
    Path("roster.csv").write_text(f"name,{title}\nAna Lima,Otter\nBo Ek,Lynx\nCy Dahl,Wren\n")
    Path("ruler.sh").write_text(PICKER.format(place=99))
    for place, name in enumerate(["Ana Lima.sh", "Bo Ek.sh"]):
        write_entry(name, PICKER.format(place=place))
    marks = {"format": "benchmark", "games": 2, "against": {"ruler.sh": "50%"}}
    write_contest(roster="roster.csv", stages=[marks])
    hold()


def graded_names():
    return [line.split(",")[0] for line in Path("out/grades.csv").read_text().splitlines()[1:]]


def test_a_new_contest_plays_under_the_pseudonyms():
    hold_a_class("Pseudonym")
    assert graded_names() == ["Otter", "Lynx", "Wren"]


def test_an_older_contest_keeps_the_real_names_that_it_played_under():
    hold_a_class("Totem")  # which is ignored, as older releases ignored Pseudonym
    for name in ("roster.csv", "out/private/roster.csv", "out/run.yaml"):
        content = Path(name).read_bytes().replace(b"Totem", b"Pseudonym")
        Path(name).write_bytes(content.replace(b"referee-run/3", b"referee-run/2"))
    # An older release did not write these, or not like this.
    for name in (".derived", "standings.csv", "grades.csv", "gradebook.csv"):
        Path("out", name).unlink()
    run("verify", "out")
    run("report", "out")
    hold()
    assert graded_names() == ["Ana Lima", "Bo Ek", "Cy Dahl"]
