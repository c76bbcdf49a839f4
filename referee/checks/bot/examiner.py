"""Puts a built bot through named steps, to tell its author whether it will work.

Every game is one that a contest could bring: the bot's moves stand, and only its rivals and the
deal are arranged.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from time import monotonic

from referee.base.seeds import derive
from referee.base.text import plural, quote
from referee.base.units import show_time
from referee.checks.bot.scripts import OPEN_ENDED, Script, Trait, described, most_reached
from referee.checks.bot.search import Target, rare_targets
from referee.checks.bot.session import (
    EXIT_SECONDS,
    Played,
    Rules,
    Session,
    SessionReport,
    run_session,
)
from referee.checks.bot.steps import ADVICE, TITLES, BotStep
from referee.engine.bot_settings import NO_SETTINGS, BotSettings
from referee.engine.dialects import find_dialect
from referee.engine.limits import Limits
from referee.engine.processes.child import Command
from referee.engine.processes.worker import call_in_worker
from referee.games import Dice, Game, Options
from referee.games.catalog import reference_to
from referee.games.sides import sides_of, table_sizes

DEFAULT_SEED = "check"
PATIENCE_MS = 10_000
_DEALS_PER_SEAT = 3
_RARE_GAMES_ALWAYS = 3
_MORE_ENDINGS = 12
_NEAR_THE_LIMIT = 0.8
# A bot that fails one of these would fail every later step for the same reason.
_BASIC_STEPS = ("starts", "answers", "seats")


class Examiner:
    """Checks bots for one game. After `patience_ms`, a step leaves out its optional games."""

    def __init__(
        self,
        game: Game,
        options: Options,
        limits: Limits,
        *,
        tables: Iterable[int] = (),
        seed: str = DEFAULT_SEED,
        patience_ms: int = PATIENCE_MS,
    ) -> None:
        self.rules = Rules(reference_to(game), options, limits)
        self.tables = sorted(set(tables or table_sizes(game, options)))
        self.patience_ms = patience_ms
        self._game, self._seed = game, seed

    def examine(
        self, command: Command, only: Collection[str] = (), own: BotSettings = NO_SETTINGS
    ) -> Iterator[BotStep]:
        """Each step after `builds`, as it finishes."""
        return _Examination(self, command, own).steps(only or TITLES)

    def script(self, players: int, seat: int, number: int = 0) -> Script:
        game, options = self._game, self.rules.options
        seed = derive(self._seed, f"check {players} {seat} {number}")
        sides = sides_of(game, players, options)
        return Script(sides, seat, seed, game.deal(Dice(seed), players, options))

    def seats(self, players: int) -> range:
        return range(len(sides_of(self._game, players, self.rules.options)))

    @cached_property
    def targets(self) -> list[Target]:
        return rare_targets(self._game, self.rules.options, self.tables, self._seed)


class _Stop(Exception):
    """Ends a step early, with its result."""

    def __init__(self, step: BotStep) -> None:
        self.step = step


class _Examination:
    def __init__(self, examiner: Examiner, command: Command, own: BotSettings) -> None:
        self._examiner, self._command = examiner, command
        self._dialect = find_dialect(command.dialect)
        self._limits = own.limits_over(examiner.rules.limits)
        self._rules = examiner.rules._replace(limits=self._limits, params=own.params)
        self._small, self._large = examiner.tables[0], examiner.tables[-1]
        self._first = examiner.script(self._small, 0)
        self._played: list[Played] = []
        self._ordinary: dict[str, SessionReport] = {}  # by the script's seed
        self._too_slow: BotStep | None = None
        self._step = ""
        self._patience_ends = 0.0

    def steps(self, chosen: Collection[str]) -> Iterator[BotStep]:
        methods: dict[str, Callable[[], BotStep]] = {
            "starts": self._starts,
            "answers": self._answers,
            "seats": self._seats,
            "rare": self._rare,
            "unknown": self._unknown,
            "reuse": self._reuse,
            "exits": self._exits,
            "time": self._time,
        }
        broken = False
        for name, method in methods.items():
            if name == "time" and self._too_slow:
                yield self._too_slow
            elif name in chosen and (broken or self._too_slow):
                yield BotStep(name, "skip")
            elif name in chosen:
                self._step = name
                self._patience_ends = monotonic() + self._examiner.patience_ms / 1000
                try:
                    step = method()
                except _Stop as stop:
                    step = stop.step
                broken = step.status == "fail" and name in _BASIC_STEPS
                yield step

    def _starts(self) -> BotStep:
        report = self._sound(self._run(Session([self._first], most_moves=0)))
        return self._passed(f"ready in {show_time(report.start_ms)}")

    def _answers(self) -> BotStep:
        # In a very short game, some seats never move.
        for seat in self._examiner.seats(self._small):
            script = self._examiner.script(self._small, seat)
            if moves := self._sound(self._run(Session([script], most_moves=1))).games[0].moves:
                return self._passed(f"its first move was {quote(moves[0])}")
        return BotStep("answers", "skip", "no seat had a move to make")

    def _seats(self) -> BotStep:
        script, seats, tables = self._examiner.script, self._examiner.seats, self._examiner.tables
        ends = dict.fromkeys((self._small, self._large))
        needed = [script(players, seat) for players in ends for seat in seats(players)]
        optional = [script(players, seats(players)[-1]) for players in tables[1:-1]]
        for number in range(1, _DEALS_PER_SEAT):
            optional += [script(self._small, seat, number) for seat in seats(self._small)]
        games = [self._fresh(each) for each in chain(needed, self._patiently(optional))]
        moves = plural(sum(len(game.moves) for game in games), "move")
        sizes = " to ".join(map(str, sorted({len(seats(players)) for players in ends})))
        return self._passed(f"{moves} in {plural(len(games), 'game')} of {sizes} players")

    def _rare(self) -> BotStep:
        games: list[Played] = []
        left_out = 0
        for trait, amount, script in self._examiner.targets:
            reached = most_reached(game.traits for game in games)
            is_covered = trait in reached and reached[trait] >= amount
            if is_covered or any(game.script == script for game in games):
                continue
            if len(games) >= _RARE_GAMES_ALWAYS and not self._has_patience():
                left_out += 1
                continue
            games += self._sound(self._run(Session([script])), trait).games
        if self._large > 2:
            for turns in (self._large + 1, 0):
                script = self._examiner.script(self._large, 0)._replace(rival_forfeits_after=turns)
                games += self._sound(self._run(Session([script]))).games
        # A bot with many choices leaves any script early, and only more games vary its endings.
        more = [self._examiner.script(self._small, 1, -n) for n in range(1, _MORE_ENDINGS + 1)]
        games += map(self._fresh, self._patiently(more))
        reached = most_reached(game.traits for game in games)
        rarest = dict.fromkeys(target.trait for target in self._examiner.targets)
        shown = [described(t, reached[t]) for t in rarest if t[0] in OPEN_ENDED and t in reached]
        detail = plural(len(games), "game")
        if shown:
            detail += f", reaching {', '.join(shown[:3])}"
        if left_out:
            detail += f"; a longer --patience would add up to {left_out}"
        return self._passed(detail)

    def _unknown(self) -> BotStep:
        noises = self._dialect.noises
        if not noises:
            return BotStep("unknown", "skip", "its dialect has none")
        self._fresh(self._first)
        report = self._run(Session([self._first], noise=list(noises)))
        if report.fault and not report.fault.late:
            for kind, noise in noises.items():
                if (alone := self._run(Session([self._first], noise=[kind]))).fault:
                    self._sound(alone, when=f"When sent {noise.what}", fix=noise.fix)
        first = next(iter(noises.values()))
        self._sound(report, when="When sent unknown lines and words", fix=first.fix)
        return self._passed("and unknown keys, events and extra words")

    def _reuse(self) -> BotStep:
        scripts = [self._examiner.script(self._small, 0, number) for number in range(4)]
        self._fresh(self._first)
        if not self._ordinary[self._first.seed].reusable:
            return BotStep("reuse", "skip", self._advice("no reuse"))
        # A game cut short leaves a bot with things that a finished game would have used up.
        scripts[1] = scripts[1]._replace(rival_forfeits_after=self._small + 1)
        scripts.insert(2, scripts.pop()._replace(rival_forfeits_after=0))
        report = self._run(Session(scripts))
        if report.fault:
            self._sound(self._run(Session([report.games[-1].script])))
        fix = self._advice("reuse")
        self._sound(report, when=f"In game {len(report.games)} of one process", fix=fix)
        if len(report.games) == len(scripts) and (change := self._change(scripts, report)):
            fix = self._advice("remembers")
            return BotStep("reuse", "warn", change, fix, traffic=report.traffic)
        return self._passed(f"{plural(len(report.games), 'game')} in one process")

    def _change(self, scripts: list[Script], reused: SessionReport) -> str | None:
        """How earlier games change the last one, if the bot otherwise repeats itself."""
        used, new = reused.games[-1].moves, self._fresh(scripts[-1]).moves
        if used == new:
            return None
        for _ in range(2):
            if self._run(Session(scripts[-1:])).games[-1].moves != new:
                return None
            if self._run(Session(scripts)).games[-1].moves != used:
                return None
        one, other = next(pair for pair in zip(used, new, strict=False) if pair[0] != pair[1])
        return (
            f"After other games it plays {quote(one)} where a new process plays {quote(other)},"
            " so a match may not repeat from its seed"
        )

    def _exits(self) -> BotStep:
        warning = None
        for when, most_moves in (("after a game", None), ("during a game", 1)):
            session = Session([self._first], most_moves=most_moves, await_exit=True)
            report = self._sound(self._run(session))
            fix = "Leave the loop when reading gives the end of input, and stop any threads."
            step = BotStep("exits", "fail", "", fix, stderr=report.stderr, traffic=report.traffic)
            if not report.exited:
                detail = f"It was still running {EXIT_SECONDS} s after its input ended {when}"
                return replace(step, detail=detail)
            if report.exit_problem and not warning:
                detail = f"It {report.exit_problem} when its input ended {when}"
                warning = replace(step, status="warn", detail=detail)
        return warning or self._passed()

    def _time(self) -> BotStep:
        limits = self._limits
        if not limits.clock:
            return BotStep("time", "skip", "there is no clock")
        if not self._played:
            self._seats()
        slowest = max(game.slowest_us for game in self._played) / 1000
        spent = max(game.bank_used_us for game in self._played) / 1000
        detail = f"its slowest move took {show_time(slowest)} of {show_time(limits.move_ms)}"
        if spent:
            bank = show_time(limits.bank_ms)
            detail += f", and a game took {show_time(spent)} of the {bank} bank"
        share = spent / limits.bank_ms if limits.bank_ms else slowest / limits.move_ms
        if share > _NEAR_THE_LIMIT:
            fix = "Leave a margin, since a contest's machine may be slower."
            return BotStep("time", "warn", detail.capitalize(), fix)
        return self._passed(detail)

    def _run(self, session: Session) -> SessionReport:
        report = call_in_worker(run_session, self._rules, self._command, session)
        self._played += report.games
        return report

    def _fresh(self, script: Script) -> Played:
        """An ordinary game in a new process, played once however many steps need it."""
        if script.seed not in self._ordinary:
            self._ordinary[script.seed] = self._sound(self._run(Session([script])))
        return self._ordinary[script.seed].games[0]

    def _sound(
        self, report: SessionReport, trait: Trait | None = None, when: str = "", fix: str = ""
    ) -> SessionReport:
        """The report, if it has no fault. `when` is for input that no log can hold."""
        if (fault := report.fault) is None:
            return report
        game, terms = report.games[-1], self._dialect.terms
        step = BotStep(
            self._step,
            "fail",
            f"{when or _place(game, trait, terms.start)}: {fault.detail}",
            fix or self._advice(fault.kind),
            stderr=report.stderr,
            traffic=report.traffic,
            # A rerun has no clock, so it would only wait for a bot that is silent.
            log=None if when or fault.kind == "timeout" else game.log,
            seat=game.script.seat,
        )
        if not game.last_traits and fault.kind == "timeout" and not when:
            step = replace(step, fix=self._advice("not ready"))
        stalled = fault.kind == "timeout" and self._step == "seats" and game.moves
        if not (fault.late or stalled) or self._step == "time":
            raise _Stop(step)
        self._too_slow = replace(step, name="time", fix=self._advice("slow"), found_by=self._step)
        raise _Stop(BotStep(self._step, "skip", "it ran out of time"))

    def _advice(self, case: str) -> str:
        dialect = self._dialect
        return dialect.advice.get(case) or ADVICE[case].format_map(dialect.terms._asdict())

    def _passed(self, detail: str = "") -> BotStep:
        return BotStep(self._step, "pass", detail)

    def _has_patience(self) -> bool:
        return monotonic() < self._patience_ends

    def _patiently(self, scripts: Sequence[Script]) -> Iterator[Script]:
        return (script for script in scripts if self._has_patience())


def _place(game: Played, trait: Trait | None, start: str) -> str:
    """Where in a game the bot failed."""
    if not game.last_traits:
        return f"At `{start}`"
    script = game.script
    place = f"In seat {script.seat} of {len(script.sides)}, at turn {game.last_traits['late', '']}"
    if script.rival_forfeits_after is not None:
        return f"{place} of a game that a rival forfeits"
    if trait in game.last_traits and trait[0] != "late":
        return f"{place}, with {described(trait, game.last_traits[trait])}"
    return place
