"""What a plan needs to compare two rivals, head to head or against a field."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.base.bot_settings import BotSettings
from referee.base.seeds import seed_or_new
from referee.bots.finder import Finder
from referee.bots.interpreter import chosen_python
from referee.bots.source import Source
from referee.bots.spec import load_seats, without_people
from referee.engine.game_process import find_game
from referee.errors import InputError
from referee.games.options import settle_options
from referee.runs.matches.field import MatchField
from referee.runs.plan import Plan, ReadRows, RunRequest, S
from referee.runs.programs import Programs
from referee.runs.record import Entrant
from referee.runs.schedule import R
from referee.runs.settings import edition_in, run_settings


@dataclass(frozen=True)
class RivalsRequest(RunRequest):
    game: str | Path
    bots: Sequence[str | Path]
    field: Sequence[str | Path] = ()
    table: int | None = None
    games: int | None = None
    fresh: bool = False
    sandbox: bool = False


class RivalsPlan(Plan[R, S]):
    request: RivalsRequest
    field: MatchField | None = None

    def __init__(self, request: RivalsRequest, kind: str) -> None:
        check_games("--games", request.games)
        self.request = request
        self.game = game = find_game(request.game)
        options, seed = settle_options(game.options, request.options), seed_or_new(request.seed)
        limits = request.flags.shared()
        self.settings = run_settings(kind, game, options, seed, limits, request.sandbox)
        self.table = self.table_size()
        self.seed_given = request.seed is not None
        self.label = f"{kind}-{game.name}"
        self.reuse = not request.fresh
        self._finder = edition_in(request.out).finder(Finder(chosen_python(request.python)))
        named = self._sources(self._finder)
        self.named = list(named)
        self.originals = self.name_entrants()
        self.programs = Programs(sources=self._copies(named))
        # The hashes stay those of a local run, so that a resume may add or drop --cluster.
        is_bound = request.cluster and not self._finder.movable
        movable = self._copies(self._sources(self._finder.for_moving())) if is_bound else {}
        for name, source in movable.items():
            if source.digest != self.programs.hash(name):
                self.programs.movable[name] = source

    @abstractmethod
    def table_size(self) -> int: ...

    @abstractmethod
    def name_entrants(self) -> dict[str, str]:
        """For each entrant, which of the `named` bots it is. This sets any `field`."""

    def _sources(self, finder: Finder) -> dict[str, Source]:
        request = self.request
        specs = [*request.bots, *request.field]
        return without_people(
            load_seats(specs, self.game.name, alone=request.sandbox, finder=finder)
        )

    def _copies(self, named: dict[str, Source]) -> dict[str, Source]:
        return {name: named[original].renamed(name) for name, original in self.originals.items()}

    def entrants(self) -> list[Entrant]:
        return [Entrant(name, bot.digest) for name, bot in self.programs.sources.items()]

    def own_settings(self) -> dict[str, BotSettings]:
        own = self.request.flags.by_bot(self.named, self.settings.limits)
        return {name: own[original] for name, original in self.originals.items()}

    def schedule(self, out: Path, record: R, rows: ReadRows) -> S:
        for name in record.playing:
            if name in self.programs.failures:
                raise self.programs.failures[name]
        return self.schedule_type(out, record, rows())


def check_games(flag: str, games: int | None) -> None:
    if games is not None and not 0 < games < 10**15:
        raise InputError(f"{flag} must be 1 or more, and within reason, not {games}")
