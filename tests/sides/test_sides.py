"""One bot in several seats, from the rules of forfeit to a contest's site."""

import csv
import json
import re
import shlex
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from playing import dealt, events_of, position_for, random_turns
from support import run, run_json

import referee
from referee.checks.dry_run import try_contest
from referee.contest.run import ContestRequest
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player
from referee.engine.replay import judge
from referee.errors import InputError, LogFault, RunError
from referee.games import Game
from referee.games.sides import sides_of
from referee.runs.options import Observer, RunOptions
from referee.testing import check_game

BIDS = Path(__file__).with_name("bids.py")


def bidder(name, *bids):
    return f"{name}=" + shlex.join([sys.executable, "-S", str(BIDS.with_name("bidder.py")), *bids])


def bids(players):
    return position_for(BIDS, dealt(BIDS, 1, players), players)


def tick(position, *moves):
    for move in moves:
        position.forfeit_turn(move) if move == "timeout" else position.play(move)


def rows(out):
    lines = Path(out, "results.jsonl").read_text().splitlines()
    return sorted(map(json.loads, lines), key=lambda row: row["id"])


def bids_with(old, new):
    assert old in BIDS.read_text()
    Path("changed.py").write_text(BIDS.read_text().replace(old, new))
    return "changed.py"


def test_ranks_count_sides():
    position = bids(3)
    tick(position, *"31211" * 2)
    assert position.result() == ([1, 1, 3, 1, 1], [6, 6, 4, 6, 6], "finished")
    position = bids(3)
    tick(position, *"32122" * 2)
    assert position.result().ranks == [2, 1, 3, 1, 1]


@pytest.mark.parametrize("kind", ["timeout", "resign"])
def test_a_seat_takes_its_side_out_and_the_others_play_on(kind):
    position = bids(3)
    tick(position, "1", "3", "2", kind, "3")
    forfeits = [f"{seat} forfeit {kind}" for seat in (3, 1, 4)]
    assert events_of(position) == [*forfeits, "0 play 1", "2 play 2"]
    assert position.movers == [0, 2]
    tick(position, "1", "2")
    assert position.result() == ([2, 3, 1, 3, 3], [2, 0, 4, 0, 0], "finished")


def test_partners_alone_do_not_play_on_and_sides_that_fail_together_are_level():
    position = bids(2)
    tick(position, "1", "timeout", "3", "1")
    assert position.result() == ([1, 2, 2, 1], [2, 0, 0, 2], "forfeit")
    position = bids(2)
    tick(position, "1", "timeout", "3", "timeout")
    assert position.result().ranks == [1, 1, 1, 1]


@pytest.mark.parametrize(("players", "names"), [(2, "abba"), (4, "abcd")])
def test_a_log_tells_tables_of_as_many_seats_apart_by_its_names(players, names):
    position = bids(players)
    turns = list(random_turns(position, 1))
    log = Log("bids", list(map(Player, names)), position.deal, turns, position.result())
    judge(log, position.game)
    with pytest.raises(LogFault, match="bids has 4 or 5 seats, not 3"):
        judge(replace(log, players=log.players[:3]), position.game)


def test_a_game_without_sides_keeps_that_name_for_itself():
    class Rolls(Game):
        name, sides, deal, start = "rolls", 6, None, None

    assert sides_of(Rolls(), 2, {}) == (0, 1)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[0, 1, 1, 0]", "[1, 0, 0, 1]", "in the order of their first seats"),
        ("[0, 1, 1, 0]", "[0, 1, 2, 0]", "a side from 0 to 1"),
        ("__init__(len(sides))", "__init__(2)", "`sides` for 4 seats, and a State of 2"),
        ("[self.points[side] for side in self.sides]", "[1, 2, 3, 4]", "the same `scores`"),
    ],
)
def test_unsound_sides_are_the_games_fault(old, new, problem):
    game = bids_with(old, new)
    with pytest.raises(RunError, match=problem):
        referee.play(game, [bidder("a", "1"), bidder("b", "1")])
    with pytest.raises(AssertionError, match=problem):
        check_game(game, games=1)


def test_check_game_passes_sound_sides_and_keeps_the_key_for_the_wire():
    check_game(BIDS, games=6)
    with pytest.raises(AssertionError, match="sides"):
        check_game(bids_with('"ticks"', '"sides"'), games=1)


def test_a_match_counts_sides_and_no_process_sees_a_deal_twice():
    bots = bidder("high", "3"), bidder("low", "1")
    result = run_json("match", BIDS, *bots, "--games", 6, "--jobs", 1, "--out", "m")
    assert (result["wins"], result["draws"], result["losses"]) == (6, 0, 0)
    first, second, *_ = rows("m")
    assert (first["players"], first["ranks"], first["scores"]) == (["high", "low"], [1, 2], [12, 4])
    assert (second["players"], second["seats"]) == (["low", "high"], [[0, 3], [1, 2]])
    assert list(map(len, first["us"])) == [4, 4]
    sets_seen = defaultdict(list)
    for path in Path("m/stderr").iterdir():
        pid, start = re.search(r"(\d+) (start .*)", path.read_text()).groups()
        assert " players=4 " in start
        assert " sides=0,1,1,0 " in start
        sets_seen[pid].append((int(path.name[:6]) - 1) // 2)
    assert [sorted(sets) for sets in sets_seen.values()] == [[0, 1, 2]] * 8
    run("verify", "m", "--game", BIDS)


def test_a_forfeit_is_shown_by_the_seat_at_fault_and_its_partner_hears_the_end():
    bots = bidder("faulty", "3", "9"), bidder("low", "1")
    shown = run("match", BIDS, *bots, "--games", 2, "--fresh", "--out", "m").stdout
    assert "faulty forfeited 2 games (illegal)" in shown
    assert "'9' is not legal" in shown
    assert (rows("m")[0]["forfeits"], rows("m")[0]["seats"]) == (
        ["illegal", None],
        [[3, 0], [1, 2]],
    )
    assert "end ranks=2,1,1,2" in Path("m/stderr/000001.seat0.txt").read_text()
    run("report", "m", "--game", BIDS, "--entrant", "faulty")
    said = Path("m/private/faulty/stderr/000001.txt").read_text()
    assert re.findall(r"── seat (\d) ──\n\d+ start .* seat=(\d)", said) == [("0", "0"), ("3", "3")]
    assert "#forfeit=3" in Path("m/private/faulty/index.html").read_text()


def test_a_resignation_is_the_sides_and_a_loss_even_if_both_resign():
    bots = bidder("a", "3", "resign"), bidder("b", "1", "resign")
    referee.match(BIDS, bots, games=2, out="m")
    assert [row["forfeits"] for row in rows("m")] == [[None, None]] * 2
    with open("m/standings.csv") as file:
        assert [(row["losses"], row["forfeits"]) for row in csv.DictReader(file)] == [
            ("2", "0")
        ] * 2


def test_a_contest_seats_sides_at_its_tables():
    bots = [bidder("a", "1"), bidder("b", "2"), bidder("c", "3")]
    stages = [{"format": "round_robin", "table": 3, "games": 3}, {"format": "round_robin"}]
    contest = {"game": str(BIDS), "sandbox": False, "bots": bots, "stages": stages}
    stages[1]["games"] = 2
    Path("contest.yaml").write_text(json.dumps(contest))
    run("tournament", "contest.yaml", "--out", "c")
    assert sorted(len(row["players"]) for row in rows("c")) == [2] * 6 + [3] * 3
    with open("c/standings.csv") as file:
        last_stage = list(csv.DictReader(file))
    assert [row["name"] for row in last_stage] == ["c", "b", "a"]
    run("verify", "c", "--game", BIDS)


def test_a_person_takes_every_seat_of_a_side_and_a_teams_win_is_a_win():
    shown = run("play", BIDS, "human", bidder("low", "1"), input="3\n" * 4).stdout
    assert re.findall(r"human\[(\d)\], your move", shown) == ["0", "3", "0", "3"]
    assert "human (seats 0 and 3), low (seats 1 and 2)" in shown
    assert re.search(r"1\. human +12\n2\. low +4\nhuman wins after 2 ticks", shown)


def test_check_tries_a_bot_in_every_seat_of_every_side():
    done = run("check", BIDS, bidder("late", "1", "9"), "--patience", "1ms", expect=1)
    assert "In seat 2 of 4" in done.stdout


def test_checks_of_a_contest_follow_its_stages_options():
    Path("loner.py").write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    word, *rest = line.split()\n"
        "    if word == 'start': print('ready', flush=True); assert 'sides=' not in line\n"
        "    if word == 'legal': move = rest[0]\n"
        "    if word == 'go': print('move', move, flush=True)\n"
    )
    stages = [{"format": "swiss", "name": "solo", "options": {"team_size": 1}}, "round-robin"]
    contest = {"game": "dendoku", "options": {"team_size": 2}, "sandbox": False, "stages": stages}
    Path("c.yaml").write_text(json.dumps(contest | {"bots": ["loner.py", "copy=loner.py"]}))
    done = run("check", "dendoku", "loner.py", "--contest", "c.yaml", "--only", "answers")
    assert "for the stage 'round-robin', check again with --option team_size=2" in done.stderr
    entries = try_contest(ContestRequest(path=Path("c.yaml")), RunOptions(), Observer()).entries
    assert [entry.status for entry in entries] == ["fails", "fails"]


def test_dendoku_partners_share_the_sum_of_their_scores_and_play_as_four_would():
    deal = dealt("dendoku", 5, 2, team_size=2)
    assert deal == dealt("dendoku", 5, 4)
    teams, singles = position_for("dendoku", deal, 2, team_size=2), position_for("dendoku", deal, 4)
    for turn in random_turns(teams, 1):
        singles.play(turn.move)
        assert all(teams.state.view(seat) == singles.state.view(seat) for seat in range(4))
    a, b, c, d = singles.result().scores
    assert teams.result().scores == [a + c, b + d] * 2
    assert teams.result().ranks == ([1, 2] if a + c > b + d else [2, 1]) * 2
    racks = re.findall(r"seat (\d) +\d+ points +(\S)", teams.state.picture(0))
    assert [seat for seat, tile in racks if tile == "░"] == ["2", "1", "3"]


def test_dendoku_has_eight_seats_at_most():
    assert sides_of(find_game("dendoku"), 4, {"team_size": 2}) == (0, 1, 2, 3) * 2
    with pytest.raises(InputError, match="with these options dendoku is for 2 sides, not 3"):
        referee.play("dendoku", ["random"] * 3, options={"team_size": 3})
    contest = "game: dendoku\noptions: {team_size: 2}\nbots: [random]\n"
    Path("contest.yaml").write_text(contest + "stages: [{format: swiss, table: 5}]")
    said = run("tournament", "contest.yaml", expect=2).stderr
    assert "line 4" in said
    assert "is for 2 to 4 sides, not a table of 5" in said
