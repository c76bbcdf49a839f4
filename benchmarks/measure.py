"""Runs one command, and measures its time, its peak memory and its longest silence."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from common import REFEREE

INTERRUPTED = 130


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # of its largest process
    silence: float  # the most seconds for which a terminal was shown nothing
    output: str


def measure(
    command: Sequence[object], folder: Path, on_terminal: bool = False, until: str = ""
) -> Cost:
    """Run a command in a folder. It must succeed, so that a quick failure is never a result.

    A server is stopped once it has printed `until`.

    The kernel counts a child's memory from its parent's, so the caller must stay small.
    """
    words = list(map(str, command))
    environment = {**os.environ, "TERM": "xterm"}
    for name in ("PYTHONDONTWRITEBYTECODE", "NO_COLOR"):
        environment.pop(name, None)
    reader, writer = os.openpty() if on_terminal else os.pipe()
    with tempfile.TemporaryFile() as said:
        began = heard = time.perf_counter()
        process = subprocess.Popen(
            words,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=writer,
            stderr=writer,
        )
        os.close(writer)
        silence = 0.0
        with suppress(OSError):  # a terminal ends with an error
            while chunk := os.read(reader, 1 << 16):
                said.write(chunk)
                if until and until.encode() in chunk:
                    os.kill(process.pid, signal.SIGTERM)
                now = time.perf_counter()
                silence, heard = max(silence, now - heard), now
        _, status, usage = os.wait4(process.pid, 0)
        ended, process.returncode = time.perf_counter(), os.waitstatus_to_exitcode(status)
        os.close(reader)
        said.seek(max(0, said.tell() - 4000))
        output = said.read().decode(errors="replace")
    if process.returncode != (INTERRUPTED if until else 0):
        sys.exit(f"{' '.join(words)[:500]} exited with {process.returncode}:\n{output}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(ended - began, cpu, usage.ru_maxrss / 1024, max(silence, ended - heard), output)


def referee(folder: Path, *words: object, on_terminal: bool = False, until: str = "") -> Cost:
    return measure([*REFEREE, *words], folder, on_terminal, until)


def python(folder: Path, code: str) -> Cost:
    return measure([sys.executable, "-c", f"import referee\n{code}"], folder)
