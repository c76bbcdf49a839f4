"""Prepares and plays one game, by the same steps as a run but with no folder or record."""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from referee.base.files import write_whole
from referee.base.seeds import derive, seed_or_new
from referee.base.text import pick
from referee.bots.copies.workspace import WRITTEN_FOLDER
from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import find_python
from referee.bots.source import Choice
from referee.bots.spec import load_seats
from referee.engine.launcher import SeatTrace
from referee.engine.logs.model import Log, Turn
from referee.engine.processes.cores import games_at_once
from referee.engine.seats import AskPerson
from referee.errors import InputError
from referee.games import Dice, Game
from referee.games.catalog import check_player_count, reference_to
from referee.games.interface import Deal
from referee.games.options import Options, settle_options
from referee.games.outside import require_listed_moves
from referee.games.sides import Sides, sides_of
from referee.runs.chess_clock import with_chess_clock
from referee.runs.folder.beside_logs import stderr_names
from referee.runs.folder.own_files import LOG, prepare_to_write
from referee.runs.programs import Programs, Run, build_bots, check_own_params, try_params
from referee.runs.workers.games import Setup
from referee.runs.workers.single import play_one


class OneGame(NamedTuple):
    """A game that is ready to be played, with its bots built."""

    game: Game
    setup: Setup
    names: list[str]  # by side
    seed: str
    deal: Deal
    choices: Mapping[str, Choice]  # of a main file, for the bots that hold several programs
    opening: Sequence[Turn] = ()  # the turns that are taken over from a log

    @property
    def sides(self) -> Sides:
        """The side of each seat."""
        return sides_of(self.game, len(self.names), self.setup.options)

    @property
    def seat_names(self) -> list[str]:
        """The name of the bot or person in each seat."""
        return [self.names[side] for side in self.sides]

    @property
    def has_person(self) -> bool:
        """Whether a person plays one of the sides."""
        return len(self.setup.commands) < len(self.names)

    def play(
        self,
        trace: SeatTrace | None = None,
        ask_person: AskPerson | None = None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> tuple[Log, dict[int, bytes]]:
        """Play the game, and return its log and the end of each seat's stderr."""
        if self.has_person and ask_person is None:
            raise InputError("a person can only take a seat in the `referee play` command")
        log, stderr = play_one(
            self.setup, self.names, self.seed, self.deal, trace, ask_person, meanwhile, self.opening
        )
        seeded = self.game.deal(Dice(self.seed), len(self.names), self.setup.options)
        log.fixed_deal = self.deal != seeded
        log.from_turn = len(self.opening) + 1
        return log, stderr


def prepare_game(
    run: Run,
    bots: Sequence[str | Path],
    deal_file: Path | None = None,
    from_log: Path | None = None,
    turn: int | None = None,
) -> OneGame:
    """Settle the deal, and find and build a bot for each side.

    With `from_log`, the deal and the turns before `turn` are that log's.
    """
    game, sandbox = run.game, bool(run.options.sandbox)
    options = with_chess_clock(game, run.options)
    opening: list[Turn] = []
    if from_log is None and turn is None:
        deal, game_options, seed = _choose_deal(run, len(bots), deal_file)
    elif from_log is None or turn is None:
        raise InputError(
            "--from LOG and --turn N go together: bots play on from that turn of the log"
        )
    elif deal_file or options.deals:
        raise InputError("--from plays the deal of its log, so leave out --deal and --deals")
    else:
        deal, game_options, seed, opening = _read_opening(run, len(bots), from_log, turn)
    shared = options.flags.shared()
    games_at_once(1, shared.cores)  # refuses more cores than the machine has
    finder = Finder(find_python(options.python))
    seats = load_seats(bots, game.name, alone=sandbox, finder=finder)
    if None in seats.values():
        require_listed_moves(game, "a person's seat")
    programs = Programs(sources={name: source for name, source in seats.items() if source})
    own = options.flags.by_bot(programs.sources, shared)
    check_own_params(programs, own)
    limits = {name: each.limits_over(shared) for name, each in own.items()}
    build_bots(run, programs, limits, sandbox)
    for name in own:
        try_params(run, programs, name, game_options, limits[name], own[name].params)
    programs.raise_failure(own)
    sources = programs.sources.items()
    hashes = {name: source.digest for name, source in sources}
    setup = Setup(reference_to(game), game_options, shared, hashes, programs.commands, own=own)
    choices = {name: bot.choice for name, bot in sources if bot.choice and bot.choice.rivals}
    return OneGame(game, setup, list(seats), seed, deal, choices, opening)


def _read_opening(
    run: Run, players: int, path: Path, turn: int
) -> tuple[Deal, Options, str, list[Turn]]:
    """Return a log's deal, options and seed, and its turns before `turn`."""
    from referee.engine.logs.read import load_log
    from referee.engine.replay import game_of, start_position
    from referee.engine.stepping import turns_before

    log, asked = load_log(path), run.options
    game = game_of(log, str(path), run.game)
    opening = turns_before(log, game, str(path), turn, last=len(log.turns))
    start = start_position(log, game, str(path))
    if (sides := len(set(start.sides))) != players:
        raise InputError(f"{path} is a game for {sides} bots, so name {sides}, and not {players}")
    kept = {key: value for key, value in start.options.items() if not pick(key, asked.game_options)}
    if settle_options(game.options, {**kept, **asked.game_options}) != start.options:
        raise InputError("--from plays with the options of its log, so leave out --option")
    seed = seed_or_new(log.seed if asked.seed is None else asked.seed)
    return start.deal, start.options, seed, opening


def _choose_deal(run: Run, players: int, deal_file: Path | None) -> tuple[Deal, Options, str]:
    """Return the deal from a file, a pool or the seed, with the game's options and the seed."""
    game, options = run.game, run.options
    game_options = settle_options(game.options, options.game_options)
    check_player_count(game, players, None if deal_file else game_options)
    if deal_file and options.deals:
        raise InputError("--deal plays one deal and --deals draws one; give only one of the two")
    if deal_file:
        from referee.runs.deals.files import read_deal

        deal, game_options, logged = read_deal(deal_file, game, players, options.game_options)
        check_player_count(game, players, game_options)
        return deal, game_options, seed_or_new(logged if options.seed is None else options.seed)
    seed = seed_or_new(options.seed)
    if options.deals:
        from referee.runs.deals.files import read_pool

        pool = read_pool(options.deals, game, players, game_options, run.observer.warn)
        return pool[Dice(derive(seed, "pool")).below(pool.count)].deal, game_options, seed
    return game.deal(Dice(seed), players, game_options), game_options, seed


def prepare_log(path: Path, from_log: Path | None = None) -> None:
    """Make the log's folder before the game is played, or refuse a place that will not do."""
    if from_log and path.exists() and from_log.exists() and path.samefile(from_log):
        raise InputError(
            f"--log would replace {path}, which the game starts from; name another file"
        )
    prepare_to_write(path, LOG)


def stderr_beside(log: Path, seat: int, is_rewritten: bool) -> Path:
    """Return the file for a seat's stderr. It replaces one only if the log `is_rewritten`."""
    paths = stderr_names(log, seat)
    return next(path for path in paths if is_rewritten or not os.path.lexists(path))


def writes_beside(log: Path) -> Path:
    """Return the folder for what the bots of a game write in their copies."""
    return log.with_name(f"{log.stem}.{WRITTEN_FOLDER}")


def save_game(path: Path, log: Log) -> None:
    """Write a game's log, whole or not at all, and beside it any files that a runner wrote."""
    from referee.engine.logs.write import encode_log

    if log.runner_files:
        _save_runner_files(path, log.runner_files)
    write_whole(path.resolve() if path.is_symlink() else path, encode_log(log))


def _save_runner_files(log: Path, files: Mapping[str, bytes]) -> None:
    """Write them under the log's own stem. Files in the way are replaced only if the log is."""
    tops = {name.partition("/")[0] for name in files}
    stems = (f"{log.stem}-{number}" if number > 1 else log.stem for number in count(1))
    for stem in stems:
        if log.exists() or not any(os.path.lexists(log.parent / f"{stem}.{top}") for top in tops):
            break
    for name, content in files.items():
        write_whole(log.parent / f"{stem}.{name}", content)
