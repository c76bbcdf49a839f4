"""The site of a match: its verdict, figures and curves, its two bots, and its games."""

import sys
from collections.abc import Iterator
from pathlib import Path

from referee.games import Game
from referee.output.site.bot_pages import bot_pages
from referee.output.site.charts import elo_curve, evidence_history, sprt_curve
from referee.output.site.match import game_lists
from referee.output.site.render import ROWS_PER_PAGE, Link
from referee.output.site.report import INDEX, Addresses, Meeting, Page, Report, paginate
from referee.runs.folder.rows import Row
from referee.runs.matches.result import MatchResult
from referee.runs.matches.schedule import read_match
from referee.runs.result import PlayedGame


class MatchOutline(Report):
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
        # Only whole sets have been counted, so only a pool's deal can come again.
        series, coming = record.series, set[int]()
        if self.game.hidden_information and not self.finished:
            coming = series.deal_indexes(range(self.games, record.games or sys.maxsize))
        self.pools = [] if coming else record.pools
        self._games = []
        for row in rows:
            in_use = bool(coming) and series.deal_index(row.number) in coming
            self._games.append(PlayedGame(row.number, row, in_use, series))

    def _read(self, out: Path) -> tuple[MatchResult, list[Row]]:
        return read_match(out)

    def meetings(self) -> Iterator[Meeting]:
        yield Meeting((Link(self.title, INDEX),), self._games)

    def pages(self) -> Iterator[Page]:
        played, *others = game_lists(self._games, self._result.players)
        lists = [played._replace(path=f"{INDEX}#games"), *others]
        first, *rest = paginate(played.games, played.path, first=INDEX)
        values = {"lists": lists, "shown": lists[0]}
        yield Page(INDEX, "match_index.html", {"sheet": first, **values, **self._summary()})
        for shown in lists:
            values = {"lists": lists, "shown": shown}
            # Every new game moves those after it, so a long list has fewer pages to write again.
            size = ROWS_PER_PAGE * (5 if len(shown.games) > 20 * ROWS_PER_PAGE else 1)
            for sheet in rest if shown is lists[0] else paginate(shown.games, shown.path, size):
                yield Page(sheet.path, "match_games.html", {"sheet": sheet, **values})
        bots = ({"name": bot.name, "program": bot.hash} for bot in self._result.record.entrants)
        yield from bot_pages(self, "bot.html", bots)

    def _summary(self) -> dict[str, object]:
        result = self._result
        history = evidence_history(result.record, [game.row for game in self._games])
        sprt = result.record.sprt
        return {
            "result": result,
            "verdict": result.verdict,
            "figures": result.figures,
            "stat_keys": list({key: None for stats in result.stats.values() for key in stats}),
            "elo_curve": elo_curve(history),
            "sprt_curve": sprt and sprt_curve(history, sprt.start()),
        }
