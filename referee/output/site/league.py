"""The site of a league: its table and crosstable, and a page for each version and pairing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from referee.games import Game
from referee.output.site.bot_pages import bot_pages, summarise_games
from referee.output.site.charts import Axis
from referee.output.site.crosstable import MOST_BOTS, Cell
from referee.output.site.render import ROWS_PER_PAGE, Link
from referee.output.site.report import (
    INDEX,
    Addresses,
    Meeting,
    Page,
    Report,
    match_path,
    paginate,
    replay_path,
)
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.leagues.record import LeagueRecord, folder_of
from referee.runs.leagues.result import LeagueRating
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.programs import read_build_output
from referee.runs.result import PlayedGame

_MOST_WITH_RETIRED = 20  # in a crosstable


class TableGames(NamedTuple):
    """All the games that one group of versions played together. Rows name them by label."""

    link: Link
    players: Sequence[str]
    games: Sequence[PlayedGame]


class LeagueReport(Report):
    """The site of a league. Each version of a bot counts as an entrant, under its label."""

    def __init__(
        self, out: Path, game: Game | None, *, read_rows: Callable[[], list[Row]] | None = None
    ) -> None:
        record = self._record = LeagueRecord.read(out)
        rows = read_rows() if read_rows else list(RunFiles(out).rows())
        schedule = LeagueSchedule(out, record, rows)
        self._out, self._result = out, schedule.result()
        super().__init__(record, game)
        self.title = f"{self.game.name.capitalize()} league"
        self.finished = schedule.finished
        self.games, self.planned_games = schedule.games, None
        self.entrants = list(dict.fromkeys((*record.labels, *record.refused)))
        self.tabs = [Link("League", INDEX)]
        # A league has no end, so each deal of its pool will be played again.
        is_secret = bool(record.pools) and self.game.hidden_information
        self.pools = [] if is_secret else record.pools
        self._tables = []
        for table, played in schedule.by_table(rows).items():
            labels = {record.versions[place].name: record.labels[place] for place in table}
            games = [
                PlayedGame(row.number, _with_labels(row, labels), is_secret, series)
                for row, series in played
            ]
            link = Link(" vs ".join(labels.values()), match_path(folder_of(table)))
            self._tables.append(TableGames(link, list(labels.values()), games))
        paths = {
            duel: table.link.href
            for table in sorted(self._tables, key=lambda table: len(table.games))
            for duel in permutations(table.players, 2)
        }
        self._cells = {}
        for (bot, other), (points, games_met) in schedule.scorer.crosstable().items():
            duel = (record.labels[bot], record.labels[other])
            self._cells[duel] = Cell(points, games_met, paths[duel])

    def build_output(self, name: str) -> str:
        if name not in self._record.refused:
            return ""
        said = read_build_output(self._out, name)
        return f"{self._record.refused[name]}\n{said}".rstrip()

    def meetings(self) -> Iterator[Meeting]:
        for table in self._tables:
            yield Meeting((Link(self.title, INDEX), table.link), table.games)

    def pages(self) -> Iterator[Page]:
        result = self._result
        current = [line for line in result.ratings if line.name == line.bot]
        histories = [lines for lines in self._families.values() if len(lines) > 1]
        values = {"histories": histories, "grid": self._grid(), **self._shared_values}
        for list_page in paginate(current, "standings/page.html", first=INDEX):
            yield Page(list_page.path, "league_index.html", {"list_page": list_page, **values})
        addresses = Addresses(self.entrants)
        for table in self._tables:
            found = summarise_games(table.players, [Meeting((table.link,), table.games)])
            values = {"table": table, "summaries": found}
            version = self.title, table.link, len(table.games), *map(addresses.bot, table.players)
            for list_page in paginate(table.games, table.link.href, 2 * ROWS_PER_PAGE):
                replays = {replay_path(g.row) for g in list_page.items if not g.deal_in_use}
                shown = {"list_page": list_page, **values}
                yield Page(list_page.path, "league_games.html", shown, replays, version)
        yield from bot_pages(self, "league_bot.html", self._bots())

    @cached_property
    def _shared_values(self) -> dict[str, Any]:
        """The values that both the first page and the bots' pages need."""
        result, record = self._result, self._record
        ends = (end for r in result.ratings for end in (r.elo, r.low, r.high) if end is not None)
        entries = dict(zip(record.labels, record.entries, strict=True))
        return {
            "league": result,
            "ranks": result.ranks,
            "axis": Axis.spanning(ends),
            "entries": entries,
        }

    @cached_property
    def _families(self) -> dict[str, list[LeagueRating]]:
        """Each bot's versions and git revisions, in the order that they joined."""
        lines = {line.name: line for line in self._result.ratings}
        families: dict[str, list[LeagueRating]] = {}
        for label, entry in zip(self._record.labels, self._record.entries, strict=True):
            stem = entry.name.partition("@")[0] if entry.commit else entry.name
            families.setdefault(stem, []).append(lines[label])
        return families

    def _grid(self) -> list[tuple[LeagueRating, list[Cell | None]]]:
        """Return the crosstable's rows. Retired versions are left out of a large one."""
        lines = [line for line in self._result.ratings if line.games]
        if len(lines) > _MOST_WITH_RETIRED:
            lines = [line for line in lines if line.active][:MOST_BOTS]
        cells = self._cells
        return [(line, [cells.get((line.name, other.name)) for other in lines]) for line in lines]

    def _bots(self) -> Iterator[dict[str, Any]]:
        """Yield the values of league_bot.html for each version and each broken upload."""
        lines = {line.name: line for line in self._result.ratings}
        histories = {line.name: own for own in self._families.values() for line in own}
        tables: dict[str, list[TableGames]] = defaultdict(list)
        for table in sorted(self._tables, key=lambda table: -len(table.games)):
            for name in table.players:
                tables[name].append(table)
        for name in self.entrants:
            line = lines.get(name)
            yield self._shared_values | {
                "name": name,
                "program": line and line.hash,
                "line": line,
                "history": histories.get(name, ()),
                "opponents": [
                    (other, self._cells[name, other.name])
                    for other in self._result.ratings
                    if (name, other.name) in self._cells
                ],
                "tables": tables[name] if self._record.table > 2 else (),
            }


def _with_labels(row: Row, labels: dict[str, str]) -> Row:
    return row._replace(players=[labels[name] for name in row.players])
