"""Chess in PGN's export format."""

from collections.abc import Iterable, Iterator

from referee.base.text import printable
from referee.engine.limits import Limits
from referee.engine.logs.model import Turn
from referee.games.chess import ChessState
from referee.games.chess.fen import START, fen_of
from referee.games.chess.san import san_of
from referee.games.scores import in_decimals, round_score
from referee.output.exports.duel import Duel, duel_in
from referee.output.exports.interface import LoggedGame

BEGINNING = r'\[Event .*\n\[Site "\?"\]\n(\[.*\n)*\[Log '
_WIDTH = 79
_LONGEST_TEXT = 240  # PGN allows 255 characters in a line
_TERMINATIONS = {None: "normal", "timeout": "time forfeit", "crash": "abandoned"}
_NO_BRACES = str.maketrans("{}", "()")


def export(games: Iterable[LoggedGame]) -> Iterator[str]:
    for game in games:
        duel = duel_in(game, ChessState, "chess", "PGN")
        tags = "".join(_tag(name, value) for name, value in _tags(game, duel).items())
        why = duel.departures_in_words(("White", "Black")) or duel.state.reason.replace("_", " ")
        yield f"{tags}\n{_wrapped([*_moves(duel), _comment(why), _result(duel)])}\n\n"


def _result(duel: Duel[ChessState]) -> str:
    if duel.winner is None:
        return "*" if duel.departures else "1/2-1/2"
    return ("1-0", "0-1")[duel.winner]


def _tags(game: LoggedGame, duel: Duel[ChessState]) -> dict[str, str]:
    log, fen = game.log, fen_of(duel.state.boards[0])
    forfeit = duel.departures[0].forfeit if duel.departures else None
    tags = {
        "Event": duel.event or "?",
        "Site": "?",
        "Date": "????.??.??",
        "Round": duel.round or "-",
        "White": log.names[0],
        "Black": log.names[1],
        "Result": _result(duel),
    }
    if fen != START:
        tags |= {"SetUp": "1", "FEN": fen}
    if log.limits and not log.own_limits:
        tags["TimeControl"] = _time_control(log.limits)
    return tags | {
        "Termination": _TERMINATIONS.get(forfeit, "rules infraction"),
        "PlyCount": str(len(duel.moves)),
        "Log": game.name,
    }


def _time_control(limits: Limits) -> str:
    if not limits.clock:
        return "-"
    if limits.move_ms:  # which PGN has no form for
        return "?"
    bank, increment = (
        in_decimals(round_score(ms / 1000)) for ms in (limits.bank_ms, limits.increment_ms)
    )
    return f"{bank}+{increment}" if limits.increment_ms else bank


def _tag(name: str, value: str) -> str:
    escaped = printable(value)[:_LONGEST_TEXT].replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'


def _moves(duel: Duel[ChessState]) -> Iterator[str]:
    interrupted = True
    for board, move, turn in zip(duel.state.boards, duel.state.moves, duel.moves, strict=False):
        number = f"{board.move_number}{'...' if board.colour else '.'} "
        yield (number if interrupted or not board.colour else "") + san_of(board, move)
        remark = _remark(turn)
        interrupted = bool(remark)
        if remark:
            yield _comment(remark)


def _remark(turn: Turn) -> str:
    """Score, depth and time, as engine tournaments write them, and any note."""
    stats, words = turn.stats or {}, []
    if "score" in stats and "depth" in stats:
        mate = stats.get("mate")
        score = (
            f"{'+' if mate > 0 else '-'}M{abs(mate)}" if mate else f"{stats['score'] / 100:+.2f}"
        )
        words.append(f"{score}/{stats['depth']}")
    if turn.ms is not None:
        words.append(f"{turn.ms / 1000:.3f}s")
    return " ".join([*words, turn.note] if turn.note else words)


def _comment(text: str) -> str:
    return "{" + printable(text)[:_LONGEST_TEXT].translate(_NO_BRACES) + "}"


def _wrapped(tokens: Iterable[str]) -> str:
    """A comment is never broken, since a line of it could pass for a tag."""
    lines: list[str] = []
    for token in tokens:
        if lines and len(lines[-1]) + len(token) < _WIDTH:
            lines[-1] += f" {token}"
        else:
            lines.append(token)
    return "\n".join(lines)
