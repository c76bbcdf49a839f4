"""Reads opening books: a position on each line as EPD or FEN, or the games of a PGN.

A book is first cut into entries, which is quick. Each entry can then be read when it is needed.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from referee.games.chess.fen import fen_in_epd
from referee.games.interface import Deal

EPD, PGN = "epd", "pgn"
# The number of its first line in the book, and its text.
Entry = tuple[int, str]

_LOOKS_LIKE_PGN = re.compile(r"^[^\S\n]*(\[\w+\s+\"|1\.)", re.MULTILINE)
_SEARCHED_FOR_PGN = 10_000  # characters
_BLOCK = 1 << 16  # characters


def read_book(lines: Iterable[str], suffix: str) -> Iterator[tuple[int, Deal]]:
    """Yield each opening's first line and its deal, which the caller still has to check."""
    form, batches = split_book(lines, suffix)
    for line, text in chain.from_iterable(batches):
        yield line, read_entry(form, line, text)


def split_book(pieces: Iterable[str], suffix: str) -> tuple[str, Iterator[list[Entry]]]:
    """Return a book's form and its entries, a list at a time. Each piece is some whole lines.

    A file that begins like a PGN is taken for one, whatever its suffix.
    """
    blocks = _join_into_blocks(pieces)
    first = next(blocks)
    if suffix == ".pgn" or _LOOKS_LIKE_PGN.search(first, 0, _SEARCHED_FOR_PGN):
        from referee.games.chess.pgn_book import split_games  # its patterns are slow to compile

        return PGN, split_games(chain([first], blocks))
    return EPD, _split_lines(chain([first], blocks))


def read_entry(form: str, line: int, text: str) -> Deal:
    """Return an entry's deal, which the caller still has to check, or raise `ImpossibleDeal`."""
    if form == EPD:
        return {"fen": fen_in_epd(text)}
    from referee.games.chess.pgn_book import read_game

    return read_game(line, text)


def _join_into_blocks(pieces: Iterable[str]) -> Iterator[str]:
    block, size = [], 0
    for piece in pieces:
        block.append(piece)
        if (size := size + len(piece)) >= _BLOCK:
            yield "".join(block)
            block, size = [], 0
    yield "".join(block)


def _split_lines(blocks: Iterable[str]) -> Iterator[list[Entry]]:
    """Yield lists of the lines that are not blank or comments."""
    first = 1
    for block in blocks:
        lines = [line.strip(" \t\ufeff\x1a") for line in block.split("\n")]
        yield [
            (number, line)
            for number, line in enumerate(lines, first)
            if line.strip() and not line.startswith(("#", ";", "%", "//"))
        ]
        first += len(lines) - 1
