"""From run.yaml and the games so far to the state of the contest and the games that are due."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from referee.base.text import quote
from referee.contest.formats.interface import Format, Size
from referee.contest.formats.match import Absence, GameResult, LateEntry, Match, Pairing
from referee.contest.formats.stage import Stage
from referee.contest.formats.standings import Standing
from referee.contest.formats.ties import CutTie
from referee.contest.grades import GRADES_FILE, grade_rows
from referee.contest.layout import match_of, position_of, series_of
from referee.contest.pooled_deals import deal_tallies
from referee.contest.products import rating_tolerances, standings_rows
from referee.contest.record import (
    DISQUALIFIED,
    LAST_ROUND,
    ContestRecord,
    StageRound,
    in_drawn_order,
    read_record,
    read_until,
)
from referee.contest.result import ContestResult, Placing, PlayedMatch, StageResult
from referee.contest.roster.register import ROSTER_FILE, kept_register
from referee.engine.limits import Limits
from referee.engine.logs.model import RESIGN
from referee.errors import InputError
from referee.runs.deals.pool import DealPool
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.record import hash_of_seed
from referee.runs.result import PlayedGame
from referee.runs.schedule import CsvRows, Due, Schedule
from referee.runs.series import Series, series_folder
from referee.runs.sets import Neighbours, whole_sets


def read_contest(out: str | Path, until: str | None = None) -> ContestResult:
    """The contest in a run folder, finished or not. It only reads, so a run may be going on.

    With `until`, a STAGE or STAGE/ROUND, it is the contest as it stood after that.
    """
    return contest_so_far(Path(out), until).result()


def contest_so_far(out: Path, until: str | None) -> "ContestSchedule":
    record = read_record(out)
    stop = record.until if until is None else read_until(record.stages, until)
    record = record.as_of(stop) if stop else record
    schedule = ContestSchedule(out, record, RunFiles(out).rows(), times=True, until=stop)
    if stop and until is not None:
        schedule.check_until(stop)
    return schedule


def without_times(row: Row) -> Row:
    """Move times are most of a row, and play no part in the standings."""
    return row._replace(us=(), players=tuple(map(sys.intern, row.players))) if row.us else row


class ContestSchedule(Schedule[ContestRecord]):
    read_record = staticmethod(read_record)

    def __init__(
        self,
        out: Path,
        record: ContestRecord,
        rows: Iterable[Row] = (),
        times: bool = False,
        until: StageRound | None = None,  # nothing later is paired
    ) -> None:
        self.record = record
        self._until = until or StageRound(len(record.stages), LAST_ROUND)
        self._times = times
        self._rows: dict[str, dict[int, Row]] = defaultdict(dict)
        self._neighbours = Neighbours()
        late = {ruling.name for ruling in record.admissions}
        field = [name for name in record.playing if name not in late]
        self.stages = [self._stage(1, field)]  # those that have started
        super().__init__(out, record, rows)

    def add(self, row: Row) -> None:
        self._rows[series_folder(row.id)][row.number] = row if self._times else without_times(row)

    def catch_up(self) -> None:
        while True:
            number, stage = len(self.stages), self.stages[-1]
            is_last = number == self._until.stage
            stage.catch_up(partial(self._logged, number), self._until.round if is_last else None)
            if not stage.finished or is_last:
                return
            advancing, _ = self._cut(number)
            seeded = self.record.stages[number].seeded(advancing)
            self.stages.append(self._stage(number + 1, seeded))

    @property
    def finished(self) -> bool:
        return self.stages[-1].finished and len(self.stages) == len(self.record.stages)

    @property
    def position(self) -> StageRound:
        """The round in play, or the last one."""
        return StageRound(len(self.stages), max(self.stages[-1].round, 1))

    def is_past(self, position: StageRound) -> bool:
        return self.finished or self.position > position

    @property
    def last_played(self) -> StageRound | None:
        """The latest round that has had a game."""
        rounds = (
            StageRound(number, match.round)
            for number, stage in enumerate(self.stages, 1)
            for match in stage.matches
            if match.played
        )
        return max(rounds, default=None)

    @property
    def has_games_ahead(self) -> bool:
        """Whether there are logs of rounds after the one in play, as a ruling can leave."""
        position = self.position
        places = (
            (position_of(folder), match_of(folder)) for folder, rows in self._rows.items() if rows
        )
        return any(at and at > position and not self._is_moving(at, match) for at, match in places)

    def _is_moving(self, position: StageRound, match: int | None) -> bool:
        """Whether any logs of this match are old ones, which a redo has yet to move aside."""
        last = self.record.redos[-1:] if self.record.moving_aside else ()
        return any(redo.replays(position, match) for redo in last)

    def check_until(self, position: StageRound) -> None:
        stage = self.record.stages[position.stage - 1]
        last = stage.last_round(self.sizes()[position.stage - 1].entrants)
        if last < position.round < LAST_ROUND:
            raise InputError(
                f"--until: the last round of {quote(stage.name)} is {last}, not {position.round}"
            )

    def due(self) -> list[Due]:
        return [
            Due(series_of(self.record, len(self.stages), match), match.due)
            for match in self.stages[-1].current
            if match.due
        ]

    @property
    def reopened(self) -> bool:
        position, late = self.position, {ruling.name for ruling in self.record.admissions}
        redos = [redo for redo in self.record.redos if redo.match]
        return all(
            late.intersection(match.players)
            or any(r.replays(position, match.number) for r in redos)
            for match in self.stages[-1].current
            if match.due
        )

    @property
    def games(self) -> int:
        return sum(len(match.played) for stage in self.stages for match in stage.matches)

    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        counted = {row.id for row in self.result().rows()}
        return [game_id for game_id in game_ids if game_id not in counted]

    @property
    def limits(self) -> Limits:
        return self.record.settings_of(len(self.stages)).limits

    @property
    def pools_to_come(self) -> list[DealPool]:
        later = self.record.conditions[len(self.stages) - 1 :]
        return [stage.deals for stage in later if stage.deals]

    def hashes(self) -> dict[str, str]:
        return self.record.hashes(self.position)

    def depends_on_due(self, game_id: str) -> bool:
        position, stage = position_of(game_id), self.stages[-1]
        if position is None or self.finished:
            return False
        if position != self.position or not stage.settings.extra_games > 0:
            return position > self.position
        # A match that lacks a game may have gone on to extra sets.
        return any(game_id.startswith(f"{due.series.folder}/") for due in self.due())

    def advice(self, series: Series) -> str:
        place = f"{series.place['stage']}/{series.place['round']}"
        return f"or play again from that round with --redo {place}"

    def csv_files(self) -> Mapping[str, CsvRows]:
        result = self.result()
        files: dict[str, CsvRows] = {}
        if self.finished:
            files[STANDINGS_FILE] = standings_rows(result)
        over = [stage.finished for stage in result.stages if stage.settings.baselines]
        # A later benchmark would outdate the grades of the first, unless play has stopped.
        stopped = self.record.until and self.is_past(self.record.until)
        if any(over) and (all(over) or stopped):
            register = kept_register(self.out) if self.record.has_roster else None
            if register or not self.record.has_roster:
                files[GRADES_FILE] = grade_rows(result, register)
        return files

    @property
    def early_files(self) -> Sequence[str]:
        return [GRADES_FILE] if self.record.baselines else []

    def tolerances(self, csv_row: Mapping[str, str], rows: int) -> Mapping[str, float]:
        return rating_tolerances(csv_row, rows) if "elo_low" in csv_row else {}

    def record_faults(self) -> Iterator[str]:
        record, seed = self.record, self.record.settings.seed
        if record.moving_aside:
            raise InputError(
                f"{self.out}: a redo was interrupted; resume the contest, and verify then"
            )
        if hash_of_seed(seed) != record.seed_hash:
            yield "the seed is not the one whose hash was recorded"
        if in_drawn_order(record.entrants, seed) != list(record.entrants):
            yield "the entries are not in the order that the seed draws"

    def notes(self, sound: bool) -> Iterator[str]:
        record, place = self.record, self.record.describe(self.position)
        notes = [f"seed hash {hash_of_seed(record.settings.seed)}"]
        if record.digest and sound:
            notes.append(f"digest    {record.digest}")
        notes += map(record.ruling_in_words, record.rulings)
        graded = record.has_roster and (self.out / GRADES_FILE).exists()
        if graded and not kept_register(self.out):
            notes.append(f"{GRADES_FILE} is not checked, since {ROSTER_FILE} is not here")
        if not self.finished and sound:
            notes.append(f"not finished; it has reached {place}")
        elif not self.finished:
            notes.append(f"pairings could be followed only as far as {place}")
        return (f"{record.name}: {note}" for note in notes)

    @property
    def planned_games(self) -> int:
        """The games played, due and still to be paired. Ties can add more."""
        stage, (size, *later) = self.stages[-1], self.sizes()[len(self.stages) - 1 :]
        paired = sum(not match.is_bye for match in stage.matches)
        unpaired = 0 if stage.finished or stage.settings.shares_deals else size.matches - paired
        return (
            self.games
            + sum(len(match.due) for match in stage.current)
            + max(unpaired, 0) * whole_sets(stage.settings.games, stage.settings.table)
            + sum(size.games for size in later)
        )

    def sizes(self) -> list[Size]:
        sizes, field = [], 0
        admitted = Counter(ruling.at.stage for ruling in self.record.admissions)
        for index, settings in enumerate(self.record.stages):
            if index < len(self.stages):
                field = len(self.stages[index].entrants)
            else:
                field += admitted[index + 1]
            sizes.append(_stage_size(settings, field))
            field = min(field, settings.advance or field)
        return sizes

    def result(self, hidden_information: bool = True) -> ContestResult:
        """Without `hidden_information` a deal has no secret, so none counts as in use."""
        sizes = self.sizes()
        stages = [
            self._stage_result(number, size, hidden_information)
            if number <= len(self.stages)
            else StageResult(self.record.stages[number - 1], size)
            for number, size in enumerate(sizes, 1)
        ]
        standings = _placings(stages, self.record)
        record = self.record if self.finished else self.record.with_digest(None)
        return ContestResult(self.out, record, stages, standings, self.planned_games)

    def _stage(self, number: int, entrants: list[str]) -> Stage:
        absences = (
            Absence(ruling.name or "", ruling.kind == DISQUALIFIED, ruling.at.round, ruling.played)
            for ruling in self.record.absences
            if ruling.at.stage == number
        )
        settings, late = self.record.stages[number - 1], []
        for ruling in self.record.admissions:
            name, (stage, round) = ruling.name or "", ruling.at
            if ruling.at == (number, 1) and ruling.played is None:
                entrants = [*entrants, name]
            elif stage == number:
                late.append(LateEntry(name, round, ruling.gone))
            elif stage > number and settings.baselines:  # for its marks alone
                late.append(LateEntry(name, 1))
        return Stage(settings, entrants, absences, self._neighbours, late)

    def _cut(self, number: int) -> tuple[list[Standing], list[CutTie]]:
        """The next stage's field. A bot that left before it began gives up its place."""
        stage, opening = self.stages[number - 1], StageRound(number + 1, 1)
        gone = {
            ruling.name
            for ruling in self.record.absences
            if ruling.at < opening or (ruling.at == opening and ruling.played is None)
        }
        gone |= {ruling.name for ruling in self.record.admissions if ruling.at.stage > number}
        return stage.settings.cut([line for line in stage.standings() if line.name not in gone])

    def _logged(self, stage: int, pairing: Pairing) -> dict[int, GameResult]:
        if self._is_moving(StageRound(stage, pairing.round), pairing.number):
            return {}
        series, results = series_of(self.record, stage, pairing), {}
        rows = self._rows.get(series.folder, {})
        for number, row in list(rows.items()):
            if not self.is_in_place(row, series):
                del rows[number]
                continue
            seats = tuple(row.players)
            forfeited = tuple([kind if kind == RESIGN else bool(kind) for kind in row.departures])
            results[number] = GameResult(seats, tuple(row.ranks), forfeited, tuple(row.scores))
        return results

    def _stage_result(self, number: int, size: Size, hides: bool) -> StageResult:
        stage = self.stages[number - 1]
        matches = list(self._match_results(number, stage, hides))
        by_slot = {match.slot: match for match in matches}
        advancing, ties = self._cut(number) if stage.finished else ([], [])
        is_last = number == len(self.record.stages)
        return StageResult(
            stage.settings,
            size,
            stage.entrants,
            started=True,
            finished=stage.finished,
            round=matches[-1].round if matches else stage.round,
            standings=stage.standings(),
            matches=matches,
            counting=stage.counting_matches(),
            bracket=[replace(slot, match=by_slot.get(slot.id)) for slot in stage.bracket()],
            advancing=() if is_last else tuple(line.name for line in advancing),
            cut_ties=ties,
            edition=self.record.settings.edition,
            late=[entry.name for entry in stage.late],
            too_few=stage.too_few,
            deal_tallies=deal_tallies(self.record, number, stage),
        )

    def _match_results(self, number: int, stage: Stage, hides: bool) -> Iterator[PlayedMatch]:
        due: dict[str, set[int]] = defaultdict(set)  # the sets, by the seed that deals them
        for match in stage.current:
            due[series_of(self.record, number, match).seed] |= _sets_due(match)
        for match in stage.matches:
            series, games = series_of(self.record, number, match), []
            # A redo or a late entry can bring any deal of a pool back, until the contest is over.
            may_return = series.deals is not None and not self.finished
            for game in match.played:
                in_use = may_return or game // len(match.players) in due[series.seed]
                row = self._rows[series.folder][game]
                games.append(PlayedGame(game, row, hides and in_use, series))
            yield PlayedMatch(**vars(match), id=series.folder, games=games)


@lru_cache(maxsize=64)
def _stage_size(stage: Format, entrants: int) -> Size:
    return stage.size(entrants)


def _sets_due(match: Match) -> set[int]:
    return {number // len(match.players) for number in match.due}


def _placings(stages: list[StageResult], record: ContestRecord) -> list[Placing]:
    """Everyone, by the last stage reached and the rank there, and the disqualified last."""
    statuses = record.statuses
    order: dict[str, tuple[int, ...]] = {}
    reached = {}
    for number, stage in enumerate(stages):
        for line in stage.standings:
            before = order.pop(line.name, ())  # so that equals are listed as in their last stage
            if statuses.get(line.name) == DISQUALIFIED:
                order[line.name] = (1,)
            elif stage.too_few and not stage.matches:
                order[line.name] = (0, -number, *before)
            else:
                order[line.name] = (0, -number, line.rank)
            reached[line.name] = stage.name
    placings: list[Placing] = []
    for name in sorted(order, key=order.__getitem__):
        tied = placings and order[placings[-1].name] == order[name]
        rank = placings[-1].rank if tied else len(placings) + 1
        placings.append(Placing(rank, name, reached[name], statuses.get(name)))
    return placings
