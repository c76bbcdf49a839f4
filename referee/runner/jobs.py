"""What a worker is told, as plain data, and what it does with it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from time import perf_counter
from typing import NamedTuple, TypeVar

from referee.base.bot_settings import NO_SETTINGS, BotSettings, Params, seat_settings
from referee.base.limits import Limits
from referee.base.yamltext import flow_pairs
from referee.bots.source import Source
from referee.catalog import find_game, openspiel_version
from referee.engine.launcher import Launcher, SeatTrace
from referee.engine.position import Position
from referee.engine.seats import AskPerson
from referee.games import Deal, Options
from referee.logs.model import Log, Player
from referee.logs.write import fitted_log
from referee.processes.channel import Channel
from referee.processes.child import Command
from referee.processes.cores import take_cores
from referee.store.files import GameFiles, RunFiles
from referee.store.rows import deal_checksum, row_of
from referee.store.series import Series

T = TypeVar("T")

_BURST_SECONDS = 0.01


@dataclass(frozen=True)
class Setup:
    """What a worker starts with. A name in neither mapping is a person.

    A series brings its own options and limits, but must fit these cores and this memory.
    """

    game: str  # for `find_game`
    options: Options
    limits: Limits
    hashes: dict[str, str]
    commands: dict[str, Command]
    reuse: bool = False
    own: Mapping[str, BotSettings] = field(default_factory=dict)  # of the bots that have any

    def limits_of(self, name: str) -> Limits:
        return self.own.get(name, NO_SETTINGS).limits_over(self.limits)


def hashes_of(sources: Mapping[str, Source | None]) -> dict[str, str]:
    return {name: source.digest for name, source in sources.items() if source}


class Batch(NamedTuple):
    series: Series
    numbers: range


class Finished(NamedTuple):
    lines: bytes  # for results.jsonl
    seconds: float
    records: list[GameFiles]  # the games that are still to be saved
    hashes: list[bytes]  # of the log of each line


class _Seating(NamedTuple):
    """By seat."""

    names: list[str]
    players: list[Player]
    limits: list[Limits]
    params: dict[int, Params]
    own_limits: dict[int, Limits]


class GameRunner:
    """Turns seats and a seed into a log. Use it only in a worker."""

    def __init__(
        self, setup: Setup, trace: SeatTrace | None = None, ask_person: AskPerson | None = None
    ) -> None:
        take_cores(setup.limits.cores)
        self.launcher = Launcher(
            setup.commands, reuse=setup.reuse, trace=trace, ask_person=ask_person
        )
        self._setup = setup
        self._game = find_game(setup.game)
        self._openspiel = openspiel_version(self._game)
        self._seatings: dict[tuple[str, ...], _Seating] = {}  # of this batch, without parameters
        self._seen: dict[int, str] = {}  # a pool's deals, and the seed of the set that had each

    def play(
        self,
        names: Sequence[str],
        seed: str,
        deal: Deal,
        place: Mapping[str, str | int],
        params: Mapping[str, Params] = {},
    ) -> Log:
        """`names` has a bot for each side."""
        game, setup = self._game, self._setup
        options = setup.options
        position = Position(game, deal, len(names), options)
        names, players, limits, sent, own_limits = self._seating(names, position.sides, params)
        turns, result = self.launcher.play(position, names, seed, limits, sent)
        return Log(
            game.name,
            players,
            deal,
            turns,
            result,
            game.rules,
            options,
            seed,
            setup.limits,
            place,
            params=sent,
            own_limits=own_limits,
            openspiel=self._openspiel,
        )

    def _seating(
        self, bots: Sequence[str], sides: Sequence[int], params: Mapping[str, Params]
    ) -> _Seating:
        if not params and (known := self._seatings.get(tuple(bots))):
            return known
        setup, names = self._setup, [bots[side] for side in sides]
        sent, own_limits = seat_settings(names, setup.limits, setup.own, params)
        limits = [own_limits.get(seat, setup.limits) for seat in range(len(names))]
        players = [Player(name, setup.hashes.get(name)) for name in names]
        seating = _Seating(names, players, limits, sent, own_limits)
        if not params:
            self._seatings[tuple(bots)] = seating
        return seating

    def play_batch(self, batch: Batch, keep: Callable[[GameFiles], None]) -> bytes:
        """Play and `keep` each game, and return their lines for results.jsonl."""
        lines: list[bytes] = []
        games = self._games(batch)
        # Playing quick games in a burst, then writing them all, is kinder to the CPU's caches.
        while burst := _for_a_moment(games):
            records, deal = [], None
            for game_id, log, stderr in burst:
                if log.deal is not deal:  # the games of a set share it
                    deal = log.deal
                    written, checksum = flow_pairs(deal), deal_checksum(deal)
                text = fitted_log(log, written)
                records.append(GameFiles(game_id, text, stderr))
                lines.append(row_of(game_id, log, len(text), checksum).line(text))
            for record in records:
                keep(record)
        return b"".join(lines)

    def _games(self, batch: Batch) -> Iterator[tuple[str, Log, dict[int, bytes]]]:
        series, size = batch.series, batch.series.set_size
        self._setup = replace(self._setup, options=series.options, limits=series.limits)
        self._seatings.clear()
        self.launcher.make_room_for(set(series.players).union(*series.companies))
        for number in batch.numbers:
            if number % size == 0 or number == batch.numbers[0]:
                seed, place = series.deal_seed(number), series.place_of(number)
                deal = series.deal(number, self._game)
                if series.deals and self._game.hidden_information:
                    self._end_bots_that_saw(series.deal_index(number), seed)
            if series.companies:
                # A field plays each seat of a deal twice, and must not remember the first time.
                self.launcher.group = number % 2
            log = self.play(series.seats(number), seed, deal, place, series.params_of(number))
            log.fixed_deal = series.deals is not None
            yield series.game_id(number), log, self.launcher.stderr

    def _end_bots_that_saw(self, deal_index: int, seed: str) -> None:
        """A process that is kept from an earlier set on this deal could remember its secrets."""
        if self._seen.setdefault(deal_index, seed) != seed:
            self.launcher.close()
            self._seen = {deal_index: seed}


def _for_a_moment(items: Iterator[T]) -> list[T]:
    taken, until = [], perf_counter() + _BURST_SECONDS
    for item in items:
        taken.append(item)
        if perf_counter() > until:
            break
    return taken


def serve_batches(channel: Channel, setup: Setup, out: Path | None) -> None:
    """A worker's life. With no `out` to save games in, it sends them back.

    Each batch comes with the hashes and commands of any bots that `setup` lacks.
    """
    runner = GameRunner(setup)
    records: list[GameFiles] = []
    log_hashes: list[bytes] = []
    save = RunFiles(out).save if out else records.append

    def keep(game: GameFiles) -> None:
        save(game)
        log_hashes.append(sha256(game.log).digest())

    for batch, hashes, commands in channel:
        setup.hashes.update(hashes)
        setup.commands.update(commands)
        began = perf_counter()
        records.clear()
        log_hashes.clear()
        lines = runner.play_batch(batch, keep)
        channel.send(Finished(lines, perf_counter() - began, records, log_hashes))
    runner.launcher.close()
