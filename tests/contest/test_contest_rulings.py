import shutil
from contextlib import chdir
from pathlib import Path

import pytest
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
from referee.checks.audit import Audit
from support import run

from referee.contest import read_contest
from referee.contest.schedule import ContestSchedule
from referee.errors import InputError
from referee.runs.folder.run_folder import RunFolder

LEAGUE = [{"name": "league", "format": "round-robin", "games": 6}]
SHORT = [
    {"name": "heats", "format": "swiss", "rounds": 2, "games": 2, "advance": 2},
    {"name": "finals", "format": "single-elimination", "games": 2, "extra_sets": 0},
]


@pytest.fixture(autouse=True)
def entries(own_folder):
    write_pickers("abcde")
    write_contest()


@pytest.fixture(scope="module")
def played_once(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("played")):
        write_pickers("abcde")
        write_contest()
        hold()
        return Path("out").absolute()


@pytest.fixture
def finished(played_once, own_folder):
    """The result of the usual contest, with a copy of its folder in `out`."""
    return read_contest(shutil.copytree(played_once, "out"))


def faults():
    return Audit(ContestSchedule, Path("out")).faults


def games_of(name, result):
    return [row.id for row in result.rows() if name in row.players]


def test_a_withdrawal_midway_keeps_what_was_played_and_gives_walkovers():
    write_contest(stages=LEAGUE)
    hold_until(8)
    before = read_contest("out")
    leaver = before.stages[0].entrants[0]
    Path(f"entries/{leaver}.sh").unlink()
    write_contest(stages=LEAGUE, withdrawn=[leaver.upper()])
    result = hold()
    assert games_of(leaver, result) == games_of(leaver, before)
    line = next(line for line in result.stages[0].standings if line.name == leaver)
    assert (line.status, line.games) == ("withdrawn", 24)
    assert line.walkovers == 24 - len(games_of(leaver, before)) > 0
    assert faults() == []
    assert outcome(hold()) == outcome(result)

    Path("out/games", games_of(leaver, before)[0] + ".yaml").unlink()
    assert "000001.yaml is missing" in faults()[0]
    with pytest.raises(InputError, match="is no longer entered; put the log back"):
        hold()


def test_a_withdrawn_bot_gives_up_its_place_in_the_next_stage(played_once):
    leader = read_contest(played_once).stages[0].standings[0].name
    hold_until(21)
    write_contest(withdrawn=[leader])
    heats, finals = hold().stages
    assert list(finals.entrants) == [s.name for s in heats.standings if s.name != leader]
    assert faults() == []


def test_disqualifying_the_champion_afterwards_promotes_everyone_and_keeps_the_digest(finished):
    before = finished
    champion, *others = (placing.name for placing in before.standings)
    write_contest(disqualified=[champion])
    done = run("tournament", "contest.yaml", "--out", "out")
    assert f"Ruling: {champion} was disqualified in finals" in done.stderr
    after = read_contest("out")
    assert [placing.name for placing in after.standings] == [*others, champion]
    assert (after.digest, after.games) == (before.digest, before.games)
    assert after.stages[0].standings == before.stages[0].standings
    assert faults() == []


def test_a_ruling_is_lifted_only_by_playing_again():
    write_contest(stages=SHORT, withdrawn=["a"])
    assert games_of("a", hold()) == []
    write_contest(stages=SHORT)
    with pytest.raises(InputError, match=r"'a' is no longer withdrawn .*--redo heats/1"):
        hold()
    result = hold(redo="heats/1")
    assert games_of("a", result)
    assert [ruling.kind for ruling in result.record.rulings] == ["withdrawn", "redo"]


def test_a_redo_moves_logs_aside_and_plays_on_new_deals(finished):
    old, old_table = logs(), Path("out/standings.csv").read_text()
    hold(redo="Heats/3")
    new, aside = logs(), logs("out/set-aside/redo-1")
    kept = {name: log for name, log in old.items() if name < "1-heats/round-03"}
    assert kept.items() <= new.items()
    assert kept | aside == old
    assert Path("out/set-aside/redo-1/standings.csv").read_text() == old_table

    def seeds(games):
        return {line for log in games for line in log.splitlines() if line.startswith(b"seed")}

    assert not seeds(aside.values()) & seeds(new.values())
    assert faults() == []


def test_only_a_redo_takes_a_replaced_entry(finished):
    finalist = finished.stages[1].entrants[0]
    write_entry(f"{finalist}.sh", QUITTER)
    with pytest.raises(InputError, match=f"the bot '{finalist}' has changed"):
        hold()
    result = hold(redo="finals")
    assert [found.first.place["stage"] for found in result.forfeits] == ["finals"]
    assert result.standings[3].name == finalist
    assert len(list(Path("out/entries").glob(f"{finalist}-*/"))) == 2
    assert faults() == []
    assert hold(redo="heats/2").forfeits[0].first.place["round"] in (2, 3)
    assert faults() == []


def test_a_replacement_that_does_not_build_changes_nothing(finished):
    before = Path("out/run.yaml").read_text(), logs()
    Path("entries/a.sh").unlink()
    write_entry("a.py", "def (:\n")
    with pytest.raises(InputError, match="does not compile"):
        hold(redo="finals")
    assert (Path("out/run.yaml").read_text(), logs()) == before


def test_a_mended_entry_joins_when_everything_is_played_again():
    write_contest(stages=SHORT)
    write_entry("late.py", "def (:\n")
    hold()
    Path("entries/late.py").unlink()
    write_entry("late.sh", PICKER.format(place=7))
    with pytest.raises(InputError, match="to let it in, add --admit late"):
        hold(redo="finals")
    result = hold(redo="heats")
    assert (len(result.standings), result.left_out, faults()) == (6, [], [])


def test_a_redo_that_is_killed_at_any_point_resumes(finished, monkeypatch):
    shutil.copytree("out", "unbroken")
    unbroken = hold("unbroken", redo="heats/2")
    move_aside = RunFolder.move_aside

    def move_one(*arguments):
        move_aside(*arguments)
        raise Stop

    with monkeypatch.context() as patch, pytest.raises(Stop):
        patch.setattr(RunFolder, "move_aside", move_one)
        hold(redo="heats/2")
    assert read_contest("out").games == 8
    hold_until(5, redo="heats/2")
    result = hold(redo="heats/2")
    assert outcome(result) == outcome(unbroken)
    assert len(result.record.rulings) == 1
    assert logs("out/set-aside/redo-1").keys() == logs("unbroken/set-aside/redo-1").keys()


@pytest.mark.parametrize(
    ("redo", "message"),
    [
        ("heat", "unknown stage 'heat'; did you mean 'heats'"),
        ("heats/x", "STAGE/ROUND"),
        ("heats/3", "only reached heats, round 1"),
        ("finals", "only reached heats, round 1"),
    ],
)
def test_a_redo_must_name_a_round_that_was_reached(redo, message):
    with pytest.raises(InputError, match="name it with --out"):
        hold(redo=redo)
    hold_until(1)
    with pytest.raises(InputError, match=message):
        hold(redo=redo)


def test_a_redo_past_the_end_of_a_stage_is_refused(finished):
    with pytest.raises(InputError, match="the last round of 'heats' is 3, not 4"):
        hold(redo="heats/4")


def test_playing_a_finished_contests_missing_game_warns_that_the_digest_changes():
    write_contest(stages=[{"format": "swiss", "rounds": 1, "games": 2}])
    digest = hold().digest
    assert "no longer hold" not in run("tournament", "contest.yaml", "--out", "out").stderr
    next(Path("out/games").rglob("*.yaml")).unlink()
    assert f"{digest} will no longer" in run("tournament", "contest.yaml", "--out", "out").stderr
