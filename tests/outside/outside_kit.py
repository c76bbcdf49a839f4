"""Writes small outside games and bots into the test's folder."""

import shlex
import shutil
import sys
from pathlib import Path
from textwrap import dedent

from support import ROOT

import referee

HERE, HEAP = Path(__file__).parent, ROOT / "docs/examples/heap"
PYTHON = f"{shlex.quote(sys.executable)} -S"
PERFECT, TIMID = str(HEAP / "perfect.py"), str(HEAP / "timid.py")
# Starts every bot that is named after the seed, and talks to them in lines.
RUNNER_START = """\
import json, os, signal, subprocess, sys, time
seed, pipe = int(sys.argv[1]), subprocess.PIPE
bots = [subprocess.Popen(b, stdin=pipe, stdout=pipe, text=True, bufsize=1) for b in sys.argv[2:]]
def ask(seat, text):
    print(text, file=bots[seat].stdin)
    return bots[seat].stdout.readline().strip()
"""


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text))
    return name


def script(name, code):
    """A bot in Python, as a command that starts quickly."""
    return f"{PYTHON} {write(f'{name}.py', 'import os, sys, time' + chr(10) + dedent(code))}"


def saying(answer, name="bot"):
    """A bot that gives one answer to every line."""
    return script(name, f"for _ in sys.stdin: print({answer!r}, flush=True)")


def judge(code, keys=""):
    """A game whose judge is this Python. It has read `###Start`, and `seed` is the seed."""
    start = "import os, sys, time\nseed = int(sys.argv[1]); players = int(input().split()[1])\n"
    write("game/judge.py", start + dedent(code))
    return write("game/game.yaml", f"judge: {PYTHON} judge.py {{seed}}\n{dedent(keys)}")


def runner(code, keys="result: json"):
    """A game whose runner is this Python, after `RUNNER_START`."""
    write("game/runner.py", RUNNER_START + dedent(code))
    return write("game/game.yaml", f"runner: {PYTHON} runner.py {{seed}} {{bots}}\n{dedent(keys)}")


def heap(kind, seconds=30):
    """Heap, under the manual's judge or under a runner."""
    Path("game").mkdir(exist_ok=True)
    if kind == "judge":
        shutil.copy(HEAP / "judge.py", "game")
        keys = f"options: {{size: 6}}\njudge: {PYTHON} judge.py {{seed}} {{size}}"
    else:
        shutil.copy(HERE / "heap_runner.py", "game/runner.py")
        keys = f"runner: {PYTHON} runner.py {{seed}} {seconds} {{replay}} {{bots}}\nresult: json"
    return write("game/heap.yaml", keys)


def play(game, *bots, **keywords):
    named = [f"{name}={bot}" for name, bot in zip("abcdef", bots, strict=False)]
    return referee.play(game, named, **{"seed": 1, **keywords})


def forfeits(log):
    return {turn.seat: turn.forfeit for turn in log.turns if turn.forfeit}


def talk(log, seat):
    return [(turn.sent, turn.move) for turn in log.turns if turn.seat == seat]
