"""Debian's Stockfish and GNU Go, in the manual's examples made shorter."""

from pathlib import Path

import chess.pgn
import pytest
from authoring import write
from pages import commands, run_example, save_files
from sgfmill import sgf, sgf_grammar
from support import ROOT, need, need_sandbox

import referee
from referee.bots.runnable import find_program

SHORTER = {"--sprt 0,50": "--sprt 0,400", "board_size: 9": "board_size: 5", "level: 5": "level: 0"}


def run_section(program, heading):
    need(find_program(program), program)
    text = (ROOT / "docs/engines.md").read_text("utf-8")
    for long, short in SHORTER.items():
        assert long in text
        text = text.replace(long, short)
    page = write("page.md", text.partition(f"## {heading}\n")[2].partition("\n## ")[0])
    save_files(page)
    examples = list(commands(page))
    assert examples
    for command, output in examples:
        run_example(command, output)


def test_stockfish_with_more_nodes_passes_an_sprt():
    run_section("stockfish", "Test a chess engine")
    logs = [referee.load_log(path) for path in sorted(Path("nodes/games").glob("*.yaml"))]
    assert logs
    with open("nodes.pgn") as file:
        for log in logs:
            game = chess.pgn.read_game(file)
            assert game.end().board().result(claim_draw=True) == game.headers["Result"]
            moves = [*log.deal["opening"].split(), *(turn.move for turn in log.turns)]
            assert [move.uci() for move in game.mainline_moves()] == moves
            nodes = 2000 if log.names[log.turns[0].seat] == "more" else 500
            assert log.turns[0].stats["nodes"] == pytest.approx(nodes, rel=0.2)


def test_stockfish_keeps_to_a_clock_against_a_bot_on_our_wire():
    need(find_program("stockfish"), "stockfish")
    log = referee.play(
        "chess", ["random", "uci:stockfish"], move_time=0, bank="1s", increment="10ms"
    )
    assert (log.result.reason, log.result.ranks) == ("checkmate", [2, 1])


def test_gnu_go_wins_when_it_would_pass_with_dead_stones_on_the_board():
    need(find_program("gnugo"), "gnugo")
    flags = "--mode gtp --level 1 --chinese-rules --positional-superko"
    write("plain.sh", f"#!/bin/sh\nexec {find_program('gnugo')} {flags}\n")
    small = {"board_size": 7}
    log = referee.play("go", ["gtp:plain.sh", "random"], options=small, seed=1, clock=False)
    assert any(turn.move.startswith("dead ") for turn in log.turns)
    assert log.result.ranks == [1, 2]


def test_gnu_go_wins_a_sandboxed_knockout():
    need_sandbox()
    run_section("gnugo", "Play Go engines")
    assert Path("go-cup/standings.csv").read_text().splitlines()[1].startswith("1,GNU Go,")
    trees = sgf_grammar.parse_sgf_collection(Path("go-cup.sgf").read_bytes())
    games = [sgf.Sgf_game.from_coarse_game_tree(tree) for tree in trees]
    assert [game.get_player_name(game.get_winner()) for game in games].count("GNU Go") == 4
