"""What a league of 100,000 games adds to the start and the end of a command.

python benchmarks/large_league.py [FOLDER]

A FOLDER that is named is kept, so that the league is played only once.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import HERE, REFEREE

BOTS, GAMES = 20, 100_000
BOT = HERE / "instant.c"


def add_a_bot(out: Path) -> None:
    from referee.runs.leagues.run import LeagueRequest, run_league
    from referee.runs.options import Observer

    marks: list[float] = []

    class Marker(Observer):
        def played(self) -> None:
            marks.append(time.process_time())

    request = LeagueRequest("dominoes", [f"new{time.time():.0f}={BOT}"], games=100, out=out)
    games = run_league(request, Marker()).games
    print(
        f"Adding a bot to {games - len(marks):,} games: {marks[0]:.1f} s of processor time from"
        f" Python's start to the first result, and {time.process_time() - marks[-1]:.1f} s after"
        " the last"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(sys.argv[1] if sys.argv[1:] else scratch)
        if not (out / "run.yaml").exists():
            bots = [f"bot{number}={BOT}" for number in range(BOTS)]
            words = ["league", "dominoes", *bots, "--games", str(GAMES), "--out", str(out)]
            subprocess.run([*REFEREE, *words], check=True, stdout=subprocess.DEVNULL)
        add_a_bot(out)
