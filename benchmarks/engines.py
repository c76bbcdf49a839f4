"""Stockfish against itself at 1 s + 10 ms: the forfeits, and the referee's share of the CPU time.

Usage: python benchmarks/engines.py [GAMES]
"""

import json
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from common import REFEREE

from referee.bots.runnable import find_program

# The shell waits for the engine, and then adds its own and the engine's CPU time to a file.
_TIMED = 'echo began >> "$1"; "$0"; times >> "$1"'


def seconds_in(times: Path) -> list[float]:
    """`times` prints two lines such as `0m1.5s 0m0.1s`, the second for the shell's children."""
    words = times.read_text().split()
    spans = [word.rstrip("s").split("m") for word in words if word != "began"]
    if len(spans) != 4 * words.count("began"):
        sys.exit("an engine was killed, after a forfeit or a slow exit, so its time is unknown")
    return [60 * int(minutes) + float(seconds) for minutes, seconds in spans]


def main(games: int) -> None:
    stockfish = find_program("stockfish") or sys.exit("install stockfish first")
    with tempfile.TemporaryDirectory() as folder:
        times = Path(folder, "times")
        engine = "uci:" + shlex.join(["sh", "-c", _TIMED, stockfish, str(times)])
        words = ["match", "chess", f"a={engine}", f"b={engine}", "--games", str(games)]
        words += ["--move-time", "0", "--bank", "1s", "--increment", "10ms"]
        words += ["--deals", "openings", "--out", f"{folder}/run", "--json"]
        result = json.loads(subprocess.check_output([*REFEREE, *words], cwd=folder))
        engines = sum(seconds_in(times))
        logs = [path.read_text() for path in Path(folder, "run/games").rglob("*.yaml")]
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    total = usage.ru_utime + usage.ru_stime
    forfeits = sum("forfeit" in log for log in logs)
    moves = sum(log.count("move: ") for log in logs)
    print(f"{result['games']} games, {moves:,} moves, {forfeits} forfeits")
    print(
        f"the referee used {(total - engines) / total:.1%} of the CPU time:"
        f" {total - engines:.2f} s of {total:.1f} s, with its start"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
