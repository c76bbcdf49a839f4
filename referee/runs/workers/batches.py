"""Batches of games, as plain data, and what a worker does with them."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from time import perf_counter
from typing import NamedTuple, TypeVar

from referee.base.yaml_writer import flow_pairs
from referee.engine.logs.model import Log
from referee.engine.logs.write import encode_log
from referee.runs.folder.files import GameFiles, RunFiles
from referee.runs.folder.rows import deal_checksum, row_of
from referee.runs.series import Series
from referee.runs.workers.games import GameRunner, Setup

T = TypeVar("T")

_BURST_SECONDS = 0.04


class Batch(NamedTuple):
    """Consecutive games of one series, for one worker."""

    series: Series
    numbers: range


class Finished(NamedTuple):
    """What a worker sends back for a batch."""

    lines: bytes  # for results.jsonl
    seconds: float
    records: list[GameFiles]  # the games that are still to be saved
    hashes: list[bytes]  # of the log of each line


def describe_batch(batch: Batch) -> str:
    """Name a batch's games, for an error."""
    return f"games of {' and '.join(batch.series.players)}"


class BatchRunner(GameRunner):
    """Turns a batch into logs and rows. Use it only in a worker."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._seen: dict[int, str] = {}  # a pool's deals, and the seed of the set that had each

    def finish(self, batch: Batch, files: RunFiles | None = None) -> Finished:
        """Play a batch, and save its games in `files`. With no `files`, they are sent back."""
        began = perf_counter()
        records: list[GameFiles] = []
        hashes: list[bytes] = []
        save = files.save if files else records.append

        def keep(game: GameFiles) -> None:
            save(game)
            hashes.append(sha256(game.log).digest())

        lines = self.play_batch(batch, keep)
        return Finished(lines, perf_counter() - began, records, hashes)

    def play_batch(self, batch: Batch, keep: Callable[[GameFiles], None]) -> bytes:
        """Play and `keep` each game, and return their lines for results.jsonl."""
        lines: list[bytes] = []
        games = self._games(batch)
        # Playing quick games in a burst, then writing them all, is kinder to the CPU's caches.
        while burst := _take_burst(games):
            records, deal = [], None
            for game_id, log, stderr in burst:
                if log.deal is not deal:  # the games of a set share it
                    deal = log.deal
                    written, checksum = flow_pairs(deal), deal_checksum(deal)
                text = encode_log(log, written)
                records.append(GameFiles(game_id, text, stderr, log.runner_files))
                lines.append(row_of(game_id, log, len(text), checksum).line(text))
            for record in records:
                keep(record)
        return b"".join(lines)

    def _games(self, batch: Batch) -> Iterator[tuple[str, Log, dict[int, bytes]]]:
        series, size = batch.series, batch.series.set_size
        self.use(series.options, series.limits)
        self.launcher.make_room_for(set(series.players).union(*series.field_opponents))
        for number in batch.numbers:
            if number % size == 0 or number == batch.numbers[0]:
                seed, place = series.deal_seed(number), series.place_of(number)
                deal = series.deal(number, self._game)
                if series.deals and self._game.hidden_information:
                    self._end_bots_that_saw(series.deal_index(number), seed)
            if series.field_opponents:
                # A field plays each seat of a deal twice, and must not remember the first time.
                self.launcher.group = number % 2
            log = self.play(series.seats(number), seed, deal, place, series.params_of(number))
            log.fixed_deal = series.deals is not None
            yield series.game_id(number), log, self.launcher.stderr

    def _end_bots_that_saw(self, deal_index: int, seed: str) -> None:
        """End the bots' processes if they played this deal in another set, and so know it."""
        if self._seen.setdefault(deal_index, seed) != seed:
            self.launcher.close()
            self._seen = {deal_index: seed}


def _take_burst(items: Iterator[T]) -> list[T]:
    """Take items until a few hundredths of a second have passed."""
    taken, until = [], perf_counter() + _BURST_SECONDS
    for item in items:
        taken.append(item)
        if perf_counter() > until:
            break
    return taken
