"""Tells open pages that the run behind them is alive, however long a game takes.

The heartbeat comes from a process, because a thread would stop workers from being forked. That
process runs this file as a script, so the file imports only the standard library.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

HEARTBEAT_FILE = "assets/heartbeat.js"
STOPPED = "refereeHeartbeat(0);\n"
_SECONDS_APART = 1


@contextmanager
def send_heartbeats(site: os.PathLike[str]) -> Iterator[None]:
    """Write the time to the site's heartbeat file every second, and STOPPED at the end."""
    import subprocess

    file = os.path.join(site, HEARTBEAT_FILE)
    words = [sys.executable, "-I", "-S", __file__, file, str(os.getpid())]
    nowhere = subprocess.DEVNULL
    # In a session of its own, the process survives a kill of the whole job, and can report it.
    process = subprocess.Popen(
        words, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
    )
    try:
        yield
    finally:
        process.kill()
        process.wait()
        _write(file, STOPPED)


def _beat(file: str, parent: int) -> None:
    """Write the time until the parent process is gone, and then STOPPED."""
    while os.getppid() == parent:
        _write(file, f"refereeHeartbeat({time.time_ns() // 1_000_000});\n")
        time.sleep(_SECONDS_APART)
    _write(file, STOPPED)


def _write(file: str, text: str) -> None:
    """Replace the file in one step, so that a page never loads half of it."""
    with suppress(OSError):  # the site was taken down, or the disk is full
        with open(draft := os.path.join(os.path.dirname(file), "../.heartbeat"), "w") as stream:
            stream.write(text)
        os.replace(draft, file)


if __name__ == "__main__":
    _beat(sys.argv[1], int(sys.argv[2]))
