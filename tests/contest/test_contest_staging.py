"""Late entries, replays of one match, and playing or revealing a round at a time."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml
from contest_kit import (
    PICKER,
    QUITTER,
    Stop,
    hold,
    hold_until,
    logs,
    outcome,
    write_contest,
    write_entry,
    write_pickers,
)
from support import run

import referee
from referee.checks.audit import Audit
from referee.contest import read_contest
from referee.errors import InputError
from referee.runs.folder.run_folder import RunFolder

MARKS = {"name": "marks", "format": "benchmark", "games": 2, "against": {"steady.sh": "50%"}}
GROUPS = {"name": "groups", "format": "round-robin", "games": 2, "groups": 2, "advance": 4}
HEATS = {"name": "heats", "format": "swiss", "rounds": 3, "games": 2, "advance": 4}
FINALS = {"name": "finals", "format": "single-elimination", "games": 2, "extra_sets": 0}


@pytest.fixture(autouse=True)
def entries(own_folder):
    write_pickers("abcde")
    Path("steady.sh").write_text(PICKER.format(place=0))


def faults():
    return Audit(Path("out")).faults


def enter(name="late"):
    write_entry(f"{name}.sh", PICKER.format(place=7))


def matches(games):
    return sorted({name.rpartition("/")[0] for name in games})


def seed(log):
    return next(line for line in log.splitlines() if line.startswith(b"seed"))


def site(out, **arguments):
    """The files of a run's site, without the time of the last update."""
    top = referee.report(out, **arguments).parent
    files = {str(p.relative_to(top)): p.read_bytes() for p in top.rglob("*") if p.is_file()}
    return {name: re.sub(rb"Updated <time.*", b"", content) for name, content in files.items()}


def test_a_late_entry_gets_its_marks_and_joins_the_smallest_group():
    write_contest(stages=[MARKS, GROUPS, FINALS])
    before, old = hold(until="groups"), logs()
    enter()
    with pytest.raises(InputError, match=r"'late' is new \(to let it in, add --admit late\)"):
        hold()
    hold_until(0, admit="Late")
    assert faults() == []
    enter("later")
    with pytest.raises(InputError, match="still has games to play in marks"):
        hold(admit="later")
    Path("entries/later.sh").unlink()
    done = run("tournament", "contest.yaml", "--out", "out", "--admit", "late")
    assert "late was admitted in groups" in done.stdout
    assert "Group B" in done.stdout
    assert "lost" not in done.stderr
    result = read_contest("out")
    assert old.items() < logs().items()
    assert [len(lines) for lines in before.stages[1].groups.values()] == [3, 2]
    groups = result.to_json()["stages"][1]["groups"]
    assert "late" in [line["name"] for line in groups[1]["standings"]]
    assert [line.games for line in result.stages[1].standings] == [4] * 6
    assert "\nlate,played,0" in Path("out/grades.csv").read_text()
    assert (len(result.record.rulings), faults()) == (1, [])

    enter("later")
    with pytest.raises(
        InputError, match=r"'finals' has begun, so it cannot take a late.*--redo finals"
    ):
        hold(admit="later")
    assert len(hold(admit="later", redo="finals").standings) == 7
    assert faults() == []


def test_a_late_entry_needs_no_game_against_a_bot_that_left_after_the_stage():
    stages = [{**GROUPS, "groups": 1}, FINALS]
    write_contest(stages=stages)
    hold(until="groups")
    Path("entries/a.sh").unlink()
    enter()
    write_contest(stages=stages, withdrawn=["a"])
    groups = hold(admit="late", until="groups").stages[0]
    walkovers = [set(match.players) for match in groups.matches if not match.games]
    assert (groups.finished, walkovers, faults()) == (True, [{"a", "late"}], [])


def test_a_mended_entry_joins_the_next_swiss_round():
    write_contest(stages=[HEATS])
    write_entry("late.py", "def (:\n")
    hold(until="heats/1")
    old, shown = logs(), site("out")
    with pytest.raises(InputError, match="does not compile"):
        hold(admit="late")
    Path("entries/late.py").unlink()
    enter()
    result = hold(admit="late")
    assert [m.round for m in result.stages[0].matches if "late" in m.players] == [2, 3]
    assert (old.items() < logs().items(), result.left_out, faults()) == (True, [], [])
    assert site("out", until="heats/1") == shown
    for name, message in (("a", "in the contest already"), ("zed", "unknown late entry 'zed'")):
        with pytest.raises(InputError, match=message):
            hold(admit=name)
    enter("later")
    with pytest.raises(InputError, match=r"no round left to join.*--redo heats/3"):
        hold(admit="later")
    result = hold(admit="later", redo="heats")
    assert sum(len(match.players) for match in result.stages[0].matches) == 3 * 7
    assert faults() == []


def test_a_group_match_is_replayed_on_new_deals_with_only_its_side_of_the_bracket():
    write_pickers("abcdefgh")
    write_contest(stages=[{**GROUPS, "groups": 4}, FINALS])
    hold()
    old = logs()
    hold(redo="groups/1/2")
    new, aside = logs(), logs("out/set-aside/redo-1")
    assert matches(aside) == [
        "1-groups/round-01/match-002",
        "2-finals/round-01/match-002",
        "2-finals/round-02/match-001",
    ]
    assert {name: log for name, log in new.items() if name not in aside} | aside == old
    assert [seed(new[name]) == seed(old[name]) for name in aside] == [False] * 6
    assert faults() == []

    run_file = Path("out/run.yaml")
    record = yaml.safe_load(run_file.read_text())
    del record["rulings"][0]["kept"]
    run_file.write_text(yaml.safe_dump(record))
    assert "its deal does not follow" in faults()[0]


def test_a_knockout_match_is_replayed_with_what_it_feeds_whenever_it_is_killed(monkeypatch):
    write_pickers("abcdefgh")
    write_contest(stages=[FINALS])
    hold()
    shutil.copytree("out", "unbroken")
    old, unbroken = logs(), hold("unbroken", redo="finals/1/1")
    move_aside = RunFolder.move_aside

    def move_one(*arguments):
        move_aside(*arguments)
        raise Stop

    with monkeypatch.context() as patch, pytest.raises(Stop):
        patch.setattr(RunFolder, "move_aside", move_one)
        hold(redo="finals/1/1")
    hold_until(0, redo="finals/1/1")
    assert faults() == []
    with pytest.raises(InputError, match="still has games to play in finals, round 1"):
        hold(redo="finals/1/2")
    result = hold(redo="finals/1/1")
    aside = logs("out/set-aside/redo-1")
    assert matches(aside) == [f"1-finals/round-0{round}/match-001" for round in (1, 2, 3)]
    assert {name for name, log in logs().items() if log != old[name]} == set(aside)
    assert not set(map(seed, aside.values())) & set(map(seed, logs().values()))
    assert (outcome(result), len(result.record.rulings), faults()) == (outcome(unbroken), 1, [])


def test_a_swiss_match_is_replayed_with_the_later_rounds():
    write_contest(stages=[HEATS])
    first = hold().stages[0].matches[0]
    write_contest(stages=[HEATS], disqualified=[first.players[0]])
    hold()
    for redo, message in (
        ("heats/1/1", "is disqualified, so its match cannot be played"),
        ("heats/1/3", "match 3 of heats, round 1 is a bye"),
        ("heats/1/4", "the last match of heats, round 1 is 3, not 4"),
        ("heats/1/0", "STAGE/ROUND/MATCH"),
        ("heats/1/1/1", "STAGE/ROUND/MATCH"),
    ):
        with pytest.raises(InputError, match=message):
            hold(redo=redo)
    old, result = logs(), hold(redo="heats/1/2")
    assert matches(old.keys() - logs("out/set-aside/redo-1")) == [first.id]
    assert (result.standings[-1].status, faults()) == ("disqualified", [])
    write_entry(f"{first.players[1]}.sh", QUITTER)
    with pytest.raises(InputError, match="only --redo of a stage or round takes a new one"):
        hold(redo="heats/1/2")


def test_a_revealed_round_is_the_site_of_a_run_that_stopped_there():
    stages = [MARKS, {**HEATS, "rounds": 2}, FINALS]
    write_contest(stages=stages)
    stopped = {}
    for until in ("marks", "heats/1", "heats", "finals/1"):
        result = hold(until=until)
        assert (result.finished, result.digest, faults()) == (False, None, [])
        assert len(logs()) == result.games
        stopped[until] = site("out"), result.to_json()
    assert not any("finals-round-02" in path for path in stopped["finals/1"][0])
    finalist = hold().standings[0].name
    enter(finalist)
    hold(redo="finals/2")
    write_contest(stages=stages, disqualified=[finalist])
    digest, whole = hold().digest, site("out")
    assert digest.encode() in whole["index.html"]
    for until, (pages, state) in stopped.items():
        assert site("out", until=until) == pages
        assert hold(until=until).to_json() == state
    assert (read_contest("out").digest, faults()) == (digest, [])
    assert site("out", until="finals/2")["index.html"] == whole["index.html"]


def test_the_commands_stop_and_reveal():
    write_contest(stages=[GROUPS, FINALS])
    done = run("tournament", "contest.yaml", "--out", "out", "--until", "finals/1", "--watch")
    assert done.returncode == 0
    assert "standings so far" in done.stdout
    assert "referee report out --until finals/1" in done.stdout
    shown = json.loads(run("report", "out", "--until", "groups", "--json").stdout)
    assert shown["replays"] == 8 < len(logs())
    assert "Group B" in Path(shown["page"]).read_text()
    for until, message in (("finals/3", "is 2, not 3"), ("final", "did you mean 'finals'")):
        with pytest.raises(InputError, match=message):
            hold(until=until)
        with pytest.raises(InputError, match=message):
            referee.report("out", until=until)
