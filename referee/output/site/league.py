"""The site of a league: its table and crosstable, and a page for each version and pairing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.text import plural
from referee.games import Game
from referee.output.site.bot_pages import bot_pages, summarise_games
from referee.output.site.charts import Axis
from referee.output.site.crosstable import MOST_BOTS, Cell
from referee.output.site.reasons import Reason
from referee.output.site.render import ROWS_PER_PAGE, Link, signed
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
from referee.runs.leagues.record import LeagueRecord, Table, folder_of
from referee.runs.leagues.result import MOST_COMPARED, Comparison, LeagueRating, LeagueResult
from referee.runs.leagues.schedule import LeagueSchedule
from referee.runs.programs import read_build_output
from referee.runs.result import PlayedGame

_MOST_WITH_RETIRED = 20  # in a crosstable
_MOST_LEADS = 10  # in the grid of who is stronger


class TableGames(NamedTuple):
    """All the games that one group of versions played together. Rows name them by label."""

    link: Link
    players: Sequence[str]
    games: Sequence[PlayedGame]


class LeagueReport(Report):
    """The site of a league. Each version of a bot counts as an entrant, under its label.

    Given `only` one bot's name, it reads just that bot's games, for its private page. It then has
    no `result` and no `pages`. A live site gives `read_rows`, which remembers the old games.
    """

    record: LeagueRecord

    def __init__(
        self,
        out: Path,
        game: Game | None,
        only: str | None = None,
        *,
        read_rows: Callable[[], list[Row]] | None = None,
    ) -> None:
        record = self.record = LeagueRecord.read(out)
        schedule = self._schedule = LeagueSchedule(out, record, only=only)
        folders = None if only is None else schedule.folders
        rows = read_rows() if read_rows else list(RunFiles(out).rows(folders))
        for row in rows:
            schedule.add(row)
        super().__init__(record, game)
        self._out = out
        self.title = record.name or f"{self.game.name.capitalize()} league"
        self.finished = schedule.finished
        self.games, self.planned_games = schedule.games, None
        self.entrants = list(dict.fromkeys((*record.labels, *record.refused)))
        self.tabs = [Link("League", INDEX)]
        # A league has no end, so each deal of its pool will be played again.
        is_secret = bool(record.pools) and self.game.hidden_information
        self.pools = [] if is_secret else record.pools
        self.games_in_order: list[PlayedGame] = []
        tables: dict[Table, tuple[dict[str, str], list[PlayedGame]]] = {}
        for table, row, series in schedule.in_order(rows):
            if table not in tables:
                tables[table] = {record.versions[at].name: record.labels[at] for at in table}, []
            labels, games = tables[table]
            games.append(PlayedGame(row.number, _with_labels(row, labels), is_secret, series))
            self.games_in_order.append(games[-1])
        self._tables = []
        for table, (labels, games) in tables.items():
            link = Link(" vs ".join(labels.values()), match_path(folder_of(table)))
            self._tables.append(TableGames(link, list(labels.values()), games))

    @cached_property
    def result(self) -> LeagueResult:
        """The league's table."""
        return self._schedule.result()

    @cached_property
    def _cells(self) -> dict[tuple[str, str], Cell]:
        """Each version's results against each other that it has met, by their labels."""
        paths = {
            duel: table.link.href
            for table in sorted(self._tables, key=lambda table: len(table.games))
            for duel in permutations(table.players, 2)
        }
        cells, labels = {}, self.record.labels
        for (bot, other), (points, games_met) in self._schedule.scorer.crosstable().items():
            duel = (labels[bot], labels[other])
            cells[duel] = Cell(points, games_met, paths[duel])
        return cells

    def build_output(self, name: str) -> str:
        if name not in self.record.refused:
            return ""
        said = read_build_output(self._out, name)
        return f"{self.record.refused[name]}\n{said}".rstrip()

    def meetings(self) -> Iterator[Meeting]:
        for table in self._tables:
            yield Meeting((Link(self.title, INDEX), table.link), table.games)

    def pages(self) -> Iterator[Page]:
        result = self.result
        current = [line for line in result.ratings if line.name == line.bot]
        histories = [lines for lines in self._families.values() if len(lines) > 1]
        values = {"histories": histories, "grid": self._grid(), **self._shared_values}
        leaders = [line.name for line, _ in self._grid()[:_MOST_LEADS]]
        values["leads"] = result.compare_all(leaders, leaders)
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
        result, record = self.result, self.record
        entries = dict(zip(record.labels, record.entries, strict=True))
        ranked = [line for line in result.ratings if line.rank]
        return {
            "league": result,
            "ranks": result.ranks,
            "reasons": {line.name: Reason(rank_reason(line, ranked)) for line in ranked},
            "axis": Axis.for_ratings(result.ratings),
            "entries": entries,
        }

    @cached_property
    def _families(self) -> dict[str, list[LeagueRating]]:
        """Each bot's versions and git revisions, in the order that they joined."""
        lines = {line.name: line for line in self.result.ratings}
        families: dict[str, list[LeagueRating]] = {}
        for label, entry in zip(self.record.labels, self.record.entries, strict=True):
            stem = entry.name.partition("@")[0] if entry.commit else entry.name
            families.setdefault(stem, []).append(lines[label])
        return families

    def _grid(self) -> list[tuple[LeagueRating, list[Cell | None]]]:
        """Return the crosstable's rows. Retired versions are left out of a large one."""
        lines = [line for line in self.result.ratings if line.games]
        if len(lines) > _MOST_WITH_RETIRED:
            lines = [line for line in lines if line.active][:MOST_BOTS]
        cells = self._cells
        return [(line, [cells.get((line.name, other.name)) for other in lines]) for line in lines]

    def _bots(self) -> Iterator[dict[str, Any]]:
        """Yield the values of league_bot.html for each version and each broken upload."""
        lines = {line.name: line for line in self.result.ratings}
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
                "rivals": self._rivals(line, histories[name]) if line and line.games else (),
                "tables": tables[name] if self.record.table > 2 else (),
            }

    def _rivals(
        self, own: LeagueRating, history: Sequence[LeagueRating]
    ) -> list[tuple[LeagueRating, Comparison, Cell | None]]:
        """Compare a version with those that it met, and with its own bot's other versions.

        One that is in play is also compared with all the others in play.
        """
        cells, family = self._cells, {line.name for line in history if line.games}
        others = [
            other
            for other in self.result.ratings
            if (own.name, other.name) in cells
            or other.name in family
            or (own.rank and other.rank and min(own.rank, other.rank) <= MOST_COMPARED)
            if other is not own
        ]
        [leads] = self.result.compare_all([own.name], [other.name for other in others])
        return [
            (other, lead, cells.get((own.name, other.name)))
            for other, lead in zip(others, leads, strict=True)
        ]


def rank_reason(line: LeagueRating, ranked: Sequence[LeagueRating]) -> str:
    """Explain the rank of one of the `ranked` versions, and say how sure it is."""
    if len(ranked) < 2:
        return "It is the only bot in play that has a rating."
    at = (line.rank or 1) - 1
    rivals = [("behind", ranked[at - 1])] if at else []
    rivals += [("ahead of", rival) for rival in ranked[at + 1 : at + 2]]
    gaps = (f"{word} {rival.name} ({signed(rival.elo or 0)})" for word, rival in rivals)
    words = f"On rating ({signed(line.elo or 0)}), it is {' and '.join(gaps)}."
    counts = {"weaker": line.weaker_than or 0, "stronger": line.stronger_than or 0}
    if clear := [f"{word} than {plural(count, 'bot')}" for word, count in counts.items() if count]:
        words += f" It is clearly {' and '.join(clear)}."
    if close := len(ranked) - 1 - sum(counts.values()):
        others = plural(close, "other" if clear else "other bot")
        words += f" The games cannot yet tell it from {others}."
    return words


def _with_labels(row: Row, labels: dict[str, str]) -> Row:
    return row._replace(players=[labels[name] for name in row.players])
