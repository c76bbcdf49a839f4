"""The public functions. They print nothing, and raise only `RefereeError`."""

import shutil
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import TYPE_CHECKING, Any, ParamSpec, TypedDict, TypeVar, Unpack, get_args

from referee.base.files import new_output_folder
from referee.base.text import quote
from referee.base.units import parse_time
from referee.bots.copies.workspace import WRITTEN_FOLDER, Workspaces
from referee.engine.bot_settings import read_bot_flags
from referee.engine.game_process import find_game
from referee.engine.limits import WRITTEN_LIMITS
from referee.engine.logs.model import Log
from referee.engine.logs.read import load_log
from referee.errors import InputError, RunError, explain
from referee.runs.matches.record import SprtSettings
from referee.runs.matches.result import MatchResult
from referee.runs.matches.run import MatchRequest, run_match
from referee.runs.one_game import prepare_game, prepare_log, save_game, writes_beside
from referee.runs.options import Observer, RunOptions
from referee.runs.programs import Run
from referee.stats.sprt import LOGISTIC, read_model

if TYPE_CHECKING:
    from referee.checks.rerun_games import RerunSummary
    from referee.checks.review.result import Review
    from referee.contest.one_grade import GradeResult
    from referee.contest.result import ContestResult
    from referee.engine.pettingzoo_env import Environment
    from referee.engine.stepping import AnyGame, Table
    from referee.runs.leagues.result import LeagueResult
    from referee.runs.tuning.result import TuningResult
    from referee.server.client import Verdict

__all__ = [
    "environment",
    "export",
    "grade",
    "league",
    "load_log",
    "match",
    "play",
    "report",
    "rerun",
    "review",
    "serve",
    "start",
    "start_from",
    "submit",
    "tournament",
    "tune",
]

P = ParamSpec("P")
T = TypeVar("T")
Paths = str | Path | Sequence[str | Path]
# "1s" for every bot, "new=2s" for one, a list of those, or values by name.
Limit = str | Sequence[str] | Mapping[str, str] | None
# Each bot's parameters under its name, and any for every bot under "".
ParamsByBot = Mapping[str, Mapping[str, object]] | None
# A rule of adjudication, as the command line writes it or as a mapping.
Rule = str | Mapping[str, object] | None


class GameFlags(TypedDict, total=False):
    """The keywords of every function that plays. One that is None has its flag's default."""

    seed: str | int | None
    options: Mapping[str, object] | None
    params: ParamsByBot
    tc: Limit
    move_time: Limit
    bank: Limit
    increment: Limit
    start_time: Limit
    memory: Limit
    clock: bool | None
    cores: int | None
    draw: Rule
    resign: Rule
    max_moves: int | None
    sandbox: bool | None
    python: str | Path | None


class RunFlags(GameFlags, total=False):
    """The keywords of every function that plays many games."""

    jobs: int | None
    cluster: str | None
    stop: Event | None
    on_update: Callable[[Path], None] | None


def _public(function: Callable[P, T]) -> Callable[P, T]:
    """Let a function raise only our own errors, and have `help` list the keywords of `**flags`."""
    listed = list(signature(function).parameters.values())
    if listed[-1].kind is Parameter.VAR_KEYWORD:
        [flags] = get_args(listed.pop().annotation)
        for name, hint in flags.__annotations__.items():
            listed.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hint))
    full = signature(function).replace(parameters=listed)

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            full.bind(*arguments, **keywords)
        except TypeError as error:
            raise InputError(f"{function.__name__}() {error}") from None
        try:
            return function(*arguments, **keywords)
        except Exception as error:
            known = explain(error)
            if known is error:
                raise
            raise known from error

    call.__dict__["__signature__"] = full
    return call


def _options(
    flags: Mapping[str, Any], out: str | Path | None = None, deals: Paths = (), fresh: bool = False
) -> RunOptions:
    """Return the options that a function's keywords ask for."""
    given = {name: value for name, value in flags.items() if value is not None}
    _check_counts(jobs=given.get("jobs"), cores=given.get("cores"))
    limits = {**given.pop("limits", {})}
    limits |= {name: given.pop(name) for name in ("tc", *WRITTEN_LIMITS) if name in given}
    return RunOptions(
        out=Path(out) if out else None,
        deals=_paths(deals),
        fresh=fresh,
        game_options=given.pop("options", {}),
        flags=read_bot_flags(limits, given.pop("params", None)),
        **given,
    )


def _listed(bots: Sequence[str | Path]) -> list[str | Path]:
    if isinstance(bots, str | Path):
        raise InputError("give the bots as a list, one for each seat")
    return list(bots)


def _paths(given: Paths) -> list[str | Path]:
    return [given] if isinstance(given, str | Path) else list(given or ())


def _check_counts(**counts: object) -> None:
    for name, count in counts.items():
        if count is not None and type(count) is not int:
            raise InputError(f"{name} takes an int, not the {type(count).__name__} {quote(count)}")


def _sprt(bounds: tuple[float, float], alpha: float, beta: float, model: str) -> SprtSettings:
    match bounds:
        case [int() | float() as elo0, int() | float() as elo1]:
            return SprtSettings(elo0, elo1, alpha, beta, read_model(model))
    raise InputError(f"sprt takes two Elo leads, as in (0, 10), not {quote(bounds)}")


@_public
def play(
    game: str | Path,
    bots: Sequence[str | Path],
    *,
    deal: str | Path | None = None,
    deals: Paths = (),
    log: str | Path | None = None,
    from_log: str | Path | None = None,
    turn: int | None = None,
    **flags: Unpack[GameFlags],
) -> Log:
    """Play one game, with `bots` in seat order. Its log is written only if `log` names a file."""
    options = _options(flags, deals=deals)
    _check_counts(turn=turn)
    deal_file, earlier = (Path(file) if file else None for file in (deal, from_log))
    if log:
        prepare_log(Path(log), earlier)
    with Workspaces(writes_beside(Path(log)) if log else None, in_place=True) as workspaces:
        run = Run(find_game(game), options, Observer(), workspaces)
        played, _ = prepare_game(run, _listed(bots), deal_file, earlier, turn).play()
    if log:
        save_game(Path(log), played)
    return played


@_public
def match(
    game: str | Path,
    bots: Sequence[str | Path],
    *,
    games: int | None = None,
    sprt: tuple[float, float] | None = None,
    sprt_model: str = LOGISTIC,
    alpha: float = 0.05,
    beta: float = 0.05,
    field: Paths = (),
    table: int | None = None,
    deals: Paths = (),
    out: str | Path | None = None,
    keep: bool = True,
    fresh: bool = False,
    **flags: Unpack[RunFlags],
) -> MatchResult:
    """Play two bots against each other on duplicate deals, or resume the match in `out`.

    Without `keep`, it is played in a temporary folder, which is then removed. Any files that a bot
    wrote in its own folder go to referee-out/.
    """
    if out and not keep:
        raise InputError("out keeps a match and keep=False removes it; give only one of the two")
    _check_counts(games=games, table=table)
    test = _sprt(sprt, alpha, beta, sprt_model) if sprt else None
    request = MatchRequest(game, _listed(bots), _paths(field), table, games, test)
    options = _options(flags, out, deals, fresh)
    if keep:
        return run_match(request, options, Observer())
    with TemporaryDirectory(prefix="referee-") as folder:
        try:
            result = run_match(request, replace(options, out=Path(folder)), Observer())
            return replace(result, kept=False)
        finally:
            for written in Path(folder).glob(f"{WRITTEN_FOLDER}/*"):
                shutil.move(written, new_output_folder(WRITTEN_FOLDER))


@_public
def league(
    game: str | Path = "",
    bots: Sequence[str | Path] = (),
    *,
    out: str | Path,
    contest: str | Path | None = None,
    games: int | None = None,
    table: int | None = None,
    retire: str | Sequence[str] = (),
    deals: Paths = (),
    fresh: bool = False,
    **flags: Unpack[RunFlags],
) -> "LeagueResult":
    """Create or open the league in `out`, add `bots`, and play `games` more.

    Whatever is left out is as the league was made. Bots from a glob or a download bring the sandbox
    with them, unless `sandbox` is False. A `contest` file gives the game, the bots and the roster.
    """
    from referee.runs.leagues.run import LeagueRequest, run_league

    _check_counts(games=games, table=table)
    retiring = [retire] if isinstance(retire, str) else list(retire)
    request = LeagueRequest(game, _listed(bots), games, table, retiring)
    options = _options(flags, out, deals, fresh)
    if contest:
        from referee.contest.league import run_contest_league

        return run_contest_league(Path(contest), request, options, Observer())
    return run_league(request, options, Observer())


@_public
def tune(
    game: str | Path,
    bot: str | Path,
    param: Mapping[str, Sequence[float] | str] | Sequence[str] = (),
    *,
    against: Paths = (),
    table: int | None = None,
    games: int | None = None,
    confirm: int | None = None,
    deals: Paths = (),
    out: str | Path | None = None,
    fresh: bool = False,
    **flags: Unpack[RunFlags],
) -> "TuningResult":
    """Search the parameters in `param`, as in `{"depth": (3, 1, 8)}`, and test the best.

    `params` fixes others, as it does in a match.
    """
    from referee.runs.tuning.parameter import read_parameters
    from referee.runs.tuning.run import TuningRequest, run_tuning

    _check_counts(games=games, confirm=confirm, table=table)
    if not isinstance(bot, str | Path):
        raise InputError(f"tune takes one bot, not {quote(bot)}")
    parameters = read_parameters(param)
    request = TuningRequest(game, bot, parameters, _paths(against), table, games, confirm)
    return run_tuning(request, _options(flags, out, deals, fresh), Observer())


@_public
def tournament(
    path: str | Path,
    *,
    out: str | Path | None = None,
    league: str | Path | None = None,
    redo: str | None = None,
    admit: str | Sequence[str] = (),
    regrade: str | Sequence[str] = (),
    until: str | None = None,
    limits: Mapping[str, object] | None = None,
    **flags: Unpack[RunFlags],
) -> "ContestResult":
    """Run the contest that a file describes, or resume it in `out`.

    The keywords override what the file says. `limits` holds limits as the file writes them. The
    bots of a `league` enter in place of the file's.
    """
    from referee.contest.run import ContestRequest, run_contest

    late = [admit] if isinstance(admit, str) else list(admit)
    again = [regrade] if isinstance(regrade, str) else list(regrade)
    options = _options({**flags, "limits": limits}, out)
    request = ContestRequest(Path(path), redo, late, until, again, Path(league) if league else None)
    return run_contest(request, options, Observer())


@_public
def grade(
    path: str | Path,
    bot: str | Path,
    *,
    gradescope: str | Path | None = None,
    stage: str | None = None,
    out: str | Path | None = None,
    **flags: Unpack[RunFlags],
) -> "GradeResult":
    """Mark one submission by a contest file's benchmark. A broken bot fails, and raises nothing.

    `gradescope` names a file for Gradescope's results.json.
    """
    from referee.contest.one_grade import grade_bot
    from referee.output.gradescope import reserving, write_results

    results = Path(gradescope) if gradescope else None
    with reserving(results):
        result = grade_bot(Path(path), bot, stage, _options(flags, out), Observer())
        if results:
            write_results(results, result)
    return result


@_public
def report(
    out: str | Path,
    *,
    until: str | None = None,
    game: str | Path | None = None,
    entrant: str | Sequence[str] = (),
    all_entrants: bool = False,
) -> Path:
    """Make the site of a run, and return its first page. `game` is for a game that is a file.

    `entrant` and `all_entrants` make private bundles instead. The second returns links.csv.
    """
    from referee.output.site.build import build_site
    from referee.output.site.bundle import build_bundles
    from referee.runs.record import read_settings

    out = Path(out)
    rules = read_settings(out).find_game(find_game(game) if game else None)
    names = [entrant] if isinstance(entrant, str) else entrant
    built = (
        build_bundles(out, names, all_entrants, rules, until)
        if names or all_entrants
        else build_site(out, rules, until=until)
    )
    if built.faults:
        raise RunError(f"{built.faults[0]}; that game has no replay")
    return built.page


@_public
def serve(
    path: str | Path,
    *,
    out: str | Path,
    host: str = "127.0.0.1",
    port: int = 8000,
    deals: Paths = (),
    jobs: int | None = None,
    upload_size: str | None = None,
    uploads_per_hour: int | None = None,
    disk_per_entrant: str | None = None,
    ladder_games: int | None = None,
    stop: Event | None = None,
    on_start: Callable[[str], None] = lambda url: None,
    on_message: Callable[[str], None] = lambda message: None,
) -> None:
    """Run the season that a contest file describes, until another thread sets `stop`.

    `on_start` is given the server's URL, and `on_message` each warning and piece of news.
    """
    from referee.server.run import Address, serve_season
    from referee.server.season import Season, read_limits

    _check_counts(jobs=jobs, uploads_per_hour=uploads_per_hour, ladder_games=ladder_games)
    limits = read_limits(upload_size, uploads_per_hour, disk_per_entrant, ladder_games)
    season = Season(Path(path), Path(out), limits, jobs, _options({}, deals=deals).deals)
    serve_season(
        season, Address(host, port), lambda report: on_message(report.text), on_start, stop
    )


@_public
def submit(url: str, bot: str | Path, *, token: str | None = None) -> "Verdict":
    """Hand a bot in to a season's server, and return its verdict once it plays or is refused.

    Without a `token`, it takes the one in the URL, or else that in REFEREE_TOKEN.
    """
    from referee.server.client import submit_bot, token_in

    return submit_bot(url, Path(bot), token or token_in(url))


@_public
def review(
    path: str | Path,
    *,
    played_as: str | None = None,
    games: int | None = None,
    playouts: int | None = None,
    jobs: int | None = None,
    game: str | Path | None = None,
) -> "Review":
    """Find the moves that cost most in a log, a run or a folder, and save them for its replays."""
    from referee.checks.review.run import Reviewer

    _check_counts(games=games, playouts=playouts, jobs=jobs)
    given = find_game(game) if game else None
    return Reviewer(Path(path), played_as, given, games, playouts, warnings.warn).run(jobs)


@_public
def start(
    game: "AnyGame",
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    seed: str | int | None = None,
    deal: dict[str, Any] | None = None,
) -> "Table":
    """Start a game to play one move at a time. A seed gives the same deal as it does in `play`."""
    from referee.engine.stepping import load_rules, start_table

    _check_counts(players=players)
    return start_table(load_rules(game), players, options, seed, deal)


@_public
def start_from(log: Log | str | Path, turn: int, *, game: "AnyGame | None" = None) -> "Table":
    """Return a logged game as it stood before a turn, to play on one move at a time."""
    from referee.engine.stepping import load_rules, table_at

    _check_counts(turn=turn)
    return table_at(log, turn, load_rules(game) if game else None)


@_public
def environment(
    game: "AnyGame",
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    render_mode: str | None = None,
    actions: int | None = None,
) -> "Environment":
    """Return a game as a PettingZoo `AECEnv`. `actions` is for a game with no `action_names`."""
    from referee.engine.stepping import load_rules

    try:
        from referee.engine.pettingzoo_env import Environment
    except ModuleNotFoundError as error:
        raise InputError(
            f"environments come with the extra referee[pettingzoo] ({error})."
            ' In a checkout of referee, run: pip install ".[pettingzoo]"'
        ) from None
    _check_counts(players=players, actions=actions)
    return Environment(load_rules(game), players, options, render_mode, actions)


@_public
def export(path: str | Path, to: str | Path, *, game: str | Path | None = None) -> int:
    """Write a log, a folder of logs or a run in the form of `to`'s suffix, and count the games."""
    from referee.output.exports import export_games

    return export_games(Path(path), Path(to), find_game(game) if game else None)


@_public
def rerun(
    path: str | Path,
    bot: str | Path,
    *,
    played_as: str | None = None,
    turn: int | None = None,
    params: ParamsByBot = None,
    memory: Limit = None,
    patience: str | None = None,
    jobs: int | None = None,
    game: str | Path | None = None,
    sandbox: bool = False,
    python: str | Path | None = None,
) -> "RerunSummary":
    """Find where `bot` first differs in each game under `path` that `played_as` played."""
    from referee.checks.rerun_games import PATIENCE, RerunBot, rerun_games

    _check_counts(turn=turn, jobs=jobs)
    path, flags = Path(path), read_bot_flags({"memory": memory}, params)
    with Workspaces(in_place=True) as workspaces:
        return rerun_games(
            path,
            RerunBot(bot, workspaces, flags, sandbox, python, path if path.is_dir() else None),
            played_as,
            patience_ms=parse_time(patience or PATIENCE),
            given=find_game(game) if game else None,
            last_turn=turn,
            jobs=jobs,
        )
