"""Leagues that take a contest file, and contests that take a league's bots."""

import json
from pathlib import Path

import pytest
from seasons import BROKEN, program, write_contest
from support import run, run_json

import referee
from referee.contest.record import ContestRecord

LADDER = Path("ladder")
KEYS = {"bots": ["entries/*", "expert"], "sandbox": False, "limits": {"move_time": "3s"}}


def hand_in(**programs):
    Path("entries").mkdir(exist_ok=True)
    for name, content in programs.items():
        Path("entries", f"{name}.py").write_bytes(content)


def league(games=12):
    return referee.league(contest="contest.yaml", out=LADDER, games=games, jobs=1)


def playing(result):
    return {line.name: line for line in result.ratings if line.active}


def test_a_ladder_follows_the_file_and_gives_its_last_good_versions_to_the_final():
    write_contest(**KEYS, seed="the-finals-secret")
    hand_in(ana_lima=program(), bob_stone=program(place=-1), cyd_young=program("EARLIER"))
    first = run_json("league", "--contest", "contest.yaml", "--out", LADDER, "--games", 12)
    assert sorted(line["name"] for line in first["ratings"]) == [
        "<b>Yak</b>",
        "Fox",
        "Owl",
        "expert",
    ]

    hand_in(bob_stone=BROKEN, cyd_young=program("LATEST", -1))
    result = league(40)
    assert result.refused == {"Fox": "it did not build"}
    assert [playing(result)[name].version for name in ("Fox", "<b>Yak</b>")] == [1, 2]
    assert result.record.settings.limits.move_ms == 3000
    assert result.record.settings.seed != "the-finals-secret"
    run("report", LADDER)
    shown = (LADDER / "run.yaml").read_text() + (LADDER / "site/index.html").read_text()
    assert not any(word in shown for word in ("Stone", "bob", "cyd"))

    Path("final.yaml").write_text(
        json.dumps(
            {
                "game": "dominoes",
                "bots": "ladder",
                "sandbox": False,
                "stages": {"format": "single-elimination", "games": 2},
            }
        )
    )
    run("tournament", "final.yaml", "--out", "final")
    entered = [(each.name, each.draw) for each in ContestRecord.read(Path("final")).entrants]
    assert entered == [(name, None) for name in playing(result)]
    assert any("LATEST" in path.read_text() for path in Path("final/entries").rglob("*.py"))
    assert not any("EARLIER" in path.read_text() for path in Path("final/entries").rglob("*.py"))

    # The ladder may move on, and the final still resumes as it began.
    digest = ContestRecord.read(Path("final")).digest
    hand_in(ana_lima=program("later"))
    league()
    assert referee.tournament("final.yaml", out="final").digest == digest
    run("verify", LADDER, "final")


def test_one_file_serves_both_and_says_who_has_left():
    write_contest(**KEYS)
    hand_in(ana_lima=program(), bob_stone=program(place=-1), cyd_young=program())
    league()
    Path("entries/cyd_young.py").unlink()
    write_contest(**KEYS, withdrawn=["Bob Stone"])
    assert sorted(playing(league(2))) == ["Owl", "expert"]
    result = referee.tournament("contest.yaml", league=LADDER, out="final")
    assert sorted(result.record.playing) == ["Owl", "expert"]
    run("report", "final", "--entrant", "Ana Lima")


def test_a_league_may_begin_with_no_bots():
    write_contest()
    assert league(0).ratings == []
    run("verify", LADDER)
    run("report", LADDER)
    with pytest.raises(referee.InputError, match="takes its names from a roster"):
        referee.league("dominoes", ["heavy"], out=LADDER, games=0)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("league", "--out", "other"), "name the league's game"),
        (("league", "go", "--contest", "contest.yaml", "--out", "other"), "not of go"),
        (("league", "dominoes", "heavy", "--contest", "contest.yaml", "--out", "other"), "`bots`"),
        (("tournament", "contest.yaml", "--league", "other"), "no league in other"),
        (("tournament", "contest.yaml", "--league", "match"), "only a league's bots"),
    ],
)
def test_mistakes_are_named(words, message):
    write_contest()
    referee.match("dominoes", ["heavy", "random"], games=2, out="match")
    assert message in run(*words, expect=2).stderr
    assert not Path("other").exists()


def test_a_check_and_a_league_both_take_the_limits_of_the_first_stage():
    stages = [{"format": "swiss", "limits": {"move_time": "700ms"}}, "single-elimination"]
    write_contest(roster=None, sandbox=False, limits={"memory": "300MB"}, stages=stages)
    words = ("check", "dominoes", "heavy", "--contest", "contest.yaml", "--only", "builds")
    limits = run_json(*words)["limits"]
    assert (limits["move_ms"], limits["memory_mb"]) == (700, 300)
    assert league(0).record.settings.limits.to_json() == limits
