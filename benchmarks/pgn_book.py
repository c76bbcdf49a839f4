"""Prints a PGN book of random openings. Usage: python benchmarks/pgn_book.py OPENINGS"""

import random
import sys
from collections.abc import Iterator
from itertools import islice

from referee.games.chess.board import Board
from referee.games.chess.fen import START, read_fen
from referee.games.chess.rules import reason_to_end
from referee.games.chess.san import san_of

TAGS = '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "?"]\n'
BRANCHES = [1] * 14 + [4, 40]  # the number of moves that a book tries at each of its plies


def lines_from(board: Board, ply: int, dice: random.Random) -> Iterator[str]:
    """Yield random ways to finish an opening, as movetext."""
    if reason_to_end(board):
        return
    if ply == len(BRANCHES):
        yield "*"
        return
    moves = sorted(board.moves())
    for move in dice.sample(moves, min(len(moves), BRANCHES[ply])):
        after, number = board.after(move), "" if board.colour else f"{board.move_number}. "
        start = number + san_of(board, move, after)
        yield from (f"{start} {rest}" for rest in lines_from(after, ply + 1, dice))


def main() -> None:
    openings, dice, first = int(sys.argv[1]), random.Random(1), read_fen(START)
    lines = (line for _ in range(openings) for line in lines_from(first, 0, dice))
    for moves in islice(lines, openings):
        print(f'{TAGS}[Result "*"]\n\n{moves}\n')


if __name__ == "__main__":
    main()
