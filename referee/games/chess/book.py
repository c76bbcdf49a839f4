"""Reads opening books: a position on each line as EPD or FEN, or the games of a PGN."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from referee.base.text import quote
from referee.games import IllegalMove, ImpossibleDeal
from referee.games.chess.board import Board
from referee.games.chess.fen import read_fen
from referee.games.chess.opening import FIRST_BOARD, Opening, board_after
from referee.games.chess.san import read_san
from referee.games.interface import Deal

_LOOKS_LIKE_PGN = re.compile(r"^[^\S\n]*(\[\w+\s+\"|1\.)", re.MULTILINE)
_SEARCHED_FOR_PGN = 10_000  # characters
_STANDARD = ("", "standard", "normal", "chess", "from position")
_TOKEN = re.compile(
    r"""
      (?P<comment> \{[^}]*\} | ;.* | ^%.* )
    | (?P<tag> \[ \s* (?P<name>\w+) \s* " (?P<value> (?:[^"\\]|\\.)* | .*? ) " \s* \] )
    | (?P<null> (?<![-+])--(?![-+]) | \b(?:Z0|0000|null)\b | @@@@ )
    | (?P<result> 1-0 | 0-1 | 1/2-1/2 | ½-½ | \* )
    | (?P<remark> [0-9]+(?![-/0-9]) | [.…]+ | \$[0-9]+ | e\.p\. | [-+=/!?#±∓⩲⩱∞\ufeff\x1a]+ )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<move> \w (?:(?!e\.p\.)[\w=:-])* | \S )
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_book(lines: Iterable[str], suffix: str) -> Iterator[tuple[int, Deal]]:
    """Yield each opening's first line and its deal, which the caller still has to check.

    A file that begins like a PGN is read as one, whatever its suffix.
    """
    rest, start, size = iter(lines), list[str](), 0
    for line in rest:
        start.append(line)
        if (size := size + len(line)) >= _SEARCHED_FOR_PGN:
            break
    is_pgn = suffix == ".pgn" or _LOOKS_LIKE_PGN.search("".join(start), 0, _SEARCHED_FOR_PGN)
    return (_pgn_positions if is_pgn else _epd_positions)(chain(start, rest))


def _epd_positions(lines: Iterable[str]) -> Iterator[tuple[int, Deal]]:
    """Yield a deal for each line that is not blank or a comment."""
    for number, line in enumerate(lines, 1):
        line = line.strip(" \t\n\ufeff\x1a")
        if line.strip() and not line.startswith(("#", ";", "%", "//")):
            yield number, {"fen": _fen_in(line)}


def _fen_in(line: str) -> str:
    """Take the FEN from a line of EPD. Missing move counters come from `hmvc` and `fmvn`."""
    fields = re.split("[;,]", line)[0].split()
    counters = [field for field in fields[4:6] if fields[4].isdigit() and field.isdigit()]
    plies = counters[:1] or re.findall(r"\bhmvc\s+([0-9]+)", line) or ["0"]
    moves = counters[1:] or re.findall(r"\bfmvn\s+([0-9]+)", line) or ["1"]
    return " ".join([*fields[:4], plies[0], moves[0]]) if fields[3:] else line


def _pgn_positions(lines: Iterable[str]) -> Iterator[tuple[int, Deal]]:
    """Yield a deal for each game's main line. Results and tags may be missing."""
    read_move = lru_cache(100_000)(_read_move)  # a book's games share their first moves
    line = Opening([FIRST_BOARD], [])
    first_line, first_tag, has_moves = 0, None, False  # `first_line` is 0 between games
    for number, token in _main_line(lines):
        kind = token.lastgroup
        if first_line and kind != "move" and _ends_game(token, first_tag, has_moves):
            yield first_line, line.to_deal()
            line, first_line, has_moves = Opening([FIRST_BOARD], []), 0, False
        if kind in ("tag", "move", "null"):
            if not first_line:
                first_line, first_tag = number, token["name"]
            has_moves, board = kind != "tag", line.boards[-1]
            try:
                if kind == "move":
                    line.moves.append(move := read_move(board, token[0]))
                    line.boards.append(board_after(board, move))
                else:  # an engine cannot be sent a null move, so the opening starts after it
                    line = Opening(
                        [_pass_turn(board) if has_moves else _apply_tag(board, token)], []
                    )
            except ImpossibleDeal as error:
                raise ImpossibleDeal(str(error), line=number) from None
    if first_line:
        yield first_line, line.to_deal()


def _main_line(lines: Iterable[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield `(line number, token)` for each token that is outside all variations."""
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
    """Yield `(line number, token)` for each token, skipping comments that span several lines."""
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
    """Whether the token is a game's result, or can only belong to the next game.

    A game that has no result ends at a tag that follows its moves, at a second copy of its first
    tag, or where the move numbers start again at 1.
    """
    if token["tag"]:
        return has_moves or token["name"] == first_tag
    if token[0] == "1" and has_moves:
        return not re.match(r"\s*(\.\s*\.|…)", token.string[token.end() : token.end() + 8])
    return bool(token["result"])


def _apply_tag(board: Board, tag: re.Match[str]) -> Board:
    """The starting position after a tag, which only a FEN tag changes. Variants are refused."""
    name, value = tag["name"].lower(), tag["value"]
    if name == "variant" and value.strip().lower() not in _STANDARD:
        raise ImpossibleDeal(f"the variant {quote(value)} is not supported, only standard chess")
    return read_fen(_fen_in(value)) if name == "fen" else board


def _pass_turn(board: Board) -> Board:
    """The position after a null move."""
    if board.in_check():
        raise ImpossibleDeal(f"a null move cannot answer a check, at move {board.move_number}")
    number = board.move_number + board.colour
    return Board(
        board.squares, 1 - board.colour, board.castling, None, board.quiet_plies + 1, number
    )


def _read_move(board: Board, written: str) -> str:
    try:
        return read_san(board, written)
    except IllegalMove as error:
        raise ImpossibleDeal(f"{quote(written)} {error}, at move {board.move_number}") from None
