"""Plays outside games in a worker, each in the worker's own copy of the game's program."""

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import cast

from referee.base.files import remove_tree
from referee.bots.copies.workspace import temporary_folder
from referee.bots.game_files import game_hash, game_source
from referee.bots.game_program import build_program, place_program
from referee.engine.bot_settings import Params
from referee.engine.game_process import find_game
from referee.engine.launcher import SeatTrace
from referee.engine.limits import Limits
from referee.engine.logs.model import Ending, LoggedProgram
from referee.engine.outside.judge import play_judged
from referee.engine.outside.runner import play_by_runner
from referee.engine.outside.table import Contestant, Played, SeenEnough, Table
from referee.engine.preflight import LONGEST_TEST_SECONDS, TestGameOutcome
from referee.engine.processes.channel import Channel
from referee.engine.processes.child import Command
from referee.engine.processes.cores import take_cores
from referee.engine.processes.keeper import on_leaving
from referee.engine.processes.supervisor import Supervisor
from referee.errors import GameFault
from referee.games.interface import Deal
from referee.games.options import Options, format_value
from referee.games.outside import OutsideGame

PARAM_PREFIX = "PARAM_"


def contestant(command: Command, limits: Limits, params: Params) -> Contestant:
    """Return a bot as an outside game seats it, with each parameter in its environment."""
    variables = {PARAM_PREFIX + key: value for key, value in params.items()}
    return Contestant(command.with_variables(variables) if variables else command, limits)


def check_program(game: OutsideGame) -> None:
    """Build a game's program, and raise `BuildError` if it could never start."""
    source, program = game_source(game), game.program
    assert source and program
    built, root = build_program(program, source), temporary_folder("draft-")
    try:
        place_program(program, built, root)
    finally:
        remove_tree(root)


class ProgramHost:
    """One worker's copy of an outside game. Two games that run at once thus share no file."""

    def __init__(self, game: OutsideGame, trace: SeatTrace | None = None) -> None:
        source, program = game_source(game), game.program
        assert source and program
        self.hash = game_hash(game, source)
        self._game, self._trace = game, trace
        built = build_program(program, source)
        self._scratch = _new_scratch()
        self._program, self._folder = place_program(program, built, self._scratch / "root")
        self._own_files = {*os.listdir(self._folder), "__pycache__"}
        self._supervisor = Supervisor()

    @staticmethod
    def seat(
        commands: Sequence[Command], limits: Sequence[Limits], params: Mapping[int, Params]
    ) -> list[Contestant]:
        """Make a contestant of each seat's command, limits and any parameters."""
        return [
            contestant(command, limits[seat], params.get(seat, {}))
            for seat, command in enumerate(commands)
        ]

    def play(
        self,
        deal: Deal,
        options: Options,
        bots: Sequence[Contestant],
        has_seen_enough: Callable[[bool], bool] | None = None,
    ) -> Played:
        """Play one game, with `bots` in seat order."""
        values = {name: format_value(value) for name, value in options.items()}
        values |= {"seed": str(deal["seed"]), "players": str(len(bots))}
        game, program, supervisor = self._game, self._program, self._supervisor
        places = self._folder, self._scratch
        table = Table(
            game, program, *places, values, bots, supervisor, self._trace, has_seen_enough
        )
        with self._leaving_no_files():
            played = play_judged(table) if game.kind == "judge" else play_by_runner(table)
        for bot in bots:
            if bot.command.watched:
                bot.command.watched.check()
        return played

    def describe(self, played: Played) -> LoggedProgram:
        """Return what a game's log says under `program`."""
        endings = () if set(played.endings) == {Ending()} else played.endings
        return LoggedProgram(self._game.kind, self.hash, played.picture, endings)

    @contextmanager
    def _leaving_no_files(self) -> Iterator[None]:
        """Remove what the program writes in its folder, or a long run would fill the disk."""
        try:
            yield
        finally:
            for path in map(self._folder.joinpath, set(os.listdir(self._folder)) - self._own_files):
                if path.is_dir() and not path.is_symlink():
                    remove_tree(path)
                else:
                    path.unlink()


def _new_scratch() -> Path:
    """Make a private folder that lasts as long as this worker. Its path needs no quoting."""
    folder = temporary_folder("draft-")
    if not re.fullmatch(r"[\w./-]+", str(folder), re.ASCII):
        folder.rmdir()
        folder = Path(mkdtemp(prefix="referee-", dir="/tmp"))
    on_leaving(lambda: remove_tree(folder))
    return folder


def serve_test_games(
    channel: Channel, game_reference: str, deal: Deal, table: int, options: Options, cores: int
) -> None:
    """Do for an outside game what `preflight.serve_test_games` does."""
    take_cores(cores)
    host = ProgramHost(cast(OutsideGame, find_game(game_reference)))
    for _, command, limits, params in channel:
        channel.send(_play_test(host, deal, options, [contestant(command, limits, params)] * table))


def _play_test(
    host: ProgramHost, deal: Deal, options: Options, bots: Sequence[Contestant]
) -> TestGameOutcome:
    deadline = time.monotonic() + LONGEST_TEST_SECONDS
    start_seconds = bots[0].limits.start_ms / 1000

    def has_seen_enough(has_answer: bool) -> bool:
        return time.monotonic() > deadline + (0 if has_answer else start_seconds)

    try:
        played = host.play(deal, options, bots, has_seen_enough)
    # A bot may upset the program only by meeting itself. If the game is broken, play will show it.
    except (SeenEnough, GameFault):
        return TestGameOutcome(moved=True)
    moved = any(turn.move is not None for turn in played.turns)
    for turn in (turn for turn in played.turns if turn.forfeit):
        said = played.stderr.get(turn.seat, b"").decode(errors="replace")
        return TestGameOutcome(moved, turn.forfeit, turn.detail or "", said)
    return TestGameOutcome(moved)
