"""Simultaneous moves, resigning and fractions, through the one loop and back from the log."""

from dataclasses import replace

import playing
import pytest

from referee.base.yaml_reader import parse_yaml
from referee.engine.dialects.interface import MOVE, Answer
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player
from referee.engine.logs.read import load_log, log_from
from referee.engine.logs.write import log_text
from referee.engine.loop import play_game
from referee.engine.position import Position
from referee.engine.replay import judge, walk
from referee.engine.seats import Seat
from referee.errors import BotFault, GameFault, LogFault
from referee.games import Game, SimultaneousState

FORTS = find_game(playing.FORTS)
GOLD = {"gold": [[1, 2, 3], [4, 5, 6]]}


class Scripted(Seat):
    """Plays its moves, crashing at None, and keeps all that it could see at each turn."""

    def __init__(self, moves):
        self.moves, self.seen, self.ended = list(moves), [], False

    def choose(self):
        state = self.start.state
        self.seen.append((list(self.start.turns), list(state.events), set(state.forfeited)))
        if (move := self.moves.pop(0)) is None:
            raise BotFault("crash", "")
        return Answer(MOVE, move), 1500

    def end(self, result):
        self.ended = True


def played(*moves, game=FORTS, deal=GOLD):
    seats = [Scripted(own) for own in moves]
    options = {option.name: option.default for option in game.options}
    turns, result = play_game(Position(game, deal, len(seats), options), seats, "1")
    log = Log(game.name, [Player(str(n)) for n in range(len(seats))], deal, turns, result)
    assert log_from(parse_yaml(log_text(log), "log")) == log
    judge(log, game)
    return log, seats


def test_a_tick_is_one_step_and_its_turns_are_numbered(tmp_path):
    log, _ = played(["c2  a4", "a6"], ["a4,b2", "a6"])
    assert [(t.seat, t.move, t.tick) for t in log.turns] == [
        (0, "a4,c2", 1),
        (1, "a4,b2", 1),
        (0, "a6", 2),
        (1, "a6", 2),
    ]
    assert log.result == ([1, 2], [5.5, 4.5], "finished")
    assert [(step.number, len(step.turns)) for step in walk(log, FORTS)] == [(0, 0), (2, 2), (4, 2)]
    (tmp_path / "log.yaml").write_text(log_text(log))
    assert load_log(tmp_path / "log.yaml") == log


@pytest.mark.parametrize("first", ["a6", "resign", "nonsense", None])
def test_nothing_of_a_tick_shows_until_it_is_over(first):
    _, seats = played([first, "a6"], ["b6", "b6"], ["c6", "c6"])
    assert seats[1].seen[0] == seats[2].seen[0] == ([], [], set())
    turns, events, out = seats[2].seen[1]
    assert (len(turns), len(events), out) == (3, 3, set() if first == "a6" else {0})


def test_seats_that_leave_in_one_tick_share_a_rank_and_the_others_move():
    log, _ = played(["a6", None], [None], ["b6", "resign"], ["c6", "c6"])
    assert log.result == ([2, 4, 2, 1], [1, 0, 2, 9], "forfeit")
    assert played([None], ["x"])[0].result == ([1, 1], [0, 0], "forfeit")


def test_resigning_is_a_move_in_the_log_and_a_forfeit_on_the_wire():
    log, seats = played(["resign"], ["a6", "a6"], ["b6", "b6"])
    assert (log.turns[0].move, log.turns[0].resigned, log.turns[0].forfeit) == (
        "resign",
        True,
        None,
    )
    assert seats[1].seen[1][1][0] == (0, "forfeit resign", "")
    assert seats[0].ended


def test_a_log_may_leave_ticks_out_but_not_get_them_wrong():
    log, _ = played(["a6", "resign"], ["b6", "b6"])
    bare = replace(log, turns=[turn._replace(tick=None, resigned=None) for turn in log.turns])
    assert [turn for step in walk(bare, FORTS) for turn in step.turns] == log.turns
    log.turns[1] = log.turns[1]._replace(tick=2)
    with pytest.raises(LogFault, match="turn 2: the log has tick 2, and this is tick 1"):
        judge(log, FORTS)


class Auction(Game):
    """Seat 0 alone names a lot, and then the others bid for it at once."""

    name, players = "auction", (3, 4)

    def deal(self, dice, players, options):
        return {}

    def start(self, deal, players, options):
        return AuctionState(players)


class AuctionState(SimultaneousState):
    def __init__(self, players):
        super().__init__(players)
        self.ticks, self.points = 0, [0.0] * players

    def movers(self):
        return range(self.players - 1, 0, -1) if self.ticks % 2 else [0]

    def legal(self):
        return ["0.1", "0.2", "0.3", "0", "nan", "resign"]

    def play_tick(self, moves):
        for seat, move in moves.items():
            self.points[seat] += float(move.replace("resign", "9"))
        self.ticks += 1
        if self.ticks == 4:
            self.finish("sold")

    def scores(self):
        return self.points

    def view(self, seat):
        return f"ticks {self.ticks}"

    picture = view


def test_single_turns_mix_with_ticks_and_float_noise_breaks_no_tie():
    log, _ = played(["0", "0"], ["0.1", "0.2"], ["0.3", "0"], game=Auction(), deal={})
    assert [(t.seat, t.tick) for t in log.turns] == [(0, 1), (1, 2), (2, 2), (0, 3), (1, 4), (2, 4)]
    assert log.result == ([3, 1, 1], [0, 0.3, 0.3], "sold")


def test_a_game_goes_on_past_a_tick_whose_only_mover_is_out():
    log, _ = played([None], ["0.1", "0.1"], ["0", "0"], game=Auction(), deal={})
    assert [(t.seat, t.tick) for t in log.turns] == [(0, 1), (1, 2), (2, 2), (1, 3), (2, 3)]


def test_a_games_own_resign_is_that_move():
    log, _ = played(["resign", "0"], ["0", "0"], ["0", "0"], game=Auction(), deal={})
    assert (log.result.ranks, log.turns[0].resigned) == ([1, 2, 2], None)
    log.turns[0] = log.turns[0]._replace(resigned=True)
    with pytest.raises(LogFault, match="did not resign"):
        judge(log, Auction())


def test_a_score_that_is_no_number_is_the_games_fault():
    with pytest.raises(GameFault, match="gave the scores"):
        played(["nan", "0"], ["0", "0"], ["0", "0"], game=Auction(), deal={})
