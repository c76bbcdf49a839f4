"""From run.yaml and the games so far to the state of the contest and the games that are due.

Running, resuming, reporting and verifying all go through this one fold.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from referee.contest.layout import match_folder, series_of
from referee.contest.record import DISQUALIFIED, Position, Record, read_record
from referee.contest.result import ContestResult, MatchResult, Placing, PlayedGame, StageResult
from referee.errors import InputError
from referee.formats.match import Absence, GameResult, Match, Pairing
from referee.formats.sets import whole_sets
from referee.formats.size import Size, stage_size
from referee.formats.stage import Stage
from referee.store.files import RunFiles
from referee.store.rows import Row
from referee.store.series import Series

_stage_size = lru_cache(maxsize=64)(stage_size)


class Due(NamedTuple):
    series: Series
    numbers: tuple[int, ...]


def read_contest(out: str | Path) -> ContestResult:
    """The contest in a run folder, finished or not. It only reads, so a run may be going on."""
    out = Path(out)
    return ContestFold(out, read_record(out), RunFiles(out).rows()).result()


class ContestFold:
    """`add` games as they come, then `catch_up` to see what follows from them."""

    def __init__(self, out: Path, record: Record, rows: Iterable[Row] = ()) -> None:
        self.out, self.record = out, record
        self._rows: dict[str, dict[int, Row]] = defaultdict(dict)
        for row in rows:
            self.add(row)
        self.stages = [self._stage(1, record.playing)]  # those that have started
        self.catch_up()

    def add(self, row: Row) -> None:
        self._rows[match_folder(row.id)][row.number] = row

    def catch_up(self) -> None:
        while True:
            number, stage = len(self.stages), self.stages[-1]
            stage.catch_up(partial(self._logged, number))
            if not stage.finished or number == len(self.record.stages):
                return
            self.stages.append(self._stage(number + 1, self._advancing(number)))

    @property
    def finished(self) -> bool:
        return self.stages[-1].finished

    @property
    def position(self) -> Position:
        """The round in play, or the last one."""
        return Position(len(self.stages), max(self.stages[-1].round, 1))

    def due(self) -> list[Due]:
        return [
            Due(series_of(self.record, len(self.stages), match), match.due)
            for match in self.stages[-1].current
            if match.due
        ]

    @property
    def games(self) -> int:
        return sum(len(match.played) for stage in self.stages for match in stage.matches)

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
        for index, settings in enumerate(self.record.stages):
            if index < len(self.stages):
                field = len(self.stages[index].entrants)
            sizes.append(_stage_size(settings, field))
            field = min(field, settings.advance or field)
        return sizes

    def result(self) -> ContestResult:
        stages = [
            self._stage_result(number, size)
            if number <= len(self.stages)
            else StageResult(self.record.stages[number - 1], size)
            for number, size in enumerate(self.sizes(), 1)
        ]
        standings = _placings(stages, self.record)
        return ContestResult(self.out, self.record, stages, standings, self.planned_games)

    def _stage(self, number: int, entrants: list[str]) -> Stage:
        absences = (
            Absence(ruling.name or "", ruling.kind == DISQUALIFIED, ruling.at.round, ruling.played)
            for ruling in self.record.absences
            if ruling.at.stage == number
        )
        return Stage(self.record.stages[number - 1], entrants, absences)

    def _advancing(self, number: int) -> list[str]:
        """The next stage's field. A bot that left before it began gives up its place."""
        stage, opening = self.stages[number - 1], Position(number + 1, 1)
        gone = {
            ruling.name
            for ruling in self.record.absences
            if ruling.at < opening or (ruling.at == opening and ruling.played is None)
        }
        names = [line.name for line in stage.standings() if line.name not in gone]
        return names[: stage.settings.advance]

    def _logged(self, stage: int, pairing: Pairing) -> dict[int, GameResult]:
        record = self.record
        if record.moving_aside and record.redos and (stage, pairing.round) >= record.redos[-1].at:
            return {}
        series, results = series_of(record, stage, pairing), {}
        for number, row in self._rows.get(series.folder, {}).items():
            seats = series.seats(number)
            if tuple(row.players) != seats or row.id != series.game_id(number):
                raise InputError(
                    f"{self.out / row.log} is not the game that the contest schedules there;"
                    f" move it away, or play again from that round with"
                    f" --redo {series.place['stage']}/{pairing.round}"
                )
            forfeited = tuple([kind is not None for kind in row.forfeits])
            results[number] = GameResult(seats, tuple(row.ranks), forfeited, tuple(row.scores))
        return results

    def _stage_result(self, number: int, size: Size) -> StageResult:
        stage = self.stages[number - 1]
        matches = list(self._match_results(number, stage))
        by_slot = {match.slot: match for match in matches}
        return StageResult(
            stage.settings,
            size,
            stage.entrants,
            started=True,
            finished=stage.finished,
            round=stage.round,
            standings=stage.standings(),
            matches=matches,
            counting=stage.counting_matches(),
            bracket=[replace(slot, match=by_slot.get(slot.id)) for slot in stage.bracket()],
            advancing=self.stages[number].entrants if number < len(self.stages) else (),
        )

    def _match_results(self, number: int, stage: Stage) -> Iterator[MatchResult]:
        shared = {set_number for match in stage.current for set_number in _sets_due(match)}
        for match in stage.matches:
            folder = series_of(self.record, number, match).folder
            in_use = shared if stage.settings.shares_deals else _sets_due(match)
            games = [
                PlayedGame(game, self._rows[folder][game], game // len(match.players) in in_use)
                for game in match.played
            ]
            yield MatchResult(**vars(match), id=folder, games=games)


def _sets_due(match: Match) -> set[int]:
    return {number // len(match.players) for number in match.due}


def _placings(stages: list[StageResult], record: Record) -> list[Placing]:
    """Everyone, by the last stage reached and the rank there, and the disqualified last."""
    statuses: dict[str | None, str] = {}
    for ruling in record.absences:
        if statuses.get(ruling.name) != DISQUALIFIED:
            statuses[ruling.name] = ruling.kind
    order: dict[str, tuple[int, ...]] = {}
    reached = {}
    for number, stage in enumerate(stages):
        for line in stage.standings:
            order.pop(line.name, None)  # so that equals are listed as in their last stage
            order[line.name] = (
                (1,) if statuses.get(line.name) == DISQUALIFIED else (0, -number, line.rank)
            )
            reached[line.name] = stage.name
    placings: list[Placing] = []
    for name in sorted(order, key=order.__getitem__):
        tied = placings and order[placings[-1].name] == order[name]
        rank = placings[-1].rank if tied else len(placings) + 1
        placings.append(Placing(rank, name, reached[name], statuses.get(name)))
    return placings
