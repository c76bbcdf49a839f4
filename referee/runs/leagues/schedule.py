"""A league's games: the sets that its record has paired, and how the next round is chosen."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from referee.base.seeds import Dice, derive
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.leagues.record import LeagueRecord, Pairing, Table, folder_of
from referee.runs.leagues.result import LeagueResult
from referee.runs.leagues.scorer import LeagueScorer
from referee.runs.schedule import CsvFile, Due, Schedule
from referee.runs.series import Series, consecutive_ranges, game_number, series_folder
from referee.stats.league_fit import LeagueFit
from referee.stats.league_pairing import choose_tables, round_size

_ADVICE = "and run the league again"


@dataclass
class _TableSets:
    """How far one table has got with its sets."""

    table: Table
    names: tuple[str, ...]
    series: Series
    paired: int = 0
    whole: set[int] = field(default_factory=set)
    dropped: set[int] = field(default_factory=set)
    begun: dict[int, list[Row]] = field(default_factory=dict)

    def unplayed(self, sets: range) -> list[int]:
        """Return those of these sets that are still to be played."""
        return [each for each in sets if each not in self.whole and each not in self.dropped]


class LeagueSchedule(Schedule[LeagueRecord]):
    """Plays the sets that the record has paired, and pairs more while games are `wanted`.

    Given `only` the name of one bot, it knows only the tables of that bot's versions. It can then
    list their games quickly, but cannot rate or pair.
    """

    record_type = LeagueRecord
    grows = True

    def __init__(
        self, out: Path, record: LeagueRecord, rows: Iterable[Row] = (), only: str | None = None
    ) -> None:
        self.record = record
        self.scorer = LeagueScorer(record.settings.edition.scores_repeats)
        self.wanted = 0  # the games that it should have when this command ends
        self.has_enough: Callable[[LeagueSchedule], bool] | None = None  # asked between rounds
        self.leftovers: list[str] = []  # the games of sets that were dropped half played
        self._tables: dict[str, _TableSets] = {}  # by folder
        self._pairings: list[tuple[_TableSets, range, Series]] = []
        self._open: list[tuple[_TableSets, range, Series]] = []  # those that may have games to play
        self._paired = 0
        known = {place for place, each in enumerate(record.versions) if only in (None, each.name)}
        for pairing in chain(*record.rounds):
            if known.isdisjoint(pairing.table):
                self._paired += len(pairing.sets)
            else:
                self._add_pairing(pairing)
        for table, sets in record.dropped:
            if not known.isdisjoint(table):
                self._sets_of(table).dropped.update(sets)
        super().__init__(out, record, rows)

    @property
    def folders(self) -> Collection[str]:
        """The folders under games/ of the tables that it knows."""
        return self._tables.keys()

    def _sets_of(self, table: Table) -> _TableSets:
        if (folder := folder_of(table)) not in self._tables:
            settings, purpose = self.record.settings, f"table {folder}"
            names = tuple(self.record.versions[place].name for place in table)
            # Most large tables play few sets, so an order of joining would decide who follows whom.
            players = Dice(derive(settings.seed, f"seats {folder}")).shuffled(names)
            series = settings.series(tuple(players), purpose, folder)
            self._tables[folder] = _TableSets(table, names, series)
        return self._tables[folder]

    def _add_pairing(self, pairing: Pairing) -> None:
        sets = self._sets_of(pairing.table)
        sets.paired = pairing.sets.stop
        series = sets.series
        if series.deals:  # all the league's sets take the pool in turn
            start = self._paired - pairing.sets.start
            series = series._replace(deals=replace(series.deals, start=start))
        self._pairings.append((sets, pairing.sets, series))
        self._open.append(self._pairings[-1])
        self._paired += len(pairing.sets)

    def add(self, row: Row) -> Sequence[Due]:
        sets, size = self._tables.get(row.id.partition("/")[0]), self.record.table
        number = row.number // size
        if not (sets and number < sets.paired and self._is_in_place(row, sets.series, _ADVICE)):
            return ()
        if number in sets.dropped:
            self.leftovers.append(row.id)
            return ()
        rows = sets.begun.setdefault(number, [])
        rows.append(row)
        if len(rows) == size:
            sets.whole.add(number)
            self.scorer.add_set(sets.table, sets.names, sets.begun.pop(number))
        return ()

    def catch_up(self) -> None:
        self._open = [each for each in self._open if each[0].unplayed(each[1])]
        if not self._open and self.games < self.wanted:
            if self.has_enough and self.has_enough(self):
                self.wanted = self.games
            else:
                self._pair_round()

    def due(self) -> list[Due]:
        size, entries, due = self.record.table, self.record.entries, []
        for sets, paired, series in self._open:
            numbers = [n * size + seat for n in sets.unplayed(paired) for seat in range(size)]
            entrants = {entries[place].name: entries[place] for place in sets.table}
            due.append(Due(series, numbers, entrants=entrants, advice=_ADVICE))
        return [each for each in due if each.numbers]

    @property
    def finished(self) -> bool:
        return self.games >= self.wanted and not any(
            sets.unplayed(paired) for sets, paired, _ in self._open
        )

    @property
    def games(self) -> int:
        return self.scorer.games

    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        return [game_id for game_id in game_ids if not self.counts(game_id)]

    def counts(self, game_id: str) -> bool:
        """Return whether a game is part of a whole set."""
        sets, number = self._tables.get(series_folder(game_id)), game_number(game_id)
        return bool(sets and number is not None and number // self.record.table in sets.whole)

    def fit(self) -> LeagueFit:
        """Fit the ratings of all the versions to the games so far."""
        return LeagueFit(len(self.record.versions), self.scorer.evidence, self.scorer.scored)

    def drop_unplayed(self, was_stopped: bool) -> int:
        """Give up the sets that are not to be played, and return how many had lost their logs.

        A retired bot cannot play its sets. If the last command `was_stopped`, the sets that it had
        not begun go too, since they may no longer be the most useful.
        """
        record, dropped, lost = self.record, list[Pairing](), 0
        last = set(record.rounds[-1]) if was_stopped and record.rounds else set()
        for sets, paired, _ in self._open:
            is_last, unplayed = Pairing(sets.table, paired) in last, sets.unplayed(paired)
            lost += 0 if is_last else len(unplayed)
            if all(record.versions[place].active for place in sets.table):
                unplayed = [number for number in unplayed if is_last and number not in sets.begun]
            sets.dropped.update(unplayed)
            self.leftovers += (row.id for n in unplayed for row in sets.begun.pop(n, ()))
            dropped += (Pairing(sets.table, stretch) for stretch in consecutive_ranges(unplayed))
        if dropped:
            self.record = replace(record, dropped=[*record.dropped, *dropped])
        self.catch_up()
        return lost

    def _pair_round(self) -> None:
        """Add a round to the record, towards the games that are `wanted`."""
        record, active = self.record, self.record.active
        newest = max(record.versions[place].joined for place in active)
        since = sum(len(pairing.sets) for pairing in chain(*record.rounds[newest:]))
        left = (self.wanted - self.games) // record.table
        sets = min(round_size(since, len(active), record.table), left)
        chosen = choose_tables(
            self.fit(), active, record.table, sets, self.scorer.repeated_shares()
        )
        pairings = []
        for table, count in chosen.items():
            first = self._sets_of(table).paired
            pairings.append(Pairing(table, range(first, first + count)))
            self._add_pairing(pairings[-1])
        self.record = replace(record, rounds=[*record.rounds, pairings])

    def in_order(self, rows: Iterable[Row]) -> Iterator[tuple[Table, Row, Series]]:
        """Yield the rows that count, as they were paired, each with its table and series."""
        by_id, size = {row.id: row for row in rows}, self.record.table
        for sets, paired, series in self._pairings:
            for number in range(paired.start * size, paired.stop * size):
                if number // size in sets.whole:
                    yield sets.table, by_id[series.game_id(number)], series

    def result(self) -> LeagueResult:
        """Return the league's table as it stands."""
        return LeagueResult.of(self.out, self.record, self.scorer, self.fit())

    def csv_files(self) -> Mapping[str, CsvFile]:
        if not self.finished:
            return {}
        tolerances = dict.fromkeys(("elo", "low", "high"), 0.5)
        return {STANDINGS_FILE: CsvFile(self.result().standings_rows(), lambda *_: tolerances)}
