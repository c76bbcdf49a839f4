"""Decides the options, limits and sandbox of a check, and then builds and checks the bot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.base.seeds import seed_or_new
from referee.base.text import pick, quote
from referee.bots.build import build, open_sandbox
from referee.bots.copies.workspace import Workspaces
from referee.bots.file_kinds import is_archive
from referee.bots.finding.finder import Finder
from referee.bots.languages.interpreter import find_python
from referee.bots.samples import refuse_sample
from referee.bots.spec import Entry, load
from referee.checks.bot.examiner import DEFAULT_SEED, Examiner
from referee.checks.bot.steps import TITLES, BotStep, failed_build
from referee.engine.bot_settings import NO_PARAMS, BotFlags, BotSettings, Params
from referee.engine.dialects import check_params
from referee.engine.limits import Limits, merge_limits
from referee.engine.preflight import check_compatible
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.sandbox import Sandbox
from referee.errors import BuildError, InputError, RunError
from referee.games import Game
from referee.games.catalog import check_player_count
from referee.games.options import Options, Value, format_value, settle_options
from referee.games.outside import OutsideGame
from referee.games.sides import sides_of
from referee.runs.chess_clock import has_chess_clock

if TYPE_CHECKING:
    from referee.contest.file import ContestFile


class Conditions(NamedTuple):
    """Everything that a bot is checked under, from the defaults, a contest file and the flags."""

    game: Game
    options: Options
    limits: Limits
    tables: Sequence[int]  # the numbers of bots to play with
    sandbox: Sandbox | None
    alone: bool  # the bot runs in a copy of its own files
    finder: Finder
    params: Params = NO_PARAMS

    def to_json(self) -> dict[str, Any]:
        """The conditions, as `referee check --json` prints them."""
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
    """Work out the conditions: the user's flags, over a contest's settings or else the defaults."""
    box = open_sandbox() if sandbox else None
    if contest_file is None:
        flags = flags.with_chess_clock() if has_chess_clock(game) else flags
        settled, limits = settle_options(game.options, options), flags.shared()
        games_at_once(1, limits.cores)
        tables = _allowed_tables(game, settled, game.players)
        finder = Finder(find_python(python))
        conditions = Conditions(game, settled, limits, tables, box, sandbox, finder)
        return _apply_bot_flags(conditions, entry, flags)
    from referee.contest.file import read_contest_file

    contest = read_contest_file(contest_file, needs_bots=False)
    if contest.game.name != game.name:
        raise InputError(f"{contest_file} is a contest of {contest.game.name}, not of {game.name}")
    settled, tables = _first_stage(contest, options, warn)
    own = contest.stage_keys[0].limits
    if has_chess_clock(game):
        flags = flags.with_chess_clock({**contest.written_limits, **own})
    limits = flags.shared(merge_limits(contest.limits, own))
    if box is None and contest.sandbox is not False:
        try:
            box = open_sandbox()
        except RunError as error:
            cause = str(error).partition("\n")[0]
            warn(f"warning: the contest uses a sandbox, and this check cannot: {cause}")
    params, finder = _params_in_contest(contest, entry), contest.finder(python)
    conditions = Conditions(game, settled, limits, tables, box, True, finder, params)
    return _apply_bot_flags(conditions, entry, flags)


def _first_stage(
    contest: "ContestFile", given: Mapping[str, str], warn: Callable[[str], None]
) -> tuple[dict[str, Value], list[int]]:
    """The options of a contest's first stage, and the table sizes of all stages that share them.

    The `given` options override the contest's. A stage with other options gets a note on how to
    check for it.
    """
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
            flags = [f"--option {k}={format_value(v)}" for k, v in options.items() if v != first[k]]
            warn(f"note: for the stage {quote(stage.name)}, check again with {' '.join(flags)}")
    return first, _allowed_tables(game, first, tables)


def _params_in_contest(contest: "ContestFile", entry: Entry) -> Params:
    """The parameters that the contest file gives this bot, found by its name or else its path."""
    lines = [line for line in contest.bots if line.name == entry.name]
    if isinstance(entry.target, Path) and not lines:
        base, path = contest.path.parent, entry.target.resolve()
        lines = [
            line for line in contest.bots if line.params and (base / line.spec).resolve() == path
        ]
    return lines[0].params if lines else NO_PARAMS


def _allowed_tables(game: Game, options: Options, wanted: Sequence[int]) -> list[int]:
    """The `wanted` table sizes that the options allow. It is an error if they allow none."""
    allowed = [table for table in wanted if sides_of(game, table, options)]
    if not allowed:
        check_player_count(game, min(wanted), options)
    return allowed


def _apply_bot_flags(conditions: Conditions, entry: Entry, flags: BotFlags) -> Conditions:
    """Add the parameters and limits that the flags give this bot. They need not name it."""
    if not (flags.params or flags.own_limits or conditions.params):
        return conditions
    name, dialect = entry.name, None
    with suppress(BuildError):  # `check_bot` meets it again, and reports it
        source = load(entry, alone=conditions.alone, finder=conditions.finder)
        name, dialect = source.name, source.recipe.dialect
    own = flags.for_one_bot([name, entry.name], conditions.limits)
    params = {**conditions.params, **own.params}
    if dialect:
        check_params(dialect, name, params)
    return conditions._replace(limits=own.limits_over(conditions.limits), params=params)


def check_bot(
    entry: Entry,
    conditions: Conditions,
    only: Sequence[str],
    seed: str | None,
    patience_ms: int,
    workspaces: Workspaces,
) -> Iterator[BotStep]:
    """Build a bot, run the steps named in `only` or else all, and yield each step's result."""
    game, options, limits, tables, sandbox, alone, finder, params = conditions
    if isinstance(game, OutsideGame):
        from referee.runs.workers.outside import check_program

        check_program(game)  # first, so that its failure is not taken for the bot's
    try:
        source = load(entry, alone=alone, finder=finder)
        refuse_sample(game, source)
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
    jobs = games_at_once(None, limits.cores)
    examiner = Examiner(
        game, options, limits, tables=tables, seed=seed, patience_ms=patience_ms, jobs=jobs
    )
    yield from examiner.examine(command, only, BotSettings(params))
