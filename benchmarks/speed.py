"""How close a match comes to the cost of only talking to its bots. Run it on an idle machine.

python benchmarks/speed.py [ROW...]

The sandbox starts differently for root, so run its rows both as root and as an ordinary user.
"""

import compileall
import itertools
import os
import select
import subprocess
import sys
import tempfile
import time
from functools import cache, partial
from typing import Any

from barest_match import barest_match
from common import HERE, REFEREE, compare, on_one_core

import referee
from referee.bots.build import build
from referee.bots.copies.workspace import Workspaces
from referee.bots.spec import load, resolve

C_BOT = str(HERE / "instant.c")
CYCLE_BOT = str(HERE / "instant_cycle.c")
TURN = (
    b"event 0 play 0-6R\nevent 1 play 1-6L\nhand 0-0 1-2 1-5 2-5 3-6\nline 6-1 1-6 6-0\n"
    b"ends 6 0\ncounts 5 6\nboneyard 14\nlegal 0-0R 3-6L\ngo 1000 2000\n"
)
PEAK_MEMORY = """
import resource, sys, referee
referee.match("dominoes", [sys.argv[1]] * 2, games=int(sys.argv[2]), out=sys.argv[3])
own = open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]
print(max(int(own), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
"""
folders = (f"run-{number}" for number in itertools.count())


def launch(spec: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        words_of(spec), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    )


@cache
def words_of(spec: str) -> tuple[str, ...]:
    return build(load(resolve(spec, "dominoes")), 1024, Workspaces(in_place=True)).words


def floor(moves: int = 200_000) -> float:
    """Moves a second for a bare write, poll and read, with both bots on this core."""
    with on_one_core(), launch(C_BOT) as first, launch(C_BOT) as second:
        ends = []
        for process in (first, second):
            assert process.stdin and process.stdout
            poller = select.poll()
            poller.register(process.stdout, select.POLLIN)
            ends.append((process.stdin.fileno(), poller.poll, process.stdout.fileno()))
        began = time.perf_counter()
        for stdin, poll, stdout in ends * (moves // 2):
            os.write(stdin, TURN)
            poll()
            os.read(stdout, 65536)
        return moves / (time.perf_counter() - began)


def starting_and_ending(games: int = 100) -> float:
    """Games a second if all that a game took was to start two bots and see them exit."""
    with on_one_core():
        began = time.perf_counter()
        for _ in range(games):
            with launch("heavy"), launch("random"):
                pass
        return games / (time.perf_counter() - began)


def rate(game: str, bots: list[str], games: int, per: str, **settings: Any) -> float:
    """Moves or games a second for a whole call of `referee.match`, with its logs written."""
    began = time.perf_counter()
    result = referee.match(game, bots, games=games, out=next(folders), **settings)
    seconds = time.perf_counter() - began
    assert result.games == games and not result.forfeit_kinds
    return (games if per == "games" else sum(t.moves for t in result.times.values())) / seconds


def bare_sandboxes(games: int = 40) -> float:
    """Milliseconds to start and end two sandboxes that set nothing up, on one core."""
    bare = ("bwrap", "--unshare-all", "--ro-bind", "/", "/", "/bin/true")
    with on_one_core():
        return sum(milliseconds(*bare) for _ in range(2 * games)) / games


def sandbox_adds(bots: list[str], games: int) -> float:
    """Milliseconds that the sandbox adds to each further game of a match, on one core."""

    def seconds(count: int, sandbox: bool) -> float:
        return count / rate("dominoes", bots, count, "games", fresh=True, jobs=1, sandbox=sandbox)

    with on_one_core():
        many, few = (seconds(count, True) - seconds(count, False) for count in (games + 2, 2))
    return 1000 * (many - few) / games


def peak_megabytes(games: int) -> float:
    """The largest of the referee's processes."""
    command = [sys.executable, "-c", PEAK_MEMORY, C_BOT, str(games), next(folders)]
    return int(subprocess.check_output(command)) / 1024


def milliseconds(*command: str) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - began)


dominoes = partial(rate, "dominoes", [C_BOT] * 2, 20_000, "moves")
fresh = partial(rate, "dominoes", ["heavy", "random"], per="games", fresh=True)
cycles = partial(rate, "lightcycles", [CYCLE_BOT] * 2, 4000, "moves", deals="open")
barest = partial(barest_match, launch=partial(launch, C_BOT))
ROWS = {
    "dominoes": (partial(dominoes, jobs=1), floor, "moves/s", 5),
    "dendoku": (partial(rate, "dendoku", [C_BOT] * 2, 5000, "moves", jobs=1), floor, "moves/s", 5),
    "barest-dominoes": (partial(barest, "dominoes", 20_000), floor, "moves/s", 5),
    "barest-dendoku": (partial(barest, "dendoku", 5000), floor, "moves/s", 5),
    "lightcycles": (partial(cycles, jobs=1), floor, "moves/s", 5),
    "jobs": (partial(dominoes, jobs=2), partial(dominoes, jobs=1), "moves/s", 5),
    "fresh": (partial(fresh, 100, jobs=1), starting_and_ending, "games/s", 5),
    "sandbox-c": (partial(sandbox_adds, [C_BOT] * 2, 60), bare_sandboxes, "ms", 25),
    "sandbox-python": (partial(sandbox_adds, ["heavy", "random"], 20), bare_sandboxes, "ms", 51),
    "memory": (partial(peak_megabytes, 100_000), partial(peak_megabytes, 10_000), "MB", 1),
    "play": (
        partial(milliseconds, *REFEREE, "play", "dominoes", "heavy", "random"),
        partial(milliseconds, sys.executable, "-c", "import typer"),
        "ms",
        15,
    ),
    "cluster": (partial(fresh, 2000, cluster="local"), partial(fresh, 2000), "games/s", 3),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        words_of(C_BOT)
        words_of(CYCLE_BOT)
        compileall.compile_dir(referee.__path__[0], quiet=1)  # as installing it would
        for name in sys.argv[1:] or ROWS:
            compare(name, *ROWS[name])
