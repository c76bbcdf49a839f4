"""Reruns every game that one bot played in the logs under a path, on all cores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.text import quote, unknown
from referee.bots.build import build, open_sandbox
from referee.bots.copies.workspace import Workspaces
from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import find_python
from referee.bots.samples import refuse_sample
from referee.bots.source import Source
from referee.bots.spec import load, resolve
from referee.checks.rerun import apply_bot_flags, rerun_in_worker
from referee.checks.rerun_job import Rerun, RerunJob
from referee.engine.bot_settings import NO_FLAGS, BotFlags
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log
from referee.engine.preflight import check_compatible
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once, take_cores
from referee.engine.processes.sandbox import Sandbox
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import Workers
from referee.engine.replay import game_of, judge
from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import GameReference, reference_to
from referee.games.options import settle_options
from referee.runs.folder.found_logs import logs_under

PATIENCE = "60s"  # how long a bot may take beyond its logged limits, before it is taken to hang
_LOGS_SEARCHED_FOR_NAMES = 2000  # to suggest a name, when the one that was given played no game


@dataclass
class RerunBot:
    """The bot to rerun with. It is found and built on demand, once a log gives the game."""

    spec: str | Path
    workspaces: Workspaces
    flags: BotFlags = NO_FLAGS
    sandbox: bool = False
    python: str | Path | None = None
    hidden: Path | None = None  # a folder that it may not see from the sandbox
    _sources: dict[str, Source] = field(default_factory=dict)
    _commands: dict[tuple[str, int], Command] = field(default_factory=dict)
    _box: Sandbox | None = None

    def source(self, game: Game) -> Source:
        """Find and load the bot, once for each game, since each game has its own sample bots."""
        if game.name not in self._sources:
            finder = Finder(find_python(self.python))
            entry = resolve(self.spec, game.name)
            self._sources[game.name] = load(entry, alone=self.sandbox, finder=finder)
            refuse_sample(game, self._sources[game.name])
        return self._sources[game.name]

    def job(self, log: Log, game: Game, seat: int, last_turn: int | None) -> RerunJob:
        """Prepare the rerun of one seat, building the bot if that has not been done yet."""
        source = self.source(game)
        log, limits = apply_bot_flags(log, seat, self.flags, source)
        if self.sandbox and not self._box:
            self._box = open_sandbox([self.hidden] if self.hidden else [])
        if (key := (game.name, limits.memory_mb)) not in self._commands:
            self._commands[key] = command = build(
                source, limits.memory_mb, self._box or self.workspaces
            )
            options = settle_options(game.options, {})
            params = log.params[seat]
            check_compatible(source.name, command, game, options, limits, params, is_proven=True)
        return RerunJob(log, seat, self._commands[key], limits, last_turn)


class GameRerun(NamedTuple):
    """The result of rerunning one game, with the path of its log."""

    log: Path
    rerun: Rerun  # if the bot played several seats, that of the seat that differs first

    @property
    def first_difference(self) -> int | None:
        """The first turn at which the bot did not behave as in the log, or None."""
        return self.rerun.first_difference

    def to_json(self) -> dict[str, Any]:
        """The game's entry in what `referee rerun --json` prints for a folder."""
        whole = self.rerun.to_json()
        return {
            "log": str(self.log.absolute()),
            **{key: whole[key] for key in ("first_difference", "seat", "fault", "timeout")},
            "difference": next(iter(whole["differences"]), None),
        }


class RerunSummary(NamedTuple):
    """The results of rerunning all of a bot's games, in the order of their logs."""

    bot: str
    played_as: str  # the name in the logs
    games: list[GameRerun]

    @property
    def different(self) -> list[GameRerun]:
        """The games in which the bot did not behave as in the log."""
        return [game for game in self.games if game.first_difference is not None]

    def to_json(self) -> dict[str, Any]:
        """The results, as `referee rerun --json` prints them for a folder."""
        return {
            "bot": self.bot,
            "as": self.played_as,
            "different": len(self.different),
            "games": [game.to_json() for game in self.games],
        }


class _Job(NamedTuple):
    """One game for a worker to rerun. `number` is its position among the logs."""

    number: int
    path: Path
    game: GameReference
    seats: list[RerunJob]


def rerun_games(
    path: Path,
    bot: RerunBot,
    name: str | None,
    *,
    patience_ms: int,
    given: Game | None = None,
    last_turn: int | None = None,
    jobs: int | None = None,
    done: Callable[[GameRerun], None] = lambda _: None,
) -> RerunSummary:
    """Rerun each game under `path` in which `name` played, as far as its first difference.

    `name` is by default the bot's own. `given` is a game that the user named, and `done` is called
    with each game's result as it comes.
    """
    first = next(logs_under(path, name), None) or next(logs_under(path), None)
    if first is None:
        raise InputError(f"there is no log in {path}")
    source = bot.source(game_of(first.log, str(first.path), given))
    played_as = source.name if name is None else name

    def all_jobs() -> Iterator[_Job]:
        for number, (_, file, log) in enumerate(logs_under(path, played_as)):
            if seats := seats_named(log, played_as):
                game = game_of(log, str(file), given)
                each = [
                    _with_generous_clock(bot.job(log, game, s, last_turn), patience_ms)
                    for s in seats
                ]
                yield _Job(number, file, reference_to(game), each)

    waiting = all_jobs()
    if (job := next(waiting, None)) is None:
        logs = islice(logs_under(path), _LOGS_SEARCHED_FOR_NAMES)
        raise unknown_player_error(
            played_as, [each for found in logs for each in found.log.names], path
        )
    cores = job.seats[0].limits.cores
    workers: Workers[_Job, Rerun] = Workers(_serve, cores, describe=lambda job: str(job.path))
    games = {}
    for finished, rerun in workers.run_all(chain([job], waiting), games_at_once(jobs, cores)):
        games[finished.number] = GameRerun(finished.path, rerun)
        done(games[finished.number])
        rerun.stderr = b""  # keeping it for every game of a long run would fill the memory
    return RerunSummary(source.name, played_as, [games[number] for number in sorted(games)])


def seats_named(log: Log, name: str) -> list[int]:
    """The seats that were played under this name."""
    return [seat for seat, each in enumerate(log.names) if each == name]


def unknown_player_error(name: str, names: list[str], path: Path) -> InputError:
    """The error for a name that played in no log, with suggestions from `names`."""
    known = unknown("name", name, dict.fromkeys(names)).partition("'; ")[2]
    return InputError(f"no {quote(name)} played in {path}; say whose games with --as: {known}")


def _with_generous_clock(job: RerunJob, patience_ms: int) -> RerunJob:
    """Make a job stop at its first difference, under a clock that only a hung bot runs out of.

    Each move gets all the time that the logged game could have given it, and `patience_ms` more.
    With no clock at all, one game in which the bot hangs would hold up all the others.
    """
    logged = job.limits
    most_ms = logged.move_ms + logged.bank_ms + logged.increment_ms * len(job.log.turns)
    if logged.period_moves:
        most_ms += logged.bank_ms * (len(job.log.turns) // logged.period_moves)
    limits = replace(
        logged,
        clock=True,
        move_ms=most_ms + patience_ms,
        bank_ms=0,
        start_ms=logged.start_ms + patience_ms,
    )
    return job._replace(limits=limits, to_first_difference=True)


def _serve(channel: Channel, cores: int) -> None:
    """Rerun games in a worker, and send back for each the seat that differs first."""
    take_cores(cores)
    supervisor, game_at = Supervisor(), cache(find_game)
    for job in channel:
        game = game_at(job.game)
        reruns = []
        for seat in job.seats:
            judge(seat.log, game, str(job.path))
            reruns.append(rerun_in_worker(seat, game, supervisor))
        earliest = min(reruns, key=_earliest_first)
        del earliest.replies[:-1]  # only the last reply can differ from the log
        channel.send(earliest)


def _earliest_first(rerun: Rerun) -> tuple[bool, int, bool]:
    """A sort key that puts the earliest difference first, and a rerun with nothing to show last."""
    turn = rerun.first_difference
    return turn is None, turn or 0, not (rerun.fault or rerun.differences)
