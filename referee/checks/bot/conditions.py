"""Settles the options, limits and sandbox for a check, and builds the bot under them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.base.bot_settings import NO_PARAMS, BotFlags, BotSettings, Params
from referee.base.limits import Limits
from referee.base.seeds import seed_or_new
from referee.base.text import pick, quoted
from referee.bots.build import build, open_sandbox
from referee.bots.file_kinds import is_archive
from referee.bots.finder import Finder
from referee.bots.interpreter import chosen_python
from referee.bots.spec import Entry, load
from referee.bots.workspace import Workspaces
from referee.checks.bot.examiner import DEFAULT_SEED, Examiner
from referee.checks.bot.steps import TITLES, BotStep, failed_build
from referee.engine.dialects import check_params
from referee.engine.preflight import check_compatible
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.sandbox import Sandbox
from referee.errors import BuildError, InputError, RunError
from referee.games import Game, Options
from referee.games.catalog import check_player_count
from referee.games.options import Value, settle_options, spelled
from referee.games.sides import sides_of

if TYPE_CHECKING:
    from referee.contest.file import ContestFile


class Conditions(NamedTuple):
    game: Game
    options: Options
    limits: Limits
    tables: Sequence[int]
    sandbox: Sandbox | None
    alone: bool  # the bot runs in a copy of its own files
    finder: Finder
    params: Params = NO_PARAMS

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "options": dict(self.options),
            "limits": self.limits.to_json(),
            "params": dict(self.params),
            "sandbox": self.sandbox is not None,
        }


def settle_conditions(
    game: Game,
    entry: Entry,
    options: Mapping[str, str],
    flags: BotFlags,
    sandbox: bool,
    contest_file: Path | None,
    warn: Callable[[str], None],
    python: str | None = None,
) -> Conditions:
    """What the user gave, over a contest's settings or the defaults."""
    box = open_sandbox() if sandbox else None
    if contest_file is None:
        settled, limits = settle_options(game.options, options), flags.shared()
        games_at_once(1, limits.cores)
        tables = _tables(game, settled, game.players)
        finder = Finder(chosen_python(python))
        conditions = Conditions(game, settled, limits, tables, box, sandbox, finder)
        return _for_bot(conditions, entry, flags)
    from referee.contest.file import read_contest_file

    contest = read_contest_file(contest_file)
    if contest.game.name != game.name:
        raise InputError(f"{contest_file} is a contest of {contest.game.name}, not of {game.name}")
    settled, tables = _first_stage(contest, options, warn)
    limits = flags.shared(contest.limits)
    if box is None and contest.sandbox is not False:
        try:
            box = open_sandbox()
        except RunError as error:
            cause = str(error).partition("\n")[0]
            warn(f"warning: the contest uses a sandbox, and this check cannot: {cause}")
    params, finder = _entered_params(contest, entry), contest.finder(python)
    conditions = Conditions(game, settled, limits, tables, box, True, finder, params)
    return _for_bot(conditions, entry, flags)


def _first_stage(
    contest: "ContestFile", given: Mapping[str, str], warn: Callable[[str], None]
) -> tuple[dict[str, Value], list[int]]:
    """Its options, under those `given`, and the tables of every stage that shares them."""
    game, by_stage = contest.game, []
    for keys in contest.stage_keys:
        written = {**contest.options, **keys.options}
        kept = {name: value for name, value in written.items() if not pick(name, given)}
        by_stage.append(settle_options(game.options, {**kept, **given}))
    first, tables = by_stage[0], []
    for stage, options in zip(contest.stages, by_stage, strict=True):
        if options == first:
            tables.append(stage.table)
        else:
            flags = [f"--option {k}={spelled(v)}" for k, v in options.items() if v != first[k]]
            warn(f"note: for the stage {quoted(stage.name)}, check again with {' '.join(flags)}")
    return first, _tables(game, first, tables)


def _entered_params(contest: "ContestFile", entry: Entry) -> Params:
    """Those of the contest's line that has this bot's name, or else its path."""
    lines = [line for line in contest.bots if line.name == entry.name]
    if isinstance(entry.target, Path) and not lines:
        base, path = contest.path.parent, entry.target.resolve()
        lines = [
            line for line in contest.bots if line.params and (base / line.spec).resolve() == path
        ]
    return lines[0].params if lines else NO_PARAMS


def _tables(game: Game, options: Options, wanted: Sequence[int]) -> list[int]:
    """Those that the options allow. It is an error if they allow none."""
    allowed = [table for table in wanted if sides_of(game, table, options)]
    if not allowed:
        check_player_count(game, min(wanted), options)
    return allowed


def _for_bot(conditions: Conditions, entry: Entry, flags: BotFlags) -> Conditions:
    """With what the flags give the bot under check, which they need not name."""
    if not (flags.params or flags.own_limits or conditions.params):
        return conditions
    name, dialect = entry.name, None
    with suppress(BuildError):  # which `checked` reports
        source = load(entry, alone=conditions.alone, finder=conditions.finder)
        name, dialect = source.name, source.recipe.dialect
    own = flags.for_one_bot([name, entry.name], conditions.limits)
    params = {**conditions.params, **own.params}
    if dialect:
        check_params(dialect, name, params)
    return conditions._replace(limits=own.limits_over(conditions.limits), params=params)


def checked(
    entry: Entry,
    conditions: Conditions,
    only: Sequence[str],
    seed: str | None,
    patience_ms: int,
    workspaces: Workspaces,
) -> Iterator[BotStep]:
    """Build a bot, and then run the steps named in `only`, or all of them."""
    game, options, limits, tables, sandbox, alone, finder, params = conditions
    try:
        source = load(entry, alone=alone, finder=finder)
        command = build(source, limits.memory_mb, sandbox or workspaces)
        check_compatible(source.name, command, game, options, limits, params)
    except BuildError as error:
        is_file = isinstance(entry.target, Path) and entry.target.is_file()
        yield failed_build(error, alone and is_file and not is_archive(str(entry.target)))
        yield from (BotStep(name, "skip") for name in only or TITLES if name != "builds")
        return
    facts = ["in a sandbox"] if sandbox else []
    facts += [f"it runs {source.choice}"] if source.choice else []
    yield BotStep("builds", "pass", "; ".join(facts))
    seed = DEFAULT_SEED if seed is None else seed_or_new(seed)
    examiner = Examiner(game, options, limits, tables=tables, seed=seed, patience_ms=patience_ms)
    yield from examiner.examine(command, only, BotSettings(params))
