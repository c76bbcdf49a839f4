import random
from pathlib import Path

import chess
import pytest
from playing import position_for

import referee
from referee.games import IllegalMove, ImpossibleDeal
from referee.games.chess import Chess
from referee.games.chess.fen import START, fen_of, read_fen
from referee.games.chess.san import read_san, san_of

STARTS = [
    START,
    "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 0 9",
    "r3k2r/1P4P1/2n3b1/8/8/2N3B1/1p4p1/R3K2R w KQkq - 0 1",
    "8/2p5/8/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "7k/8/8/1N1N4/8/1N1N4/8/K7 w - - 70 60",
    "6k1/5ppp/8/8/8/8/8/KQRR4 w - - 0 1",
    "7k/8/6K1/8/8/8/P7/8 w - - 0 1",
    "k1b5/8/8/3n4/4B3/8/8/K7 w - - 0 1",
]


def ending_of(board):
    endings = {
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "insufficient_material": board.is_insufficient_material(),
        "fifty_moves": board.is_fifty_moves(),
        "repetition": board.is_repetition(3),
    }
    return next((reason for reason, holds in endings.items() if holds), "")


def is_mate(board, move):
    if board.fullmove_number > 5:  # it is slow to ask
        return False
    board = board.copy()
    board.push(move)
    return board.is_checkmate()


def state_at(fen, moves=""):
    state = position_for("chess", {"fen": fen}).state
    for move in moves.split():
        state.play(move)
    return state


def test_random_games_agree_with_python_chess():
    endings, written = set(), set()
    for seed in range(56):
        dice, fen = random.Random(seed), STARTS[seed % len(STARTS)]
        state, oracle = state_at(fen), chess.Board(fen)
        while state.seat is not None and len(state.moves) < 120:
            assert state.seat == (oracle.turn == chess.BLACK)
            assert state.legal() == sorted(move.uci() for move in oracle.legal_moves)
            rare = [
                move
                for move in oracle.legal_moves
                if oracle.is_castling(move) or oracle.is_en_passant(move) or is_mate(oracle, move)
            ]
            move = dice.choice(rare if rare and dice.random() < 0.4 else [*oracle.legal_moves])
            san = oracle.san(move)
            assert san_of(state.board, move.uci(), state.board.after(move.uci())) == san
            assert read_san(state.board, san) == move.uci()
            written.add("e.p." if oracle.is_en_passant(move) else san)
            state.play(move.uci())
            oracle.push(move)
            assert (fen_of(state.board), state.reason) == (oracle.fen(), ending_of(oracle))
        endings.add(state.reason)
    assert len(endings - {""}) == 5
    assert written >= {"e.p.", "O-O", "O-O-O"}


@pytest.mark.parametrize(
    ("fen", "moves", "reason", "scores"),
    [
        (START, "f2f3 e7e5 g2g4 D8H4", "checkmate", [0, 1]),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8", "checkmate", [1, 0]),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h7", "fifty_moves", [0.5, 0.5]),
        (START, "g1f3 g8f6 f3g1 f6g8 " * 2, "repetition", [0.5, 0.5]),
        # The first of the three had the right to castle.
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "h1h2 e8e7 h2h1 e7e8 " * 2, "", [0.5, 0.5]),
    ],
)
def test_endings(fen, moves, reason, scores):
    state = state_at(fen, moves)
    assert (state.reason, state.scores()) == (reason, scores)


def test_resigning_scores_as_a_loss():
    position = position_for("chess", {"fen": START})
    position.play("resign")
    assert position.result().scores == [0, 1]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("Kd2", "as in UCI"),
        ("0000", "as in UCI"),
        ("h8h7", "White has no piece on h8"),
        ("a7a8", "as in a7a8q"),
        ("e1e2q", "has only e1d1, e1d2, e1e2, e1f1, e1f2"),
    ],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        state_at("7k/P7/8/8/8/8/8/4K3 w - - 0 1", move)


@pytest.mark.parametrize(
    ("fen", "why"),
    [
        ("bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w HFhf - 0 1", "Chess960"),
        ("bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w KQkq - 0 1", "Chess960"),
        ("8/8/8/8/8/8/8/KR6 w - -", "Black should have one king"),
        ("k7/8/8/8/8/8/8/RK6 w - -", "Black is in check"),
        ("k6P/8/8/8/8/8/8/1K6 w - -", "last rank"),
        ("k7/8/8/8/8/P7/PPPPPPPP/1K6 w - -", "more pieces"),
        ("k7/8/8/4P3/8/8/8/1K6 w - d6", "en passant"),
        ("k7/8/8/8/8/8/8/1K6 w - -", "already over, by insufficient material"),
        ("k7/8/8/8/8/8/8/1KR6 w - -", "eight squares"),
        ("startpos", "not a FEN"),
    ],
)
def test_impossible_positions_are_refused(fen, why):
    with pytest.raises(ImpossibleDeal, match=why):
        Chess().check_deal({"fen": fen}, 2, {})


@pytest.mark.parametrize(
    ("game", "advice"),
    [("chess", "same position. To vary them, give more with --deals"), ("go", "always starts the")],
)
def test_advice_on_repeats_suits_a_game_with_one_deal(game, advice):
    Path("quit.sh").write_text(
        "while read word rest; do case $word in"
        " start) echo ready reuse;; go) echo move resign;; esac; done"
    )
    result = referee.match(game, ["a=quit.sh", "b=quit.sh"], games=6, out="run", clock=False)
    assert advice in result.verdict.advice[0]


@pytest.mark.parametrize(
    "fen",
    [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
        "r3k2r/8/8/8/8/3b4/8/R3K2R w KQkq - 0 1",
        "r3k2r/8/8/8/8/8/4r3/R3K2R w KQ - 0 1",
        "8/8/8/KPp4r/8/8/8/7k w - c6 0 2",
        "4k3/8/8/2PpP3/8/8/8/4K3 w - d6 0 2",
    ],
)
def test_any_text_is_judged_as_python_chess_judges_it(fen):
    board, squares = read_fen(fen), chess.SQUARE_NAMES
    texts = [a + b + piece for a in squares for b in squares for piece in ("", "q", "k", "qq")]
    legal = {move.uci() for move in chess.Board(fen).legal_moves}
    assert set(filter(board.is_legal, texts)) == set(board.moves()) == legal
