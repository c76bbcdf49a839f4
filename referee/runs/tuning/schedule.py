"""A tuning's games: the search's rounds, and then a match of the best values against the start."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from referee.editions import Edition
from referee.engine.bot_settings import Params
from referee.runs.folder.rows import Row
from referee.runs.folder.run_folder import STANDINGS_FILE
from referee.runs.forfeits import Forfeits, count_forfeits
from referee.runs.matches.field import set_size
from referee.runs.matches.fold import MatchFold, mean_points
from referee.runs.matches.record import MatchRecord
from referee.runs.schedule import CsvRows, Due, Schedule
from referee.runs.series import Series, game_number, series_folder
from referee.runs.tuning.parameter import as_params
from referee.runs.tuning.record import CONFIRMING, SEARCHING, TUNED, TuningRecord, read_record
from referee.runs.tuning.result import TuningResult
from referee.runs.tuning.search import Search, TrialResult

PARAMETERS_FILE = "parameters.csv"
_FOLDER = re.compile(r"(round-[0-9]+|confirm)-[0-9a-f]{8}")


@dataclass(frozen=True, kw_only=True)
class ConfirmingRecord(MatchRecord):
    """The confirming match, which has no run.yaml of its own."""

    own_series: Series

    @property
    def series(self) -> Series:
        return self.own_series


class TuningSchedule(Schedule[TuningRecord]):
    read_record = staticmethod(read_record)
    early_files = (PARAMETERS_FILE,)

    def __init__(self, out: Path, record: TuningRecord, rows: Iterable[Row] = ()) -> None:
        self.record = record
        self._set_size = set_size(record.field)
        self._trials = -(-record.games // self._set_size)
        self.search = Search(record.parameters, self._trials, record.settings.seed)
        self.confirming: MatchFold | None = None
        self._rounds: dict[int, Due] = {}  # all the games of each open one
        self._sizes: dict[str, int] = {}  # of every folder that has been due
        self._waiting: dict[str, dict[int, Row]] = defaultdict(dict)  # by folder and number
        self._announced: set[str] = set()
        self._forfeits: dict[tuple[str, str], Forfeits] = {}
        self._open_rounds()
        super().__init__(out, record, rows)

    def add(self, row: Row) -> None:
        folder, number = series_folder(row.id), row.number
        if number < self._sizes.get(folder, number + 1):
            self._waiting[folder][number] = row
        while self._rounds and self._close_round(min(self._rounds)):
            self._open_rounds()
        if not self._rounds:
            fold = self.confirming = self.confirming or self.confirming_match()
            series = fold.record.series
            self._sizes[series.folder] = self.record.confirm_games
            for game in self._waiting.pop(series.folder, {}).values():
                if self.is_in_place(game, series):
                    fold.add(game)

    def _open_rounds(self) -> None:
        for number, (first_trial, _, trials) in self.search.rounds.items():
            if number in self._rounds:
                continue
            params = {
                index: dict(zip(SEARCHING, map(as_params, trial[:2]), strict=True))
                for index, trial in enumerate(trials)
            }
            place: dict[str, str | int] = {"stage": "search", "round": number + 1}
            series = self._series(SEARCHING, f"round-{number + 1:02d}", place, first_trial, params)
            games = range(len(trials) * self._set_size)
            self._rounds[number] = Due(series._replace(set_params=params), games)
            self._sizes[series.folder] = len(games)

    def _series(
        self,
        rivals: Sequence[str],
        name: str,
        place: Mapping[str, str | int],
        first_set: int,
        params: object,
    ) -> Series:
        """Rows do not hold parameters, so the folder's name has their checksum.

        If a lost game ends differently when played again, later logs then no longer fit.
        """
        field = self.record.field
        folder = f"{name}-{crc32(json.dumps(params).encode()):08x}"
        players = (*rivals, *(field.originals if field else ()))
        series = self.record.settings.series(players, name, folder, place, first_set=first_set)
        return series._replace(companies=field.companies() if field else ())

    def _close_round(self, number: int) -> bool:
        series, numbers, *_ = self._rounds[number]
        rows = self._waiting[series.folder]
        if len(rows) < len(numbers) or not all(map(rows.__contains__, numbers)):
            return False
        games, size = [rows[each] for each in numbers], self._set_size
        if not all(self.is_in_place(game, series) for game in games):
            return False
        for game in games:
            count_forfeits(game, self._forfeits)
        edition = self.record.settings.edition
        self.search.learn([_trial_result(games[at : at + size], edition) for at in numbers[::size]])
        del self._rounds[number], self._waiting[series.folder]
        return True

    def confirming_match(self) -> MatchFold:
        """With no games yet, and the best values so far."""
        record, best = self.record, as_params(self.search.best())
        params: Mapping[str, Params] = {TUNED: best}
        series = self._series(CONFIRMING, "confirm", {"stage": "confirm"}, self._trials, params)
        tuned, *others = (each for each in record.entrants if each.name not in SEARCHING)
        tuned = tuned._replace(own=tuned.own._replace(params={**tuned.own.params, **best}))
        return MatchFold(
            ConfirmingRecord(
                settings=record.settings,
                entrants=[tuned, *others],
                games=record.confirm_games,
                field=record.field,
                own_series=series._replace(params=params),
            )
        )

    def due(self) -> list[Due]:
        self._announced.clear()
        return self.newly_due()

    def newly_due(self) -> list[Due]:
        due = [
            Due(series, [n for n in numbers if n not in self._waiting[series.folder]])
            for series, numbers, *_ in self._rounds.values()
            if series.folder not in self._announced
        ]
        fold = self.confirming
        if fold and not fold.done and fold.record.series.folder not in self._announced:
            due.append(Due(fold.record.series, range(fold.games, self.record.confirm_games)))
        self._announced.update(each.series.folder for each in due)
        return due

    @property
    def finished(self) -> bool:
        return self.confirming is not None and self.confirming.done

    @property
    def search_games(self) -> int:
        learned, _ = self.search.history[-1]
        waiting = sum(len(self._waiting[due.series.folder]) for due in self._rounds.values())
        return learned * self._set_size + waiting

    @property
    def games(self) -> int:
        return self.search_games + (self.confirming.games if self.confirming else 0)

    def uncounted(self, game_ids: Iterable[str]) -> list[str]:
        return [
            game_id
            for game_id in game_ids
            if (game_number(game_id) or 0) >= self._sizes.get(series_folder(game_id), 0)
        ]

    def depends_on_due(self, game_id: str) -> bool:
        if self.finished or game_number(game_id) is None:
            return False
        folder = series_folder(game_id)
        return folder not in self._sizes and _FOLDER.fullmatch(folder) is not None

    def result(self) -> TuningResult:
        confirm = None
        if fold := self.confirming:
            fold.record = fold.record.with_digest(self.record.digest)
            confirm = fold.result(self.out)
        forfeits = sorted(self._forfeits.values())
        return TuningResult(
            self.record, self.out, self.search, self.search_games, forfeits, confirm
        )

    def csv_files(self) -> Mapping[str, CsvRows]:
        result, files = self.result(), dict[str, CsvRows]()
        if result.confirm:
            files[PARAMETERS_FILE] = result.parameter_rows()
            if self.finished:
                files[STANDINGS_FILE] = result.confirm.standings_rows()
        return files


def _trial_result(games: Sequence[Row], edition: Edition) -> TrialResult:
    first, second = mean_points(games, SEARCHING, edition)
    # Seeds go by seat, so a bot that sees no difference plays the same game under either name.
    same_moves = all(a.moves == b.moves for a, b in zip(games[::2], games[1::2], strict=True))
    if same_moves and any(any(game.forfeits) for game in games):
        return TrialResult(first - second, None)
    return TrialResult(first - second, same_moves)
