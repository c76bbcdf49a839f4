"""A match's games: pair after pair, until there are enough or its SPRT stops."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from referee.runs.folder.files import RunFiles
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.matches.record import MatchRecord, read_record
from referee.runs.matches.result import MatchResult
from referee.runs.matches.scorer import MatchScorer
from referee.runs.schedule import CsvRows, Due, Schedule
from referee.runs.series import game_number


class MatchSchedule(Schedule[MatchRecord]):
    read_record = staticmethod(read_record)

    def __init__(self, out: Path, record: MatchRecord, rows: Iterable[Row] = ()) -> None:
        self.scorer = MatchScorer(record)
        self._series = record.series
        super().__init__(out, record, rows)

    def add(self, row: Row) -> None:
        if self.is_in_place(row, self._series):
            self.scorer.add(row)

    def due(self) -> list[Due]:
        numbers = range(self.games, self.record.games or sys.maxsize)
        return [] if self.finished else [Due(self._series, numbers, bool(self.record.sprt))]

    @property
    def finished(self) -> bool:
        return self.scorer.done

    @property
    def stopped_early(self) -> bool:
        return self.finished and self.games != self.record.games

    @property
    def games(self) -> int:
        return self.scorer.games

    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        return games_from(self.games, game_ids)

    def result(self) -> MatchResult:
        self.scorer.record = self.record
        return self.scorer.result(self.out)

    def csv_files(self) -> Mapping[str, CsvRows]:
        return {STANDINGS_FILE: self.result().standings_rows()}


def games_from(first: int, game_ids: Iterable[str]) -> list[str]:
    return [game_id for game_id in game_ids if (game_number(game_id) or 0) >= first]


def read_match(out: Path) -> tuple[MatchResult, list[Row]]:
    """A match as it stands, finished or not, with the games that count so far, in order."""
    rows = sorted(RunFiles(out).rows(), key=lambda row: row.number)
    result = MatchSchedule(out, read_record(out), rows).result()
    return result, rows[: result.games]
