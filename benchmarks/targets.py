"""The commands that have a target, most of them as a ratio to playing or to fastchess."""

import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from common import on_one_core
from inputs import FIVES, SEED, Inputs
from measure import Cost, measure, python, referee


class Trial(NamedTuple):
    """What a target is measured with. `share` scales its input, and `folder` is empty."""

    inputs: Inputs
    folder: Path
    share: float
    fastchess: Path | None

    def size(self, full: int) -> int:
        return max(2, round(full * self.share / 2) * 2)


class Figure(NamedTuple):
    """One measurement. Its `value` is None if what it needs is missing."""

    work: str
    value: float | None
    target: float
    detail: str
    unit: str = ""
    is_least: bool = False  # the target is the least that will do, and not the most


def _ratio(work: str, cost: Cost, base: Cost, target: float) -> Figure:
    detail = f"{cost.seconds:.1f} s against {base.seconds:.1f} s, {cost.megabytes:.0f} MB"
    return Figure(work, cost.seconds / base.seconds, target, detail)


def logs(game: str | Path, trial: Trial) -> Iterator[Figure]:
    """The commands that read a run, against playing it."""
    games, bot, run = trial.size(10_000), trial.inputs.bot, partial(referee, trial.folder)
    play = run("match", game, *trial.inputs.bots(), "--games", games, "--seed", SEED, "--out", "m")
    flags = ["--game", game] if isinstance(game, Path) else []
    for name, words, target in (
        ("verify", [], 1.0),
        ("export", ["--to", "games.csv"], 0.5),
        ("report", [], 1.5),
        ("rerun", [bot, "--as", "bot0"], 2.0),
    ):
        work = f"{name} / playing, {games:,} games of {Path(game).stem}"
        yield _ratio(work, run(name, "m", *words, *flags), play, target)


def pgn(trial: Trial) -> Iterator[Figure]:
    games = trial.size(1000)
    with on_one_core():
        play = _engine_match(trial, games)
    cost = referee(trial.folder, "export", "m", "--to", "games.pgn")
    yield _ratio(f"export to PGN / playing on one core, {games:,} games", cost, play, 0.5)


def book(form: str, trial: Trial) -> Iterator[Figure]:
    positions = trial.size(242_000)
    file = trial.inputs.book(form, positions)
    ours = _engine_match(trial, 2, "--deals", file)
    flags = ["-openings", f"file={file}", f"format={form}", "order=random"]
    theirs = _fastchess(trial, 2, *flags) if trial.fastchess else None
    for what, field, unit in (("time", "seconds", "s"), ("memory", "megabytes", "MB")):
        mine, other = getattr(ours, field), theirs and getattr(theirs, field)
        detail = f"{mine:.1f} {unit}" + (f" against {other:.1f} {unit}" if other else "")
        work = f"two games from {positions:,} positions in {form.upper()} / fastchess, {what}"
        yield Figure(work, other and mine / other, 1.0, detail)
    large = _engine_match(trial, 2, "--deals", trial.inputs.book(form, 10 * positions))
    yield _ratio("a book ten times as large / that book", large, ours, 10.0)


def uci(trial: Trial) -> Iterator[Figure]:
    games = trial.size(1000)
    with on_one_core():
        ours = _engine_match(trial, games)
        theirs = _fastchess(trial, games) if trial.fastchess else None
    logged = (log.read_text().count("move: ") for log in (trial.folder / "m/games").rglob("*.yaml"))
    speed, other = sum(logged) / ours.seconds, None
    if theirs:
        plies = re.findall(r'\[PlyCount "(\d+)"\]', (trial.folder / "theirs.pgn").read_text())
        other = sum(map(int, plies)) / theirs.seconds
    detail = f"{speed:,.0f}" + (f" against {other:,.0f}" if other else "") + " moves a second"
    work = "instant UCI engines on one core / fastchess, moves a second"
    yield Figure(work, other and speed / other, 1.25, detail, is_least=True)


def stockfish(trial: Trial) -> Iterator[Figure]:
    work = "check chess uci:stockfish"
    if not (shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")):
        yield Figure(work, None, 20, "needs Stockfish", " s")
        return
    only = ["--only", "answers"] if trial.share < 1 else []
    cost = referee(trial.folder, "check", "chess", "uci:stockfish", *only)
    yield Figure(" ".join([work, *only]), cost.seconds, 20, f"{cost.megabytes:.0f} MB", " s")


def play_loop(trial: Trial) -> Iterator[Figure]:
    games = trial.size(200)
    code = (
        "from timeit import timeit\n"
        f"play = lambda: referee.play('dominoes', {trial.inputs.bots()})\n"
        f"play(); print(timeit(play, number={games}))"
    )
    cost = python(trial.folder, code)
    each = 1000 * float(cost.output) / games
    yield Figure("referee.play in a loop, a game", each, 10, f"{cost.megabytes:.0f} MB", " ms")


def _engine_match(trial: Trial, games: int, *flags: object) -> Cost:
    shutil.rmtree(trial.folder / "m", ignore_errors=True)
    engines = [f"{name}=uci:{trial.inputs.engine}" for name in "ab"]
    words = ["--tc", "10+0.1", "--games", games, "--out", "m", *flags]
    return referee(trial.folder, "match", "chess", *engines, *words)


def _fastchess(trial: Trial, games: int, *flags: str) -> Cost:
    """Play the same match. It writes its games too, as referee does."""
    words: list[object] = [trial.fastchess, "-each", "tc=10+0.1", "-rounds", games // 2, "-repeat"]
    for name in "ab":
        words += ["-engine", f"cmd={trial.inputs.engine}", f"name={name}"]
    return measure([*words, "-pgnout", "file=theirs.pgn", *flags], trial.folder)


TARGETS: dict[str, Callable[[Trial], Iterator[Figure]]] = {
    "logs-dominoes": partial(logs, "dominoes"),
    "logs-dendoku": partial(logs, "dendoku"),
    "logs-fives": partial(logs, FIVES),
    "pgn": pgn,
    "book-epd": partial(book, "epd"),
    "book-pgn": partial(book, "pgn"),
    "uci": uci,
    "stockfish": stockfish,
    "play-loop": play_loop,
}
