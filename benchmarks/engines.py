"""Stockfish against itself at 1 s + 10 ms: the forfeits, and the referee's share of the CPU time.

Usage: python benchmarks/engines.py [GAMES]
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import REFEREE

from referee.bots.runnable import find_program
from referee.processes import proc, system


def engine_seconds(referee: subprocess.Popen[bytes]) -> float:
    """Until it ends. An engine's last tenth of a second may be missed, and counts against us."""
    ran: dict[str, int] = {}
    while referee.poll() is None:
        for thread, (ns, _) in system.usage([referee.pid]).threads.items():
            if proc.read(f"/proc/{thread}/comm") == b"stockfish\n":
                ran[thread] = ns
        time.sleep(0.1)
    return sum(ran.values()) / 1e9


def main(games: int) -> None:
    stockfish = find_program("stockfish") or sys.exit("install stockfish first")
    with tempfile.TemporaryDirectory() as folder:
        words = [
            "match",
            "chess",
            f"a=uci:{stockfish}",
            f"b=uci:{stockfish}",
            "--games",
            str(games),
        ]
        words += ["--move-time", "0", "--bank", "1s", "--increment", "10ms"]
        words += ["--deals", "openings", "--out", f"{folder}/run", "--json"]
        with subprocess.Popen([*REFEREE, *words], cwd=folder, stdout=subprocess.PIPE) as referee:
            engines = engine_seconds(referee)
            result = json.loads(referee.communicate()[0])
        logs = [path.read_text() for path in Path(folder, "run/games").rglob("*.yaml")]
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    total = usage.ru_utime + usage.ru_stime
    forfeits = sum("forfeit" in log for log in logs)
    moves = sum(log.count("move: ") for log in logs)
    print(f"{result['games']} games, {moves:,} moves, {forfeits} forfeits")
    print(
        f"the referee used {(total - engines) / total:.1%} of the CPU time:"
        f" {total - engines:.2f} s of {total:.1f} s, with its start,"
        f" or {1000 * (total - engines) / moves:.2f} ms a move"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
