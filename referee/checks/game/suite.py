"""Plays seeded random games of a game, to find what would go wrong in a contest.

The checks run in workers, so a game that exits, crashes or hangs fails a step like any other. Once
the first steps have passed, the rest are shared among all the cores.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TextIO, cast

from referee.base.text import quote
from referee.base.units import parse_time
from referee.checks.game import copies, records, repeat
from referee.checks.game.moves import MoveCheck, check_garbage, check_ticks
from referee.checks.game.random_game import Broken, RandomGame, choose_games
from referee.checks.game.report import GameReport, GameStep
from referee.checks.game.step_workers import Loaded, Outcome, StepWorkers
from referee.checks.game.wire import check_options, check_wire
from referee.engine.game_process import find_source
from referee.engine.processes.channel import Channel
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.keeper import current_watchdog, flush_output
from referee.engine.processes.watchdog import RULE_TIME, rule_time_ms
from referee.engine.processes.worker import Worker
from referee.engine.watched_game import load_watched
from referee.errors import GameFault, InputError
from referee.games import Game
from referee.games.catalog import GameFile, game_in, load_game
from referee.games.outside import OutsideGame

_TITLES = {
    "options": "options have valid names and defaults",
    "ends": "every game ends, with a result",
    "deals": "deals are plain data, and stay unchanged",
    "repeats": "a seed repeats its game exactly",
    "wire": "views, moves and events fit the protocol",
    "ticks": "nothing of a tick shows until it is over",
    "moves": "`legal` lists exactly what `play` accepts",
    "garbage": "nonsense raises IllegalMove and changes nothing",
    "logs": "every game replays from its log",
    "forfeits": "the others play on after a forfeit",
    "pictures": "every position can be drawn",
    "copies": "a copy plays like its original, and does not affect it",
    "redeals": "a redeal changes only what is hidden, and does not depend on it",
    "playouts": "the methods for playouts give legal moves, and points from 0 to 1",
    "numbers": "actions and numeric views keep their shape",
    "quiet": "the rules print nothing",
}
_MOVES_OF_EXAMPLES = "the examples in `legal` are accepted, and other moves are handled"
# Once one of these has failed, later steps would only fail for the same cause.
_FOUNDATIONS = ("options", "ends", "deals", "repeats")
# These are taken only for a game that has the feature.
_OPTIONAL = ("ticks", *copies.STEPS)
_GAMES_ELSEWHERE = 6
_MOST_PRINTING_KEPT = 100


def check_game(
    game: str | Path | Game | type[Game],
    games: int,
    seed: str,
    options: Mapping[str, object],
    rule_time: str | None,
    on_step: Callable[[GameStep], object] = lambda step: None,
    bot: str | Path | None = None,
    progress: Callable[[str, int], None] = lambda step, games: None,
) -> GameReport:
    """Check a game that is given by its name, its path, its class or an instance.

    `options` pins some options, and the rest vary. One call into the game may take `rule_time`.
    An outside game needs a `bot` that plays it. `progress` hears how many games a step has done.
    """
    rule_ms = rule_time_ms("2s") if rule_time is None else parse_time(rule_time)
    if games < 1:
        raise InputError("check at least one game")
    if rule_ms < 1:
        raise InputError("the time for a rule must be more than 0, such as 2s")
    source = find_source(game) if isinstance(game, str | Path) else None
    if isinstance(source, GameFile) and source.is_yaml:
        from referee.checks.outside.game import check_outside_game

        outside = cast(OutsideGame, load_game(source))
        return check_outside_game(outside, bot, games, seed, options, on_step, progress)
    if bot is not None:
        raise InputError("a bot is only for an outside game; this one is played at random")
    if source:
        label, load = str(source), partial(load_game, source)
    else:
        label, load = repr(game), partial(game_in, game, repr(game))
    arguments = label, load, rule_ms, games, seed, dict(options)
    steps = []
    # Only a fork has a class that is defined within the caller's test.
    start = partial(Worker, _serve, *arguments, inherit=not source)
    with StepWorkers(start, games_at_once(None, 1), progress) as workers:
        name, legal_is_examples = workers.load()
        titles = _TITLES | ({"moves": _MOVES_OF_EXAMPLES} if legal_is_examples else {})
        for step in _run_steps(workers, titles):
            steps.append(step)
            on_step(step)
    return GameReport(name, games, steps)


def _run_steps(workers: StepWorkers, titles: dict[str, str]) -> Iterator[GameStep]:
    """Have the workers take each step, until one fails in a way that rules out the rest."""
    optional: set[str] = set()
    can_go_on, printed = True, ""

    def take(names: list[str]) -> Iterator[GameStep]:
        nonlocal can_go_on, printed
        outcomes = workers.take(names)
        for name in names:
            if not can_go_on:
                yield GameStep(name, titles[name], "skip")
                continue
            outcome = next(outcomes)
            problem, printed = outcome.problem, printed or outcome.printed
            optional.update(outcome.optional)
            can_go_on = not (outcome.is_fatal or (problem and name in _FOUNDATIONS))
            if problem and outcome.is_fatal and RULE_TIME in problem:
                problem += "; `--rule-time` overrides that"
            yield _make_step(name, titles[name], problem, outcome.where)

    for name in _FOUNDATIONS:
        yield from take([name])
    left_out = {*_FOUNDATIONS, *_OPTIONAL, "quiet"} - optional
    yield from take([name for name in titles if name not in left_out])
    if can_go_on:
        problem = (
            printed and f"it printed {quote(printed)}, which every command then shows on stderr"
        )
        yield _make_step("quiet", titles["quiet"], problem, None)
    else:
        yield GameStep("quiet", titles["quiet"], "skip")


def _make_step(name: str, title: str, problem: str | None, where: str | None) -> GameStep:
    return (
        GameStep(name, title, "fail", problem, where) if problem else GameStep(name, title, "pass")
    )


def _serve(
    channel: Channel,
    label: str,
    load: Callable[[], Game],
    rule_ms: int,
    games: int,
    seed: str,
    options: Mapping[str, object],
) -> None:
    """Load the game, and take each step that is named."""
    stdout = sys.stdout = _Listener(sys.stdout)
    # Loading is given at least as long as other commands give it.
    game = load_watched(label, load, max(rule_ms, rule_time_ms()))
    watchdog = current_watchdog()
    assert watchdog
    watchdog.set_limit(rule_ms)
    inspection = _Inspection(game, choose_games(game, games, seed, options), stdout, channel.send)
    channel.send(Loaded(game.name, game.legal_is_examples))
    for name in channel:
        outcome = inspection.take_step(name)
        flush_output()
        channel.send(outcome)


class _Listener:
    """Stands in for stdout. It passes everything on, and keeps the start of it in `heard`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.heard = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        """Write to the real stream."""
        if len(self.heard) < _MOST_PRINTING_KEPT:
            self.heard += text
        return self._stream.write(text)


class _Inspection:
    """The steps, as the worker takes them.

    `announce` is told of each game as it begins, so that a crash or a hang can be placed.
    """

    def __init__(
        self,
        game: Game,
        samples: list[RandomGame],
        stdout: _Listener,
        announce: Callable[[str | None], None],
    ) -> None:
        self._game = game
        self._samples = samples
        self._stdout = stdout
        self._announce = announce
        self._current: RandomGame | None = None
        self._optional: set[str] = set()
        stdout.heard = ""  # a game may print as it loads

    def take_step(self, name: str) -> Outcome:
        """Run one step's check, and say what it found."""
        problem, self._current = None, None
        try:
            self._check(name)
        except Broken as broken:
            problem = str(broken)
        except GameFault as fault:
            problem = "; ".join([f"{fault!s:.600}", *getattr(fault, "__notes__", [])])
        except Exception as error:
            problem = f"{type(error).__name__}: {error!s:.200}"
        if any(sample.has_ticks for sample in self._samples):
            self._optional.add("ticks")
        where = self._current and str(self._current)
        return Outcome(problem, where, frozenset(self._optional), self._stdout.heard)

    def _check(self, name: str) -> None:
        checks_of_each_game: dict[str, Callable[[RandomGame], None]] = {
            "ends": records.check_ending,
            "deals": records.check_deal,
            "repeats": repeat.check_repeats,
            "wire": check_wire,
            "ticks": check_ticks,
            "moves": MoveCheck(),
            "garbage": check_garbage,
            "logs": records.check_log,
            "forfeits": records.check_forfeits,
            "pictures": records.check_pictures,
            "copies": copies.check_copies,
            "redeals": copies.check_redeals,
            "playouts": copies.check_playouts,
            "numbers": copies.check_numbers,
        }
        if check := checks_of_each_game.get(name):
            for sample in self._samples:
                self._check_one(check, sample)
        if name == "options":
            check_options(self._game)
        elif name == "ends":
            self._optional |= copies.steps_for(self._samples[0].position().state)
        elif name == "repeats":
            self._check_other_processes()

    def _check_one(self, check: Callable[[RandomGame], None], sample: RandomGame) -> None:
        self._current, sample.turn = sample, 0
        self._announce(str(sample))
        check(sample)
        self._current = None

    def _check_other_processes(self) -> None:
        some = self._samples[:_GAMES_ELSEWHERE]
        for transcripts in repeat.play_in_other_processes(self._game, some):
            for sample, lines in zip(some, transcripts, strict=True):
                self._check_one(partial(repeat.check_same_elsewhere, elsewhere=lines), sample)
