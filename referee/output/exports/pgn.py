"""Exports chess in PGN's export format."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from referee.base.text import printable
from referee.engine.logs.model import Turn
from referee.engine.time_control import show_time_control
from referee.games.chess import ChessState
from referee.games.chess.fen import START, fen_of
from referee.games.chess.san import san_of
from referee.output.exports.logged_game import Duel, LoggedGame, read_duel

BEGINNING = r'\[Event .*\n\[Site "\?"\]\n(\[.*\n)*\[Log '
_WIDTH = 79
_LONGEST_TEXT = 240  # PGN allows 255 characters in a line
_TERMINATIONS = {None: "normal", "timeout": "time forfeit", "crash": "abandoned"}
_NO_BRACES = str.maketrans("{}", "()")


def export(games: Iterable[LoggedGame]) -> Iterator[str]:
    """Yield the tags and moves of each game."""
    for game in games:
        duel = read_duel(game, ChessState, "chess", "PGN")
        tags = "".join(_tag(name, value) for name, value in _tags(game, duel).items())
        why = duel.departures_in_words(("White", "Black")) or duel.state.reason.replace("_", " ")
        yield f"{tags}\n{_wrap([*_moves(duel), _comment(why), _result(duel)])}\n\n"


def _result(duel: Duel[ChessState]) -> str:
    if duel.winner is None:
        return "*" if duel.departures else "1/2-1/2"
    return ("1-0", "0-1")[duel.winner]


def _tags(game: LoggedGame, duel: Duel[ChessState]) -> dict[str, str]:
    log, opening = game.log, duel.state.opening
    fen, date = fen_of(opening.boards[0]), re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", log.date or "")
    forfeit = duel.departures[0].forfeit if duel.departures else None
    tags = {
        "Event": duel.event or "?",
        "Site": "?",
        "Date": ".".join(date.groups()) if date else "????.??.??",
        "Round": duel.round or "-",
        "White": log.names[0],
        "Black": log.names[1],
        "Result": _result(duel),
    }
    if fen != START:
        tags |= {"SetUp": "1", "FEN": fen}
    if log.limits:
        white, black = (show_time_control(log.limits_of(seat)) for seat in (0, 1))
        each = {"WhiteTimeControl": white, "BlackTimeControl": black}
        tags |= {"TimeControl": white} if white == black else each
    termination = _TERMINATIONS.get(forfeit, "rules infraction")
    return tags | {
        "Termination": "adjudication" if duel.is_adjudicated else termination,
        "PlyCount": str(len(opening.moves) + len(duel.moves)),
        "Log": game.name,
    }


def _tag(name: str, value: str) -> str:
    escaped = printable(value)[:_LONGEST_TEXT].replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'


def _moves(duel: Duel[ChessState]) -> list[str]:
    """List the moves of any opening book and then the game's own, with their comments."""
    state, opening = duel.state, duel.state.opening
    boards, moves = opening.boards[:-1] + state.boards, opening.moves + state.moves
    remarks = ["{book}"] * len(opening.moves) + list(map(_remark, duel.moves))
    tokens, interrupted = [], True
    for (board, after), move, remark in zip(pairwise(boards), moves, remarks, strict=True):
        san = san_of(board, move, after)
        if not board.colour:
            san = f"{board.move_number}. {san}"
        elif interrupted:
            san = f"{board.move_number}... {san}"
        tokens.append(san)
        if interrupted := bool(remark):
            tokens.append(remark)
    return tokens


def _remark(turn: Turn) -> str:
    """Return a move's comment, if it has one.

    That has its score, depth and time, as engine tournaments write them, and any note.
    """
    stats, words = turn.stats or {}, []
    if "score" in stats and "depth" in stats:
        mate = stats.get("mate")
        score = (
            f"{'+' if mate > 0 else '-'}M{abs(mate)}" if mate else f"{stats['score'] / 100:+.2f}"
        )
        words.append(f"{score}/{stats['depth']}")
    if turn.ms is not None:
        words.append(f"{turn.ms / 1000:.3f}s")
    if turn.note:
        return _comment(" ".join([*words, turn.note]))
    return f"{{{' '.join(words)}}}" if words else ""


def _comment(text: str) -> str:
    return "{" + printable(text)[:_LONGEST_TEXT].translate(_NO_BRACES) + "}"


def _wrap(tokens: Iterable[str]) -> str:
    """Join tokens into lines. A comment is never split, since part of it could pass for a tag."""
    lines, line = [], ""
    for token in tokens:
        if line and len(line) + len(token) >= _WIDTH:
            lines.append(line)
            line = token
        else:
            line = f"{line} {token}" if line else token
    return "\n".join([*lines, line])
