"""A league's games: the sets that its record has paired, and how the next round is chosen."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from referee.base.seeds import Dice, derive
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.leagues.record import Booking, LeagueRecord, Table, folder_of, read_record
from referee.runs.leagues.result import LeagueResult
from referee.runs.leagues.scorer import LeagueScorer
from referee.runs.schedule import CsvRows, Due, Schedule
from referee.runs.series import Series, consecutive_ranges, game_number, series_folder
from referee.stats.league_fit import LeagueFit
from referee.stats.league_pairing import choose_tables, round_size


@dataclass
class _TableSets:
    table: Table
    names: tuple[str, ...]
    series: Series
    booked: int = 0
    whole: set[int] = field(default_factory=set)
    dropped: set[int] = field(default_factory=set)
    begun: dict[int, list[Row]] = field(default_factory=dict)

    def wanting(self, sets: range) -> list[int]:
        return [each for each in sets if each not in self.whole and each not in self.dropped]


class LeagueSchedule(Schedule[LeagueRecord]):
    read_record = staticmethod(read_record)
    grows = True

    def __init__(self, out: Path, record: LeagueRecord, rows: Iterable[Row] = ()) -> None:
        self.record = record
        self.scorer = LeagueScorer(record.settings.edition)
        self.wanted = 0  # the games that it should have when this command ends
        self.leftovers: list[str] = []  # the games of sets that were dropped half played
        self._tables: dict[str, _TableSets] = {}  # by folder
        self._bookings: list[tuple[_TableSets, range, Series]] = []
        self._open: list[tuple[_TableSets, range, Series]] = []  # those that may have games to play
        self._booked = 0
        for booking in chain(*record.rounds):
            self._book(booking)
        for table, sets in record.dropped:
            self._sets_of(table).dropped.update(sets)
        super().__init__(out, record, rows)

    def _sets_of(self, table: Table) -> _TableSets:
        if (folder := folder_of(table)) not in self._tables:
            settings, purpose = self.record.settings, f"table {folder}"
            names = tuple(self.record.versions[place].name for place in table)
            # Most large tables play few sets, so an order of joining would decide who follows whom.
            players = Dice(derive(settings.seed, f"seats {folder}")).shuffled(names)
            series = settings.series(tuple(players), purpose, folder)
            self._tables[folder] = _TableSets(table, names, series)
        return self._tables[folder]

    def _book(self, booking: Booking) -> None:
        sets = self._sets_of(booking.table)
        sets.booked = booking.sets.stop
        series = sets.series
        if series.deals:  # all the league's sets take the pool in turn
            start = self._booked - booking.sets.start
            series = series._replace(deals=replace(series.deals, start=start))
        self._bookings.append((sets, booking.sets, series))
        self._open.append(self._bookings[-1])
        self._booked += len(booking.sets)

    def add(self, row: Row) -> None:
        sets, size = self._tables.get(row.id.partition("/")[0]), self.record.table
        number = row.number // size
        if sets is None or number >= sets.booked or not self.is_in_place(row, sets.series):
            return
        if number in sets.dropped:
            self.leftovers.append(row.id)
            return
        rows = sets.begun.setdefault(number, [])
        rows.append(row)
        if len(rows) == size:
            sets.whole.add(number)
            self.scorer.add_set(sets.table, sets.names, sets.begun.pop(number))

    def catch_up(self) -> None:
        self._open = [each for each in self._open if each[0].wanting(each[1])]

    def due(self) -> list[Due]:
        size, entries, due = self.record.table, self.record.entries, []
        for sets, booked, series in self._open:
            numbers = [n * size + seat for n in sets.wanting(booked) for seat in range(size)]
            due.append(Due(series, numbers, entrants=[entries[place] for place in sets.table]))
        return [each for each in due if each.numbers]

    @property
    def finished(self) -> bool:
        return self.games >= self.wanted and not any(
            sets.wanting(booked) for sets, booked, _ in self._open
        )

    @property
    def games(self) -> int:
        return self.scorer.games

    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        return [game_id for game_id in game_ids if not self.counts(game_id)]

    def counts(self, game_id: str) -> bool:
        sets, number = self._tables.get(series_folder(game_id)), game_number(game_id)
        return bool(sets and number is not None and number // self.record.table in sets.whole)

    def advice(self, series: Series) -> str:
        return "and run the league again"

    def fit(self) -> LeagueFit:
        return LeagueFit(len(self.record.versions), self.scorer.evidence, self.scorer.scored)

    def drop_unplayed(self, was_stopped: bool) -> int:
        """Give up the sets that cannot be played, and any that a command that `was_stopped` had not
        begun, which may no longer be those that tell most. Returns how many had lost their logs."""
        record, dropped, lost = self.record, list[Booking](), 0
        last = set(record.rounds[-1]) if was_stopped and record.rounds else set()
        for sets, booked, _ in self._open:
            is_last, wanting = Booking(sets.table, booked) in last, sets.wanting(booked)
            lost += 0 if is_last else len(wanting)
            if all(record.versions[place].active for place in sets.table):
                wanting = [number for number in wanting if is_last and number not in sets.begun]
            sets.dropped.update(wanting)
            self.leftovers += (row.id for n in wanting for row in sets.begun.pop(n, ()))
            dropped += (Booking(sets.table, stretch) for stretch in consecutive_ranges(wanting))
        if dropped:
            self.record = replace(record, dropped=[*record.dropped, *dropped])
        self.catch_up()
        return lost

    def pair_round(self) -> None:
        """Add a round to the record, towards the games that are `wanted`."""
        record, active = self.record, self.record.active
        newest = max(record.versions[place].joined for place in active)
        since = sum(len(booking.sets) for booking in chain(*record.rounds[newest:]))
        left = (self.wanted - self.games) // record.table
        sets = min(round_size(since, len(active), record.table), left)
        chosen = choose_tables(
            self.fit(), active, record.table, sets, self.scorer.repeated_shares()
        )
        bookings = []
        for table, count in chosen.items():
            first = self._sets_of(table).booked
            bookings.append(Booking(table, range(first, first + count)))
            self._book(bookings[-1])
        self.record = replace(record, rounds=[*record.rounds, bookings])

    def by_table(self, rows: Iterable[Row]) -> dict[Table, list[tuple[Row, Series]]]:
        """Those of the rows that count, in order."""
        by_id, size = {row.id: row for row in rows}, self.record.table
        found: dict[Table, list[tuple[Row, Series]]] = {}
        for sets, booked, series in self._bookings:
            for number in range(booked.start * size, booked.stop * size):
                if number // size in sets.whole:
                    found.setdefault(sets.table, []).append((by_id[series.game_id(number)], series))
        return found

    def result(self) -> LeagueResult:
        return LeagueResult.of(self.out, self.record, self.scorer, self.fit())

    def csv_files(self) -> Mapping[str, CsvRows]:
        return {STANDINGS_FILE: self.result().standings_rows()}

    def tolerances(self, csv_row: Mapping[str, str], rows: int) -> Mapping[str, float]:
        return dict.fromkeys(("elo", "low", "high"), 0.5)
