"""Exports any game as CSV, with a row for each seat of each game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from math import fsum

from referee.base.csv_writer import csv_line, with_mark
from referee.engine.logs.model import PLACE_KEYS, RESIGN, Turn
from referee.games.scoring import score_game
from referee.games.sides import Sides, first_seats, side_names, sides_by_name
from referee.output.exports.logged_game import LoggedGame

_COLUMNS = (
    *("log", "game", *PLACE_KEYS, "seat", "side", "bot", "hash", "opponents"),
    *("result", "points", "rank", "score", "reason", "forfeit", "moves", "mean_ms", "max_ms"),
)
# The whole header must match, so a file to which somebody has added a column is not replaced.
BEGINNING = ",".join(_COLUMNS) + r'(,("(param|stat)\.([^"]|"")*"|(param|stat)\.[^,\n]*))*\n'
# Bots choose their own keys, and could otherwise make the table as wide as it is long.
_MOST_STAT_COLUMNS = 200
_NUMBER = re.compile(r"-[1-9][0-9]*(\.[0-9]+)?|-0\.[0-9]+")


# A seat's cells under `_COLUMNS`, as text, and its values for any further columns.
_Row = tuple[str, dict[str, object]]


def export(games: Iterable[LoggedGame]) -> Iterator[list[_Row]]:
    """Yield the rows of each game."""
    return (list(_rows(game)) for game in games)


def join(games: Sequence[list[_Row]]) -> str:
    """Return the whole table, with a column for each parameter and stat that any game has."""
    rows = [row for game in games for row in game]
    keys = dict.fromkeys(key for _, further in rows for key in further)
    params = [key for key in keys if key.startswith("param.")]
    stats = [key for key in keys if key.startswith("stat.")][:_MOST_STAT_COLUMNS]
    columns = [*sorted(params), *sorted(stats)]
    lines = (
        cells + csv_line([None, *map(further.get, columns)]) if columns else cells
        for cells, further in rows
    )
    return with_mark("\n".join([csv_line([*_COLUMNS, *columns]), *lines, ""]))


def _rows(game: LoggedGame) -> Iterator[_Row]:
    log, sides = game.log, _sides(game)
    departures = {
        sides[turn.seat]: turn.forfeit or RESIGN
        for turn in log.turns
        if turn.forfeit or turn.resigned
    }
    ranks = [log.result.ranks[seat] for seat in first_seats(sides)]
    scores = score_game(ranks, [departures.get(side) for side in range(len(ranks))])
    names = side_names(log.names, sides)
    place = [log.place.get(key) for key in PLACE_KEYS]
    for seat, (player, side) in enumerate(zip(log.players, sides, strict=True)):
        moves = [turn for turn in log.turns if turn.seat == seat and not turn.forfeit]
        opponents = ", ".join(names[:side] + names[side + 1 :])
        cells = (
            *(game.name, log.game, *place, seat, side, player.name, player.hash, opponents),
            *(scores[side].result, round(scores[side].points, 6)),
            *(log.result.ranks[seat], log.result.scores[seat], log.result.reason),
            *(departures.get(side), len(moves), *_times(moves)),
        )
        params = {f"param.{key}": _value(text) for key, text in log.params.get(seat, {}).items()}
        yield csv_line(cells), _stats(moves) | params


def _sides(game: LoggedGame) -> Sides:
    """Return the side of each seat.

    In referee's own logs the names show the sides, so a game that is not installed exports too.
    Another program's log needs the rules.
    """
    log = game.log
    is_plainly_ours = log.fits_its_players and log.limits is not None and len(set(log.names)) > 1
    if is_plainly_ours:
        return sides_by_name(log.names)
    return game.verify().sides


def _times(moves: list[Turn]) -> tuple[float | None, float | None]:
    """Return the mean and the longest time of one seat's moves, if any was timed."""
    times = [turn.us / 1000 for turn in moves if turn.us is not None]
    return (round(fsum(times) / len(times), 3), max(times)) if times else (None, None)


def _stats(moves: list[Turn]) -> dict[str, object]:
    """Return the mean of each of one seat's stats, by its column."""
    stats: dict[str, list[float]] = {}
    for turn in moves:
        if turn.stats:
            for key, value in turn.stats.items():
                stats.setdefault(key, []).append(value)
    return {f"stat.{key}": fsum(values) / len(values) for key, values in stats.items()}


def _value(text: str) -> object:
    """Turn a negative number into a number, so that it is not escaped as a spreadsheet formula."""
    return Decimal(text) if _NUMBER.fullmatch(text) else text
