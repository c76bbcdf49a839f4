"""The site of a match: its verdict, figures and curves, its two bots, and its games."""

import sys
from collections.abc import Iterator
from pathlib import Path

from referee.contest.result import PlayedGame
from referee.games import Game
from referee.matches.figures import figures_of
from referee.matches.fold import weigh_pair
from referee.matches.schedule import read_match
from referee.stats.repeats import Repeats
from referee.viewer.charts import elo_curve, pair_history, sprt_curve
from referee.viewer.dossier import dossiers
from referee.viewer.outline import INDEX, Meeting, Outline, Page, distinct_slugs, sheets
from referee.viewer.render import Link


class MatchOutline(Outline):
    def __init__(self, out: Path, game: Game | None) -> None:
        self._result, rows = read_match(out)
        record = self._result.record
        self.entrants = self._result.players
        self.title = " vs ".join(self.entrants)
        self.settings = record.settings
        self.own_settings = record.own_in_words()
        self.game = record.settings.find_game(game)
        self.games = self._result.games
        self.planned_games = record.games
        self.finished = self._result.finished
        slugs = distinct_slugs(self.entrants)
        self.tabs = [Link("Match", INDEX), *(Link(n, f"bots/{slugs[n]}.html") for n in slugs)]
        # Only whole pairs have been counted, so only a pool's deal can come again.
        series, coming = record.series, set[int]()
        if self.game.hidden_information and not self.finished:
            coming = series.deal_indexes(range(self.games, record.games or sys.maxsize))
        self.pools = [] if coming else record.pools
        self._games = [
            PlayedGame(
                row.number,
                row,
                bool(coming) and series.deal_index(row.number) in coming,
                series,
            )
            for row in rows
        ]

    def meetings(self) -> Iterator[Meeting]:
        yield Meeting((Link(self.title, INDEX),), self._games)

    def pages(self) -> Iterator[Page]:
        first, *rest = sheets(self._games, "matches/games.html", first=INDEX)
        yield Page(INDEX, "match_index.html", {"sheet": first, **self._summary()})
        for sheet in rest:
            yield Page(sheet.path, "match_games.html", {"sheet": sheet})
        hashes = dict(self._result.record.players)
        for (name, dossier), tab in zip(
            dossiers(self.entrants, self.meetings()).items(), self.tabs[1:], strict=True
        ):
            values = {"name": name, "dossier": dossier, "program": hashes[name]}
            yield Page(tab.href, "bot.html", values)

    def _summary(self) -> dict[str, object]:
        result = self._result
        rows = [game.row for game in self._games]
        repeats: Repeats[int] = self.settings.edition.repeats()
        pairs = zip(rows[::2], rows[1::2], strict=True)
        history = pair_history([points for pair in pairs for points in weigh_pair(repeats, *pair)])
        sprt = result.record.sprt
        return {
            "result": result,
            "verdict": result.verdict,
            "figures": list(figures_of(result)),
            "stat_keys": list({key: None for stats in result.stats.values() for key in stats}),
            "elo_curve": elo_curve(history),
            "sprt_curve": sprt and sprt_curve(history, sprt.start()),
        }
