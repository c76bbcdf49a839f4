"""Plays seeded random games of a game, to find what would go wrong in a contest."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any, Literal, NamedTuple

from referee.base.text import plural, printable, quote
from referee.base.units import parse_time
from referee.checks.game import records, repeat
from referee.checks.game.moves import MoveCheck, check_garbage
from referee.checks.game.ticks import check_ticks
from referee.checks.game.trial import Broken, Trial, trials
from referee.checks.game.wire import check_options, check_wire
from referee.engine.game_process import find_game
from referee.engine.processes.watchdog import rule_time_ms
from referee.errors import GameFault, InputError
from referee.games import Game
from referee.games.catalog import game_in
from referee.games.guard import guarded
from referee.games.guard.diversion import overheard
from referee.games.guard.watchdog import Stuck

_GAMES_ELSEWHERE = 6
_MOVES_OF_EXAMPLES = "the examples in `legal` are accepted, and other moves are sound"
# Once one of these has failed, later steps would only fail for the same cause.
_FOUNDATIONS = ("options", "ends", "deals", "repeats")


class GameStep(NamedTuple):
    name: str
    title: str
    status: Literal["pass", "fail", "skip"]
    detail: str | None = None
    where: str | None = None  # the game in which it went wrong

    def __str__(self) -> str:
        status = self.status.upper() if self.detail else self.status
        details = [f"{'':<6}{printable(text)}" for text in (self.detail, self.where) if text]
        return "\n".join([f"{status:<5} {self.name:<9} {self.title}", *details])


@dataclass(frozen=True)
class GameReport:
    game: str
    games: int
    steps: list[GameStep]

    @property
    def failures(self) -> list[GameStep]:
        return [step for step in self.steps if step.status == "fail"]

    @property
    def summary(self) -> str:
        failed = len(self.failures)
        outcome = f"failed {plural(failed, 'step')}" if failed else "passed every step"
        return f"{self.game} {outcome}, in {plural(self.games, 'random game')}."

    def to_json(self) -> dict[str, Any]:
        steps = [step._asdict() for step in self.steps]
        return {"game": self.game, "games": self.games, "ok": not self.failures, "steps": steps}


def game_and_limit(given: object, rule_time: str | None) -> tuple[Game, int]:
    """A game from its name, path or class, and the milliseconds that one of its rules may take."""
    rule_ms = rule_time_ms("2s") if rule_time is None else parse_time(rule_time)
    # Loading is given at least as long as other commands give it.
    with guarded(limit_ms=max(rule_ms, rule_time_ms())):
        if isinstance(given, str | Path):
            return find_game(given), rule_ms
        with guarded(repr(given)):
            return game_in(given, repr(given)), rule_ms


def check_game(
    game: Game,
    games: int,
    seed: str,
    options: Mapping[str, object],
    rule_ms: int,
    on_step: Callable[[GameStep], object] = lambda step: None,
) -> GameReport:
    """`options` pins some options; the rest vary. A rule may take `rule_ms` to return."""
    if games < 1:
        raise InputError("check at least one game")
    if rule_ms < 1:
        raise InputError("the time for a rule must be more than 0, such as 2s")
    steps = []
    for step in _Inspection(game, trials(game, games, seed, options), rule_ms).steps():
        steps.append(step)
        on_step(step)
    return GameReport(game.name, games, steps)


class _Inspection:
    def __init__(self, game: Game, chosen: list[Trial], rule_ms: int) -> None:
        self._game = game
        self._trials = chosen
        self._rule_ms = rule_ms
        self._current: Trial | None = None
        self._printed = StringIO()

    def steps(self) -> Iterator[GameStep]:
        def each(check: Callable[[Trial], None]) -> Callable[[], None]:
            return partial(self._each, check)

        table: list[tuple[str, str, Callable[[], None]]] = [
            ("options", "options have sound names and defaults", lambda: check_options(self._game)),
            ("ends", "every game ends, with a result", each(records.check_ending)),
            ("deals", "deals are plain data, and stay unchanged", each(records.check_deal)),
            ("repeats", "a seed repeats its game exactly", self._repeats),
            ("wire", "views, moves and events fit the wire", each(check_wire)),
            ("ticks", "nothing of a tick shows until it is over", each(check_ticks)),
            ("moves", "`legal` lists exactly what `play` accepts", each(MoveCheck())),
            ("garbage", "nonsense raises IllegalMove and changes nothing", each(check_garbage)),
            ("logs", "every game replays from its log", each(records.check_log)),
            ("forfeits", "the others play on after a forfeit", each(records.check_forfeits)),
            ("pictures", "every position can be drawn", each(records.check_pictures)),
            ("quiet", "the rules print nothing", self._quiet),
        ]
        sound = True
        for name, title, work in table:
            self._current = None
            if name == "ticks" and not any(trial.has_ticks for trial in self._trials):
                continue
            if name == "moves" and self._game.legal_is_examples:
                title = _MOVES_OF_EXAMPLES
            if not sound:
                yield GameStep(name, title, "skip")
            elif problem := self._problem_in(work):
                sound = name not in _FOUNDATIONS
                yield GameStep(name, title, "fail", problem, self._current and str(self._current))
            else:
                yield GameStep(name, title, "pass")

    def _problem_in(self, work: Callable[[], None]) -> str | None:
        try:
            with guarded(self._game.name, limit_ms=self._rule_ms), overheard(self._printed):
                work()
        except Broken as broken:
            return str(broken)
        except GameFault as fault:
            notes = getattr(fault.__cause__, "__notes__", [])
            if isinstance(fault.__cause__, Stuck):
                notes = ["`--rule-time` overrides that"]
            return "; ".join([f"{fault!s:.600}", *notes])
        except Exception as error:
            return f"{type(error).__name__}: {error!s:.200}"
        return None

    def _each(self, check: Callable[[Trial], None]) -> None:
        for trial in self._trials:
            self._one(check, trial)

    def _one(self, check: Callable[[Trial], None], trial: Trial) -> None:
        self._current = trial
        check(trial)
        self._current = None

    def _repeats(self) -> None:
        self._each(repeat.check_repeats)
        some, rule_ms = self._trials[:_GAMES_ELSEWHERE], max(self._rule_ms, rule_time_ms())
        for transcripts in repeat.in_other_processes(self._game, some, rule_ms):
            for trial, lines in zip(some, transcripts, strict=True):
                self._one(partial(repeat.check_same_elsewhere, elsewhere=lines), trial)

    def _quiet(self) -> None:
        if printed := self._printed.getvalue():
            raise Broken(f"it printed {quote(printed)}, which every command then shows on stderr")
