"""Puts a built bot through the steps of a check, to tell its author whether it will work.

Every game is one that could come up in a contest. The bot's own moves always stand, and only its
rivals and the deal are arranged.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from time import monotonic

from referee.base.seeds import derive
from referee.base.text import plural, quote
from referee.base.units import show_time
from referee.checks.bot.scripts import OPEN_ENDED, Script, Trait, describe_trait, highest_traits
from referee.checks.bot.search import Target, find_rare_targets
from referee.checks.bot.session import (
    EXIT_SECONDS,
    Fault,
    PlayedGame,
    Session,
    SessionReport,
    SessionSettings,
    run_session,
    run_sessions,
)
from referee.checks.bot.short_clock import back_to_the_fault, shortened
from referee.checks.bot.steps import ADVICE, TITLES, BotStep
from referee.engine.bot_settings import NO_SETTINGS, BotSettings
from referee.engine.dialects import find_dialect
from referee.engine.limits import Clock, Limits
from referee.engine.processes.child import Command
from referee.engine.processes.worker import call_in_worker
from referee.games import Dice, Game
from referee.games.catalog import reference_to
from referee.games.options import Options
from referee.games.outside import OutsideGame
from referee.games.sides import sides_of, table_sizes

DEFAULT_SEED = "check"
PATIENCE_MS = 10_000
_DEALS_PER_SEAT = 3
_RARE_GAMES_ALWAYS = 3  # the step `rare` plays this many, even if its patience has run out
_MORE_ENDINGS = 12  # ordinary games that it adds, if it has time
_NEAR_THE_LIMIT = 0.8  # a bot that uses more than this share of its time gets a warning
# A bot that fails one of these would fail every later step for the same reason.
_BASIC_STEPS = ("starts", "answers", "seats")


class Examiner:
    """Checks bots for one game, under one set of options and limits.

    `tables` are the numbers of bots to play with, by default all that the options allow. Once a
    step has run for `patience_ms`, it leaves out its optional games. An engine that thinks for long
    plays up to `jobs` games at once.
    """

    def __init__(
        self,
        game: Game,
        options: Options,
        limits: Limits,
        *,
        tables: Iterable[int] = (),
        seed: str = DEFAULT_SEED,
        patience_ms: int = PATIENCE_MS,
        jobs: int = 1,
    ) -> None:
        limits = replace(limits, draw=None, resign=None, max_moves=0)  # a check plays games out
        self.settings = SessionSettings(reference_to(game), options, limits)
        self.tables = sorted(set(tables or table_sizes(game, options)))
        self.patience_ms, self.jobs = patience_ms, jobs
        self._game, self._seed = game, seed

    def examine(
        self, command: Command, only: Collection[str] = (), own: BotSettings = NO_SETTINGS
    ) -> Iterator[BotStep]:
        """Run the steps after `builds`, or those in `only`, and yield each result as it comes."""
        if isinstance(game := self._game, OutsideGame):
            from referee.checks.outside.bot import examine_outside
            from referee.checks.outside.self_play import SelfPlay

            limits = own.limits_over(self.settings.limits)
            bot = SelfPlay(game, self.settings.options, limits, command, own.params)
            return examine_outside(bot, self.tables, self._seed, self.patience_ms, only or TITLES)
        return _Examination(self, command, own).steps(only or TITLES)

    def script(self, players: int, seat: int, number: int = 0) -> Script:
        """Deal a game for the bot in `seat`, against random rivals. `number` varies the deal."""
        game, options = self._game, self.settings.options
        seed = derive(self._seed, f"check {players} {seat} {number}")
        sides = sides_of(game, players, options)
        return Script(sides, seat, seed, game.deal(Dice(seed), players, options))

    def seats(self, players: int) -> range:
        """The seats in a game of so many bots, which in a team game outnumber the bots."""
        return range(len(sides_of(self._game, players, self.settings.options)))

    @cached_property
    def targets(self) -> list[Target]:
        """The scripts that lead to rare positions. The search runs once, for all the bots."""
        return find_rare_targets(self._game, self.settings.options, self.tables, self._seed)


class _StepEnded(Exception):
    """Ends a step early, with its result."""

    def __init__(self, step: BotStep) -> None:
        self.step = step


class _Examination:
    """Runs the steps for one bot. Each step is the method of the same name."""

    def __init__(self, examiner: Examiner, command: Command, own: BotSettings) -> None:
        self._examiner, self._command = examiner, command
        self._dialect = find_dialect(command.dialect)
        self._limits = own.limits_over(examiner.settings.limits)
        self._settings = examiner.settings._replace(limits=self._limits, params=own.params)
        self._small, self._large = examiner.tables[0], examiner.tables[-1]
        self._first = examiner.script(self._small, 0)
        self._played: list[PlayedGame] = []
        self._reports_by_seed: dict[str, SessionReport] = {}
        self._too_slow: BotStep | None = None
        self._may_shorten = self._dialect.repeats_position
        self._short_clock_warning: BotStep | None = None
        self._step = ""
        self._deadline = 0.0

    def steps(self, chosen: Collection[str]) -> Iterator[BotStep]:
        """Run the chosen steps in order, and yield their results.

        After a basic step fails, or the bot runs out of time in any step, the rest are skipped.
        Running out of time is reported as a failure of the step `time`.
        """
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
                self._deadline = monotonic() + self._examiner.patience_ms / 1000
                try:
                    step = method()
                except _StepEnded as stop:
                    step = stop.step
                warning, self._short_clock_warning = self._short_clock_warning, None
                step = warning if warning and step.status == "pass" else step
                broken = step.status == "fail" and name in _BASIC_STEPS
                yield step

    def _starts(self) -> BotStep:
        """Check that the bot starts, and says that it is ready."""
        report = self._require_no_fault(self._run(Session([self._first], most_moves=0)))
        return self._passed(f"ready in {show_time(report.start_ms)}")

    def _answers(self) -> BotStep:
        """Check that the bot makes one legal move."""
        # In a very short game, some seats never move.
        for seat in self._examiner.seats(self._small):
            script = self._examiner.script(self._small, seat)
            report = self._require_no_fault(self._run(Session([script], most_moves=1)))
            if moves := report.games[0].moves:
                return self._passed(f"its first move was {quote(moves[0])}")
        return BotStep("answers", "skip", "no seat had a move to make")

    def _seats(self) -> BotStep:
        """Check whole games from every seat of the smallest and the largest table.

        These have the true clock, for the step `time`. So do further games, if there is time.
        """
        script, seats, tables = self._examiner.script, self._examiner.seats, self._examiner.tables
        ends = dict.fromkeys((self._small, self._large))
        needed = [script(players, seat) for players in ends for seat in seats(players)]
        optional = [script(players, seats(players)[-1]) for players in tables[1:-1]]
        for number in range(1, _DEALS_PER_SEAT):
            optional += [script(self._small, seat, number) for seat in seats(self._small)]
        began = monotonic()
        self._play_together(needed)
        games = [self._play_in_new_process(each, true_clock=True) for each in needed]
        seconds = monotonic() - began
        for each in self._while_time_remains(optional):
            games.append(self._play_in_new_process(each, monotonic() + seconds < self._deadline))
        moves = plural(sum(len(game.moves) for game in games), "move")
        sizes = " to ".join(map(str, sorted({len(seats(players)) for players in ends})))
        return self._passed(f"{moves} in {plural(len(games), 'game')} of {sizes} players")

    def _rare(self) -> BotStep:
        """Check games that reach rare positions, and games in which a rival forfeits."""
        games: list[PlayedGame] = []
        left_out = 0
        for trait, amount, script in self._examiner.targets:
            reached = highest_traits(game.traits for game in games)
            is_covered = trait in reached and reached[trait] >= amount
            if is_covered or any(game.script == script for game in games):
                continue
            if len(games) >= _RARE_GAMES_ALWAYS and not self._has_time():
                left_out += 1
                continue
            games += self._require_no_fault(self._run(Session([script])), trait).games
        if self._large > 2:
            for turns in (self._large + 1, 0):
                script = self._examiner.script(self._large, 0)._replace(rival_forfeits_after=turns)
                games += self._require_no_fault(self._run(Session([script]))).games
        # A bot with many choices soon leaves a script, so only more games show it other endings.
        more = [self._examiner.script(self._small, 1, -n) for n in range(1, _MORE_ENDINGS + 1)]
        games += map(self._play_in_new_process, self._while_time_remains(more))
        reached = highest_traits(game.traits for game in games)
        rarest = dict.fromkeys(target.trait for target in self._examiner.targets)
        shown = [
            describe_trait(t, reached[t]) for t in rarest if t[0] in OPEN_ENDED and t in reached
        ]
        detail = plural(len(games), "game")
        if shown:
            detail += f", reaching {', '.join(shown[:3])}"
        if left_out:
            detail += f"; a longer --patience would add up to {left_out}"
        return self._passed(detail)

    def _unknown(self) -> BotStep:
        """Check that the bot ignores lines and words that it does not know."""
        noises = self._dialect.noises
        if not noises:
            return BotStep("unknown", "skip", "its dialect has none")
        self._play_in_new_process(self._first)
        report = self._run(Session([self._first], noise=list(noises)))
        if report.fault and not report.fault.late:
            # Try each kind of noise alone, to tell the author which one it was.
            for kind, noise in noises.items():
                if (alone := self._run(Session([self._first], noise=[kind]))).fault:
                    self._require_no_fault(alone, when=f"When sent {noise.what}", fix=noise.fix)
        first = next(iter(noises.values()))
        self._require_no_fault(report, when="When sent unknown lines and words", fix=first.fix)
        return self._passed("and unknown keys, events and extra words")

    def _reuse(self) -> BotStep:
        """Check that one process can play several games, and forgets each before the next."""
        scripts = [self._examiner.script(self._small, 0, number) for number in range(4)]
        self._play_in_new_process(self._first)
        if not self._reports_by_seed[self._first.seed].reusable:
            return BotStep("reuse", "skip", self._advice("no reuse"))
        # Cut two games short, since that leaves a bot with state that a whole game would use up.
        scripts[1] = scripts[1]._replace(rival_forfeits_after=self._small + 1)
        scripts.insert(2, scripts.pop()._replace(rival_forfeits_after=0))
        report = self._run(Session(scripts))
        if report.fault:
            # If the same game fails in a new process too, reuse is not to blame.
            self._require_no_fault(self._run(Session([report.games[-1].script])))
        fix = self._advice("reuse")
        self._require_no_fault(report, when=f"In game {len(report.games)} of one process", fix=fix)
        played_all = len(report.games) == len(scripts)
        if played_all and (change := self._describe_carry_over(scripts, report)):
            fix = self._advice("remembers")
            return BotStep("reuse", "warn", change, fix, traffic=report.traffic)
        return self._passed(f"{plural(len(report.games), 'game')} in one process")

    def _describe_carry_over(self, scripts: list[Script], reused: SessionReport) -> str | None:
        """Describe how earlier games in a process change the bot's moves in the last one.

        Return None if they do not, or if the bot's moves vary from run to run in any case.
        """
        if self._short_clock():  # an earlier step may have played it on another clock
            self._reports_by_seed.pop(scripts[-1].seed, None)
        used, new = reused.games[-1].moves, self._play_in_new_process(scripts[-1]).moves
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
        """Check that the bot exits when its input ends, both after a game and during one."""
        warning = None
        for when, most_moves in (("after a game", None), ("during a game", 1)):
            session = Session([self._first], most_moves=most_moves, await_exit=True)
            report = self._require_no_fault(self._run(session))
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
        """Check that the bot left a margin on its clock in the games played so far."""
        limits = self._limits
        if not limits.clock:
            return BotStep("time", "skip", "there is no clock")
        if not self._played:
            self._seats()
        slowest = max(game.slowest_us for game in self._played) / 1000
        spent = max(game.bank_used_us for game in self._played) / 1000
        detail = f"its slowest move took {show_time(slowest)}"
        if limits.move_ms:
            within = "of" if slowest <= limits.move_ms else "with a move time of"
            detail += f" {within} {show_time(limits.move_ms)}"
        if spent:
            bank = show_time(limits.bank_ms)
            detail += f", and a game took {show_time(spent)} of the {bank} bank"
        share = spent / limits.bank_ms if limits.bank_ms else slowest / limits.move_ms
        if share > _NEAR_THE_LIMIT:
            fix = "Leave a margin, since a contest's machine may be slower."
            return BotStep("time", "warn", detail.capitalize(), fix)
        return self._passed(detail)

    def _run(self, session: Session, true_clock: bool = False) -> SessionReport:
        """Run a session in a worker process, and keep its games for the step `time`.

        Unless `true_clock`, an engine that thinks for long is shown a short one.
        """
        shown = None if true_clock else self._short_clock()
        asked = session._replace(shown=shown)
        report = call_in_worker(run_session, self._settings, self._command, asked)
        if shown and report.fault:
            self._may_shorten = False
            self._short_clock_warning = self._warn_of_short_clock(report, report.fault, shown)
            return self._run(back_to_the_fault(session, report))
        self._played += report.games
        return report

    def _short_clock(self) -> Limits | None:
        """The times to show in a game that only tests moves, or None for the true ones."""
        slowest_us = max((game.slowest_us for game in self._played), default=0)
        return shortened(self._limits, slowest_us) if self._may_shorten else None

    def _warn_of_short_clock(self, report: SessionReport, fault: Fault, shown: Limits) -> BotStep:
        """The step's result if this fault does not come again on the true clock."""
        detail = f"When told that it had {Clock(shown).describe()} for a move: {fault.detail}"
        fix = self._advice("short of time")
        return BotStep(
            self._step, "warn", detail, fix, stderr=report.stderr, traffic=report.traffic
        )

    def _play_together(self, scripts: Sequence[Script]) -> None:
        """If the engine thinks for long, play these scripts on the true clock, several at once."""
        if self._short_clock():
            sessions = [Session([script]) for script in scripts]
            reports = run_sessions(self._settings, self._command, sessions, self._examiner.jobs)
            for script, report in zip(scripts, reports, strict=True):
                self._played += report.games
                self._reports_by_seed[script.seed] = self._require_no_fault(report)

    def _play_in_new_process(self, script: Script, true_clock: bool = False) -> PlayedGame:
        """Play a script in a new process, or reuse the result if an earlier step has done so."""
        if script.seed not in self._reports_by_seed:
            report = self._run(Session([script]), true_clock)
            self._reports_by_seed[script.seed] = self._require_no_fault(report)
        return self._reports_by_seed[script.seed].games[0]

    def _require_no_fault(
        self, report: SessionReport, trait: Trait | None = None, when: str = "", fix: str = ""
    ) -> SessionReport:
        """Return the report if the bot made no fault, and otherwise end the step with that fault.

        `trait` is what the game was chosen for. `when` describes special input, such as noise or
        earlier games. No log could reproduce that, so none is kept. `fix` replaces the usual
        advice.
        """
        if (fault := report.fault) is None:
            return report
        game, terms = report.games[-1], self._dialect.terms
        step = BotStep(
            self._step,
            "fail",
            f"{when or _describe_place(game, trait, terms.start)}: {fault.detail}",
            fix or self._advice(fault.kind),
            stderr=report.stderr,
            traffic=report.traffic,
            # A timeout gets no log, since `rerun` has no clock and would wait for ever.
            log=None if when or fault.kind == "timeout" else game.log,
            seat=game.script.seat,
        )
        if not game.last_traits and fault.kind == "timeout" and not when:
            step = replace(step, fix=self._advice("not ready"))
        stalled = fault.kind == "timeout" and self._step == "seats" and game.moves
        if not (fault.late or stalled) or self._step == "time":
            raise _StepEnded(step)
        self._too_slow = replace(step, name="time", fix=self._advice("slow"), found_by=self._step)
        raise _StepEnded(BotStep(self._step, "skip", "it ran out of time"))

    def _advice(self, case: str) -> str:
        """The advice for a fault, in the words of the bot's dialect."""
        dialect = self._dialect
        return dialect.advice.get(case) or ADVICE[case].format_map(dialect.terms._asdict())

    def _passed(self, detail: str = "") -> BotStep:
        return BotStep(self._step, "pass", detail)

    def _has_time(self) -> bool:
        return monotonic() < self._deadline

    def _while_time_remains(self, scripts: Sequence[Script]) -> Iterator[Script]:
        """Yield the scripts one by one, until the step's patience runs out."""
        return (script for script in scripts if self._has_time())


def _describe_place(game: PlayedGame, trait: Trait | None, start: str) -> str:
    """Say where in a game the bot failed. `start` is its dialect's word for a game's start."""
    if not game.last_traits:
        return f"At `{start}`"
    script = game.script
    place = f"In seat {script.seat} of {len(script.sides)}, at turn {game.last_traits['late', '']}"
    if script.rival_forfeits_after is not None:
        return f"{place} of a game that a rival forfeits"
    if trait in game.last_traits and trait[0] != "late":
        return f"{place}, with {describe_trait(trait, game.last_traits[trait])}"
    return place
