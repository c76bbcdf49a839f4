"""PGN and SGF, as python-chess and sgfmill read them."""

import io
from pathlib import Path

import chess.pgn
import pytest
from sgfmill import sgf, sgf_grammar, sgf_moves

import referee
from referee.engine.game_process import find_game
from referee.engine.limits import Limits
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.logs.write import log_text
from referee.engine.position import Position
from referee.errors import InputError
from referee.games.chess.fen import START

NAMES = ['Zoë "the [best]" \\', "b) ;{x}"]
NOTE = "} ] \\ [Event 1-0"
ENDGAME = "7k/8/6K1/8/8/8/8/5Q2 w - - 99 80"


def save(name, game, moves, deal=None, options=None):
    """In `moves`, !KIND is a forfeit, and !! is both seats' failure to start."""
    deal, options = deal or {}, options or {}
    position, turns = Position(find_game(game), deal, 2, options), []
    for move in moves.split():
        seat = position.state.seat
        if move == "!!":
            turns = [Turn(each, forfeit="crash", at="start") for each in (0, 1)]
            position.forfeit({0: "crash", 1: "crash"})
        elif move[0] == "!":
            turns.append(Turn(seat, forfeit=move[1:], detail=NOTE))
            position.forfeit_turn(move[1:])
        else:
            stats = {"depth": 7, "score": -25}
            turns.append(Turn(seat, position.play(move), 51_000, NOTE, stats=stats))
    players, limits = [Player(each) for each in NAMES], Limits(0, 1000, increment_ms=10)
    log = Log(game, players, deal, turns, position.result(), 1, options, limits=limits)
    Path("logs").mkdir(exist_ok=True)
    Path("logs", f"{name:02}.yaml").write_text(log_text(log), "utf-8")


CHESS_GAMES = [
    (START, "f2f3 e7e5 g2g4 d8h4", "0-1", "normal", "checkmate"),
    (START, "g1f3 g8f6 f3g1 f6g8 " * 2, "1/2-1/2", "normal", "repetition"),
    (ENDGAME, "f1f2", "1/2-1/2", "normal", "fifty moves"),
    (ENDGAME, "f1f7", "1/2-1/2", "normal", "stalemate"),
    ("7k/8/8/8/8/8/p7/7K b - - 0 31", "a2a1n", "1/2-1/2", "normal", "insufficient material"),
    (
        "r3k3/3p4/8/4P3/8/8/8/4K2R b Kq - 0 9",
        "d7d5 e5d6 e8c8 e1g1 resign",
        "1-0",
        "normal",
        "Black resigns",
    ),
    (START, "e2e4 !timeout", "1-0", "time forfeit", "Black forfeits (timeout)"),
    (START, "!illegal", "0-1", "rules infraction", "White forfeits (illegal)"),
    (START, "!!", "*", "abandoned", "Black forfeits (crash)"),
]


def test_every_ending_of_chess_in_one_file():
    for number, (fen, moves, *_) in enumerate(CHESS_GAMES):
        save(number, "chess", moves, {"fen": fen})
    assert referee.export("logs", "all.pgn") == len(CHESS_GAMES)
    text = Path("all.pgn").read_text("utf-8")
    assert '[White "Zoë \\"the [best]\\" \\\\"]' in text
    assert "1. f3 {-0.25/7 0.051s" in text
    file = io.StringIO(text)
    for fen, moves, result, termination, why in CHESS_GAMES:
        game = chess.pgn.read_game(file)
        assert (game.errors, game.board().fen()) == ([], fen)
        made = [move for move in moves.split() if move[0] != "!" and move != "resign"]
        assert [move.uci() for move in game.mainline_moves()] == made
        assert all(f" {node.san()} " in text.replace("\n", " ") for node in game.mainline())
        tags = [game.headers[tag] for tag in ("Black", "Result", "Termination", "TimeControl")]
        assert tags == [NAMES[1], result, termination, "1+0.01"]
        assert why in str(game)
    assert chess.pgn.read_game(file) is None


GO_GAMES = [
    ("J9 A1 B1 pass A2 pass pass", 0.5, "B+80.5"),
    ("pass pass", 7.5, "W+7.5"),
    ("pass pass", 0, "0"),
    ("C3 resign", 7.5, "B+R"),
    ("C3 D4 !timeout", 7.5, "W+T"),
    ("!crash", -3, "W+F"),
    ("!!", 7.5, "Void"),
]


def test_every_ending_of_go_in_one_file():
    for number, (moves, komi, _) in enumerate(GO_GAMES):
        save(number, "go", moves, options={"board_size": 9, "komi": komi})
    referee.export("logs", "all.sgf")
    trees = sgf_grammar.parse_sgf_collection(Path("all.sgf").read_bytes())
    games = [sgf.Sgf_game.from_coarse_game_tree(tree) for tree in trees]
    assert [(game.get_komi(), game.root.get("RE")) for game in games] == [g[1:] for g in GO_GAMES]
    assert [games[0].get_player_name(colour) for colour in "bw"] == NAMES
    assert games[0].get_last_node().get("C") == NOTE
    board, plays = sgf_moves.get_setup_and_moves(games[0])
    assert plays[:4] == [("b", (8, 8)), ("w", (0, 0)), ("b", (0, 1)), ("w", None)]
    for colour, point in plays:
        if point:
            board.play(*point, colour)
    assert board.area_score() == 81


def test_another_game_is_refused_and_nothing_is_written():
    save(0, "go", "pass pass", options={"board_size": 9, "komi": 7.5})
    with pytest.raises(InputError, match="a game of go, and PGN is only for the built-in chess"):
        referee.export("logs", "all.pgn")
    assert not Path("all.pgn").exists()
