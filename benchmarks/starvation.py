"""Fair clocks on a crowded machine: twice as many busy loops as cores, and no bank.

A bot that computes for half its move time should lose no move to the clock. One that computes for
half as long again as its move time should lose every game.
"""

import os
import shlex
import subprocess
import sys
import tempfile

from common import HERE

import referee

MOVE_SECONDS = 0.1


def measure(share: float, games: int) -> None:
    script = HERE.parent / "tests" / "bots" / "thinks.py"
    thinker = shlex.join([sys.executable, str(script), str(share * MOVE_SECONDS)])
    with tempfile.TemporaryDirectory() as out:
        limits = {"move_time": f"{MOVE_SECONDS}s", "bank": "0"}
        result = referee.match("dendoku", [thinker, "random"], games=games, out=out, **limits)
    moves, mean, _, longest = result.times["thinks"]
    print(
        f"using {share:.0%} of the move time: {moves:,} moves stood, charged {mean} ms on average"
        f" and {longest} ms at most; forfeits in {games} games: {result.forfeits}"
    )


if __name__ == "__main__":
    spin = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(spin) for _ in range(2 * len(os.sched_getaffinity(0)))]
    try:
        measure(0.5, 32)
        measure(1.5, 32)
    finally:
        for loop in loops:
            loop.kill()
