"""Opening books: a position on each line, as EPD or FEN, or the end of each game of a PGN."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from referee.base.text import quote
from referee.games import IllegalMove, ImpossibleDeal
from referee.games.chess.board import Board
from referee.games.chess.fen import START, fen_of, read_fen
from referee.games.chess.san import read_san

_LOOKS_LIKE_PGN = re.compile(r"^[^\S\n]*(\[\w+\s+\"|1\.)", re.MULTILINE)
_SEARCHED_FOR_PGN = 10_000  # characters
_STANDARD = ("", "standard", "normal", "chess", "from position")
_TOKEN = re.compile(
    r"""
      (?P<comment> \{[^}]*\} | ;.* | ^%.* )
    | (?P<tag> \[ \s* (?P<name>\w+) \s* " (?P<value>.*?) " \s* \] )
    | (?P<result> 1-0 | 0-1 | 1/2-1/2 | ½-½ | \* )
    | (?P<remark> [0-9]+(?![-/0-9]) | [.…]+ | \$[0-9]+ | e\.p\. | [-+=/!?#±∓⩲⩱∞\ufeff\x1a]+ )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<move> \w (?:(?!e\.p\.)[\w=:-])* | \S )
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_book(lines: Iterable[str], suffix: str) -> Iterator[tuple[int, str]]:
    """Each position's first line and its FEN, not yet checked."""
    rest, start, size = iter(lines), list[str](), 0
    for line in rest:
        start.append(line)
        if (size := size + len(line)) >= _SEARCHED_FOR_PGN:
            break
    is_pgn = suffix == ".pgn" or _LOOKS_LIKE_PGN.search("".join(start), 0, _SEARCHED_FOR_PGN)
    return (_pgn_positions if is_pgn else _epd_positions)(chain(start, rest))


def _epd_positions(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        line = line.strip(" \t\n\ufeff\x1a")
        if line.strip() and not line.startswith(("#", ";", "%", "//")):
            fields = re.split("[;,]", line)[0].split()
            counters = [field for field in fields[4:6] if fields[4].isdigit() and field.isdigit()]
            plies = counters[:1] or re.findall(r"\bhmvc\s+([0-9]+)", line) or ["0"]
            moves = counters[1:] or re.findall(r"\bfmvn\s+([0-9]+)", line) or ["1"]
            yield number, " ".join([*fields[:4], plies[0], moves[0]]) if fields[3:] else line


def _pgn_positions(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The end of each game's main line. A result may be missing, and so may the tags."""
    after = lru_cache(100_000)(_after)  # a book's games share their first moves
    board = start = read_fen(START)
    first_line, first_tag, has_moves = 0, None, False  # of the game so far; 0 between games
    for number, token in _main_line(lines):
        kind = token.lastgroup
        if first_line and kind != "move" and _ends_game(token, first_tag, has_moves):
            yield first_line, fen_of(board)
            board, first_line, has_moves = start, 0, False
        if kind in ("tag", "move"):
            if not first_line:
                first_line, first_tag = number, token["name"]
            has_moves = kind == "move"
            try:
                board = after(board, token[0]) if has_moves else _tagged(board, token)
            except ImpossibleDeal as error:
                raise ImpossibleDeal(str(error), line=number) from None
    if first_line:
        yield first_line, fen_of(board)


def _main_line(lines: Iterable[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each token outside the variations, after the number of its line."""
    depth = opened_at = 0
    for number, token in _tokens(lines):
        kind = token.lastgroup
        if kind == "open":
            depth, opened_at = depth + 1, opened_at if depth else number
        elif kind == "close":
            if not depth:
                raise ImpossibleDeal("this ) closes no variation", line=number)
            depth -= 1
        elif not depth:
            yield number, token
        elif kind == "tag":
            break
    if depth:
        raise ImpossibleDeal("this ( is never closed", line=opened_at)


def _tokens(lines: Iterable[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each token, after the number of its line. A comment of several lines gives none."""
    comment_at = 0  # the line of a { that is still open
    for number, line in enumerate(lines, 1):
        after_comment = line.find("}") + 1 if comment_at else 0
        if comment_at and not after_comment:
            continue
        comment_at = 0
        for token in _TOKEN.finditer(line, after_comment):
            if token[0] == "{":
                comment_at = number
                break
            yield number, token
    if comment_at:
        raise ImpossibleDeal("this { is never closed", line=comment_at)


def _ends_game(token: re.Match[str], first_tag: str | None, has_moves: bool) -> bool:
    """Whether this is a game's result, or can only belong to the next game."""
    if token["tag"]:
        return has_moves or token["name"] == first_tag
    if token[0] == "1" and has_moves:
        return not re.match(r"\s*(\.\s*\.|…)", token.string[token.end() : token.end() + 8])
    return bool(token["result"])


def _tagged(board: Board, tag: re.Match[str]) -> Board:
    name, value = tag["name"].lower(), tag["value"]
    if name == "variant" and value.strip().lower() not in _STANDARD:
        raise ImpossibleDeal(f"the variant {quote(value)} is not supported, only standard chess")
    return read_fen(value) if name == "fen" else board


def _after(board: Board, written: str) -> Board:
    try:
        return board.after(read_san(board, written))
    except IllegalMove as error:
        raise ImpossibleDeal(f"{quote(written)} {error}, at move {board.move_number}") from None
