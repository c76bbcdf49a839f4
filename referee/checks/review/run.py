"""Reviews the logs under a path, on every core, and saves each game's mistakes for its replay."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from referee.base.text import quote, unknown
from referee.checks.review.one_log import Choice, check_listed_moves, review_turns
from referee.checks.review.playouts import PLAYOUTS
from referee.checks.review.result import BotTally, Mistake, Review
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log
from referee.engine.processes.channel import Channel
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import Workers
from referee.engine.replay import game_of
from referee.errors import InputError, explain
from referee.games import Game
from referee.games.catalog import reference_to
from referee.runs.folder.beside_logs import Mark, fingerprint, save_marks
from referee.runs.folder.found_logs import FoundLog, logs_under

_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 16, 100_000
_TURNS_IN_A_JOB = 12
_LOGS_SEARCHED_FOR_NAMES = 2000


class _Job(NamedTuple):
    """Some turns of one game. `number` is the game's place among the logs."""

    number: int
    path: Path
    log: Log
    turns: list[int]
    parts: int  # how many jobs the game has


class Reviewer:
    """Reviews the first `games` logs under `path`, or only the moves of the bot `name` in them.

    `given` is a game that the user named. `warn` is told if mistakes could not be saved.
    """

    def __init__(
        self,
        path: Path,
        name: str | None = None,
        given: Game | None = None,
        games: int | None = None,
        playouts: int | None = None,
        warn: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._playouts = PLAYOUTS if playouts is None else playouts
        if not _FEWEST_PLAYOUTS <= self._playouts <= _MOST_PLAYOUTS:
            limits = f"{_FEWEST_PLAYOUTS} to {_MOST_PLAYOUTS:,}"
            raise InputError(f"--playouts must be from {limits}, not {playouts}")
        if games is not None and games < 1:
            raise InputError(f"--games must be 1 or more, not {games}")
        self._path, self._name, self._warn = path, name, warn
        self._lone = None if path.is_dir() else list(logs_under(path))  # it may be a pipe
        self.game, self._games, self._turns = self._survey(given, games)
        self._tallies: dict[str, BotTally] = defaultdict(BotTally)
        self._mistakes: list[Mistake] = []
        self._reviewed = 0
        self._can_save = True

    def run(
        self, jobs: int | None = None, progress: Callable[[int, int], None] = lambda *_: None
    ) -> Review:
        """Do the review. `progress` is given the number of turns that are done, and the total."""
        workers: Workers[_Job, list[Choice]] = Workers(
            _serve, reference_to(self.game), self._playouts, describe=lambda job: str(job.path)
        )
        parts: dict[int, list[list[Choice]]] = defaultdict(list)
        done, at_once = 0, games_at_once(jobs, 1)
        progress(done, self._turns)
        for job, choices in workers.run_all(self._jobs(at_once), at_once):
            parts[job.number].append(choices)
            if len(parts[job.number]) == job.parts:
                self._add(job.path, job.log, sorted(c for p in parts.pop(job.number) for c in p))
            done += len(job.turns)
            progress(done, self._turns)
        return self.result()

    def result(self) -> Review:
        """Return the review of the games that are finished so far."""
        bots = {name: tally.summarise() for name, tally in self._tallies.items()}
        ranked = dict(sorted(bots.items(), key=lambda item: (item[1].cost, item[0])))
        moves = sorted(self._mistakes, key=lambda move: (-move.cost, move.log, move.turn))
        return Review(self.game.name, self._reviewed, self._playouts, ranked, moves)

    def _logs(self) -> Iterator[FoundLog]:
        found = self._lone or logs_under(self._path, self._name)
        return (each for each in found if self._seats(each.log))

    def _seats(self, log: Log) -> list[int]:
        return [seat for seat, name in enumerate(log.names) if self._name in (None, name)]

    def _turns_of(self, log: Log) -> list[int]:
        """List the turns to review. Those taken over from another log were not these bots' own."""
        seats, numbered = self._seats(log), enumerate(log.turns, 1)
        return [n for n, turn in numbered if turn.seat in seats and n >= log.from_turn]

    def _survey(self, given: Game | None, most: int | None) -> tuple[Game, int, int]:
        """Read every log once, so that a refusal comes at once. Count the games and the turns."""
        game, games, turns = None, 0, 0
        for _, file, log in islice(self._logs(), most):
            game = game_of(log, str(file), game or given)
            check_listed_moves(game)
            games, turns = games + 1, turns + len(self._turns_of(log))
        if game is None:
            raise self._nothing_to_review()
        return game, games, turns

    def _nothing_to_review(self) -> InputError:
        logs = islice(self._lone or logs_under(self._path), _LOGS_SEARCHED_FOR_NAMES)
        names = dict.fromkeys(name for found in logs for name in found.log.names)
        if self._name is None or not names:
            return InputError(f"there is no log in {self._path}")
        known = unknown("name", self._name, names).partition("'; ")[2]
        return InputError(f"no {quote(self._name)} played in {self._path}; {known}")

    def _jobs(self, workers: int) -> Iterator[_Job]:
        """Split the games into jobs. Early turns take longest, so a job has some of each."""
        for number, (_, file, log) in enumerate(islice(self._logs(), self._games)):
            turns = self._turns_of(log)
            parts = max(math.ceil(len(turns) / _TURNS_IN_A_JOB), math.ceil(workers / self._games))
            parts = max(1, min(parts, len(turns)))
            for part in range(parts):
                yield _Job(number, file, log, turns[part::parts], parts)

    def _add(self, file: Path, log: Log, choices: list[Choice]) -> None:
        """Count a game whose jobs are all done, and save its mistakes."""
        seats, names, played = self._seats(log), log.names, fingerprint(log)
        own_turns = log.turns[log.from_turn - 1 :]
        for name in dict.fromkeys(names[seat] for seat in seats):
            own = [choice for choice in choices if names[choice.seat] == name]
            forfeited = any(turn.forfeit and names[turn.seat] == name for turn in own_turns)
            self._tallies[name].add((played, names.index(name)), own, forfeited)
        marks = []
        for turn, seat, move, (_, better, cost) in choices:
            if cost:
                figures = cost.points, cost.margin
                marks.append(Mark(turn, seat, better, *figures))
                self._mistakes.append(
                    Mistake(file, turn, seat, names[seat], move, better, *figures)
                )
        self._reviewed += 1
        try:
            if file.is_file():
                save_marks(file, log, seats, marks)
        except (InputError, OSError) as error:
            if self._can_save:
                self._warn(f"replays will not show these mistakes: {explain(error)}")
            self._can_save = False


def _serve(channel: Channel, game: str, playouts: int) -> None:
    """Review the turns that a worker is sent."""
    rules = find_game(game)
    for job in channel:
        channel.send(review_turns(job.log, rules, str(job.path), job.turns, playouts))
