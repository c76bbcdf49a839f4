"""The ways to list a match's games. Each has its own pages, so none needs a script or a server."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.base.scores import rounded
from referee.contest.result import PlayedGame
from referee.formats.scoring import evidence, score_game
from referee.store.rows import Row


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
    own = {bot: [game for game in games if bot in game.row.players] for bot in bots}
    margins: dict[str, dict[int, float | None]] = {}
    for number, bot in enumerate(bots, 1):
        judged = [(*_margin(game.row, bot), game) for game in own[bot]]
        margins[bot] = {game.number: margin for _, margin, game in judged}
        judged.sort(key=lambda each: (each[0], each[1] or 0, each[2].number))
        yield GameList(
            f"matches/margin-{number}.html",
            "By margin, worst first for",
            bot,
            "Games by margin",
            f"The worst for {bot} come first. A margin is its lead over its best opponent.",
            [game for _, _, game in judged],
            margins[bot],
        )
    seats = "every seat" if games and len(games[0].row.players) > 2 else "both seats"
    for number, bot in enumerate(bots, 1):
        lost = _lost_sets(own[bot], bot)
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


def _margin(row: Row, bot: str) -> tuple[float, float | None]:
    """Its result against its best opponent, and by how much, unless a forfeit decided that.

    The sign comes from the ranks, since in some games the lower score wins.
    """
    side, departures = row.players.index(bot), row.departures
    rivals = [*range(side), *range(side + 1, len(row.players))]
    rival = min(rivals, key=row.ranks.__getitem__) if rivals[1:] else rivals[0]
    result = evidence(row.ranks, departures, side, rival)
    if departures[side] or departures[rival]:
        return result, None
    return result, rounded((2 * result - 1) * abs(row.scores[side] - row.scores[rival]))


def _lost_sets(games: Sequence[PlayedGame], bot: str) -> list[list[PlayedGame]]:
    losses: dict[object, list[PlayedGame]] = {}
    for game in games:
        row = game.row
        if score_game(row.ranks, row.departures)[row.players.index(bot)].result == "loss":
            losses.setdefault(row.place["set"], []).append(game)
    return [lost for lost in losses.values() if len(lost) == len(lost[0].row.players)]
