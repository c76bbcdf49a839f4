"""Stockfish against itself at 1 s + 10 ms: the forfeits, and the referee's share of the CPU time.

Usage: python benchmarks/engines.py [GAMES]
"""

import json
import os
import resource
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from common import REFEREE, on_one_core

from referee.bots.runnable import find_program
from referee.engine.processes import system


def engine_seconds(referee: subprocess.Popen[bytes], is_nearly_over: Callable[[], bool]) -> float:
    """Until it ends. Any of an engine's time that is missed counts against us."""
    while referee.poll() is None and not is_nearly_over():
        time.sleep(1)  # looking at the engines takes their cores from them
    ticks: dict[int, int] = {}
    while referee.poll() is None:
        for pid in system.usage([referee.pid]).groups:
            if system.read_proc(f"{pid}/comm") == b"stockfish\n" and (stat := system.stat(pid)):
                ticks[pid] = int(stat[11]) + int(stat[12])
        time.sleep(0.03)
    return sum(ticks.values()) / os.sysconf("SC_CLK_TCK")


def bare_loop_ms(stockfish: str, move_ms: int, moves: int = 500) -> float:
    """The CPU time of only asking for a move and reading until it comes, on the engine's core."""
    pipe = subprocess.PIPE
    with on_one_core(), subprocess.Popen([stockfish], stdin=pipe, stdout=pipe, bufsize=0) as engine:
        assert engine.stdin and engine.stdout
        poller = select.poll()
        poller.register(engine.stdout, select.POLLIN)
        began = time.process_time()
        for _ in range(moves):
            engine.stdin.write(b"go movetime %d\n" % move_ms)
            while poller.poll() and b"bestmove" not in (said := engine.stdout.read(65536)):
                assert said, "the engine has gone"
        return 1000 * (time.process_time() - began) / moves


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
            played = Path(folder, "run/games")
            engines = engine_seconds(referee, lambda: len([*played.glob("*.yaml")]) >= games - 4)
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
    bare = bare_loop_ms(stockfish, round(1000 * engines / moves))
    print(f"a bare write, poll and read loop uses {bare:.2f} ms a move")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
