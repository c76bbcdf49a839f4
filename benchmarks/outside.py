"""Measures what referee adds to an outside game, with an instant judge, runner and bots in C.

Run it as `python benchmarks/outside.py`. Everything runs on one core.
"""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from common import HERE, REFEREE, compare, on_one_core

ROUNDS = 5
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}


def match_seconds(folder: Path, kind: str, turns: int, games: int) -> float:
    """Time a whole `referee match` command, which keeps clocks and writes every log."""
    with tempfile.TemporaryDirectory(dir=folder) as out:
        words = ["match", f"{kind}.yaml", "a=./game", "b=./game", f"--option=turns={turns}"]
        words += [f"--games={games}", f"--out={out}", "--jobs=1", "--json"]
        began = time.perf_counter()
        subprocess.run([*REFEREE, *words], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began


def bare_relay(program: Path, turns: int, games: int) -> float:
    """Time a loop that only passes lines between a judge and its bots, with no clock or log."""
    began = time.perf_counter()
    for seed in range(games):
        judge = subprocess.Popen([program, "judge", str(seed), str(turns)], **PIPES)
        bots = [subprocess.Popen([program], **PIPES) for _ in range(2)]
        judge.stdin.write(b"###Start 2\n")
        judge.stdin.flush()
        for line in judge.stdout:
            if line.startswith(b"###Input"):
                bot = bots[int(line.split()[1])]
            elif line.startswith(b"###Output"):
                bot.stdin.flush()
                for _ in range(int(line.split()[2])):
                    judge.stdin.write(bot.stdout.readline())
                judge.stdin.flush()
            elif line.startswith(b"###End"):
                break
            else:
                bot.stdin.write(line)
        for process in (judge, *bots):
            process.kill()
            process.communicate()
    return time.perf_counter() - began


def bare_runner(program: Path, turns: int, games: int) -> float:
    """Time the runner with the real bots, and no referee."""
    began = time.perf_counter()
    for seed in range(games):
        words = [program, "runner", str(seed), str(turns), program, program]
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def added_ms_a_game(folder: Path, turns: int, games: int) -> float:
    """Return how much longer a runner's game takes under referee, its start-up included."""
    program = folder / "game"
    extra = (
        match_seconds(folder, "runner", turns, games) - bare_runner(program, turns, games)
        for _ in range(ROUNDS)
    )
    return 1000 * median(extra) / games


def main() -> None:
    with tempfile.TemporaryDirectory() as name, on_one_core():
        folder = Path(name)
        subprocess.run(["cc", "-O2", "-o", folder / "game", HERE / "outside_game.c"], check=True)
        options = "options: {turns: 1}\n"
        (folder / "judge.yaml").write_text(options + "judge: ./game judge {seed} {turns}")
        runner = "runner: ./game runner {seed} {turns} {bots}\nresult: scores"
        (folder / "runner.yaml").write_text(options + runner)
        for turns, games in ((10, 1000), (100, 600), (2000, 60)):
            answers = 2 * turns * games
            compare(
                f"Judge, {2 * turns:,} answers a game, against a bare relay",
                lambda t=turns, g=games, n=answers: n / match_seconds(folder, "judge", t, g),
                lambda t=turns, g=games, n=answers: n / bare_relay(folder / "game", t, g),
                "answers a second",
                ROUNDS,
            )
        short, long = added_ms_a_game(folder, 1, 60), added_ms_a_game(folder, 2501, 6)
        print(f"Runner: referee adds {short:.1f} ms to a game of two answers")
        print(f"Runner: referee adds {(long - short) / 5000:.3f} ms to each further answer")


if __name__ == "__main__":
    main()
