"""Times every command, through the command line and through Python, on a small and a large input.

    python benchmarks/commands.py [--quick] [--only NAME]... [--fastchess PATH]

The first table has each command's time and peak memory. Its large input is ten times its small one,
so neither figure should grow more than ten times. `Silent` is the longest that a terminal was shown
nothing, which should be under two seconds. The second table has the targets in `targets.py`.

It needs a C compiler, the sandbox and the extra `server`.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from common import HERE, REFEREE
from inputs import FIVES, SEED, Inputs
from measure import Cost, python, referee
from targets import TARGETS, Figure, Trial

GROWTH = 10
LONGEST_SILENCE = 2.0
QUICK_SHARE = 0.05


class Job(NamedTuple):
    """One piece of work, as the words after `referee` and as Python, if the API can do it."""

    words: Sequence[object]
    code: str = ""
    until: str = ""  # what a server prints once it has started


class Row(NamedTuple):
    make: Callable[[Inputs, Path, int], AbstractContextManager[Job]]
    size: int  # of the small input, or 0 if the command has only one size
    unit: str


ROWS: dict[str, Row] = {}
MakeJob = Callable[[Inputs, Path, int], Iterator[Job]]


def row(size: int = 0, unit: str = "") -> Callable[[MakeJob], None]:
    """Add a row, named after a function that prepares an empty folder and yields a `Job`.

    The job is timed in that folder while the function waits, so it may keep a server running.
    """

    def add(make: MakeJob) -> None:
        ROWS[make.__name__.rstrip("_").replace("_", "-")] = Row(contextmanager(make), size, unit)

    return add


@row()
def games(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    yield Job(["games"])


@row()
def bots(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    yield Job(["bots"])


@row()
def new(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    yield Job(["new", "python", "bot", "--game", "chess"])


@row()
def check(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    yield Job(["check", "dominoes", inputs.bot])


@row(30, "games")
def check_game(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    code = f"referee.testing.check_game({str(FIVES)!r}, games={size})"
    yield Job(["check-game", FIVES, "--games", size], code)


def _long_game(inputs: Inputs, folder: Path, turns: int) -> list[object]:
    """Write Fives with a deck of so many cards, and return the words that play it."""
    deck = f"CARDS = [1 + place % 9 for place in range({turns})]"
    lines = [deck if line.startswith("CARDS =") else line for line in FIVES.read_text().split("\n")]
    (folder / "long.py").write_text("\n".join(lines))
    return ["play", "long.py", *inputs.bots(), "--log", "game.yaml"]


@row(1000, "turns")
def play(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    code = f"referee.play('long.py', {inputs.bots()}, log='game.yaml')"
    yield Job(_long_game(inputs, folder, size), code)


@row(1000, "turns")
def replay(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    referee(folder, *_long_game(inputs, folder, size))
    yield Job(["replay", "game.yaml", "--game", "long.py"])


@row(1000, "turns")
def replay_html(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    referee(folder, *_long_game(inputs, folder, size))
    yield Job(["replay", "game.yaml", "--game", "long.py", "--html", "game.html"])


@row(1000, "games")
def match(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    code = f"referee.match('dominoes', {inputs.bots()}, games={size}, out='out')"
    yield Job(["match", "dominoes", *inputs.bots(), "--games", size, "--out", "out"], code)


@row(1000, "games")
def match_resume(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    out = shutil.copytree(inputs.fresh_match(size), folder / "out")
    code = f"referee.match('dominoes', {inputs.bots()}, games={size + 2}, out='out')"
    yield Job(["match", "dominoes", *inputs.bots(), "--games", size + 2, "--out", out], code)


@row(1000, "games")
def tune(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    params = ["a=1:0:9", "b=0.5:0:1"]
    words = ["tune", "dominoes", inputs.bot, *(f"--param={each}" for each in params)]
    code = f"referee.tune('dominoes', {inputs.bot!r}, {params}, games={size}, out='out')"
    yield Job([*words, "--games", size, "--out", "out"], code)


@row(1000, "games")
def league(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    code = f"referee.league('dominoes', {inputs.bots(8)}, games={size}, out='out')"
    yield Job(["league", "dominoes", *inputs.bots(8), "--games", size, "--out", "out"], code)


@row(20, "bots")
def league_contest(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    file, games = inputs.contest(folder, size, {"format": "swiss"}), 10 * size
    code = f"referee.league(contest={file!r}, games={games}, out='out')"
    yield Job(["league", "--contest", file, "--games", games, "--out", "out"], code)


@row(1000, "games")
def league_table(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    referee(folder, "league", "dominoes", *inputs.bots(20), "--games", size, "--out", "out")
    code = "referee.league('dominoes', games=0, out='out')"
    yield Job(["league", "dominoes", "--games", 0, "--out", "out"], code)


_SWISS = {"format": "swiss", "rounds": 3, "games": 4}


@row(32, "entrants")
def tournament(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    file = inputs.contest(folder, size, _SWISS)
    yield Job(["tournament", file, "--out", "out"], f"referee.tournament({file!r}, out='out')")


@row(6, "entrants")
def tournament_dry_run(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    yield Job(["tournament", inputs.contest(folder, size, _SWISS), "--dry-run"])


@row(200, "games")
def grade(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    baseline = {"name": "baseline", "bot": inputs.bot, "mark": "10%"}
    file = inputs.contest(folder, 0, {"format": "benchmark", "games": size, "against": [baseline]})
    yield Job(["grade", file, inputs.bot], f"referee.grade({file!r}, {inputs.bot!r})")


@row(1000, "games")
def verify(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    yield Job(["verify", inputs.fresh_match(size)])


@row(1000, "games")
def export(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    out = str(inputs.fresh_match(size))
    yield Job(["export", out, "--to", "games.csv"], f"referee.export({out!r}, 'games.csv')")


@row(1000, "games")
def report(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    out = str(inputs.fresh_match(size))
    yield Job(["report", out], f"referee.report({out!r})")


@row(32, "entrants")
def report_contest(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    referee(folder, "tournament", inputs.contest(folder, size, _SWISS), "--out", "out")
    yield Job(["report", "out"], "referee.report('out')")


@row(20, "bots")
def report_league(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    referee(folder, "league", "dominoes", *inputs.bots(size), "--games", 10 * size, "--out", "out")
    yield Job(["report", "out"], "referee.report('out')")


@row(32, "entrants")
def report_entrants(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    referee(folder, "tournament", inputs.contest(folder, size, _SWISS), "--out", "out")
    yield Job(["report", "out", "--all-entrants"], "referee.report('out', all_entrants=True)")


@row(1000, "games")
def rerun(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    out = str(inputs.fresh_match(size))
    code = f"referee.rerun({out!r}, {inputs.bot!r}, played_as='bot0')"
    yield Job(["rerun", out, inputs.bot, "--as", "bot0"], code)


@row(6, "games")
def review(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    words = ["--games", size, "--seed", SEED, "--out", "out"]
    referee(folder, "match", "dominoes", *inputs.bots(), *words)
    yield Job(["review", "out", "--games", size], f"referee.review('out', games={size})")


def _season(folder: Path, entrants: int) -> list[str]:
    """Write a contest with a roster, and return the words that serve it."""
    people = (f"Person {number},Bot {number + 50_000}\n" for number in range(entrants))
    (folder / "people.csv").write_text("name,alias\n" + "".join(people))
    (folder / "contest.yaml").write_text("{game: dominoes, roster: people.csv}")
    return ["serve", "contest.yaml", "--out", "out", "--port", "0"]


@row(200, "entrants")
def serve(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    """Start a new season's server, and stop it. `season.py` times one that is running."""
    code = (
        "import threading; stop = threading.Event()\n"
        "referee.serve('contest.yaml', out='out', port=0, stop=stop, on_start=lambda _: stop.set())"
    )
    yield Job(_season(folder, size), code, until="Serving at")


@row(2000, "KB")
def submit(inputs: Inputs, folder: Path, size: int) -> Iterator[Job]:
    """Hand in a C bot with its weights, and wait until it has been built, checked and entered."""
    (folder / "bot").mkdir()
    shutil.copy(HERE / "instant.c", folder / "bot")
    with open(folder / "bot/weights.bin", "wb") as weights:
        weights.writelines(os.urandom(1000) for _ in range(size))
    words, pipes = [*REFEREE, *_season(folder, 1)], subprocess.PIPE
    with subprocess.Popen(words, cwd=folder, stdout=pipes, stderr=pipes, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            link = url + (folder / "out/private/links.csv").read_text().split(",/")[1].split(",")[0]
            yield Job(["submit", link, "bot"], f"referee.submit({link!r}, 'bot')")
        finally:
            server.terminate()


@contextmanager
def _empty_folder(inputs: Inputs) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=inputs.folder) as name:
        yield Path(name)


def _time_row(row: Row, inputs: Inputs, size: int) -> tuple[Cost, Cost | None]:
    """Time a job on a terminal and then from Python, each in a folder of its own."""
    with _empty_folder(inputs) as folder, row.make(inputs, folder, size) as job:
        typed = referee(folder, *job.words, on_terminal=True, until=job.until)
    if not job.code:
        return typed, None
    with _empty_folder(inputs) as folder, row.make(inputs, folder, size) as job:
        return typed, python(folder, job.code)


def _print_commands(names: Sequence[str], inputs: Inputs, share: float) -> None:
    print("| Command | Input | Small | Large | Growth: time, CPU, memory | Silent |")
    print("|---|---|---|---|---|---|")
    for name in names:
        row = ROWS[name]
        small = max(4, round(row.size * share / 2) * 2)
        sizes = [small, GROWTH * small] if row.size else [0]
        typed, called = zip(*(_time_row(row, inputs, size) for size in sizes), strict=True)
        size = f"{sizes[0]:,} and {sizes[-1]:,} {row.unit}" if row.size else ""
        silence = max(cost.silence for cost in typed)
        silent = f"{silence:.1f} s{' (too long)' * (silence > LONGEST_SILENCE)}"
        print(f"| {name} | {size} | {_show_costs(typed)} | {silent} |", flush=True)
        if called[0]:
            print(f"| {name}, from Python | {size} | {_show_costs(called)} | |", flush=True)
    print()


def _show_costs(costs: Sequence[Cost]) -> str:
    cells = [f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in costs]
    if len(costs) == 1:
        return f"{cells[0]} | |"
    small, large = ((cost.seconds, cost.cpu_seconds, cost.megabytes) for cost in costs)
    growths = [more / less for less, more in zip(small, large, strict=True)]
    growth = ", ".join(f"{each:.1f}" for each in growths)
    return " | ".join([*cells, growth + " (too fast)" * (max(growths) > GROWTH)])


def _print_targets(names: Sequence[str], inputs: Inputs, share: float, rival: Path | None) -> None:
    print("| Work | Measured | Target | Met | From |\n|---|---|---|---|---|")
    for name in names:
        with _empty_folder(inputs) as folder:
            for figure in TARGETS[name](Trial(inputs, folder, share, rival)):
                print(_show_figure(figure), flush=True)


def _show_figure(figure: Figure) -> str:
    work, value, target, detail, unit, is_least = figure
    measured, verdict = "not measured", ""
    if value is not None:
        measured = f"{value:.2f}{unit}"
        verdict = "yes" if (value >= target if is_least else value <= target) else "no"
    bound = "at least" if is_least else "at most"
    return f"| {work} | {measured} | {bound} {target:g}{unit} | {verdict} | {detail} |"


def main() -> None:
    parts = ["commands", "targets", *ROWS, *TARGETS]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--only", action="append", choices=parts, metavar="NAME", help=f"of {', '.join(parts)}"
    )
    parser.add_argument("--fastchess", type=Path, metavar="PATH", help="to compare with")
    sizes = parser.add_mutually_exclusive_group()
    sizes.add_argument("--scale", type=float, default=1.0, help="multiplies every input's size")
    sizes.add_argument("--quick", action="store_true", help=f"the same as --scale {QUICK_SHARE}")
    asked = parser.parse_args()
    only, share = asked.only or parts, QUICK_SHARE if asked.quick else asked.scale
    print(f"{len(os.sched_getaffinity(0))} cores. Memory is that of the largest process.\n")
    with tempfile.TemporaryDirectory() as name:
        inputs = Inputs(Path(name))
        # The first use compiles Python's modules and the templates, which is not to be timed.
        python(inputs.folder, f"referee.report({str(inputs.match(2))!r})")
        if rows := [each for each in ROWS if each in only or "commands" in only]:
            _print_commands(rows, inputs, share)
        if targets := [each for each in TARGETS if each in only or "targets" in only]:
            _print_targets(targets, inputs, share, asked.fastchess and asked.fastchess.resolve())


if __name__ == "__main__":
    main()
