"""Settles the options, limits and sandbox for a check, and builds the bot under them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.limits import Limits, merge_limits
from referee.base.seeds import seed_or_new
from referee.base.text import pick
from referee.bots.build import build, open_sandbox
from referee.bots.spec import Entry, load
from referee.catalog import check_player_count
from referee.check.bot.examiner import DEFAULT_SEED, Examiner
from referee.check.bot.steps import TITLES, BotStep, failed_build
from referee.errors import BuildError, InputError, RunError
from referee.games import Game, Options
from referee.games.options import settle_options
from referee.games.sides import sides_of
from referee.processes.cores import games_at_once
from referee.processes.sandbox import Sandbox


class Conditions(NamedTuple):
    game: Game
    options: Options
    limits: Limits
    tables: Sequence[int]
    sandbox: Sandbox | None
    alone: bool  # the bot runs in a copy of its own files

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "options": dict(self.options),
            "limits": asdict(self.limits),
            "sandbox": self.sandbox is not None,
        }


def settle_conditions(
    game: Game,
    options: Mapping[str, str],
    limit_flags: Mapping[str, object],
    sandbox: bool,
    contest_file: Path | None,
    warn: Callable[[str], None],
) -> Conditions:
    """What the user gave, over a contest's settings or the defaults."""
    box = open_sandbox() if sandbox else None
    if contest_file is None:
        settled, limits = settle_options(game.options, options), merge_limits(Limits(), limit_flags)
        games_at_once(1, limits.cores)
        return Conditions(game, settled, limits, _tables(game, settled, game.players), box, sandbox)
    from referee.contest.file import read_contest_file

    contest = read_contest_file(contest_file)
    if contest.game.name != game.name:
        raise InputError(f"{contest_file} is a contest of {contest.game.name}, not of {game.name}")
    kept = {name: value for name, value in contest.options.items() if not pick(name, options)}
    settled = settle_options(game.options, {**kept, **options})
    limits = merge_limits(contest.limits, limit_flags)
    if box is None and contest.sandbox is not False:
        try:
            box = open_sandbox()
        except RunError as error:
            cause = str(error).partition("\n")[0]
            warn(f"warning: the contest uses a sandbox, and this check cannot: {cause}")
    tables = _tables(game, settled, [stage.table for stage in contest.stages])
    return Conditions(game, settled, limits, tables, box, True)


def _tables(game: Game, options: Options, wanted: Sequence[int]) -> list[int]:
    """Those that the options allow. It is an error if they allow none."""
    allowed = [table for table in wanted if sides_of(game, table, options)]
    if not allowed:
        check_player_count(game, min(wanted), options)
    return allowed


def checked(
    entry: Entry, conditions: Conditions, only: Sequence[str], seed: str | None, patience_ms: int
) -> Iterator[BotStep]:
    """Build a bot, and then run the steps named in `only`, or all of them."""
    game, options, limits, tables, sandbox, alone = conditions
    try:
        command = build(load(entry, alone=alone), limits.memory_mb, sandbox)
    except BuildError as error:
        is_file = isinstance(entry.target, Path) and entry.target.is_file()
        yield failed_build(error, alone and is_file and not str(entry.target).endswith(".zip"))
        yield from (BotStep(name, "skip") for name in only or TITLES if name != "builds")
        return
    yield BotStep("builds", "pass", "in a sandbox" if sandbox else "")
    seed = DEFAULT_SEED if seed is None else seed_or_new(seed)
    examiner = Examiner(game, options, limits, tables=tables, seed=seed, patience_ms=patience_ms)
    yield from examiner.examine(command, only)
