"""Works out a contest's pairings, standings and next games from its record and its games."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress
from pathlib import Path

from referee.base.text import quote
from referee.contest.formats.interface import Format, Size
from referee.contest.formats.match import Absence, GameResult, LateEntry, Pairing, Regrade
from referee.contest.formats.stage import Stage
from referee.contest.formats.standings import CutTie, Standing
from referee.contest.grades import grade_file_names, grade_files
from referee.contest.layout import match_of, position_of, series_of
from referee.contest.pooled_deals import deal_tallies
from referee.contest.record import ContestRecord, read_until
from referee.contest.result import ContestResult, Placing, PlayedMatch, StageResult
from referee.contest.ruling import DISQUALIFIED, LAST_ROUND, StageRound
from referee.contest.standings_csv import rating_tolerances, standings_rows
from referee.engine.logs.model import RESIGN
from referee.errors import InputError
from referee.runs.deals.pool import DealPool
from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.result import PlayedGame
from referee.runs.schedule import CsvFile, Due, Schedule
from referee.runs.series import Series, series_folder
from referee.runs.sets import Neighbours, whole_sets


def read_contest(out: str | Path, until: str | None = None) -> ContestResult:
    """Read the contest in a run folder, finished or not. A run may be going on meanwhile.

    With `until`, a STAGE or STAGE/ROUND, it is the contest as it stood after that.
    """
    return contest_so_far(Path(out), until).result()


def contest_so_far(out: Path, until: str | None) -> "ContestSchedule":
    """Read a contest's schedule, with move times, as far as `until` or its own stopping place."""
    record = ContestRecord.read(out)
    stop = record.until if until is None else read_until(record.stages, until)
    record = record.as_of(stop) if stop else record
    schedule = ContestSchedule(out, record, RunFiles(out).rows(), times=True, until=stop)
    if stop and until is not None:
        schedule.check_until(stop)
    return schedule


def without_times(row: Row) -> Row:
    """Return a row without its move times, which are most of it and do not affect standings."""
    return row._replace(us=(), players=tuple(map(sys.intern, row.players))) if row.us else row


class ContestSchedule(Schedule[ContestRecord]):
    """Takes the stages in turn. The games of one round are due at a time."""

    record_type = ContestRecord
    on_spoiled: Callable[[Row], None] | None = None  # hears of each game that joins `spoiled`

    def __init__(
        self,
        out: Path,
        record: ContestRecord,
        rows: Iterable[Row] = (),
        times: bool = False,
        until: StageRound | None = None,  # nothing later is paired
    ) -> None:
        self.record = record
        self.csv_names = [STANDINGS_FILE, *grade_file_names(record)]
        self.spoiled: list[Row] = []  # the games that a baseline forfeited, which do not count
        self._must_not_forfeit = (
            set() if record.edition.scores_baseline_forfeits else record.baselines
        )
        self._until = until or StageRound(len(record.stages), LAST_ROUND)
        self._times = times
        self._rows: dict[str, dict[int, Row]] = defaultdict(dict)
        self._neighbours = Neighbours()
        late = {ruling.name for ruling in (*record.admissions, *record.joined_for_marks)}
        field = [name for name in record.playing if name not in late]
        self.stages = [self._stage(1, field)]  # those that have started
        super().__init__(out, record, rows)

    def add(self, row: Row) -> Sequence[Due]:
        if any(row.forfeits) and self._must_not_forfeit.intersection(
            compress(row.players, row.forfeits)
        ):
            self.spoiled.append(row)
            if self.on_spoiled:
                self.on_spoiled(row)
            return ()
        self._rows[series_folder(row.id)][row.number] = row if self._times else without_times(row)
        return ()

    def catch_up(self) -> None:
        while True:
            number, stage = len(self.stages), self.stages[-1]
            is_last = number == self._until.stage
            stage.catch_up(partial(self._logged, number), self._until.round if is_last else None)
            if not stage.finished or is_last:
                return
            advancing, _ = self._cut(number)
            seeded = self.record.stages[number].seed_entrants(advancing)
            self.stages.append(self._stage(number + 1, seeded))

    @property
    def finished(self) -> bool:
        return self.stages[-1].finished and len(self.stages) == len(self.record.stages)

    @property
    def position(self) -> StageRound:
        """The round in play, or the last one."""
        return StageRound(len(self.stages), max(self.stages[-1].round, 1))

    def is_past(self, position: StageRound) -> bool:
        """Return whether this round has been played to its end."""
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
        """Return whether this match's logs are old ones that a redo has yet to move aside."""
        last = self.record.redos[-1:] if self.record.moving_aside else ()
        return any(redo.replays(position, match) for redo in last)

    def check_until(self, position: StageRound) -> None:
        """Refuse to stop at a round that its stage will not have."""
        stage = self.record.stages[position.stage - 1]
        last = stage.last_round(self.sizes()[position.stage - 1].entrants)
        if last < position.round < LAST_ROUND:
            raise InputError(
                f"--until: the last round of {quote(stage.name)} is {last}, not {position.round}"
            )

    def due(self) -> list[Due]:
        # A round from before a redo is played by the programs that played it then.
        hashes = self.record.hashes(self.position)
        entrants = {e.name: e._replace(hash=hashes.get(e.name)) for e in self.record.entrants}
        due = []
        for match in (match for match in self.stages[-1].current if match.due):
            series = series_of(self.record, len(self.stages), match)
            due.append(Due(series, match.due, entrants=entrants, advice=_advice_for(series)))
        return due

    @property
    def reopened(self) -> bool:
        position, late = self.position, {ruling.name for ruling in self.record.admissions}
        redos = [redo for redo in self.record.redos if redo.match]
        return any(ruling.at.stage == position.stage for ruling in self.record.regrades) or all(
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
    def pools_to_come(self) -> list[DealPool]:
        """The pools of deals that its remaining games may draw on."""
        later = self.record.conditions[len(self.stages) - 1 :]
        return [stage.deals for stage in later if stage.deals]

    def depends_on_due(self, game_id: str) -> bool:
        position, stage = position_of(game_id), self.stages[-1]
        if position is None or self.finished:
            return False
        if position != self.position or not stage.settings.extra_games > 0:
            return position > self.position
        # A match that lacks a game may have gone on to more.
        return any(game_id.startswith(f"{due.series.folder}/") for due in self.due())

    def csv_files(self) -> Mapping[str, CsvFile]:
        if not (self.finished or self.record.baselines):
            return {}
        result, files = self.result(), dict[str, CsvFile]()
        if self.finished:
            files[STANDINGS_FILE] = CsvFile(standings_rows(result), rating_tolerances)
        over = [stage.finished for stage in result.stages if stage.settings.baselines]
        # A later benchmark would outdate the grades of the first, unless play has stopped.
        stopped = self.record.until and self.is_past(self.record.until)
        if any(over) and (all(over) or stopped):
            files |= {name: CsvFile(rows) for name, rows in grade_files(result).items()}
        return files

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
        """Return how many bots, rounds, matches and games each stage has or will have."""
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
        """Return the contest as it stands.

        With `hidden_information`, a game whose deal may be played again is marked as in use.
        """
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
        regrades = [ruling for ruling in self.record.regrades if ruling.at.stage == number]
        late += (LateEntry(r.name or "", r.at.round) for r in regrades if r.joined)
        regraded = [Regrade(r.name or "", r.at.round, r.played or {}) for r in regrades]
        return Stage(settings, entrants, absences, self._neighbours, late, regraded)

    def _cut(self, number: int) -> tuple[list[Standing], list[CutTie]]:
        """Return who goes on from a stage. A bot that left before the next gives up its place."""
        stage, opening = self.stages[number - 1], StageRound(number + 1, 1)
        gone = {
            ruling.name
            for ruling in self.record.absences
            if ruling.at < opening or (ruling.at == opening and ruling.played is None)
        }
        gone |= {ruling.name for ruling in self.record.admissions if ruling.at.stage > number}
        too_late = [r for r in self.record.regrades if r.at.stage == number and r.cut_stands]
        gone |= {ruling.name for ruling in too_late if ruling.joined}
        standings = stage.standings(too_late[0].at.round - 1 if too_late else None)
        return stage.settings.cut([line for line in standings if line.name not in gone])

    def _logged(self, stage: int, pairing: Pairing) -> dict[int, GameResult]:
        if self._is_moving(StageRound(stage, pairing.round), pairing.number):
            return {}
        series, results = series_of(self.record, stage, pairing), {}
        rows = self._rows.get(series.folder, {})
        for number, row in list(rows.items()):
            if not self._is_in_place(row, series, _advice_for(series)):
                del rows[number]
                continue
            seats = tuple(row.players)
            forfeited = tuple([kind if kind == RESIGN else bool(kind) for kind in row.departures])
            ranks, scores = tuple(row.ranks), tuple(row.scores)
            results[number] = GameResult(seats, ranks, forfeited, scores, row.deal, row.moves)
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
            edition=self.record.edition,
            late=[entry.name for entry in stage.late],
            too_few=stage.too_few,
            deal_tallies=deal_tallies(self.record, number, stage),
        )

    def _match_results(self, number: int, stage: Stage, hides: bool) -> Iterator[PlayedMatch]:
        due: dict[str, set[int]] = defaultdict(set)  # the sets, by the seed that deals them
        # A sequential match may yet come to any deal that another has had.
        is_open = stage.settings.is_sequential
        longest = max((len(match.results) for match in stage.current if is_open), default=0)
        for match in (match for match in stage.current if match.due):
            games_to_come = (*match.due, *range(match.due[0], longest))
            due[series_of(self.record, number, match).seed] |= {
                game // len(match.players) for game in games_to_come
            }
        for match in stage.matches:
            series, games = series_of(self.record, number, match), []
            # A redo or a late entry can bring any deal of a pool back, until the contest is over.
            may_return = series.deals is not None and not self.finished
            for game in match.played:
                in_use = may_return or game // len(match.players) in due[series.seed]
                row = self._rows[series.folder][game]
                games.append(PlayedGame(game, row, hides and in_use, series))
            yield PlayedMatch(**vars(match), id=series.folder, games=games)


def _advice_for(series: Series) -> str:
    place = f"{series.place['stage']}/{series.place['round']}"
    return f"or play again from that round with --redo {place}"


@lru_cache(maxsize=64)
def _stage_size(stage: Format, entrants: int) -> Size:
    return stage.size(entrants)


def _placings(stages: list[StageResult], record: ContestRecord) -> list[Placing]:
    """Rank everyone by the last stage reached and the rank there, with the disqualified last."""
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
