"""What 10,000 entrants cost the organiser's own process, which no cluster can take over.

python benchmarks/large_field.py
"""

import json
import resource
import tempfile
import time
from pathlib import Path

from common import HERE

import referee

ENTRANTS = 10_000
ROUNDS = 3

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # They are all one program, so that the figures hold no compiling.
        bots = [{"name": f"bot {n}", "bot": str(HERE / "instant.c")} for n in range(ENTRANTS)]
        stage = {"format": "swiss", "rounds": ROUNDS, "games": 2}
        contest = {"game": "dominoes", "sandbox": False, "bots": bots, "stages": [stage]}
        (folder / "contest.yaml").write_text(json.dumps(contest))
        marks: list[float] = []

        def mark_start(_: Path) -> None:
            if not marks:
                marks.append(time.process_time())

        result = referee.tournament(
            folder / "contest.yaml", out=folder / "out", on_update=mark_start
        )
        playing, games = time.process_time() - marks[0], result.to_json()["games"]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        disk = sum(log.stat().st_blocks * 512 for log in folder.glob("out/games/**/*"))
        print(
            f"{games:,} games: {marks[0]:.0f} s of processor time before play, then {playing:.0f} s"
            f" ({1000 * playing / games:.2f} ms a game); {peak:.0f} MB of memory;"
            f" {disk / games / 1000:.1f} KB of disk a game"
        )
