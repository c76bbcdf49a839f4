"""Reruns every game that one bot played under a path, on all cores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.bot_settings import NO_FLAGS, BotFlags
from referee.base.text import quoted, unknown
from referee.bots.build import build, open_sandbox
from referee.bots.finder import Finder
from referee.bots.interpreter import chosen_python
from referee.bots.source import Source
from referee.bots.spec import load, resolve
from referee.bots.workspace import Workspaces
from referee.checks.rerun import Rerun, SeatRerun, rerun_here, with_flags
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import games_at_once, take_cores
from referee.engine.processes.sandbox import Sandbox
from referee.engine.processes.supervisor import Supervisor
from referee.engine.processes.worker import Workers
from referee.engine.replay import game_of, judge
from referee.engine.vetting import vet
from referee.errors import InputError
from referee.games import Game
from referee.games.catalog import reference_to
from referee.games.options import settle_options
from referee.runs.folder.found_logs import logs_under

PATIENCE = "60s"
_LOGS_SEARCHED_FOR_NAMES = 2000


@dataclass
class RerunBot:
    """The bot under test, found and built when a log first shows the game and the limits."""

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
        if game.name not in self._sources:
            finder = Finder(chosen_python(self.python))
            entry = resolve(self.spec, game.name)
            self._sources[game.name] = load(entry, alone=self.sandbox, finder=finder)
        return self._sources[game.name]

    def job(self, log: Log, game: Game, seat: int, last_turn: int | None) -> SeatRerun:
        source = self.source(game)
        log, limits = with_flags(log, seat, self.flags, source)
        if self.sandbox and not self._box:
            self._box = open_sandbox([self.hidden] if self.hidden else [])
        if (key := (game.name, limits.memory_mb)) not in self._commands:
            self._commands[key] = command = build(
                source, limits.memory_mb, self._box or self.workspaces
            )
            options = settle_options(game.options, {})
            vet(source.name, command, game, options, limits, log.params[seat])
        return SeatRerun(log, seat, self._commands[key], limits, last_turn)


class GameRerun(NamedTuple):
    log: Path
    rerun: Rerun  # of a side's seats, the one that differs first

    @property
    def first_difference(self) -> int | None:
        return self.rerun.first_difference

    def to_json(self) -> dict[str, Any]:
        whole = self.rerun.to_json()
        return {
            "log": str(self.log.absolute()),
            **{key: whole[key] for key in ("first_difference", "seat", "fault", "timeout")},
            "difference": next(iter(whole["differences"]), None),
        }


class GamesRerun(NamedTuple):
    bot: str
    played_as: str
    games: list[GameRerun]

    @property
    def different(self) -> list[GameRerun]:
        return [game for game in self.games if game.first_difference is not None]

    def to_json(self) -> dict[str, Any]:
        return {
            "bot": self.bot,
            "as": self.played_as,
            "different": len(self.different),
            "games": [game.to_json() for game in self.games],
        }


class _Job(NamedTuple):
    place: int
    path: Path
    game: str
    seats: list[SeatRerun]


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
) -> GamesRerun:
    """`name` is the one in the logs, by default the bot's own. `done` hears of each game."""
    first = next(logs_under(path, name), None) or next(logs_under(path), None)
    if first is None:
        raise InputError(f"there is no log in {path}")
    source = bot.source(game_of(first.log, str(first.path), given))
    played_as = source.name if name is None else name

    def all_jobs() -> Iterator[_Job]:
        for place, (_, file, log) in enumerate(logs_under(path, played_as)):
            if seats := seats_named(log, played_as):
                game = game_of(log, str(file), given)
                each = [_patient(bot.job(log, game, s, last_turn), patience_ms) for s in seats]
                yield _Job(place, file, reference_to(game), each)

    waiting = all_jobs()
    if (job := next(waiting, None)) is None:
        logs = islice(logs_under(path), _LOGS_SEARCHED_FOR_NAMES)
        raise not_a_player(played_as, [each for found in logs for each in found.log.names], path)
    cores = job.seats[0].limits.cores
    pool: Workers[_Job, Rerun] = Workers(_serve, cores, describe=lambda job: str(job.path))
    games = {}
    for finished, rerun in pool.run_all(chain([job], waiting), games_at_once(jobs, cores)):
        games[finished.place] = GameRerun(finished.path, rerun)
        done(games[finished.place])
        rerun.stderr = b""  # a long run's would fill the memory
    return GamesRerun(source.name, played_as, [games[place] for place in sorted(games)])


def seats_named(log: Log, name: str) -> list[int]:
    return [seat for seat, each in enumerate(log.names) if each == name]


def not_a_player(name: str, names: list[str], path: Path) -> InputError:
    known = unknown("name", name, dict.fromkeys(names)).partition("'; ")[2]
    return InputError(f"no {quoted(name)} played in {path}; say whose games with --as: {known}")


def _patient(job: SeatRerun, patience_ms: int) -> SeatRerun:
    """One game in which the bot hangs must not hold up all the others."""
    logged = job.limits
    most_ms = logged.move_ms + logged.bank_ms + logged.increment_ms * len(job.log.turns)
    limits = replace(
        logged,
        clock=True,
        move_ms=most_ms + patience_ms,
        bank_ms=0,
        start_ms=logged.start_ms + patience_ms,
    )
    return job._replace(limits=limits, to_first_difference=True)


def _serve(channel: Channel, cores: int) -> None:
    take_cores(cores)
    supervisor, game_at = Supervisor(), cache(find_game)
    for job in channel:
        game = game_at(job.game)
        reruns = []
        for seat in job.seats:
            judge(seat.log, game, str(job.path))
            reruns.append(rerun_here(seat, game, supervisor))
        earliest = min(reruns, key=_interest)
        del earliest.replies[:-1]  # all the others are as logged
        channel.send(earliest)


def _interest(rerun: Rerun) -> tuple[bool, int, bool]:
    turn = rerun.first_difference
    return turn is None, turn or 0, not (rerun.fault or rerun.differences)
