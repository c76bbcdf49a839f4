"""Times chess with instant UCI engines: their moves, a large book, and the export to PGN.

Usage: python benchmarks/chess_speed.py FASTCHESS [--only moves|books|export] [--positions N]

FASTCHESS is the path of that program, which is the baseline for the moves and the books.
"""

import argparse
import os
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from common import HERE, REFEREE, compare, on_one_core

from referee.games.chess.board import Board
from referee.games.chess.fen import START, fen_of, read_fen
from referee.games.chess.rules import reason_to_end
from referee.games.chess.san import san_of

MATCH = [*REFEREE, "match", "chess", "a=uci:./instant", "b=uci:./instant", "--tc", "10+0.1"]
FASTCHESS_FLAGS = "-engine cmd=./instant name=a -engine cmd=./instant name=b -each tc=10+0.1"
TAGS = '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "?"]\n'
BRANCHES = [1] * 14 + [4, 40]  # the number of moves that a book tries at each of its plies


def measure(words: list[str]) -> tuple[float, float]:
    """Run a command, and return its seconds and the megabytes of its largest process."""
    began = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def our_match(games: int, *flags: str) -> tuple[float, float]:
    shutil.rmtree("run", ignore_errors=True)
    return measure([*MATCH, "--games", str(games), "--jobs", "1", "--out", "run", *flags])


def their_match(fastchess: str, games: int, *flags: str) -> tuple[float, float]:
    Path("theirs.pgn").unlink(missing_ok=True)
    rounds = ["-rounds", str(games // 2), "-repeat", "-pgnout", "file=theirs.pgn"]
    return measure([fastchess, *FASTCHESS_FLAGS.split(), *rounds, *flags])


def time_moves(fastchess: str) -> None:
    def ours() -> float:
        seconds, _ = our_match(1000)
        return (
            sum(log.read_text().count("move: ") for log in Path("run").rglob("0*.yaml")) / seconds
        )

    def theirs() -> float:
        seconds, _ = their_match(fastchess, 1000)
        tags = [line for line in Path("theirs.pgn").read_text().split("\n") if "PlyCount" in line]
        return sum(int(tag.split('"')[1]) for tag in tags) / seconds

    with on_one_core():
        compare("Moves on one core, against fastchess", ours, theirs, "moves/s", 3)


def time_export() -> None:
    with on_one_core():
        play, _ = our_match(1000)
    export = min(measure([*REFEREE, "export", "run", "--to", "run.pgn"])[0] for _ in range(3))
    print(f"Export to PGN, against play on one core: {export / play:.2f}; {export:.1f} s")


def lines_from(board: Board, ply: int, dice: random.Random) -> Iterator[tuple[str, Board]]:
    """Yield random ways to finish an opening, as movetext, with the positions that they reach."""
    if reason_to_end(board):
        return
    if ply == len(BRANCHES):
        yield "*", board
        return
    moves = sorted(board.moves())
    for move in dice.sample(moves, min(len(moves), BRANCHES[ply])):
        after, number = board.after(move), "" if board.colour else f"{board.move_number}. "
        start = number + san_of(board, move, after)
        yield from ((f"{start} {rest}", end) for rest, end in lines_from(after, ply + 1, dice))


def write_books(positions: int) -> None:
    dice, first = random.Random(1), read_fen(START)
    lines = (line for _ in range(positions) for line in lines_from(first, 0, dice))
    with open("book.epd", "w") as epd, open("book.pgn", "w") as pgn:
        for moves, board in islice(lines, positions):
            epd.write(f"{fen_of(board)}\n")
            pgn.write(f'{TAGS}[Result "*"]\n\n{moves}\n\n')


def time_books(fastchess: str, positions: int) -> None:
    write_books(positions)
    for form in ("epd", "pgn"):
        flags = "-openings", f"file=book.{form}", f"format={form}", "order=random"
        ours = min(our_match(2, "--deals", f"book.{form}") for _ in range(3))
        theirs = min(their_match(fastchess, 2, *flags) for _ in range(3))
        both = (f"{seconds:.2f} s and {megabytes:.0f} MB" for seconds, megabytes in (ours, theirs))
        print(f"Two games from {positions:,} positions in {form}:", "; fastchess ".join(both))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fastchess", type=os.path.abspath)
    parser.add_argument("--only", choices=("moves", "books", "export"))
    parser.add_argument("--positions", type=int, default=242_000)
    asked = parser.parse_args()
    engine = (HERE / "instant_uci.c").resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run(["cc", "-O2", "-o", "instant", engine], check=True)
        if asked.only in (None, "moves"):
            time_moves(asked.fastchess)
        if asked.only in (None, "books"):
            time_books(asked.fastchess, asked.positions)
        if asked.only in (None, "export"):
            time_export()


if __name__ == "__main__":
    main()
