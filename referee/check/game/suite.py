"""Plays seeded random games of a game, to find what would go wrong in a contest."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from typing import Any, Literal, NamedTuple

from referee.base.limits import show_time
from referee.base.text import counted, printable, quoted
from referee.check.game import records, repeat
from referee.check.game.moves import MoveCheck, check_garbage
from referee.check.game.trial import Broken, Trial, trials
from referee.check.game.watchdog import Stuck, watchdog
from referee.check.game.wire import check_options, check_wire
from referee.errors import InputError, place_in_game
from referee.games import Game

_GAMES_ELSEWHERE = 6
_STEPS = {
    "options": "options have sound names and defaults",
    "ends": "every game ends, with a result",
    "deals": "deals are plain data, and stay unchanged",
    "repeats": "a seed repeats its game exactly",
    "wire": "views, moves and events fit the wire",
    "moves": "`legal` lists exactly what `play` accepts",
    "garbage": "nonsense raises IllegalMove and changes nothing",
    "logs": "every game replays from its log",
    "forfeits": "the others play on after a forfeit",
    "pictures": "every position can be drawn",
    "quiet": "the rules print nothing",
}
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
        outcome = f"failed {counted(failed, 'step')}" if failed else "passed every step"
        return f"{self.game} {outcome}, in {counted(self.games, 'random game')}."

    def to_json(self) -> dict[str, Any]:
        steps = [step._asdict() for step in self.steps]
        return {"game": self.game, "games": self.games, "ok": not self.failures, "steps": steps}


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
        self._printed = _FirstWords()

    def steps(self) -> Iterator[GameStep]:
        work: dict[str, Callable[[], None]] = {
            "options": partial(check_options, self._game),
            "ends": partial(self._each, records.check_ending),
            "deals": partial(self._each, records.check_deal),
            "repeats": self._repeats,
            "wire": partial(self._each, check_wire),
            "moves": partial(self._each, MoveCheck()),
            "garbage": partial(self._each, check_garbage),
            "logs": partial(self._each, records.check_log),
            "forfeits": partial(self._each, records.check_forfeits),
            "pictures": partial(self._each, records.check_pictures),
            "quiet": self._quiet,
        }
        sound = True
        for name, title in _STEPS.items():
            self._current = None
            if not sound:
                yield GameStep(name, title, "skip")
            elif problem := self._problem_in(work[name]):
                sound = name not in _FOUNDATIONS
                yield GameStep(name, title, "fail", problem, self._current and str(self._current))
            else:
                yield GameStep(name, title, "pass")

    def _problem_in(self, work: Callable[[], None]) -> str | None:
        try:
            with redirect_stdout(self._printed):
                work()
        except Broken as broken:
            return str(broken)
        except Stuck as stuck:
            place = place_in_game(stuck)
            cause = f"it was at {place}" if place else "`skip` may never reach another seat"
            return f"a rule did not return within {show_time(self._rule_ms)}; {cause}"
        except (Exception, SystemExit) as error:
            place = place_in_game(error)
            said = [f"{error!s:.200}", *getattr(error, "__notes__", ())]
            return f"{type(error).__name__}{f' in {place}' if place else ''}: {'; '.join(said)}"
        return None

    def _each(self, check: Callable[[Trial], None]) -> None:
        for trial in self._trials:
            self._one(check, trial)

    def _one(self, check: Callable[[Trial], None], trial: Trial) -> None:
        self._current = trial
        with watchdog(lambda: trial.beats, self._rule_ms / 1000):
            check(trial)
        self._current = None

    def _repeats(self) -> None:
        self._each(repeat.check_repeats)
        some = self._trials[:_GAMES_ELSEWHERE]
        for transcripts in repeat.in_other_processes(self._game, some):
            for trial, lines in zip(some, transcripts, strict=True):
                self._one(partial(repeat.check_same_elsewhere, elsewhere=lines), trial)

    def _quiet(self) -> None:
        if printed := self._printed.getvalue():
            raise Broken(f"it printed {quoted(printed)}, which would spoil --json; use stderr")


class _FirstWords(StringIO):
    """Stands in for stdout, and keeps only the start of what is written."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 100 else len(text)
