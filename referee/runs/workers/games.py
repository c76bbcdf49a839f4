"""Plays games in a worker: from bots' names, a seed and a deal to a log."""

from collections.abc import Mapping, Sequence
from time import strftime
from typing import TYPE_CHECKING, NamedTuple

from referee.engine.bot_settings import NO_SETTINGS, BotSettings, Params, seat_settings
from referee.engine.game_process import find_game
from referee.engine.launcher import Launcher, SeatTrace
from referee.engine.limits import Limits
from referee.engine.logs.model import Log, Player
from referee.engine.position import Position
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.seats import AskPerson
from referee.errors import RunError
from referee.games import Game
from referee.games.catalog import GameReference, openspiel_version
from referee.games.interface import Deal
from referee.games.options import Options
from referee.games.outside import OutsideGame

if TYPE_CHECKING:
    from referee.runs.workers.outside import ProgramHost

_DATED_GAMES = ("chess", "go")  # whose records, PGN and SGF, have a date


class Setup(NamedTuple):
    """What a worker starts with. A name in neither mapping is a person.

    A series brings its own options and limits, but must fit these cores and this memory.
    """

    game: GameReference  # for `find_game`
    options: Options
    limits: Limits
    hashes: dict[str, str]
    commands: dict[str, Command]
    reuse: bool = False
    own: Mapping[str, BotSettings] = {}  # of the bots that have any
    game_hash: str | None = None  # what a game that is a file must still have

    def limits_of(self, name: str) -> Limits:
        """Return a bot's limits: the shared ones, with its own over them."""
        return self.own.get(name, NO_SETTINGS).limits_over(self.limits)


class _Seating(NamedTuple):
    """Who sits in each seat, and with what limits and parameters."""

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
        self._host: ProgramHost | None = None
        if isinstance(self._game, OutsideGame):
            from referee.runs.workers import outside

            self._host = outside.ProgramHost(self._game, trace)
        if setup.game_hash:
            _check_unchanged(self._game, setup.game_hash)
        self._openspiel = openspiel_version(self._game)
        self._seatings: dict[tuple[str, ...], _Seating] = {}  # without parameters

    def use(self, options: Options, limits: Limits) -> None:
        """Play the coming games with these options and limits, in place of the setup's."""
        self._setup = self._setup._replace(options=options, limits=limits)
        self._seatings.clear()

    def play(
        self,
        names: Sequence[str],
        seed: str,
        deal: Deal,
        place: Mapping[str, str | int],
        params: Mapping[str, Params] = {},
    ) -> Log:
        """Play one game, and return its log. `names` has a bot for each side."""
        game, setup = self._game, self._setup
        options = setup.options
        position = Position(game, deal, len(names), options, setup.limits)
        names, players, limits, sent, own_limits = self._seating(names, position.sides, params)
        if host := self._host:
            bots = host.seat([setup.commands[name] for name in names], limits, sent)
            played = host.play(deal, options, bots)
            turns, result, self.launcher.stderr = played.turns, played.result, played.stderr
        else:
            turns, result = self.launcher.play(position, names, seed, limits, sent)
        log = Log(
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
            date=strftime("%Y-%m-%d") if game.name in _DATED_GAMES else None,
        )
        if host:
            log.program, log.runner_files = host.describe(played), played.files
        return log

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


def _check_unchanged(game: Game, expected: str) -> None:
    """Refuse to play a game that has been edited since the run began. Each worker loads it anew."""
    from referee.bots.game_files import game_hash

    if game_hash(game) != expected:
        raise RunError(
            f"the game {game.name} has changed while the run was going on;"
            " undo that, and run the same command again"
        )
