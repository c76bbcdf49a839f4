"""Reruns every game that one bot played in the logs under a path, on all cores."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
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
from referee.checks.rerun import apply_bot_flags
from referee.checks.rerun_job import Rerun, RerunJob
from referee.checks.rerun_worker import Builds, Rerunner, Unbuilt, seats_named
from referee.engine.bot_settings import NO_FLAGS, BotFlags
from referee.engine.logs.model import Log
from referee.engine.preflight import check_compatible
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.sandbox import Sandbox
from referee.engine.replay import GameFinder
from referee.engine.spread import OnProgress, Spread
from referee.errors import InputError
from referee.games import Game
from referee.games.options import settle_options
from referee.runs.folder.found_logs import LogFile, log_files, logs_under
from referee.runs.record import RunRecord, run_kind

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

    def builds(self) -> Builds:
        """Return what has been built so far, for workers to make their own jobs with."""
        return Builds(self.flags, self._sources, self._commands)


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
    fresh: bool = False,
    progress: OnProgress | None = None,
) -> RerunSummary:
    """Rerun each game under `path` in which `name` played, as far as its first difference.

    `name` is by default the bot's own. `given` is a game that the user named, and `done` is called
    with each game's result as it comes. A bot that offers to play again does so if the run let its
    bots do that, unless each game is to have a `fresh` process.
    """
    finder, files = GameFinder(given), [] if name is None else list(log_files(path, name))
    first = _first_log(files) or _first_log(log_files(path))
    if first is None:
        raise InputError(f"there is no log in {path}")
    source = bot.source(finder.game_of(*first))
    played_as = source.name if name is None else name
    files = list(log_files(path, played_as)) if name is None else files
    if (first := _first_log(files, played_as)) is None:
        logs = islice(logs_under(path), _LOGS_SEARCHED_FOR_NAMES)
        raise unknown_player_error(
            played_as, [each for found in logs for each in found.log.names], path
        )

    def build_for(log: Log, file: str) -> list[RerunJob]:
        game = finder.game_of(log, file)
        return [bot.job(log, game, seat, last_turn) for seat in seats_named(log, played_as)]

    cores = build_for(*first)[0].limits.cores
    workers, reuse = games_at_once(jobs, cores), not fresh and _reused_processes(path)
    games, waiting = {}, files
    # A log of another game or memory limit needs another build, and waits for the next pass.
    while waiting:
        work = Rerunner(bot.builds(), finder, played_as, last_turn, patience_ms, cores, reuse)
        unbuilt: list[tuple[Unbuilt, LogFile]] = []
        with Spread(work, f"rerunning {path}", progress=progress, workers=workers) as spread:
            for file, found in zip(waiting, spread.map(waiting), strict=True):
                if isinstance(found, Rerun):
                    games[file.name] = GameRerun(Path(file.path), found)
                    done(games[file.name])
                    found.stderr = b""  # keeping it for every game of a long run would fill memory
                elif found:
                    unbuilt.append((found, file))
        for file in dict(unbuilt).values():
            if log := file.read():
                build_for(log, file.path)
        waiting = [file for _, file in unbuilt]
    in_order = [games[file.name] for file in files if file.name in games]
    return RerunSummary(source.name, played_as, in_order)


def _first_log(files: Iterable[LogFile], player: str | None = None) -> tuple[Log, str] | None:
    """Return the first log among these files, or the first that has `player`, with its path."""
    logs = ((log, file.path) for file in files if (log := file.read()))
    return next((found for found in logs if player in (None, *found[0].names)), None)


def _reused_processes(path: Path) -> bool:
    """Say whether `path` is a run in which one process of a bot could play several games."""
    from referee.checks.audit import SCHEDULES  # one log is rerun sooner without it

    try:
        record: RunRecord = SCHEDULES[run_kind(path, SCHEDULES)].record_type.read(path)
    except InputError:  # it is no run, or its record is damaged
        return False
    return record.reuses_processes


def unknown_player_error(name: str, names: list[str], path: Path) -> InputError:
    """The error for a name that played in no log, with suggestions from `names`."""
    known = unknown("name", name, dict.fromkeys(names)).partition("'; ")[2]
    return InputError(f"no {quote(name)} played in {path}; say whose games with --as: {known}")
