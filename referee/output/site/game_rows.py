"""The rows of a list of games.

A large match has tens of thousands, and every report writes them all, so they are put together
here and not in a template. Whatever a user or a bot wrote goes through `_text`.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup, escape

from referee.base.text import printable
from referee.contest.formats.match import Match
from referee.engine.endings import ending_in_words
from referee.games import Game
from referee.games.scoring import score_game
from referee.output.site.render import points
from referee.output.site.report import Addresses
from referee.runs.folder.rows import Row
from referee.runs.result import PlayedGame

_points = lru_cache(maxsize=4096)(points)


@lru_cache(maxsize=4096, typed=True)
def _text(value: object) -> str:
    return str(escape(printable(str(value))))


@lru_cache(maxsize=4096)
def _margin_cell(margin: float | None) -> str:
    shown = "–" if margin is None else "+" * (margin > 0) + points(margin)
    return f'<td class="number margin">{shown}</td>'


class GameRows:
    """For one writing of a site's pages, in which a game may be on several lists."""

    def __init__(self, game: Game, addresses: Addresses) -> None:
        self._game = game
        self._addresses = addresses
        self._made: dict[tuple[str, str], tuple[str, str]] = {}  # by root and game
        self._outcomes: dict[object, tuple[str, str]] = {}  # the cells of games that ended alike

    def of(
        self,
        root: str,
        players: Sequence[str],
        games: Sequence[PlayedGame],
        margins: Mapping[int, float | None] | None = None,
        struck: Container[str] = (),
        counted: Match | None = None,
    ) -> Markup:
        """A column for each of `players`. `counted` is the match without the `struck`."""
        lines, place = [], None
        for game in games:
            row = game.row
            if (made := self._made.get((root, row.id))) is None:
                seats, end = self._outcome(game, players, struck, counted)
                made = self._made[root, row.id] = self._start(root, game) + seats, end
            opening = '<tr class="continued">' if row.place == place else "<tr>"
            margin = "" if margins is None else _margin_cell(margins[game.number])
            lines.append(f"{opening}{made[0]}{margin}{made[1]}</tr>\n")
            place = row.place
        return Markup("".join(lines))

    def any_held_back(self, games: Sequence[PlayedGame]) -> bool:
        return any(game.deal_in_use for game in games)

    def _outcome(
        self,
        game: PlayedGame,
        players: Sequence[str],
        struck: Container[str],
        counted: Match | None,
    ) -> tuple[str, str]:
        row = game.row
        alike = *players, len(players), *row.players, *row.ranks, *row.scores, *row.departures
        key = row.id if struck else (*alike, row.reason)
        if key not in self._outcomes:
            seats = "".join(_seat_cells(game, players, struck, counted))
            self._outcomes[key] = seats, self._end(row)
        return self._outcomes[key]

    def _start(self, root: str, game: PlayedGame) -> str:
        deal = game.deal_name or game.row.place["set"]
        if type(deal) is not int:
            deal = _text(deal)
        return (
            f'<th class="number" scope="row">{game.number + 1}</th>'
            f'<td class="number wide-only soft"><bdi>{deal}</bdi></td>'
            f"<td>{self._addresses.watch(root, game)}</td>"
        )

    def _end(self, row: Row) -> str:
        first, *others = score_game(row.ranks, row.departures)
        is_drawn = len(others) == 1 and first.result == "draw"
        words = _text(ending_in_words(self._game, row.reason, row.players, row.departures))
        return f'<td class="ending wide-only soft">{words}{", drawn" if is_drawn else ""}</td>'


def _seat_cells(
    game: PlayedGame, players: Sequence[str], struck: Container[str], counted: Match | None
) -> Iterator[str]:
    row, departures = game.row, game.row.departures
    scored, earned = row.players, score_game(row.ranks, departures)
    if struck and counted and (left := counted.results[game.number]):
        scored, earned = left.players, score_game(left.ranks, left.forfeited)
    for name in players:
        if name not in row.players:
            yield '<td class="seat"></td>'
            continue
        side = row.players.index(name)
        score, departure = _points(row.scores[side]), departures[side]
        if name in struck:
            yield f'<td class="seat"><s>{_text(departure) if departure else score}</s></td>'
        elif row.forfeits[side]:
            tag = f'<span class="tag bad" title="Forfeit">{_text(departure)}</span>'
            yield f'<td class="seat">{tag}</td>'
        elif departure:
            yield '<td class="seat soft">resigned</td>'
        elif earned[scored.index(name)].result != "loss":
            yield f'<td class="seat first">✓ {score}</td>'
        else:
            yield f'<td class="seat">{score}</td>'
