"""Opening books: a position on each line, as EPD or FEN, or the end of each game of a PGN."""

import re
from collections.abc import Iterator
from functools import lru_cache

from referee.base.text import quoted
from referee.games import IllegalMove, ImpossibleDeal
from referee.games.chess.board import Board
from referee.games.chess.fen import START, fen_of, read_fen
from referee.games.chess.san import read_san

_LOOKS_LIKE_PGN = re.compile(r"^\s*(\[\w+\s+\"|1\.)", re.MULTILINE)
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


def read_book(text: str, suffix: str) -> Iterator[tuple[int, str]]:
    """Each position's first line and its FEN, not yet checked."""
    is_pgn = suffix == ".pgn" or _LOOKS_LIKE_PGN.search(text, 0, 10_000)
    return _pgn_positions(text) if is_pgn else _epd_positions(text)


def _epd_positions(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip(" \t\ufeff\x1a")
        if line.strip() and not line.startswith(("#", ";", "%", "//")):
            fields = re.split("[;,]", line)[0].split()
            counters = [field for field in fields[4:6] if fields[4].isdigit() and field.isdigit()]
            plies = counters[:1] or re.findall(r"\bhmvc\s+([0-9]+)", line) or ["0"]
            moves = counters[1:] or re.findall(r"\bfmvn\s+([0-9]+)", line) or ["1"]
            yield number, " ".join([*fields[:4], plies[0], moves[0]]) if fields[3:] else line


def _pgn_positions(text: str) -> Iterator[tuple[int, str]]:
    after = lru_cache(100_000)(_after)  # a book's games share their first moves
    line, counted_to, start = 1, 0, read_fen(START)
    for tokens in _games(text):
        line += text.count("\n", counted_to, tokens[0].start())
        counted_to, board = tokens[0].start(), start
        for token in tokens:
            try:
                board = after(board, token[0]) if token["move"] else _tagged(board, token)
            except ImpossibleDeal as error:
                raise _refusal(str(error), token) from None
        yield line, fen_of(board)


def _games(text: str) -> Iterator[list[re.Match[str]]]:
    """Each game's tags and main line. A result may be missing, and so may the tags."""
    game: list[re.Match[str]] = []
    variations: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "open":
            variations.append(token)
        elif kind == "close":
            if not variations:
                raise _refusal("this ) closes no variation", token)
            variations.pop()
        elif variations:
            if kind == "tag":
                break
        else:
            if game and (kind == "result" or (kind != "move" and _begins_another(game, token))):
                yield game
                game = []
            if kind in ("tag", "move"):
                game.append(token)
    if variations:
        raise _refusal("this ( is never closed", variations[0])
    if game:
        yield game


def _begins_another(game: list[re.Match[str]], token: re.Match[str]) -> bool:
    if token["tag"]:
        return bool(game[-1]["move"]) or token["name"] == game[0]["name"]
    is_first_move = token[0] == "1" and not re.match(r"\s*(\.\s*\.|…)", _following(token))
    return is_first_move and bool(game[-1]["move"])


def _following(token: re.Match[str]) -> str:
    return token.string[token.end() : token.end() + 8]


def _tagged(board: Board, tag: re.Match[str]) -> Board:
    name, value = tag["name"].lower(), tag["value"]
    if name == "variant" and value.strip().lower() not in _STANDARD:
        raise ImpossibleDeal(f"the variant {quoted(value)} is not supported, only standard chess")
    return read_fen(value) if name == "fen" else board


def _after(board: Board, written: str) -> Board:
    if written == "{":
        raise ImpossibleDeal("this { is never closed")
    try:
        return board.after(read_san(board, written))
    except IllegalMove as error:
        raise ImpossibleDeal(f"{quoted(written)} {error}, at move {board.move_number}") from None


def _refusal(problem: str, token: re.Match[str]) -> ImpossibleDeal:
    return ImpossibleDeal(problem, line=token.string.count("\n", 0, token.start()) + 1)
