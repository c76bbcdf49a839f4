"""Tells open pages that the run behind them is alive, however long a game takes.

It is a process, because a thread would stop workers from being forked. That process runs this file
by itself, so only the standard library is imported.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PULSE_FILE = "assets/pulse.js"
STOPPED = "refereePulse(0);\n"
_SECONDS_APART = 1


@contextmanager
def pulsing(site: os.PathLike[str]) -> Iterator[None]:
    import subprocess

    file = os.path.join(site, PULSE_FILE)
    words = [sys.executable, "-I", "-S", __file__, file, str(os.getpid())]
    nowhere = subprocess.DEVNULL
    # In its own session, it outlives a kill of the whole job, and reports it.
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
    while os.getppid() == parent:
        _write(file, f"refereePulse({time.time_ns() // 1_000_000});\n")
        time.sleep(_SECONDS_APART)
    _write(file, STOPPED)


def _write(file: str, text: str) -> None:
    with suppress(OSError):  # the site was taken down, or the disk is full
        with open(draft := os.path.join(os.path.dirname(file), "../.pulse"), "w") as stream:
            stream.write(text)
        os.replace(draft, file)


if __name__ == "__main__":
    _beat(sys.argv[1], int(sys.argv[2]))
