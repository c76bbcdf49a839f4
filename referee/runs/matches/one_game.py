"""Everything that must be settled before one game is played."""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from referee.base.bot_settings import BotFlags
from referee.base.files import write_whole
from referee.base.seeds import derive, seed_or_new
from referee.bots.build import build, open_sandbox
from referee.bots.finder import Finder
from referee.bots.interpreter import chosen_python
from referee.bots.source import Choice
from referee.bots.spec import load_seats
from referee.bots.workspace import WRITTEN_FOLDER, Workspaces
from referee.engine.dialects import check_params
from referee.engine.game_process import find_game
from referee.engine.launcher import SeatTrace
from referee.engine.logs.model import Log
from referee.engine.processes.cores import games_at_once
from referee.engine.seats import AskPerson
from referee.engine.vetting import vet
from referee.errors import InputError
from referee.games import Deal, Dice, Game
from referee.games.catalog import check_player_count, reference_to
from referee.games.options import settle_options
from referee.games.sides import Sides, sides_of
from referee.runs.folder.own_files import LOG, prepare_to_write
from referee.runs.workers.games import Setup
from referee.runs.workers.single import play_one


class OneGame(NamedTuple):
    game: Game
    setup: Setup
    names: list[str]  # by side
    seed: str
    deal: Deal
    choices: Mapping[str, Choice]  # of a main file, for the bots that hold several programs

    @property
    def sides(self) -> Sides:
        return sides_of(self.game, len(self.names), self.setup.options)

    @property
    def seat_names(self) -> list[str]:
        return [self.names[side] for side in self.sides]

    @property
    def has_person(self) -> bool:
        return len(self.setup.commands) < len(self.names)

    def play(
        self,
        trace: SeatTrace | None = None,
        ask_person: AskPerson | None = None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> tuple[Log, dict[int, bytes]]:
        """The log, and the end of each seat's stderr."""
        if self.has_person and ask_person is None:
            raise InputError("a person can only take a seat in the `referee play` command")
        log, stderr = play_one(
            self.setup, self.names, self.seed, self.deal, trace, ask_person, meanwhile
        )
        seeded = self.game.deal(Dice(self.seed), len(self.names), self.setup.options)
        log.fixed_deal = self.deal != seeded
        return log, stderr


def prepare_game(
    reference: str | Path,
    bots: Sequence[str | Path],
    flags: BotFlags,
    workspaces: Workspaces,
    *,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    deal_file: Path | None = None,
    deals: Sequence[str | Path] = (),
    warn: Callable[[str], None] = lambda _: None,
    sandbox: bool = False,
    python: str | Path | None = None,
) -> OneGame:
    game = find_game(reference)
    settled = settle_options(game.options, options or {})
    check_player_count(game, len(bots), None if deal_file else settled)
    limits = flags.shared()
    games_at_once(1, limits.cores)
    if deal_file and deals:
        raise InputError("--deal plays one deal and --deals draws one; give only one of the two")
    if deals:
        from referee.runs.deals.files import read_pool

        seed = seed_or_new(seed)
        pool = read_pool(deals, game, len(bots), settled, warn)
        deal = pool[Dice(derive(seed, "pool")).below(pool.count)].deal
    elif deal_file:
        from referee.runs.deals.files import read_deal

        deal, settled, logged_seed = read_deal(deal_file, game, len(bots), options or {})
        check_player_count(game, len(bots), settled)
        seed = seed_or_new(logged_seed if seed is None else seed)
    else:
        seed = seed_or_new(seed)
        deal = game.deal(Dice(seed), len(bots), settled)
    sources = load_seats(bots, game.name, alone=sandbox, finder=Finder(chosen_python(python)))
    programs = {name: source for name, source in sources.items() if source}
    own = flags.by_bot(programs, limits)
    for name, source in programs.items():
        check_params(source.recipe.dialect, name, own[name].params)
    where = open_sandbox() if sandbox else workspaces
    commands = {
        name: build(source, own[name].limits_over(limits).memory_mb, where)
        for name, source in programs.items()
    }
    for name, command in commands.items():
        vet(name, command, game, settled, own[name].limits_over(limits), own[name].params)
    hashes = {name: source.digest for name, source in programs.items()}
    setup = Setup(reference_to(game), settled, limits, hashes, commands, own=own)
    choices = {n: bot.choice for n, bot in programs.items() if bot.choice and bot.choice.rivals}
    return OneGame(game, setup, list(sources), seed, deal, choices)


def prepare_log(path: Path) -> None:
    """Refuse a place for the log before the game is played."""
    prepare_to_write(path, LOG)


def stderr_beside(log: Path, seat: int, is_rewritten: bool) -> Path:
    """The file for a seat's stderr. One that is there is ours only if the log `is_rewritten`."""
    marks = chain([""], (f"-{number}" for number in count(2)))
    paths = (log.with_name(f"{log.stem}.seat{seat}{mark}.txt") for mark in marks)
    return next(path for path in paths if is_rewritten or not os.path.lexists(path))


def writes_beside(log: Path) -> Path:
    """The folder for what the bots of a game write in their copies."""
    return log.with_name(f"{log.stem}.{WRITTEN_FOLDER}")


def save_game(path: Path, log: Log) -> None:
    from referee.engine.logs.write import fitted_log

    write_whole(path.resolve() if path.is_symlink() else path, fitted_log(log))
