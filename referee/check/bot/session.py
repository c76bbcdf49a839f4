"""Plays scripted games with one bot process, and reports all that happened to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import NamedTuple

from referee.base.limits import Limits, show_time
from referee.catalog import find_game
from referee.check.bot.noise import with_noise
from referee.check.bot.scripts import Script, Trait, most_reached, traits_of
from referee.engine.live import LONGEST_GAME, illegal_move
from referee.engine.table import Table
from referee.errors import BotFault, RunError
from referee.games import Dice, IllegalMove, Options
from referee.logs.model import Log, Player, Turn
from referee.processes.child import Command
from referee.processes.cores import take_cores
from referee.processes.crew import Crew
from referee.processes.worker import call_in_worker
from referee.wire.bot import Bot
from referee.wire.clock import Clock

EXIT_SECONDS = 3
# A late answer is awaited this much longer, to tell a slow bot from a silent one.
_OVERTIME_MS = 3000
_TRAFFIC_KEPT = 4 << 20


class Rules(NamedTuple):
    game: str  # for `find_game`
    options: Options
    limits: Limits


class Session(NamedTuple):
    """The games of one process, from its start to its end."""

    scripts: Sequence[Script]
    noise: Sequence[str] = ()  # keys of `noise.NOISES`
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
class Outcome:
    games: list[Played] = field(default_factory=list)
    fault: Fault | None = None  # in the last of the games
    start_ms: float = 0
    reusable: bool = False
    exited: bool = False
    exit_problem: str | None = None
    stderr: bytes = b""
    traffic: list[tuple[str, bytes]] = field(default_factory=list)


def run_session(rules: Rules, command: Command, session: Session) -> Outcome:
    return call_in_worker(_run_here, rules, command, session)


def _run_here(rules: Rules, command: Command, session: Session) -> Outcome:
    take_cores(rules.limits.cores)
    return _Sitting(rules, command, session).run()


class _Sitting:
    def __init__(self, rules: Rules, command: Command, session: Session) -> None:
        self._game = find_game(rules.game)
        self._options, self._limits = rules.options, rules.limits
        self._command, self._session = command, session
        self._outcome = Outcome()
        self._traffic_room = _TRAFFIC_KEPT
        self._bot: Bot | None = None

    def run(self) -> Outcome:
        outcome = self._outcome
        for script in self._session.scripts:
            self._play(script)
            if outcome.fault or not outcome.reusable:
                break
        if bot := self._bot:
            waiting = self._session.await_exit and not outcome.fault
            outcome.exited = bot.close(EXIT_SECONDS if waiting else 0)
            if outcome.exited and bot.process.status:
                outcome.exit_problem = bot.process.ending()
            outcome.stderr = bot.take_stderr()
        return outcome

    def _play(self, script: Script) -> None:
        table = Table(self._game, script.deal, script.players, self._options)
        self._outcome.games.append(played := Played(script))
        turns = self._start(table, script)
        dice, clock, following = Dice(f"rivals {script.seed}"), Clock(self._limits), True
        forfeit_after = script.rival_forfeits_after
        while (seat := table.state.seat) is not None:
            if len(turns) == LONGEST_GAME:
                raise RunError(f"the game {self._game.name} does not end; try `referee check-game`")
            planned = script.moves[len(turns)] if len(turns) < len(script.moves) else None
            if seat == script.seat:
                if len(played.moves) == self._session.most_moves:
                    return
                turn = self._bots_turn(table, played, clock, len(turns) + 1)
            elif forfeit_after and len(turns) >= forfeit_after:
                turn, forfeit_after = Turn(seat, forfeit="timeout"), None
            else:
                move = planned if planned and following else dice.choice(table.state.legal())
                turn = Turn(seat, table.play(move))
            if turn.forfeit:
                table.forfeit({seat: turn.forfeit})
            following &= turn.move == planned
            turns.append(turn)
        played.log = self._log(script, table, turns)
        if self._bot and not self._outcome.fault:
            self._bot.finish(self._noisy(table.end_text(script.seat, played.log.result), script))

    def _start(self, table: Table, script: Script) -> list[Turn]:
        """Begin the game, and return its failures to start."""
        failures = []
        if script.rival_forfeits_after == 0:
            failures.append(Turn((script.seat + 1) % script.players, forfeit="crash", at="start"))
        began = perf_counter()
        try:
            if self._bot is None:
                self._bot = Bot(self._command, self._limits, Crew(), self._record)
            else:
                # Even with no clock, a bot that ignores a second `start` must not hang the check.
                self._bot.limits = replace(self._limits, clock=True)
            self._bot.begin(self._noisy(table.start_text(script.seat, script.seed), script))
            self._bot.limits = self._limits
            self._outcome.reusable = self._bot.reusable
        except BotFault as fault:
            self._outcome.fault = Fault(fault.kind, fault.detail)
            failures.append(Turn(script.seat, forfeit=fault.kind, detail=fault.detail, at="start"))
        self._outcome.start_ms = self._outcome.start_ms or 1000 * (perf_counter() - began)
        failures.sort(key=lambda turn: turn.seat)
        if failures:
            table.forfeit({turn.seat: turn.forfeit or "" for turn in failures})
        return failures

    def _bots_turn(self, table: Table, played: Played, clock: Clock, number: int) -> Turn:
        seat, bot = played.script.seat, self._bot
        assert bot is not None
        text = table.turn_text(seat, clock.go)
        played.last_traits = traits_of(text, number)
        played.traits = most_reached([played.traits, played.last_traits])
        bot.clock = Clock(replace(self._limits, bank_ms=clock.bank_us // 1000 + _OVERTIME_MS))
        try:
            (_, move, note), us = bot.ask(self._noisy(text, played.script))
            if self._limits.clock and us > clock.move_us + clock.bank_us:
                detail = f"took {show_time(us / 1000)} over a move, and had {clock.described()}"
                return self._forfeit(seat, Fault("timeout", detail, late=True))
            try:
                played.moves.append(table.play(move))
            except IllegalMove as error:
                raise illegal_move(table, bot, move, error) from None
        except BotFault as fault:
            detail = fault.detail.replace(bot.clock.described(), clock.described(), 1)
            return self._forfeit(seat, Fault(fault.kind, detail))
        clock.spend(us)
        played.slowest_us = max(played.slowest_us, us)
        played.bank_used_us = self._limits.bank_ms * 1000 - clock.bank_us
        return Turn(seat, played.moves[-1], us, note)

    def _forfeit(self, seat: int, fault: Fault) -> Turn:
        self._outcome.fault = fault
        return Turn(seat, forfeit=fault.kind, detail=fault.detail)

    def _noisy(self, text: str, script: Script) -> str:
        return with_noise(text, self._session.noise, script.seat)

    def _record(self, direction: str, data: bytes) -> None:
        if direction == ">" or self._traffic_room > 0:
            self._traffic_room -= len(data)
            self._outcome.traffic.append((direction, data))

    def _log(self, script: Script, table: Table, turns: list[Turn]) -> Log:
        game, options = self._game, self._options
        names = ["bot" if s == script.seat else f"rival {s}" for s in range(script.players)]
        return Log(
            game.name,
            [Player(name) for name in names],
            script.deal,
            turns,
            table.result(),
            game.rules,
            options,
            script.seed,
            self._limits,
            fixed_deal=script.deal != game.deal(Dice(script.seed), script.players, options),
        )
