"""About 2,000 games among all the misbehaving bots, killed and resumed at random moments.

python benchmarks/soak.py [--sandbox]

It fails unless every log verifies, no honest bot forfeited, and no process or descriptor is left.
"""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from contextlib import suppress
from pathlib import Path

from common import HERE, REFEREE

sys.path.append(str(HERE.parent / "tests"))
from support import MARK, leftovers, sandbox_bot, wait_for

HONEST = [
    *("honest", "thinks 0.01", "sleeps 0.01", "shouts_on_stderr", "chatters", "untidy", "dribbles"),
    *("closes_stderr", "slow_start 0.2", "shares_memory", "will_not_leave", "leaves_children"),
    *("ponders", "moves_after_the_end", "exits_after_a_game", "tells_its_pid"),
]
FAULTY = [
    *("never_reads", "never_ready", "drips", "never_flushes", "bare_move", "no_newline"),
    *("stops_itself", "thinks 600", "starves_itself", "wakes_itself", "hangs_with_children"),
    *("endless_line", "endless_chatter", "endless_ready", "moves_twice 0", "moves_twice 0.03"),
    *("moves_early", "illegal banana", "exits", "exits_at_once", "exits_after_moving", "segfaults"),
    *("closes_pipe 0", "closes_pipe 1", "exits_leaving_child", "eats_memory"),
    "children_eat_memory",
]
SAMPLES = ["random", "heavy", "doubles"]


def write_contest(sandbox: bool) -> None:
    scripts = [{"name": name, "bot": sandbox_bot(*name.split())} for name in HONEST + FAULTY]
    contest = {
        "game": "dominoes",
        "sandbox": sandbox,
        "limits": {"move_time": "200ms", "bank": "100ms", "start_time": "1s", "memory": "200MB"},
        "bots": scripts + SAMPLES,
        "stages": [{"format": "round-robin", "games": 2}],
    }
    Path("contest.yaml").write_text(json.dumps(contest))


def most_descriptors() -> Counter[str]:
    """In any one process. Readings from /proc stay open on purpose, and have their own bound."""
    most: Counter[str] = Counter()
    for pid in (pid for pid, command in leftovers().items() if "-m referee" in command):
        with suppress(OSError):
            files = [os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()]
            is_reading = [file.endswith(("/stat", "/schedstat", "/children")) for file in files]
            most |= Counter("readings" if it else "others" for it in is_reading)
    return most


def play_with_kills() -> tuple[int, Counter[str]]:
    """Returns the number of kills, and the most descriptors seen in any referee process."""
    kills, descriptors = 0, Counter[str]()
    command = [*REFEREE, "tournament", "contest.yaml", "--out", "out", "--jobs", "4"]
    while True:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            with suppress(subprocess.TimeoutExpired):
                run.wait(random.uniform(0.1, 10))
            descriptors |= most_descriptors()
            run.send_signal(random.choice([signal.SIGKILL, signal.SIGTERM, signal.SIGINT]))
            said = run.communicate()[1].decode()
        wait_for(lambda: not leftovers(), seconds=10)
        assert "Traceback" not in said and run.returncode in (0, 130, -signal.SIGKILL), said
        if run.returncode == 0:
            return kills, descriptors
        kills += 1


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update({MARK: uuid.uuid4().hex, "REFEREE_CACHE": f"{scratch}/cache"})
        write_contest(sandbox="--sandbox" in sys.argv)
        began = time.monotonic()
        kills, descriptors = play_with_kills()
        subprocess.run([*REFEREE, "verify", "out"], check=True)
        rows = [json.loads(line) for line in Path("out/results.jsonl").read_text().splitlines()]
        seats = [pair for row in rows for pair in zip(row["players"], row["forfeits"], strict=True)]
        forfeits = Counter(pair for pair in seats if pair[1])
        for (name, kind), games in sorted(forfeits.items()):
            print(f"  {name}: {games} {kind}")
        print(
            f"{len(rows):,} games in {time.monotonic() - began:.0f} s, {kills} kills,"
            f" {forfeits.total():,} forfeits, most descriptors in a process: {dict(descriptors)}"
        )
        assert {name for name, _ in forfeits} <= set(FAULTY), "an honest bot forfeited"
        assert 0 < descriptors["others"] < 34 and descriptors["readings"] <= 96
