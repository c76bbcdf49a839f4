"""What the formats decide, as whole contests show it."""

import csv
import re
import sys
from pathlib import Path

import pytest
from contest_kit import hold, hold_until, write_contest, write_entry, write_pickers
from support import run

from referee.checks.verify import verify_paths
from referee.contest import read_contest
from referee.contest.formats import FORMATS
from referee.errors import InputError
from referee.output.site.build import build_site
from referee.output.terminal.contest import print_summary

EXTENDING = Path(__file__).parents[2] / "docs/extending.md"
# Each seat picks a digit. Picker N takes the Nth, so a later name is stronger.
GAME = """\
from referee.games import Game, State

class Pick(Game):
    name = "pick"
    players = {players}
    def deal(self, dice, players, options): return {{}}
    def start(self, deal, players, options): return Picking(players)

class Picking(State):
    picks = ()
    def legal(self): return list("123456789")
    def play(self, move):
        self.picks += (int(move),)
        if len(self.picks) == self.players: self.finish("picked")
        else: self.seat += 1
        return move
    def scores(self): return [*self.picks, *[0] * (self.players - len(self.picks))]
    def view(self, seat): return "pick"
    def picture(self, seat): return str(self.picks)
"""


def write_pick_contest(names, stages, players=(2, 3, 4), **keys):
    Path("pick.py").write_text(GAME.format(players=players))
    write_pickers(names)
    bots = [f"entries/{name}.sh" for name in names]
    write_contest(game="pick.py", bots=bots, stages=stages, **keys)


def page(name="index.html"):
    return Path("out/site", name).read_text()


@pytest.fixture
def ladder(monkeypatch):
    """The recipe's format: its file, and its line in the table."""
    recipe = EXTENDING.read_text().partition("## Add a format")[2]
    Path("ladder.py").write_text(re.search(r"```python\n(.*?)```", recipe, re.DOTALL)[1])
    monkeypatch.syspath_prepend(Path.cwd())
    from ladder import Ladder

    monkeypatch.setitem(FORMATS, Ladder.format, Ladder)
    yield
    del sys.modules["ladder"]


def test_the_recipe_adds_a_format_that_plays_resumes_verifies_and_reports(ladder, capsys):
    write_pickers("abcd")
    write_contest(stages=[{"format": "ladder", "reach": 2, "games": 2, "advance": 2}, "swiss"])
    hold_until(3)
    result = hold()
    stage = result.stages[0]
    seeds = [tuple(map(stage.entrants.index, match.players)) for match in stage.matches]
    assert seeds == [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]
    assert (stage.size.games, stage.settings.reach, len(stage.advancing)) == (10, 2, 2)
    assert read_contest("out").to_json() == result.to_json()
    verification = verify_paths([Path("out")])
    assert (verification.logs, verification.faults) == (result.games, [])
    print_summary(result)
    assert "Wins" in capsys.readouterr().out
    build_site(Path("out"))
    assert "A tie is broken on games won" in page("stages/1-ladder.html")
    write_contest(stages=[{"format": "swiss", "reach": 2}])
    with pytest.raises(InputError, match="reach is for ladder, not swiss"):
        hold("other")


def test_a_run_of_an_unknown_format_is_an_error():
    write_pickers("ab")
    write_contest(stages=[{"format": "swiss", "games": 2, "name": "heats"}])
    hold()
    file = Path("out/run.yaml")
    file.write_text(file.read_text().replace("swiss", "ladder"))
    with pytest.raises(InputError, match="unknown format 'ladder'"):
        read_contest("out")


def test_a_tie_at_the_cut_is_in_the_terminal_the_json_and_the_site():
    heats = {"name": "heats", "format": "round-robin", "games": 2, "advance": 2}
    write_pick_contest("abc", [heats, {"format": "single-elimination", "games": 2}])
    write_entry("b.sh", Path("entries/a.sh").read_text())
    said = run("tournament", "contest.yaml", "--out", "out").stdout
    tie, none = (stage["cut_tie"] for stage in read_contest("out").to_json()["stages"])
    assert (tie["level"], tie["decided_by"], none) == (["a", "b"], "seed", None)
    assert tie["reason"] in " ".join(said.split())
    run("report", "out", "--game", "pick.py")
    assert tie["reason"] in page()
    assert tie["reason"] in page("stages/1-heats.html")


def test_the_order_round_a_table_changes_from_stage_to_stage():
    write_pick_contest("abc", [{"format": "round-robin", "table": 3, "games": 3}] * 2)
    tables = [row.players for row in hold().rows()]
    assert {table[table.index("a") - 1] for table in tables} == {"b", "c"}


def test_a_contest_that_withdrawals_leave_with_no_table_is_refused():
    write_pick_contest("abc", [{"format": "swiss", "table": 3}], (3, 4), withdrawn=["c"])
    with pytest.raises(InputError, match=r"withdraw.*pick is for 3 or 4 players"):
        hold()


def test_a_final_that_has_too_few_left_keeps_the_order_of_the_stage_before():
    stages = [{"format": "round-robin", "table": 3, "games": 30}, {"format": "swiss", "table": 3}]
    write_pick_contest("abc", stages, (3, 4))
    hold_until(3)
    write_pick_contest("abc", stages, (3, 4), withdrawn=["a"])
    result = hold()
    assert {len(row.players) for row in result.rows()} == {3}
    assert [(placing.rank, placing.name) for placing in result.standings] == list(
        enumerate("cba", 1)
    )
    assert "too few" in result.stages[1].notes[0]


def test_standings_csv_ends_with_those_left_out():
    write_pickers("ab")
    write_entry("typo.py", "def (:\n")
    write_contest(stages=[{"format": "round-robin", "games": 2}])
    hold()
    with open("out/standings.csv", encoding="utf-8-sig") as file:
        *_, last = csv.DictReader(file)
    assert {key: value for key, value in last.items() if value} == {
        "name": "typo",
        "status": "left out",
    }
    assert None not in last.values()
    run("verify", "out")
