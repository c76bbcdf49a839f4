"""An appeal changes one entrant's marks, and nothing else."""

import shutil
from pathlib import Path

import pytest
from contest_kit import (
    PICKER,
    RESIGNER,
    Stop,
    hold,
    logs,
    table,
    write_contest,
    write_entry,
    write_pickers,
)
from support import run

import referee
from referee.checks.audit import Audit
from referee.contest.run import ContestRequest, run_contest
from referee.errors import InputError
from referee.runs.options import Observer, RunOptions

MARKS = {"name": "marks", "format": "benchmark", "games": 4, "against": {"staff.sh": "50%"}}
FINAL = {"name": "final", "format": "single-elimination", "games": 2}
WITH_A_FINAL = [{**MARKS, "advance": 2}, FINAL]


@pytest.fixture(autouse=True)
def bots(own_folder):
    """The baseline resigns on its second turn, so that only `c`, which is quicker, loses to it."""
    write_pickers("ab")
    write_entry("c.sh", RESIGNER)
    waits = PICKER.format(place=0).replace('"move $move"', '"move ${next:-$move}"; next=resign')
    Path("staff.sh").write_text(waits)
    write_contest(stages=[MARKS])


def regrade(*names, until=None, redo=None, **options):
    request = ContestRequest(Path("contest.yaml"), redo, until=until, regrade=names)
    return run_contest(request, RunOptions(out=Path("out"), **options), Observer())


def mend(name="c"):
    write_entry(f"{name}.sh", PICKER.format(place=7))


def scores():
    return {row["name"]: row["score_staff"] for row in table("out/grades.csv")}


def faults():
    return Audit(Path("out")).faults


@pytest.mark.parametrize("game", ["dominoes", "lightcycles"])
def test_one_mark_changes_on_new_deals_and_the_ruling_verifies(game):
    write_contest(game=game, stages=[MARKS])
    first, rows, played = hold(), table("out/grades.csv"), logs()
    mend()
    with pytest.raises(InputError, match="add --regrade c"):
        hold()
    said = run("tournament", "contest.yaml", "--out", "out", "--regrade", "C").stdout
    assert "c was regraded in marks with a new program" in said
    *others, appealed = table("out/grades.csv")
    assert (others, appealed["regraded"], appealed["games_staff"]) == (rows[:2], "yes", "4")
    assert float(appealed["score_staff"]) > float(rows[2]["score_staff"])
    assert played.items() < logs().items()
    seeds = [{g.series.seed for g in m.games} for m in hold().stages[0].matches]
    assert seeds[-1].isdisjoint(set().union(*seeds[:-1]))
    assert (hold().games, faults()) == (first.games + 4, [])
    assert "a regrade has replaced" in (referee.report("out").parent / "bots/c.html").read_text()

    record = Path("out/run.yaml")
    record.write_text(record.read_text().replace('salt: "', 'salt: "0'))
    assert "its deal does not follow" in faults()[0]


def test_before_the_next_stage_the_new_marks_decide_who_advances():
    write_contest(stages=WITH_A_FINAL)
    hold(until="marks")
    mend()
    write_entry("a.sh", RESIGNER)
    assert set(regrade("c", "a").stages[1].entrants) == {"b", "c"}
    assert faults() == []


def test_after_the_next_stage_only_the_marks_change_until_that_is_redone():
    write_contest(stages=WITH_A_FINAL)
    final = hold().stages[1].to_json()
    mend()
    write_entry("a.sh", RESIGNER)
    assert regrade("a", "c").stages[1].to_json() == final
    assert (scores(), faults()) == ({"a": "0.0", "b": "1.0", "c": "1.0"}, [])
    referee.report("out", until="marks/1")
    assert set(hold(redo="final").stages[1].entrants) == {"b", "c"}
    assert faults() == []
    assert (len(hold(redo="marks").stages[0].matches), faults()) == (3, [])


def test_a_broken_or_new_entry_gets_its_marks_though_the_knockout_is_over():
    write_entry("d.py", "def (:\n")
    write_contest(stages=WITH_A_FINAL)
    final = hold().stages[1].to_json()
    with pytest.raises(InputError, match="does not compile"):
        regrade("d")
    Path("entries/d.py").unlink()
    mend("d")
    mend("e")
    assert regrade("d", "e").stages[1].to_json() == final
    assert (scores()["d"], scores()["e"], faults()) == ("1.0", "1.0", [])
    assert hold().finished
    before = referee.contest.read_contest("out", until="marks/1")
    assert ([e.name for e in before.left_out], len(before.standings)) == (["d"], 3)


def test_other_rulings_and_more_games_leave_a_regrade_standing():
    hold()
    mend()
    regrade("c")
    appeal = {name: log for name, log in logs().items() if "round-02" in name}
    mend("late")
    hold(admit="late")
    number = next(m.number for m in hold().stages[0].matches if "a" in m.players)
    hold(redo=f"marks/1/{number}")
    with pytest.raises(InputError, match="use --regrade"):
        hold(redo="marks/2")
    write_contest(stages=[{**MARKS, "games": 6}])
    hold()
    assert appeal.items() < logs().items()
    assert ({row["games_staff"] for row in table("out/grades.csv")}, faults()) == ({"6"}, [])
    write_entry("c.sh", RESIGNER + "# again\n")
    hold(regrade="c")
    assert (scores()["c"], faults()) == ("0.0", [])


def test_an_interrupted_regrade_is_resumed_and_not_begun_again():
    hold()
    mend()
    updates = iter(range(2))

    def stop(_):
        if next(updates, None) is None:
            raise Stop

    with pytest.raises(Stop):
        regrade("c", on_update=stop, jobs=1)
    assert (Path("out/grades.csv").exists(), faults()) == (False, [])
    shutil.copytree("out", "copy")
    assert len(regrade("c").record.rulings) == len(hold("copy").record.rulings) == 1


def test_a_regrade_that_cannot_be_made_is_refused():
    with pytest.raises(InputError, match="--regrade needs the contest's folder"):
        regrade("c")
    write_contest(stages=[MARKS], withdrawn=["b"])
    digest = hold().digest
    for name, message in (("staff", "entrant"), ("zed", "entrant"), ("b", "'b' is withdrawn")):
        with pytest.raises(InputError, match=message):
            regrade(name)
    with pytest.raises(InputError, match="cannot go together"):
        regrade("c", redo="marks")
    with pytest.raises(InputError, match="--until would stop before"):
        regrade("c", until="marks/1")
    mend("a")
    with pytest.raises(InputError, match="the program of the bot 'a' has changed"):
        regrade("c")
    assert referee.contest.read_contest("out").digest == digest
