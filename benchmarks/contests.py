"""Measures Swiss pairing, resuming, and how well a knockout and a dry run use the cores.

    python benchmarks/contests.py [--games 100000]

It needs a C compiler, and a machine with nothing else to do. Most of its time goes on playing the
games to be resumed: 30,000 by default.
"""

import argparse
import json
import math
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from common import HERE, REFEREE

from referee.contest.formats.match import GameResult
from referee.contest.formats.stage import Stage
from referee.contest.formats.swiss import Swiss
from referee.runs.sets import seating, whole_sets

CORES = len(os.sched_getaffinity(0))
FIELD = 64


def swiss_pairing(entrants: int = 1000, rounds: int = 10) -> None:
    """Each time covers judging the round before, the standings and the matching."""
    dice, names = random.Random(1), [f"bot {number}" for number in range(entrants)]
    logged: dict[tuple[int, int], dict[int, GameResult]] = {}
    began = time.perf_counter()
    stage = Stage(Swiss("swiss", games=2, rounds=rounds), names)
    times = []
    while True:
        stage.catch_up(lambda pairing: logged.get(pairing[:2], {}))
        if stage.finished:
            break
        times.append(time.perf_counter() - began)
        for match in stage.current:
            logged[match.round, match.number] = {
                number: GameResult(
                    seating(match.players, number),
                    dice.choice([(1, 2), (2, 1)]),
                    (False, False),
                    (0, 0),
                )
                for number in match.due
            }
        began = time.perf_counter()
    print(f"Pairing {entrants:,} entrants, slowest round: {max(times):.2f} s (target 1 s)")


def write_contest(folder: Path, bots: list[str], format: str, games: int) -> Path:
    contest = {
        "game": "dominoes",
        "seed": "9b1f4c7a20e85d36f1a9c04b7e52d8a3",
        "sandbox": False,
        "bots": [{"name": f"bot {n}", "bot": bots[n % len(bots)]} for n in range(FIELD)],
        "stages": [{"format": format, "games": games}],
    }
    path = folder / f"{format}.yaml"
    path.write_text(json.dumps(contest))
    return path


def tournament(contest: Path) -> tuple[int, float, float]:
    """The whole command's games, wall seconds and processor seconds."""
    command = [*REFEREE, "tournament", str(contest), "--json"]
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        [*command, "--out", contest.with_suffix("")], capture_output=True, text=True
    )
    seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(done.stderr)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(done.stdout)["games"], seconds, busy


def resuming(folder: Path, games: int) -> None:
    """The bots are instant: the quicker the games, the harder it is to beat them tenfold."""
    each = whole_sets(math.ceil(games / math.comb(FIELD, 2)), 2)
    contest = write_contest(folder, [str(HERE.absolute() / "instant.c")], "round-robin", each)
    games, playing, _ = tournament(contest)
    # With one game to play, the resume must also work out the digest again.
    next(contest.with_suffix("").glob("games/*/*/*/*.yaml")).unlink()
    _, resume, _ = tournament(contest)
    print(
        f"Resuming {games:,} games: {resume:.1f} s, against {playing:.0f} s to play them:"
        f" {resume / playing:.1%} (target 10%)"
    )


def busy_cores(folder: Path) -> None:
    bots = ["random", "doubles", "heavy", "variety", "blocker"]
    games, seconds, busy = tournament(write_contest(folder, bots, "double-elimination", 6))
    print(
        f"Double elimination of {FIELD} Python bots, {games:,} games in {seconds:.0f} s:"
        f" {CORES} cores {busy / seconds / CORES:.0%} busy (target 85%)"
    )


def dry_run_on_two_cores(folder: Path, entries: int = 16) -> None:
    contest = folder / "dry-run.yaml"
    bots = [{"name": f"bot {number}", "bot": "heavy"} for number in range(entries)]
    contest.write_text(json.dumps({"game": "dominoes", "sandbox": False, "bots": bots}))
    cores, seconds = sorted(os.sched_getaffinity(0)), []
    for count in (1, 2):
        began = time.perf_counter()
        subprocess.run(
            [*REFEREE, "tournament", str(contest), "--dry-run"],
            preexec_fn=partial(os.sched_setaffinity, 0, cores[:count]),
            capture_output=True,
            check=True,
        )
        seconds.append(time.perf_counter() - began)
    print(
        f"A dry run of {entries} entries: {seconds[0]:.1f} s on one core and {seconds[1]:.1f} s"
        f" on two, {seconds[0] / seconds[1]:.2f} times as quick (target 1.7)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=30_000, help="games to play and then resume")
    games = parser.parse_args().games
    swiss_pairing()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REFEREE_CACHE"] = os.path.join(scratch, "cache")
        busy_cores(Path(scratch))
        dry_run_on_two_cores(Path(scratch))
        resuming(Path(scratch), games)


if __name__ == "__main__":
    main()
