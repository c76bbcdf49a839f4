"""Plays scripted games with one bot process, and reports all that happened to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import NamedTuple

from referee.base.bot_settings import NO_PARAMS, Params
from referee.base.clock import Clock
from referee.base.limits import Limits, show_time
from referee.checks.bot.scripts import Script, ScriptedRivals, Trait, most_reached, traits_of
from referee.engine.dialects.interface import Answer, Start
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player, Result
from referee.engine.loop import play_game
from referee.engine.position import Position
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.supervisor import Supervisor
from referee.engine.seats import ProcessSeat, Seat, TimedAnswer
from referee.errors import BotFault
from referee.games import Dice, Options
from referee.games.catalog import openspiel_version

EXIT_SECONDS = 3
# A late answer is awaited this much longer, to tell a slow bot from a silent one.
_OVERTIME_MS = 3000
_TRAFFIC_KEPT = 4 << 20


class Rules(NamedTuple):
    game: str  # for `find_game`
    options: Options
    limits: Limits
    params: Params = NO_PARAMS


class Session(NamedTuple):
    """The games of one process, from its start to its end."""

    scripts: Sequence[Script]
    noise: Sequence[str] = ()  # keys of its dialect's `noises`
    most_moves: int | None = None  # stop once the bot has made so many
    await_exit: bool = False


class Fault(NamedTuple):
    kind: str
    detail: str
    late: bool = False  # it did answer, in the end


@dataclass
class Played:
    """One game, as far as the bot got."""

    script: Script
    moves: list[str] = field(default_factory=list)
    traits: dict[Trait, int] = field(default_factory=dict)  # the most of each that it was sent
    last_traits: dict[Trait, int] = field(default_factory=dict)
    slowest_us: int = 0
    bank_used_us: int = 0
    log: Log | None = None


@dataclass
class SessionReport:
    games: list[Played] = field(default_factory=list)
    fault: Fault | None = None  # in the last of the games
    start_ms: float = 0
    reusable: bool = False
    exited: bool = False
    exit_problem: str | None = None
    stderr: bytes = b""
    traffic: list[tuple[str, bytes]] = field(default_factory=list)


def run_session(rules: Rules, command: Command, session: Session) -> SessionReport:
    """Only in a worker."""
    take_cores(rules.limits.cores)
    probe = _ProbeSeat(command, rules.limits, session)
    probe.params = rules.params
    report = probe.report
    for script in session.scripts:
        played = Played(script)
        report.games.append(played)
        with suppress(_Enough):
            played.log = _play(rules, script, probe)
        played.moves = [t.move for t in probe.start.turns if t.seat == script.seat and t.move]
        if report.fault or not report.reusable:
            break
    report.exited = probe.close(EXIT_SECONDS if session.await_exit else 0)
    if report.exited and probe.bot.process.status:
        report.exit_problem = probe.bot.process.ending()
    report.stderr = probe.take_stderr()
    return report


def _play(rules: Rules, script: Script, probe: Seat) -> Log:
    game, options = find_game(rules.game), rules.options
    rivals = ScriptedRivals(script)
    rivals.limits = rules.limits
    seats: list[Seat] = [rivals] * len(script.sides)
    seats[script.seat] = probe
    own = script.sides[script.seat]
    names = ["bot" if side == own else f"rival {side}" for side in script.sides]
    position = Position(game, script.deal, script.players, options)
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
        rules.limits,
        fixed_deal=script.deal != game.deal(Dice(script.seed), script.players, options),
        params={script.seat: rules.params} if rules.params else {},
        openspiel=openspiel_version(game),
    )


class _Enough(Exception):
    """Stops a game once the bot has made the session's `most_moves`."""


class _ProbeSeat(ProcessSeat):
    """The bot under check. It is sent noise, given overtime, and never restarted."""

    def __init__(self, command: Command, limits: Limits, session: Session) -> None:
        super().__init__(command, limits, Supervisor(), self._record)
        self.report = SessionReport()
        self._session = session
        self._traffic_room = _TRAFFIC_KEPT
        self._late = False

    def begin(self, start: Start) -> None:
        self.start = start
        self._clock = start.clocks[start.seat]  # the one that it is shown, without the overtime
        self._moves = self._events_seen = 0
        began = perf_counter()
        if self.running:
            # Even with no clock, a bot that ignores a second handshake must not hang the check.
            self.bot.limits = replace(self.limits, clock=True)
        else:
            self.launch()
        self.bot.begin(map(self._noisy, self.bot.dialect.start(start, self._clock)))
        self.bot.limits = self.limits
        self.report.reusable = self.bot.reusable
        self.report.start_ms = self.report.start_ms or 1000 * (perf_counter() - began)

    def choose(self) -> TimedAnswer:
        if self._moves == self._session.most_moves:
            raise _Enough
        self._moves += 1
        played, state = self.report.games[-1], self.start.state
        played.last_traits = traits_of(state, self._events_seen, len(self.start.turns) + 1)
        played.traits = most_reached([played.traits, played.last_traits])
        self._events_seen = len(state.events)
        answer, us = self._ask_with_overtime()
        self._clock.spend(us)
        played.slowest_us = max(played.slowest_us, us)
        used_us = self.limits.bank_ms * 1000 - self._clock.bank_us
        played.bank_used_us = max(played.bank_used_us, used_us)
        self._clock.add_increment()
        return answer, us

    def _ask_with_overtime(self) -> tuple[Answer, int]:
        bot, clock = self.bot, self._clock
        bot.clock = Clock(replace(self.limits, bank_ms=clock.bank_us // 1000 + _OVERTIME_MS))
        try:
            answer, us = bot.ask(self._noisy(bot.dialect.turn(clock)))
        except BotFault as fault:
            detail = fault.detail.replace(bot.clock.described(), clock.described(), 1)
            raise BotFault(fault.kind, detail) from None
        if self.limits.clock and us > clock.move_us + clock.bank_us:
            self._late = True
            detail = f"took {show_time(us / 1000)} over a move, and had {clock.described()}"
            raise BotFault("timeout", detail)
        return answer, us

    def leave(self, fault: BotFault, at_start: bool) -> None:
        self.report.fault = Fault(fault.kind, fault.detail, self._late)
        super().leave(fault, at_start)

    def end(self, result: Result) -> None:
        self.bot.finish(self._noisy(self.bot.dialect.end(result)))

    def _noisy(self, text: str) -> str:
        for kind in self._session.noise:
            noise = self.bot.dialect.noises[kind]
            lines = text.split("\n")[:-1]
            text = "".join(noise.apply(line, self.start.seat) + "\n" for line in lines)
        return text

    def _record(self, direction: str, data: bytes) -> None:
        if direction == ">" or self._traffic_room > 0:
            self._traffic_room -= len(data)
            self.report.traffic.append((direction, data))
