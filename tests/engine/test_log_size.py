"""No bot can make a log too large to read."""

import pytest
from referee.base.yaml_reader import LARGEST_FILE

from referee.engine.dialects.interface import MOVE, Answer
from referee.engine.logs.model import Log, Player, Result, Turn
from referee.engine.logs.read import parse_log
from referee.engine.logs.write import encode_log
from referee.engine.loop import play_game
from referee.engine.position import Position
from referee.engine.replay import judge
from referee.engine.seats import Seat
from referee.errors import GameFault
from referee.games import Game, SimultaneousState


class Echo(Game):
    name = "echo"
    legal_is_examples = True

    def deal(self, dice, players, options):
        return {}

    def start(self, deal, players, options):
        return EchoState(players)


class EchoState(SimultaneousState):
    ticks = 0

    def legal(self):
        return ["pass"]

    def check_move(self, move):
        return move.strip("_")

    def play_tick(self, moves):
        self.ticks += 1
        if self.ticks == 600:
            self.finish("finished")

    def scores(self):
        return [0] * self.players

    def view(self, seat):
        return f"tick {self.ticks}"

    picture = view


class Repeating(Seat):
    def __init__(self, move):
        self.move = move

    def choose(self):
        return Answer(MOVE, self.move), 1500


def log_of(turns, result, seats=2):
    return Log("echo", [Player(str(seat)) for seat in range(seats)], {}, turns, result)


@pytest.mark.parametrize(
    ("move", "made", "details"),
    [
        ("x" * 32768, 128, ["sent more than 4,096 KiB of moves in a game"]),
        ("x" * 32769, 0, ["sent a move of more than 32 KiB"]),
        ("\x01" * 5000, 139, ["sent more than 4,096 KiB of moves in a game"]),  # six bytes each
        ("x" + "_" * 8000, 600, []),  # what the game tidies away is not counted
    ],
    ids=["many", "one", "escaped", "tidied"],
)
def test_a_seat_that_overfills_its_share_forfeits(move, made, details):
    seats = [Repeating(move), Repeating("pass")]
    log = log_of(*play_game(Position(Echo(), {}, 2, {}), seats, "1"))
    assert sum(turn.seat == 0 and not turn.forfeit for turn in log.turns) == made
    faults = [(turn.seat, turn.forfeit, turn.detail) for turn in log.turns if turn.forfeit]
    assert faults == [(0, "flood", detail) for detail in details]
    judge(log, Echo())


def test_the_wordiest_seat_loses_its_last_remarks():
    wordy = Turn(0, "pass", 1500, "n" * 20_000, stats={"depth": 1})
    brief = Turn(1, "pass", 1500, "brief")
    log = log_of([wordy, brief] * 900, Result([1, 1], [0, 0], "finished"))
    data = encode_log(log)
    assert LARGEST_FILE - 21_000 < len(data) < LARGEST_FILE
    assert parse_log(data.decode(), "log") == log
    assert log.turns[1::2] == [brief] * 900
    assert (log.turns[0], log.turns[-2]) == (wordy, Turn(0, "pass", 1500))


def test_moves_that_the_rules_made_too_long_are_the_games_fault():
    log = log_of([Turn(0, "x" * 20_000, 1500)] * 900, Result([1, 1], [0, 0], "finished"))
    with pytest.raises(GameFault, match="do not fit in a log"):
        encode_log(log)
