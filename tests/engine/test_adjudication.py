"""Games that are ended by the bots' scores, or for their length."""

import random
from pathlib import Path

import chess.pgn
import pytest
from authoring import write
from playing import dealt
from support import run, run_json

import referee
from referee.engine.dialects.interface import MOVE, Answer
from referee.engine.game_process import find_game
from referee.engine.limits import Limits, merge_limits
from referee.engine.logs import write as log_writer
from referee.engine.logs.model import Log, Player
from referee.engine.logs.read import parse_log
from referee.engine.loop import play_game
from referee.engine.position import Position
from referee.engine.replay import judge
from referee.engine.seats import Seat
from referee.games.options import settle_options

KNIGHTS = ["g1f3", "g8f6", "b1c3", "b8c6", "f3g5", "f6g4"]
KNIGHTS += ["c3b5", "c6b4", "g5h3", "g4h6", "b5a3", "b4a6"]
MATED = {"score": -10_000, "mate": -5}
SCORER = """
import sys
for line in sys.stdin:
    word, *rest = line.split()
    if word == "start":
        score = dict(pair.split("=") for pair in rest)["param.score"]
        print("ready", flush=True)
    elif word == "legal":
        move = rest[len(rest) // 2]
    elif word == "go":
        print(f"stat score={score}\\nmove {move}", flush=True)
"""


class Scripted(Seat):
    """Plays for every seat: these moves and then random ones, with these scores and then none."""

    def __init__(self, state, moves, scores):
        self.state, self.moves, self.scores = state, iter(moves), iter(scores)
        self.dice = random.Random(1)

    def choose(self):
        score = next(self.scores, None)
        stats = {"score": score} if isinstance(score, int | float) else score
        move = next(self.moves, None) or self.dice.choice(self.state.legal())
        return Answer(MOVE, move, "n" * 99, stats=stats), 1


def play(scores, moves=KNIGHTS, name="chess", players=2, deal=None, **rules):
    """Return the game's log, once it has been written, read back and judged."""
    game, limits = find_game(name), merge_limits(Limits(), rules)
    deal, options = deal or dealt(name, 1, players), settle_options(game.options, {})
    position = Position(game, deal, players, options, limits)
    turns, result = play_game(position, [Scripted(position.state, moves, scores)] * players, "")
    names = [Player(f"bot{seat}") for seat in range(players)]
    log = Log(name, names, deal, turns, result, limits=limits)
    judge(read := parse_log(log_writer.encode_log(log).decode(), "log"), game)
    return read


def ending(*arguments, **rules):
    log = play(*arguments, max_moves=6, **rules)
    return len(log.turns), log.result.reason.removesuffix("_adjudication"), log.result.ranks


TOO_LONG = (12, "max_moves", [1, 1])


@pytest.mark.parametrize(
    ("rule", "scores", "expected"),
    [
        ("movecount=2,score=20", [20, -20, 0, 5], (4, "draw", [1, 1])),
        ("movecount=2,score=20", [0, 0, 21, 0, 0, 0, 0], (7, "draw", [1, 1])),
        ("movecount=2,score=20", [0, 0, None, 0, 0, 0, 0], (7, "draw", [1, 1])),
        ("movenumber=4 movecount=1", [0] * 12, (8, "draw", [1, 1])),
        ("score=20000", [MATED] * 12, TOO_LONG),
    ],
)
def test_a_draw(rule, scores, expected):
    assert ending(scores, draw=rule) == expected


def test_a_pawns_move_starts_the_count_for_a_draw_again():
    assert ending([0] * 12, [*KNIGHTS[:2], "a2a3", *KNIGHTS[3:]], draw="movecount=2")[0] == 6


def test_the_move_number_is_the_positions_and_the_length_is_the_games():
    deal = {"fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 33"}
    assert ending([0] * 12, deal=deal, draw="movenumber=34")[:2] == (4, "draw")
    assert ending([], deal=deal) == TOO_LONG


@pytest.mark.parametrize(
    ("rule", "scores", "expected"),
    [
        ("movecount=2,score=600", [0, -600, 0, -600], (4, "resign", [1, 2])),
        ("movecount=2,score=600", [-600, 0, -599, 0, -600, 0, -700.5], (7, "resign", [2, 1])),
        ("movecount=2,score=600", [900, None] * 6, TOO_LONG),
        ("score=20000", [MATED], (1, "resign", [2, 1])),
        ("movecount=2,score=600,twosided=true", [0, -600] * 6, TOO_LONG),
        ("movecount=2,score=600,twosided=true", [-600, 600] * 6, (5, "resign", [2, 1])),
    ],
)
def test_a_resignation(rule, scores, expected):
    assert ending(scores, resign=rule) == expected


def test_the_rules_of_the_game_come_first():
    log = play([0, 0, 0, -900], ["f2f3", "e7e5", "g2g4", "d8h4"], resign="score=600", max_moves=2)
    assert log.result == ([2, 1], [0, 1], "checkmate")


def test_a_tick_is_played_out_first():
    log = play([-9, 0], (), "lightcycles", resign="score=9")
    assert (len(log.turns), log.result.ranks) == (2, [2, 1])


def test_at_a_larger_table_the_others_play_on():
    log = play([-9], (), "dendoku", 3, resign="score=9", max_moves=2)
    gone = log.turns[0].seat
    assert gone not in [turn.seat for turn in log.turns[1:]]
    assert log.result.ranks == [3 if seat == gone else 1 for seat in range(3)]


def test_a_log_that_is_too_large_keeps_its_scores(monkeypatch):
    monkeypatch.setattr(log_writer, "LARGEST_FILE", 1400)
    log = play([0] * 12, draw="movecount=6")
    assert (log.turns[-1].note, log.result.reason) == (None, "draw_adjudication")


def test_a_match_is_adjudicated_verified_exported_and_resumed():
    write("scorer.py", SCORER)
    words = ["match", "chess", "a=scorer.py", "b=scorer.py", "--deals", "openings", "--out", "run"]
    words += ["--set", "score=700", "--set", "b:score=-700", "--tc", "40/60+1", "--tc", "b=5"]
    rule = ["--resign", "movecount=3,score=600"]
    summary = run(*words, *rule, "--games", 2).stdout
    assert "Time control  a: 40/60+1\n" in summary
    assert "Adjudication  resign movecount=3,score=600\n" in summary
    assert "score mean" not in summary
    assert "resign was" in run(*words, "--games", 4, expect=2).stderr
    assert run_json(*words, *rule, "--games", 4)["wins"] == 4
    run("verify", "run")

    run("export", "run", "--to", "run.pgn")
    log = referee.load_log(first := Path("run/games/000001.yaml"))
    with open("run.pgn") as file:
        game = chess.pgn.read_game(file)
    moves = [*log.deal["opening"].split(), *(turn.move for turn in log.turns)]
    assert [move.uci() for move in game.mainline_moves()] == moves
    tags = ("Termination", "Result", "WhiteTimeControl", "BlackTimeControl", "PlyCount", "Date")
    expected = ["adjudication", "1-0", "40/60+1", "5", str(len(moves)), log.date.replace("-", ".")]
    assert [game.headers[tag] for tag in tags] == expected

    text = first.read_text()
    write("early.yaml", text.replace("score: -700", "score: -500", 1))
    assert "still has a move" in run("verify", "early.yaml", expect=1).stdout
    write("late.yaml", text.replace('"movecount": 3', '"movecount": 2'))
    assert "already over: it was adjudicated" in run("verify", "late.yaml", expect=1).stdout


def test_a_contest_a_stage_and_a_flag_each_give_rules():
    write(
        "cup.yaml",
        """game: chess
bots: [a=random, b=random]
adjudicate: {draw: {movecount: 8, score: 20}, resign: "score=600", max_moves: 3}
stages:
- {format: round-robin, games: 2}
- {format: round-robin, games: 2, adjudicate: {max_moves: 2}}
""",
    )
    referee.tournament("cup.yaml", out="cup", resign={"movecount": 4, "twosided": True}, jobs=1)
    logs = list(map(referee.load_log, Path("cup/games").rglob("*.yaml")))
    assert sorted(len(log.turns) for log in logs) == [4, 4, 6, 6]
    assert {(log.limits.draw, log.limits.resign) for log in logs} == {((0, 8, 20), (4, 0, True))}
    run("verify", "cup")


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"draw": "movecont=3"}, "did you mean 'movecount'"),
        ({"draw": "34"}, "write it as in movenumber=34"),
        ({"resign": "score=-600"}, "score takes a whole number from 0 up"),
        ({"resign": {"movecount": 0}}, "from 1 up"),
        ({"resign": "twosided=both"}, "true or false"),
        ({"max_moves": 1.5}, "whole number"),
    ],
)
def test_a_bad_rule_is_refused(given, why):
    with pytest.raises(referee.InputError, match=why):
        referee.play("chess", ["random", "random"], **given)
