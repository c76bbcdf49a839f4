"""The public functions. They print nothing, and raise only `RefereeError`."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from referee.base.bot_settings import BotFlags, read_bot_flags
from referee.base.files import new_output_folder
from referee.base.limits import WRITTEN_LIMITS, parse_time
from referee.base.text import quoted
from referee.bots.workspace import WRITTEN_FOLDER, Workspaces
from referee.engine.game_process import find_game
from referee.engine.logs.model import Log
from referee.engine.logs.read import load_log
from referee.errors import InputError, RunError, explain
from referee.runs.matches.one_game import prepare_game, prepare_log, save_game, writes_beside
from referee.runs.matches.record import SprtSettings
from referee.runs.matches.result import MatchResult
from referee.runs.matches.run import MatchRequest, run_match

if TYPE_CHECKING:
    from referee.checks.rerun_games import GamesRerun
    from referee.contest.result import ContestResult
    from referee.runs.leagues import LeagueResult
    from referee.runs.tuning.result import TuningResult

__all__ = ["export", "league", "load_log", "match", "play", "report", "rerun", "tournament", "tune"]

# "1s" for every bot, "new=2s" for one, a list of those, or values by name.
Limit = str | Sequence[str] | Mapping[str, str] | None
ParamsByBot = Mapping[str, Mapping[str, object]] | None


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        known = explain(error)
        if known is error:
            raise
        raise known from error


def _listed(bots: Sequence[str | Path]) -> list[str | Path]:
    if isinstance(bots, str | Path):
        raise InputError("give the bots as a list, one for each seat")
    return list(bots)


def _paths(given: str | Path | Sequence[str | Path]) -> list[str | Path]:
    return [given] if isinstance(given, str | Path) else list(given or ())


def _check_counts(**counts: object) -> None:
    for name, count in counts.items():
        if count is not None and type(count) is not int:
            raise InputError(f"{name} takes an int, not the {type(count).__name__} {quoted(count)}")


def _flags(params: ParamsByBot, *limits: object) -> BotFlags:
    return read_bot_flags(dict(zip(WRITTEN_LIMITS, limits, strict=True)), params)


def _sprt(bounds: tuple[float, float], alpha: float, beta: float) -> SprtSettings:
    match bounds:
        case [int() | float() as elo0, int() | float() as elo1]:
            return SprtSettings(elo0, elo1, alpha, beta)
    raise InputError(f"sprt takes two Elo leads, as in (0, 10), not {quoted(bounds)}")


@_own_errors()
def play(
    game: str | Path,
    bots: Sequence[str | Path],
    *,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    params: ParamsByBot = None,
    deal: str | Path | None = None,
    deals: str | Path | Sequence[str | Path] = (),
    log: str | Path | None = None,
    move_time: Limit = None,
    bank: Limit = None,
    increment: Limit = None,
    start_time: Limit = None,
    memory: Limit = None,
    clock: bool = True,
    cores: int = 1,
    sandbox: bool = False,
    python: str | Path | None = None,
) -> Log:
    """Play one game, with `bots` in seat order. Its log is written only if `log` names a file."""
    _check_counts(cores=cores)
    if log:
        prepare_log(Path(log))
    with Workspaces(writes_beside(Path(log)) if log else None, in_place=True) as workspaces:
        played, _ = prepare_game(
            game,
            _listed(bots),
            _flags(params, move_time, bank, start_time, memory, clock, cores, increment),
            workspaces,
            seed=seed,
            options=options,
            deal_file=Path(deal) if deal else None,
            deals=_paths(deals),
            sandbox=sandbox,
            python=python,
        ).play()
    if log:
        save_game(Path(log), played)
    return played


@_own_errors()
def match(
    game: str | Path,
    bots: Sequence[str | Path],
    *,
    games: int | None = None,
    sprt: tuple[float, float] | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
    field: str | Path | Sequence[str | Path] = (),
    table: int | None = None,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    params: ParamsByBot = None,
    deals: str | Path | Sequence[str | Path] = (),
    out: str | Path | None = None,
    keep: bool = True,
    fresh: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    move_time: Limit = None,
    bank: Limit = None,
    increment: Limit = None,
    start_time: Limit = None,
    memory: Limit = None,
    clock: bool = True,
    cores: int = 1,
    sandbox: bool = False,
    python: str | Path | None = None,
) -> MatchResult:
    """Play two bots against each other on duplicate deals, or resume the match in `out`.

    Without `keep`, it is played in a temporary folder, which is then removed. Any files that a bot
    wrote in its own folder go to referee-out/.
    """
    if out and not keep:
        raise InputError("out keeps a match and keep=False removes it; give only one of the two")
    _check_counts(games=games, table=table, jobs=jobs, cores=cores)
    request = MatchRequest(
        game,
        _listed(bots),
        field=_paths(field),
        table=table,
        games=games,
        sprt=_sprt(sprt, alpha, beta) if sprt else None,
        seed=seed,
        options=options or {},
        flags=_flags(params, move_time, bank, start_time, memory, clock, cores, increment),
        out=Path(out) if out else None,
        deals=_paths(deals),
        fresh=fresh,
        sandbox=sandbox,
        python=python,
        jobs=jobs,
        cluster=cluster,
    )
    if keep:
        return run_match(request)
    with TemporaryDirectory(prefix="referee-") as folder:
        try:
            return replace(run_match(replace(request, out=Path(folder))), kept=False)
        finally:
            for written in Path(folder).glob(f"{WRITTEN_FOLDER}/*"):
                shutil.move(written, new_output_folder(WRITTEN_FOLDER))


@_own_errors()
def league(
    game: str | Path,
    bots: Sequence[str | Path] = (),
    *,
    out: str | Path,
    games: int | None = None,
    table: int | None = None,
    retire: str | Sequence[str] = (),
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    params: ParamsByBot = None,
    deals: str | Path | Sequence[str | Path] = (),
    fresh: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    move_time: Limit = None,
    bank: Limit = None,
    increment: Limit = None,
    start_time: Limit = None,
    memory: Limit = None,
    clock: bool | None = None,
    cores: int | None = None,
    sandbox: bool | None = None,
    python: str | Path | None = None,
) -> "LeagueResult":
    """Create or open the league in `out`, add `bots`, and play `games` more.

    Whatever is left out is as the league was made. Bots from a glob or a download bring the sandbox
    with them, unless `sandbox` is False.
    """
    from referee.runs.leagues.plan import LeagueRequest, run_league

    _check_counts(games=games, table=table, jobs=jobs, cores=cores)
    request = LeagueRequest(
        game,
        _listed(bots),
        games=games,
        table=table,
        retire=[retire] if isinstance(retire, str) else list(retire),
        seed=seed,
        options=options or {},
        flags=_flags(params, move_time, bank, start_time, memory, clock, cores, increment),
        out=Path(out) if out else None,
        deals=_paths(deals),
        fresh=fresh,
        sandbox=sandbox,
        python=python,
        jobs=jobs,
        cluster=cluster,
    )
    return run_league(request)


@_own_errors()
def tune(
    game: str | Path,
    bot: str | Path,
    param: Mapping[str, Sequence[float] | str] | Sequence[str] = (),
    *,
    against: str | Path | Sequence[str | Path] = (),
    table: int | None = None,
    games: int | None = None,
    confirm: int | None = None,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    params: ParamsByBot = None,
    deals: str | Path | Sequence[str | Path] = (),
    out: str | Path | None = None,
    fresh: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    move_time: Limit = None,
    bank: Limit = None,
    increment: Limit = None,
    start_time: Limit = None,
    memory: Limit = None,
    clock: bool = True,
    cores: int = 1,
    sandbox: bool = False,
    python: str | Path | None = None,
) -> "TuningResult":
    """Search the parameters in `param`, as in `{"depth": (3, 1, 8)}`, and test the best.

    `params` fixes others, as it does in a match.
    """
    from referee.runs.tuning.parameter import read_parameters
    from referee.runs.tuning.plan import TuningRequest, run_tuning

    _check_counts(games=games, confirm=confirm, table=table, jobs=jobs, cores=cores)
    if not isinstance(bot, str | Path):
        raise InputError(f"tune takes one bot, not {quoted(bot)}")
    if not param and isinstance(params, Mapping):  # the ranges, under the likelier name
        param, params = cast("Mapping[str, str]", params), None
    request = TuningRequest(
        game,
        [bot],
        parameters=read_parameters(param),
        field=_paths(against),
        table=table,
        games=games,
        confirm_games=confirm,
        seed=seed,
        options=options or {},
        flags=_flags(params, move_time, bank, start_time, memory, clock, cores, increment),
        out=Path(out) if out else None,
        deals=_paths(deals),
        fresh=fresh,
        sandbox=sandbox,
        python=python,
        jobs=jobs,
        cluster=cluster,
    )
    return run_tuning(request)


@_own_errors()
def tournament(
    path: str | Path,
    *,
    out: str | Path | None = None,
    redo: str | None = None,
    admit: str | Sequence[str] = (),
    until: str | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    params: ParamsByBot = None,
    limits: Mapping[str, object] | None = None,
    sandbox: bool | None = None,
    python: str | Path | None = None,
    on_update: Callable[[Path], None] | None = None,
) -> "ContestResult":
    """Run the contest that a file describes, or resume it in `out`.

    `seed`, `options`, `params`, `limits` and `sandbox` override the file's. `on_update` is called
    with the run folder at the start, after each game and at the end.
    """
    from referee.contest.plan import ContestRequest, run_contest

    _check_counts(jobs=jobs)
    request = ContestRequest(
        Path(path),
        out=Path(out) if out else None,
        redo=redo,
        admit=[admit] if isinstance(admit, str) else list(admit),
        until=until,
        seed=seed,
        options=options or {},
        flags=read_bot_flags(limits or {}, params),
        sandbox=sandbox,
        python=python,
        jobs=jobs,
        cluster=cluster,
    )
    return run_contest(request, on_update=on_update)


@_own_errors()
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
    from referee.runs.kinds import schedule_type

    out = Path(out)
    settings = schedule_type(out).read_record(out).settings
    rules = settings.find_game(find_game(game) if game else None)
    names = [entrant] if isinstance(entrant, str) else entrant
    built = (
        build_bundles(out, names, all_entrants, rules, until)
        if names or all_entrants
        else build_site(out, rules, until=until)
    )
    if built.faults:
        raise RunError(f"{built.faults[0]}; that game has no replay")
    return built.page


@_own_errors()
def export(path: str | Path, to: str | Path, *, game: str | Path | None = None) -> int:
    """Write a log, a folder of logs or a run in the form of `to`'s suffix, and count the games."""
    from referee.output.exports import export_games

    return export_games(Path(path), Path(to), find_game(game) if game else None)


@_own_errors()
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
) -> "GamesRerun":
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
