"""CSV, with a row for each seat of each game."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import fsum

from referee.base.csvtext import csv_text
from referee.engine.logs.model import PLACE_KEYS, RESIGN, Turn
from referee.engine.replay import start_position
from referee.games.scoring import score_game
from referee.games.sides import Sides, first_seats, side_names, sides_by_name
from referee.output.exports.interface import LoggedGame

_COLUMNS = (
    *("log", "game", *PLACE_KEYS, "seat", "side", "bot", "hash", "opponents"),
    *("result", "points", "rank", "score", "reason", "forfeit", "moves", "mean_ms", "max_ms"),
)
# A column that somebody has added, such as a mark, makes the file theirs.
BEGINNING = ",".join(_COLUMNS) + r'(,("(param|stat)\.([^"]|"")*"|(param|stat)\.[^,\n]*))*\n'
# Bots choose their own keys, and could otherwise make the table as wide as it is long.
_MOST_STAT_COLUMNS = 200
_NUMBER = re.compile(r"-[1-9][0-9]*(\.[0-9]+)?|-0\.[0-9]+")


def export(games: Iterable[LoggedGame]) -> Iterator[str]:
    rows = [row for game in games for row in _rows(game)]
    keys = dict.fromkeys(key for row in rows for key in row)
    params = [key for key in keys if key.startswith("param.")]
    stats = [key for key in keys if key.startswith("stat.")][:_MOST_STAT_COLUMNS]
    columns = [*_COLUMNS, *sorted(params), *sorted(stats)]
    yield csv_text([columns, *([row.get(key) for key in columns] for row in rows)])


def _rows(game: LoggedGame) -> Iterator[dict[str, object]]:
    log, sides = game.log, _sides(game)
    departures = {
        sides[turn.seat]: turn.forfeit or RESIGN
        for turn in log.turns
        if turn.forfeit or turn.resigned
    }
    ranks = [log.result.ranks[seat] for seat in first_seats(sides)]
    scores = score_game(ranks, [departures.get(side) for side in range(len(ranks))])
    names = side_names(log.names, sides)
    for seat, (player, side) in enumerate(zip(log.players, sides, strict=True)):
        yield {
            "log": game.name,
            "game": log.game,
            **log.place,
            "seat": seat,
            "side": side,
            "bot": player.name,
            "hash": player.hash,
            "opponents": ", ".join(names[:side] + names[side + 1 :]),
            "result": scores[side].result,
            "points": round(scores[side].points, 6),
            "rank": log.result.ranks[seat],
            "score": log.result.scores[seat],
            "reason": log.result.reason,
            "forfeit": departures.get(side),
            **_figures([turn for turn in log.turns if turn.seat == seat and not turn.forfeit]),
            **{f"param.{key}": _value(text) for key, text in log.params.get(seat, {}).items()},
        }


def _sides(game: LoggedGame) -> Sides:
    """The referee's own logs need no rules, so a game that is not installed exports too."""
    log = game.log
    is_plainly_ours = log.fits_its_players and log.limits is not None and len(set(log.names)) > 1
    if is_plainly_ours:
        return sides_by_name(log.names)
    return start_position(log, game.judged()).sides


def _figures(moves: list[Turn]) -> dict[str, object]:
    figures: dict[str, object] = {"moves": len(moves)}
    if times := [turn.ms for turn in moves if turn.ms is not None]:
        figures |= {"mean_ms": round(fsum(times) / len(times), 3), "max_ms": max(times)}
    stats: dict[str, list[float]] = {}
    for turn in moves:
        for key, value in (turn.stats or {}).items():
            stats.setdefault(f"stat.{key}", []).append(value)
    return figures | {key: fsum(values) / len(values) for key, values in stats.items()}


def _value(text: str) -> object:
    """A negative number is no formula, and needs no guard."""
    return Decimal(text) if _NUMBER.fullmatch(text) else text
