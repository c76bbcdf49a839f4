"""The ways to list a match's games. Each has its own pages, so none needs a script or a server."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.games.scores import round_score
from referee.games.scoring import evidence, score_game
from referee.runs.result import PlayedGame


class _Judged(NamedTuple):
    """A game from one bot's side. These sort with the worst first."""

    result: float
    lead: float
    number: int
    margin: float | None  # the lead, unless a forfeit decided the game
    is_loss: bool
    game: PlayedGame


class GameList(NamedTuple):
    path: str
    group: str  # of the links to the lists
    label: str
    title: str
    remark: str
    games: Sequence[PlayedGame]
    margins: Mapping[int, float | None] | None = None  # by game's number, if they are shown
    deals: int | None = None  # how many, in a list of deals


def game_lists(games: Sequence[PlayedGame], bots: Sequence[str]) -> Iterator[GameList]:
    """The first is in the order of play."""
    remark = "Each deal is played once from every seat."
    yield GameList("matches/games.html", "Order", "As played", "Games", remark, games)
    judged = {bot: [_judged(g, bot) for g in games if bot in g.row.players] for bot in bots}
    margins = {bot: {each.number: each.margin for each in judged[bot]} for bot in bots}
    for number, bot in enumerate(bots, 1):
        yield GameList(
            f"matches/margin-{number}.html",
            "By margin, worst first for",
            bot,
            "Games by margin",
            f"The worst for {bot} come first. A margin is its lead over its best opponent.",
            [each.game for each in sorted(judged[bot])],
            margins[bot],
        )
    seats = "every seat" if games and len(games[0].row.players) > 2 else "both seats"
    for number, bot in enumerate(bots, 1):
        lost = _lost_sets(each.game for each in judged[bot] if each.is_loss)
        yield GameList(
            f"matches/lost-{number}.html",
            f"Deals lost from {seats} by",
            bot,
            f"Deals lost from {seats}",
            f"{bot} lost each of these deals from {seats}."
            if lost
            else f"{bot} lost no such deal.",
            [game for each in lost for game in each],
            margins[bot],
            len(lost),
        )


def _judged(game: PlayedGame, bot: str) -> _Judged:
    row = game.row
    side = row.players.index(bot)
    result, rival, is_loss = _against_best(side, tuple(row.ranks), tuple(row.departures))
    if rival is None:
        return _Judged(result, 0, game.number, None, is_loss, game)
    # The sign comes from the ranks, since in some games the lower score wins.
    margin = int(2 * result - 1) * round_score(abs(row.scores[side] - row.scores[rival]))
    return _Judged(result, margin, game.number, margin, is_loss, game)


@lru_cache(maxsize=4096)
def _against_best(
    side: int, ranks: tuple[int, ...], departures: tuple[str | None, ...]
) -> tuple[float, int | None, bool]:
    """A side's result against its best rival, who that is unless either left, and if it lost."""
    rival = min((other for other in range(len(ranks)) if other != side), key=ranks.__getitem__)
    is_loss = score_game(ranks, departures)[side].result == "loss"
    played_out = not (departures[side] or departures[rival])
    return evidence(ranks, departures, side, rival), rival if played_out else None, is_loss


def _lost_sets(losses: Iterable[PlayedGame]) -> list[list[PlayedGame]]:
    by_set: dict[object, list[PlayedGame]] = {}
    for game in losses:
        by_set.setdefault(game.row.place["set"], []).append(game)
    return [lost for lost in by_set.values() if len(lost) == len(lost[0].row.players)]
