"""The site of a match: its verdict, figures and curves, its two bots, and lists of its games."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from referee.games import Game
from referee.games.scores import round_score
from referee.games.scoring import evidence, score_game
from referee.output.site.bot_pages import bot_pages
from referee.output.site.charts import elo_curve, evidence_history, sprt_curve
from referee.output.site.render import ROWS_PER_PAGE, Link
from referee.output.site.report import INDEX, Addresses, Meeting, Page, Report, paginate
from referee.runs.folder.rows import Row
from referee.runs.matches.result import MatchResult
from referee.runs.matches.schedule import read_match
from referee.runs.result import PlayedGame


class MatchReport(Report):
    """The site of a match. It shows only the games of whole sets."""

    def __init__(self, out: Path, game: Game | None) -> None:
        self._result, rows = self._read(out)
        record = self._result.record
        super().__init__(record, game)
        self.entrants = record.playing
        self.title = " vs ".join(self._result.players)
        self.games = self._result.games
        self.planned_games = record.games
        self.finished = self._result.finished
        addresses = Addresses(self.entrants)
        bots = (Link(name, addresses.bot(name)) for name in self._result.players)
        self.tabs = [Link("Match", INDEX), *bots]
        # Only whole sets are shown, so a deal can come up again only if it is from a pool.
        series, coming = record.series, set[int]()
        if self.game.hidden_information and not self.finished:
            coming = series.deal_indexes(range(self.games, record.games or sys.maxsize))
        self.pools = [] if coming else record.pools
        self._games = []
        for row in rows:
            in_use = bool(coming) and series.deal_index(row.number) in coming
            self._games.append(PlayedGame(row.number, row, in_use, series))

    def _read(self, out: Path) -> tuple[MatchResult, list[Row]]:
        """Return the match's result, and the rows of the games that it counts."""
        return read_match(out)

    def meetings(self) -> Iterator[Meeting]:
        yield Meeting((Link(self.title, INDEX),), self._games)

    def pages(self) -> Iterator[Page]:
        played, *others = game_lists(self._games, self._result.players)
        lists = [played._replace(path=f"{INDEX}#games"), *others]
        first, *rest = paginate(played.games, played.path, first=INDEX)
        values = {"lists": lists, "shown": lists[0]}
        yield Page(
            INDEX, "match_index.html", {"list_page": first, **values, **self._index_values()}
        )
        for shown in lists:
            values = {"lists": lists, "shown": shown}
            # A new game shifts all that sort after it, so every page of a list is written again.
            # Longer pages keep the number of files down.
            size = ROWS_PER_PAGE * (5 if len(shown.games) > 20 * ROWS_PER_PAGE else 1)
            for list_page in rest if shown is lists[0] else paginate(shown.games, shown.path, size):
                yield Page(list_page.path, "match_games.html", {"list_page": list_page, **values})
        bots = ({"name": bot.name, "program": bot.hash} for bot in self._result.record.entrants)
        yield from bot_pages(self, "bot.html", bots)

    def _index_values(self) -> dict[str, object]:
        result = self._result
        history = evidence_history(result.record, [game.row for game in self._games])
        sprt = result.record.sprt
        return {
            "result": result,
            "verdict": result.verdict,
            "figures": result.figures,
            "stat_keys": list(
                {key: None for stats in result.shown_stats.values() for key in stats}
            ),
            "elo_curve": elo_curve(history),
            "sprt_curve": sprt and sprt_curve(history, sprt.start()),
        }


class _ScoredGame(NamedTuple):
    """A game from one bot's point of view. These sort with the worst first."""

    result: float
    lead: float
    number: int
    margin: float | None  # the lead, unless a forfeit decided the game
    is_loss: bool
    game: PlayedGame


class GameList(NamedTuple):
    """One way to list a match's games. Each has its own pages, so sorting needs no script."""

    path: str
    group: str  # the caption of the row of links that this list's link is in
    label: str  # of its link
    title: str
    remark: str
    games: Sequence[PlayedGame]
    margins: Mapping[int, float | None] | None = None  # by game's number, if they are shown
    deals: int | None = None  # how many, in a list of deals


def game_lists(games: Sequence[PlayedGame], bots: Sequence[str]) -> Iterator[GameList]:
    """Yield the games as played, then by each bot's margin, then the deals that each bot lost."""
    remark = "Each deal is played once from every seat."
    yield GameList("matches/games.html", "Order", "As played", "Games", remark, games)
    scored = {bot: [_score_for(g, bot) for g in games if bot in g.row.players] for bot in bots}
    margins = {bot: {each.number: each.margin for each in scored[bot]} for bot in bots}
    for number, bot in enumerate(bots, 1):
        yield GameList(
            f"matches/margin-{number}.html",
            "By margin, worst first for",
            bot,
            "Games by margin",
            f"The worst for {bot} come first. A margin is its lead over its best opponent.",
            [each.game for each in sorted(scored[bot])],
            margins[bot],
        )
    seats = "every seat" if games and len(games[0].row.players) > 2 else "both seats"
    for number, bot in enumerate(bots, 1):
        lost = _lost_sets(each.game for each in scored[bot] if each.is_loss)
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


def _score_for(game: PlayedGame, bot: str) -> _ScoredGame:
    row = game.row
    side = row.players.index(bot)
    result, rival, is_loss = _against_best(side, tuple(row.ranks), tuple(row.departures))
    if rival is None:
        return _ScoredGame(result, 0, game.number, None, is_loss, game)
    # The sign comes from the ranks, since in some games the lower score wins.
    margin = int(2 * result - 1) * round_score(abs(row.scores[side] - row.scores[rival]))
    return _ScoredGame(result, margin, game.number, margin, is_loss, game)


@lru_cache(maxsize=4096)
def _against_best(
    side: int, ranks: tuple[int, ...], departures: tuple[str | None, ...]
) -> tuple[float, int | None, bool]:
    """Compare one side with its best opponent.

    Returns its result (1, ½ or 0), that opponent, and whether the game was a loss. The opponent is
    None if either of the two forfeited or resigned.
    """
    rival = min((other for other in range(len(ranks)) if other != side), key=ranks.__getitem__)
    is_loss = score_game(ranks, departures)[side].result == "loss"
    played_out = not (departures[side] or departures[rival])
    return evidence(ranks, departures, side, rival), rival if played_out else None, is_loss


def _lost_sets(losses: Iterable[PlayedGame]) -> list[list[PlayedGame]]:
    """Group one bot's losses by set, and return the sets in which it lost every game."""
    by_set: dict[object, list[PlayedGame]] = {}
    for game in losses:
        by_set.setdefault(game.row.place["set"], []).append(game)
    return [lost for lost in by_set.values() if len(lost) == len(lost[0].row.players)]
