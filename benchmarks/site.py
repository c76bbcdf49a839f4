"""Times `referee report` on real runs, and weighs what it writes.

    python benchmarks/site.py [--games 10000]

It plays the runs first, with a bot in C, so it needs a C compiler.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import referee
from referee.catalog import built_in_names

ENTRANTS = 64

# Plays a legal move chosen by its seed and its argument, as fast as it can.
BOT = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    static char line[8192], move[64], *moves[4096];
    while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "start ", 6)) {
            srand(atoi(strstr(line, "seed=") + 5) ^ atoi(arguments[count - 1]));
            puts("ready reuse");
        } else if (!strncmp(line, "legal ", 6)) {
            int found = 0;
            for (char *word = strtok(line + 6, " \n"); word; word = strtok(NULL, " \n"))
                moves[found++] = word;
            strcpy(move, moves[rand() % found]);
        } else if (!strncmp(line, "go ", 3)) {
            printf("move %s\n", move);
        }
        fflush(stdout);
    }
}
"""


def report(label: str, out: Path) -> None:
    start = time.perf_counter()
    command = [sys.executable, "-m", "referee", "report", str(out), "--json"]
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
        program = folder / "bot"
        subprocess.run(["cc", "-O2", "-xc", "-o", program, "-"], input=BOT, text=True, check=True)
        for game in built_in_names():
            # A quarter of the games shows whether the time grows in line with them.
            for count in (games // 4, games):
                out = folder / f"{game}-{count}"
                bots = [f"a={program} 1", f"b={program} 2"]
                referee.match(game, bots, games=count, seed="site", out=out)
                report(f"Match, {game}", out)
        contest = {
            "name": "Site benchmark",
            "game": built_in_names()[-1],
            "sandbox": False,
            "bots": [{"name": f"Bot {n}", "bot": f"{program} {n}"} for n in range(ENTRANTS)],
            "stages": [{"format": "double-elimination", "games": -(-games // (2 * ENTRANTS - 2))}],
        }
        (folder / "contest.yaml").write_text(json.dumps(contest))
        referee.tournament(folder / "contest.yaml", out=folder / "contest")
        report(f"Double elimination of {ENTRANTS}, {contest['game']}", folder / "contest")


if __name__ == "__main__":
    main()
