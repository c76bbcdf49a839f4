"""Each way in which a readable log can be untrue."""

import pytest
from playing import random_log

from referee.engine.game_process import find_game
from referee.engine.logs.model import Player, Turn
from referee.engine.replay import game_of, judge, walk
from referee.errors import InputError, LogFault

UNSTARTED = Turn(1, forfeit="crash", at="start")


def fault_in(log):
    with pytest.raises(LogFault) as caught:
        judge(log, find_game(log.game), "g.yaml")
    return str(caught.value)


@pytest.fixture(params=["dominoes", "dendoku"])
def log(request):
    return random_log(request.param)


def test_an_illegal_move(log):
    log.turns[4] = log.turns[4]._replace(move=log.turns[0].move)
    seat, move = log.turns[4][:2]
    assert fault_in(log).startswith(f"g.yaml, turn 5: seat {seat}'s move '{move}' is illegal: ")


@pytest.mark.parametrize("turn", [{}, {"move": None, "forfeit": "crash"}])
def test_a_move_or_forfeit_out_of_turn(log, turn):
    seat = log.turns[2].seat
    log.turns[2] = log.turns[2]._replace(seat=1 - seat, **turn)
    assert (
        fault_in(log) == f"g.yaml, turn 3: seat {1 - seat} is out of turn: seat {seat} is to move"
    )


def test_a_game_cut_short(log):
    log.turns.pop()
    assert fault_in(log).startswith(f"g.yaml, turn {len(log.turns) + 1}: the log stops after")


@pytest.mark.parametrize("extra", [Turn(0, "1@a1"), Turn(1, forfeit="timeout")])
def test_a_game_that_runs_on(log, extra):
    log.turns.append(extra)
    assert fault_in(log) == f"g.yaml, turn {len(log.turns)}: the game was already over"


@pytest.mark.parametrize(
    "change", [{"ranks": [2, 2]}, {"scores": [1, 1]}, {"scores": []}, {"reason": "forfeit"}]
)
def test_a_wrong_result(log, change):
    log.result = log.result._replace(**change)
    start = f"g.yaml, after turn {len(log.turns)}: wrong result: the log has {next(iter(change))}"
    assert fault_in(log).startswith(start)


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("deal", {"first": 0}, "impossible deal"),
        ("options", {"jokers": 2}, "unknown option 'jokers'"),
        ("players", [Player("a")] * 9, "players, not 9"),
    ],
)
def test_a_game_that_could_not_have_begun(log, field, value, why):
    setattr(log, field, value)
    assert fault_in(log).startswith("g.yaml, before turn 1: ")
    assert why in fault_in(log)


def test_options_change_the_verdict():
    log = random_log("dendoku", penalty=3)
    log.options = {}
    assert "wrong result" in fault_in(log)


def test_a_seat_cannot_move_after_its_forfeit():
    log = random_log("dendoku", players=3, unstarted=[1])
    log.turns[3] = log.turns[3]._replace(seat=1)
    assert "turn 4: seat 1 is out of turn" in fault_in(log)


@pytest.mark.parametrize("seats", [(2, 1), (1, 1), (1, 4)])
def test_failures_to_start_are_in_seat_order(seats):
    log = random_log("dendoku", players=4, unstarted=[1, 2])
    log.turns[:2] = [UNSTARTED._replace(seat=seat) for seat in seats]
    assert "turn 2: failures to start" in fault_in(log)


def test_failures_to_start_come_first(log):
    log.turns.insert(1, UNSTARTED)
    assert "turn 2: a failure to start comes before every other turn" in fault_in(log)


def test_a_walk_gives_moves_in_their_usual_spelling(log):
    moves = [turn.move for turn in log.turns]
    log.turns = [turn._replace(move=turn.move.swapcase()) for turn in log.turns]
    assert [step.turn.move for step in walk(log, find_game(log.game)) if step.turn] == moves


def test_other_rules_are_refused_with_both_versions(log):
    log.rules = 7
    with pytest.raises(InputError, match=r"version 7 of the \w+ rules, and version 1 is installed"):
        game_of(log, "g.yaml")
