"""An entrant keeps its name when others arrive or leave."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from authoring import scripted_bot, write

import referee
from referee.bots.spec import resolve


def hand_in(path, version=1):
    scripted_bot(path, before=f"# {path}, version {version}")


def ladder(*bots):
    """Each active bot's name, with the comment in its program."""
    table = referee.league("dominoes", bots, games=0, out="out", sandbox=False)
    names = {}
    for line in (line for line in table.ratings if line.active):
        [code] = Path("out/entries").glob(f"*-{line.hash[:12]}/*.py")
        names[line.name] = code.read_text().split("# ")[1].partition("\n")[0]
    return names


def test_a_changed_entry_keeps_its_name_and_address_when_a_namesake_arrives():
    def addresses():
        with open(referee.report("out", all_entrants=True)) as links:
            return {row["name"]: row["path"] for row in csv.DictReader(links)}

    hand_in("entries/ann.py")
    ladder("entries/*")
    before = addresses()
    hand_in("entries/ann.py", 2)
    hand_in("entries/ann/bot.py")
    assert ladder("entries/*") == {
        "ann": "entries/ann.py, version 2",
        "ann-2": "entries/ann/bot.py, version 1",
    }
    assert addresses()["ann"] == before["ann"]


def test_a_namesake_does_not_take_the_name_of_one_that_leaves():
    hand_in("entries/ann/bot.py")
    hand_in("entries/ann.py")
    before = ladder("entries/*")
    shutil.rmtree("entries/ann")
    hand_in("entries/ann.py", 2)
    assert ladder("entries/*") == before | {"ann-2": "entries/ann.py, version 2"}


def test_entries_that_differ_by_their_folders():
    hand_in("entries/ann/bot.py")
    ladder("entries/*/bot.py")
    hand_in("entries/bob/bot.py")
    assert sorted(ladder("entries/*/bot.py")) == ["bob/bot", "bot"]
    shutil.rmtree("entries")
    hand_in("entries/cy/bot.py")
    assert ladder("entries/*/bot.py") == {
        "bot": "entries/ann/bot.py, version 1",
        "bob/bot": "entries/bob/bot.py, version 1",
        "cy/bot": "entries/cy/bot.py, version 1",
    }


def test_an_entry_in_another_form_or_folder_is_the_next_version():
    hand_in("week1/ann.py")
    ladder("week1/*")
    hand_in("week2/ann/bot.py")
    assert ladder("week2/*") == {"ann": "week2/ann/bot.py, version 1"}


def test_an_authors_bot_keeps_the_name_that_told_it_from_another():
    hand_in("old/bot.py")
    hand_in("new/bot.py")
    ladder("old/bot.py", "new/bot.py")
    hand_in("new/bot.py", 2)
    assert ladder("new/bot.py") == {
        "old/bot": "old/bot.py, version 1",
        "new/bot": "new/bot.py, version 2",
    }


def test_a_student_keeps_a_name_that_a_latecomer_shares():
    hand_in("download/Wei Wang_48_assignsubmission_file/bot.py")
    hand_in("download/Ana Lima_50_assignsubmission_file/bot.py")
    stages = [{"format": "round-robin", "games": 2}]
    contest = {"game": "dominoes", "bots": ["download"], "stages": stages, "sandbox": False}
    write("contest.yaml", json.dumps(contest))
    referee.tournament("contest.yaml", out="cup")
    hand_in("download/Wei Wang_7_assignsubmission_file/bot.py")
    result = referee.tournament("contest.yaml", out="cup", admit="Wei Wang (7)")
    assert sorted(line.name for line in result.standings) == [
        "Ana Lima",
        "Wei Wang",
        "Wei Wang (7)",
    ]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("owl-4.0.2", "owl-4.0.2"),
        ("owl-17.1-avx2", "owl-17.1-avx2"),
        ("owl.v2", "owl.v2"),
        ("owl-4.0.2.py", "owl-4.0.2"),
        ("owl-4.0.2.tar.gz", "owl-4.0.2"),
        ("owl.out", "owl"),
    ],
)
def test_a_version_number_is_part_of_a_name(file, name):
    write(file, "#!/bin/sh\n", 0o755)
    assert [resolve(spec, "dominoes").name for spec in (file, f"./{file} -x")] == [name] * 2
