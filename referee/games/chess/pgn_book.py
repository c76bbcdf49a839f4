"""Reads an opening book in PGN: cuts its text into games, and then follows a game's main line."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from referee.base.text import quote
from referee.base.units import MB
from referee.games import IllegalMove, ImpossibleDeal
from referee.games.chess.board import Board
from referee.games.chess.fen import fen_in_epd, read_fen
from referee.games.chess.opening import FIRST_BOARD, Opening, board_after
from referee.games.chess.san import read_san
from referee.games.interface import Deal

_LONGEST_GAME = MB  # characters
_DEEPEST_VARIATION = 20
_STANDARD = ("", "standard", "normal", "chess", "from position")

_COMMENT = r"\{[^}]*+\} | ;.*+ | ^%.*+"
_TAG_START = r"\[ [^\S\n]*+"
_VALUE = r'(?:[^"\\\n]++|\\.)*+ | .*?'  # some books do not escape their quotes
_TAG_END = rf'[^\S\n]*+ " (?:{_VALUE}) " [^\S\n]*+ \]'
_TAG = rf"{_TAG_START} \w++ {_TAG_END}"
_NULL = r"(?<![-+])--(?![-+]) | \b(?:Z0|0000|null)\b | @@@@"
_RESULT = r"1-0 | 0-1 | 1/2-1/2 | ½-½ | \*"
_REMARK = r"[0-9]+(?![-/0-9]) | [.…]+ | \$[0-9]+ | e\.p\. | [-+=/!?#±∓⩲⩱∞\ufeff\x1a]+"
_WHITES_FIRST = r"1 (?![-/0-9]) (?![^\S\n]* (?:\.[^\S\n]*\. | …))"  # the move number


def _variation(depth: int) -> str:
    """The pattern of a variation, with others nested in it up to that depth."""
    inner = f"| {_variation(depth - 1)}" if depth > 1 else ""
    return rf'\( (?: [^(){{;%\[]++ | {_COMMENT} | % | \[(?!\w+\s+") {inner} )*+ \)'


_ASIDE = f"{_COMMENT} | {_variation(_DEEPEST_VARIATION)}"
_BEFORE_MOVES = rf"\s++ | (?![\[a-df-zA-Z]|{_NULL}|{_RESULT}) (?: {_REMARK} | {_ASIDE} )"
# A game ends at its result. With none, it ends at a tag that follows its moves, at a second copy of
# its first tag, or where the move numbers start again. A ( or { that is not closed takes the rest.
_GAME = re.compile(
    rf"""
    (?: {_RESULT} | {_BEFORE_MOVES} )*+
    (?P<tags> (?:
        {_TAG_START} (?P<first>\w++) {_TAG_END}
        (?: \s*+ {_TAG_START} (?!(?P=first)\b) \w++ {_TAG_END} | {_BEFORE_MOVES} )*+
    )?+ )
    (?P<moves> (?:
        [^01½*{{;%(\[]++ | (?<=[\w$])[01] | (?!{_RESULT}|{_WHITES_FIRST})[01½] | {_ASIDE} | %
        | (?!{_TAG})\[ | [({{](?s:.*)
    )*+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_TOKEN = re.compile(
    rf"""
      {_ASIDE}
    | (?P<tag> {_TAG_START} (?P<name>\w+) [^\S\n]* " (?P<value>{_VALUE}) " [^\S\n]* \] )
    | (?P<null> {_NULL} )
    | {_REMARK}
    | (?P<stray> [(){{] )
    | (?P<move> \w (?:(?!e\.p\.)[\w=:-])* | \S )
    """,
    re.VERBOSE | re.MULTILINE,
)
_STRAYS = {
    "(": f"this ( is never closed, or has variations over {_DEEPEST_VARIATION} deep",
    ")": "this ) closes no variation",
    "{": "this { is never closed",
}


def split_games(blocks: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """Yield lists of each game's first line and text, given blocks of whole lines.

    No move is read. Results and tags may be missing, and tags that do not matter are left out.
    """
    text, line = "", 1
    for block in blocks:
        text += block
        games, counted = [], 0
        for game in _GAME.finditer(text):
            line += text.count("\n", counted, counted := game.start("tags"))
            if game.end() == len(text):  # it may go on in the next block
                break
            games.append((line, _without_idle_tags(game)))
        text = text[counted:]
        yield games
        if len(text) > _LONGEST_GAME:
            read_game(line, text)  # which may name a better cause
            raise ImpossibleDeal(f"a game must be under {_LONGEST_GAME // MB} MB", line=line)
    if text:
        yield [(line, text)]


def _without_idle_tags(game: re.Match[str]) -> str:
    tags, moves = game.group("tags", "moves")
    if "fen" in (lower := tags.lower()) or "variant" in lower:
        return tags + moves
    return "\n" * tags.count("\n") + moves  # so that a fault's line can still be counted


def read_game(line: int, text: str) -> Deal:
    """Return the deal at the end of the main line of the game that starts at `line`."""
    opening = Opening([FIRST_BOARD], [])
    for token in _TOKEN.finditer(text):
        kind, board = token.lastgroup, opening.boards[-1]
        try:
            if kind == "move":
                opening.moves.append(move := _read_move(board, token[0]))
                opening.boards.append(board_after(board, move))
            elif kind == "tag":
                opening = Opening([_apply_tag(board, token)], [])
            elif kind == "null":  # an engine cannot be sent one, so the opening starts after it
                opening = Opening([_pass_turn(board)], [])
            elif kind == "stray":
                raise ImpossibleDeal(_STRAYS[token[0]])
        except ImpossibleDeal as error:
            line += text.count("\n", 0, token.start())
            raise ImpossibleDeal(str(error), line=line) from None
    return opening.to_deal()


def _apply_tag(board: Board, tag: re.Match[str]) -> Board:
    """The starting position after a tag, which only a FEN tag changes. Variants are refused."""
    name, value = tag["name"].lower(), tag["value"]
    if name == "variant" and value.strip().lower() not in _STANDARD:
        raise ImpossibleDeal(f"the variant {quote(value)} is not supported, only standard chess")
    return read_fen(fen_in_epd(value)) if name == "fen" else board


def _pass_turn(board: Board) -> Board:
    """The position after a null move."""
    if board.in_check():
        raise ImpossibleDeal(f"a null move cannot answer a check, at move {board.move_number}")
    number = board.move_number + board.colour
    return Board(
        board.squares, 1 - board.colour, board.castling, None, board.quiet_plies + 1, number
    )


@lru_cache(20_000)  # a book's games share their first moves
def _read_move(board: Board, written: str) -> str:
    try:
        return read_san(board, written)
    except IllegalMove as error:
        raise ImpossibleDeal(f"{quote(written)} {error}, at move {board.move_number}") from None
