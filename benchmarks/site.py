"""Times `referee report` on real runs, and weighs what it writes.

    python benchmarks/site.py [--games 10000]

It plays the runs first, with instant.c, so it needs a C compiler.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from common import HERE, REFEREE

import referee

ENTRANTS = 64
BOT = str(HERE.resolve() / "instant.c")


def report(label: str, out: Path) -> float:
    start = time.perf_counter()
    command = [*REFEREE, "report", str(out), "--json"]
    built = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    seconds = time.perf_counter() - start
    size = sum(file.stat().st_size for file in (out / "site").rglob("*") if file.is_file())
    first_page = sum(
        (out / "site" / name).stat().st_size
        for name in ("index.html", "assets/site.css", "assets/site.js")
    )
    games = built["replays"]
    print(
        f"| {label} | {games:,} | {seconds:.1f} s | {1000 * seconds / games:.2f} ms"
        f" | {size / 1e6:.0f} MB | {first_page / 1e3:.0f} KB |",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    print(f"{len(os.sched_getaffinity(0))} cores. The first page includes its style and script.\n")
    print("| Run | Games | Time | A game | Site | First page |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game in ("dominoes", "dendoku"):
            out, bots = folder / game, [f"a={BOT}", f"b={BOT}"]
            referee.match(game, bots, games=games, seed="site", out=out)
            first = report(f"Match, {game}", out)
            referee.match(game, bots, games=games + 100, out=out)
            again = report("Again, after 100 more games", out)
            print(f"The second report took {again / first:.3f} of the first one's time.")
        per_match = -(-games // (2 * ENTRANTS - 2))
        contest = {
            "name": "Site benchmark",
            "game": "dominoes",
            "sandbox": False,
            "bots": [{"name": f"Bot {n}", "bot": BOT} for n in range(ENTRANTS)],
            # The bots are alike, so every match is tied, and extra sets would only add games.
            "stages": [{"format": "double-elimination", "games": per_match, "extra_sets": 0}],
        }
        (folder / "contest.yaml").write_text(json.dumps(contest))
        referee.tournament(folder / "contest.yaml", out=folder / "contest")
        report(f"Double elimination of {ENTRANTS}, {contest['game']}", folder / "contest")


if __name__ == "__main__":
    main()
