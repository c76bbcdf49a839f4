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
from referee.catalog import built_in_names

ENTRANTS = 64
BOT = str(HERE.resolve() / "instant.c")


def report(label: str, out: Path) -> None:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    print(f"{len(os.sched_getaffinity(0))} cores. The first page includes its style and script.\n")
    print("| Run | Games | Time | A game | Site | First page |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game in built_in_names():
            # A quarter of the games shows whether the time grows in line with them.
            for count in (games // 4, games):
                out = folder / f"{game}-{count}"
                bots = [f"a={BOT}", f"b={BOT}"]
                referee.match(game, bots, games=count, seed="site", out=out)
                report(f"Match, {game}", out)
        per_match = -(-games // (2 * ENTRANTS - 2))
        contest = {
            "name": "Site benchmark",
            "game": built_in_names()[-1],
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
