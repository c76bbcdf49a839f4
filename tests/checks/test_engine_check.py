"""`referee check` of a UCI engine that thinks, which plays most of its games on a short clock."""

import pytest
from authoring import built, write
from support import leftovers

from referee.checks.bot.examiner import Examiner
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.replay import judge

# It thinks for a tenth of its time, notes each clock that it is told, and
# resigns at its fifth move.
ENGINE = """
import sys, time
from referee.games.chess.opening import FIRST_BOARD
games = 0
for line in sys.stdin:
    word, *rest = line.split()
    if word in ("uci", "isready"):
        games += word == "isready"
        print("uciok" if word == "uci" else "readyok", flush=True)
    elif word == "position":
        board, played = FIRST_BOARD, rest[2:]
        for move in played:
            board = board.after(move)
    elif word == "go":
        ms = int(rest[rest.index("btime" if board.colour else "wtime") + 1])
        print(ms, file=open({told!r}, "a"))
        # Which knight it moves first depends on its time, as a search's choice does.
        first = ("g1f3", "g8f6") if ms > 500 else ("b1c3", "b8c6")
        move = min(board.moves()) if played[1:] else first[board.colour]
        move = "resign" if len(played) > 7 else move
        {habit}
        time.sleep(ms / 10_000)
        print("bestmove", move, flush=True)
"""


def examine(tmp_path, habit="", only=("answers", "seats", "rare", "reuse", "time")):
    write("engine.py", ENGINE.format(habit=habit, told=str(tmp_path / "told")))
    limits = Limits(move_ms=0, bank_ms=1500)
    examiner = Examiner(find_game("chess"), {}, limits, patience_ms=0, jobs=2)
    examiner.targets = []  # the search is slow, and finds nothing that these engines mind
    steps = examiner.examine(built("uci:engine.py"), only)
    return [step for step in steps if step.status in ("fail", "warn")]


def test_each_colour_plays_a_game_on_the_true_clock_and_the_rest_are_short(tmp_path):
    assert examine(tmp_path) == []
    told = [int(ms) for ms in (tmp_path / "told").read_text().split()]
    assert all(ms > 500 for ms in told[:11]) and all(ms < 250 for ms in told[11:]) and told[20:]
    assert not leftovers()


def test_an_engine_that_reads_the_wrong_colours_time_runs_out(tmp_path):
    (step,) = examine(tmp_path, "ms = int(rest[1]) * (3 if board.colour else 1)")
    assert (step.name, step.status) == ("time", "fail") and "In seat 1" in step.detail


def test_a_fault_in_a_position_that_only_the_short_clock_reaches_fails(tmp_path):
    habit = "assert not (played[4:] and played[0] == 'b1c3')"
    (step,) = examine(tmp_path, habit, ["answers", "reuse"])
    assert (step.name, step.status) == ("reuse", "fail") and b"AssertionError" in step.stderr
    judge(step.log, find_game("chess"))


def test_a_fault_in_a_later_game_of_a_process_fails(tmp_path):
    (step,) = examine(tmp_path, "move *= games", ["answers", "reuse"])
    assert step.status == "fail" and "In game 2 of one process" in step.detail


@pytest.mark.parametrize("habit", ["assert ms > 500", "move = move if ms > 500 else '0000'"])
def test_a_fault_that_needs_the_short_clock_is_only_a_warning(tmp_path, habit):
    (step,) = examine(tmp_path, habit, ["answers", "exits"])
    assert (step.name, step.status) == ("exits", "warn")
    assert "When told that it had" in step.detail
