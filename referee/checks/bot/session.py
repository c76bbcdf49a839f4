"""Plays scripted games with one process of a bot, and reports everything that happened to it."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import NamedTuple

from referee.base.units import show_time
from referee.checks.bot.scripts import Script, ScriptedRivals, Trait, highest_traits, measure_traits
from referee.engine.bot_settings import NO_PARAMS, Params
from referee.engine.dialects.interface import Answer, Start
from referee.engine.game_process import find_game
from referee.engine.limits import Clock, Limits
from referee.engine.logs.model import Log, Player, Result
from referee.engine.loop import play_game
from referee.engine.opening import OpeningSeat
from referee.engine.position import Position
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import Worker
from referee.engine.seats import ProcessSeat, Seat, TimedAnswer
from referee.errors import BotFault
from referee.games import Dice
from referee.games.catalog import GameReference, openspiel_version
from referee.games.options import Options

EXIT_SECONDS = 3  # how long a bot has to exit after its input ends
# How long to wait beyond a move's time limit, to tell a slow bot from a silent one.
_OVERTIME_MS = 3000
_TRAFFIC_KEPT = 4 << 20  # in bytes; after that, only the bot's input is recorded


class SessionSettings(NamedTuple):
    """What is the same in all the games of one check."""

    game: GameReference  # for `find_game`
    options: Options
    limits: Limits
    params: Params = NO_PARAMS


class Session(NamedTuple):
    """What one process of the bot is to play, from its start to its end."""

    scripts: Sequence[Script]
    noise: Sequence[
        str
    ] = ()  # the kinds of unknown input to add, as keys of the dialect's `noises`
    most_moves: int | None = None  # stop once the bot has made so many
    await_exit: bool = False  # at the end, give the bot time to exit by itself
    shown: Limits | None = None  # times to tell the bot, in place of those that are enforced


class Fault(NamedTuple):
    """A bot's failure. `kind` is the kind of forfeit that it would be in a match."""

    kind: str
    detail: str
    late: bool = False  # it did answer, but after its time was up


@dataclass
class PlayedGame:
    """One game of a session, as far as the bot got."""

    script: Script
    moves: list[str] = field(default_factory=list)  # the bot's own
    traits: dict[Trait, int] = field(default_factory=dict)  # the highest in any of its turns
    last_traits: dict[Trait, int] = field(default_factory=dict)  # those of its last turn
    slowest_us: int = 0
    bank_used_us: int = 0
    log: Log | None = None


@dataclass
class SessionReport:
    """What happened in a session."""

    games: list[PlayedGame] = field(default_factory=list)
    fault: Fault | None = None  # in the last of the games
    start_ms: float = 0
    reusable: bool = False
    exited: bool = False
    exit_problem: str | None = None
    stderr: bytes = b""
    traffic: list[tuple[str, bytes]] = field(default_factory=list)


def run_session(settings: SessionSettings, command: Command, session: Session) -> SessionReport:
    """Start the bot and play the session's games, until one fails or the bot cannot be reused.

    It must be called in a worker process.
    """
    take_cores(settings.limits.cores)
    checked_seat = _CheckedSeat(command, settings.limits, session)
    checked_seat.params = settings.params
    report = checked_seat.report
    for script in session.scripts:
        played = PlayedGame(script)
        report.games.append(played)
        with suppress(_EnoughMoves):
            played.log = _play(settings, script, checked_seat)
        played.moves = [
            t.move for t in checked_seat.start.turns if t.seat == script.seat and t.move
        ]
        if report.fault or not report.reusable:
            break
    report.exited = checked_seat.close(EXIT_SECONDS if session.await_exit else 0)
    if report.exited and checked_seat.bot.process.status:
        report.exit_problem = checked_seat.bot.process.ending()
    report.stderr = checked_seat.take_stderr()
    return report


def run_sessions(
    settings: SessionSettings, command: Command, sessions: Sequence[Session], jobs: int
) -> list[SessionReport]:
    """Run each session in a new worker, up to `jobs` at once, and return the reports in order."""
    reports: list[SessionReport] = []
    for first in range(0, len(sessions), jobs):
        with ExitStack() as running:
            workers = [
                running.enter_context(Worker(_serve_session, settings, command, session))
                for session in sessions[first : first + jobs]
            ]
            reports += [worker.receive() for worker in workers]
    return reports


def _serve_session(
    channel: Channel, settings: SessionSettings, command: Command, session: Session
) -> None:
    channel.send(run_session(settings, command, session))


def _play(settings: SessionSettings, script: Script, checked_seat: Seat) -> Log:
    """Play one script with the bot in its seat, and return the game's log."""
    game, options = find_game(settings.game), settings.options
    rivals = ScriptedRivals(script)
    rivals.limits = settings.limits
    seats: list[Seat] = [rivals] * len(script.sides)
    seats[script.seat] = checked_seat
    own = script.sides[script.seat]
    names = ["bot" if side == own else f"rival {side}" for side in script.sides]
    position = Position(game, script.deal, script.players, options)
    if script.opening:
        seats = [OpeningSeat(seat, script.opening) for seat in seats]
    turns, result = play_game(position, seats, script.seed)
    return Log(
        game.name,
        [Player(name) for name in names],
        script.deal,
        turns,
        result,
        game.rules,
        options,
        script.seed,
        settings.limits,
        fixed_deal=script.deal != game.deal(Dice(script.seed), script.players, options),
        params={script.seat: settings.params} if settings.params else {},
        openspiel=openspiel_version(game),
        from_turn=len(script.opening) + 1,
    )


class _EnoughMoves(Exception):
    """Stops a game once the bot has made the session's `most_moves`."""


class _CheckedSeat(ProcessSeat):
    """The seat of the bot under check, which records how it behaves.

    Unlike an ordinary seat, it may add unknown lines to the bot's input, waits for a late answer,
    and never restarts the bot.
    """

    def __init__(self, command: Command, limits: Limits, session: Session) -> None:
        super().__init__(command, limits, Supervisor(), self._record)
        self.report = SessionReport()
        self._session = session
        self._traffic_room = _TRAFFIC_KEPT
        self._late = False

    def begin(self, start: Start) -> None:
        self.start = start
        self._clock = start.clocks[start.seat]  # with no overtime
        if shown := self._session.shown:
            start = start._replace(clocks=[Clock(shown) for _ in start.clocks])
        self._shown_clock = start.clocks[start.seat]
        self._moves = self._events_seen = 0
        began = perf_counter()
        if self.running:
            # Even with no clock, a bot that ignores a second handshake must not hang the check.
            self.bot.limits = replace(self.limits, clock=True)
        else:
            self.launch()
        self.bot.begin(map(self._add_noise, self.bot.dialect.start(start, self._shown_clock)))
        self.bot.limits = self.limits
        self.report.reusable = self.bot.reusable
        self.report.start_ms = self.report.start_ms or 1000 * (perf_counter() - began)

    def choose(self) -> TimedAnswer:
        if self._moves == self._session.most_moves:
            raise _EnoughMoves
        self._moves += 1
        played, state = self.report.games[-1], self.start.state
        played.last_traits = measure_traits(state, self._events_seen, len(self.start.turns) + 1)
        played.traits = highest_traits([played.traits, played.last_traits])
        self._events_seen = len(state.events)
        answer, us = self._ask_with_overtime()
        self._clock.spend(us)
        played.slowest_us = max(played.slowest_us, us)
        used_us = self.limits.bank_ms * 1000 - self._clock.bank_us
        played.bank_used_us = max(played.bank_used_us, used_us)
        self._clock.add_increment()
        return answer, us

    def _ask_with_overtime(self) -> tuple[Answer, int]:
        """Ask for a move, and wait beyond the limit. A late answer is still a timeout."""
        bot, clock = self.bot, self._clock
        bot.clock = Clock(replace(self.limits, bank_ms=clock.bank_us // 1000 + _OVERTIME_MS))
        try:
            answer, us = bot.ask(self._add_noise(bot.dialect.turn(self._shown_clock)))
        except BotFault as fault:
            detail = fault.detail.replace(bot.clock.describe(), clock.describe(), 1)
            raise BotFault(fault.kind, detail) from None
        if self.limits.clock and us > clock.move_us + clock.bank_us:
            self._late = True
            detail = f"took {show_time(us / 1000)} over a move, and had {clock.describe()}"
            raise BotFault("timeout", detail)
        return answer, us

    def leave(self, fault: BotFault, at_start: bool) -> None:
        self.report.fault = Fault(fault.kind, fault.detail, self._late)
        super().leave(fault, at_start)

    def end(self, result: Result) -> None:
        self.bot.finish(self._add_noise(self.bot.dialect.end(result)))

    def _add_noise(self, text: str) -> str:
        """Add the session's kinds of unknown lines and words to text that the bot will be sent."""
        for kind in self._session.noise:
            noise = self.bot.dialect.noises[kind]
            lines = text.split("\n")[:-1]
            text = "".join(noise.apply(line, self.start.seat) + "\n" for line in lines)
        return text

    def _record(self, direction: str, data: bytes) -> None:
        if direction == ">" or self._traffic_room > 0:
            self._traffic_room -= len(data)
            self.report.traffic.append((direction, data))
