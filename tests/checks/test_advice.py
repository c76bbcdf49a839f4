"""What an author is told about a crash or a slow move, alike in a game and in `check`."""

from pathlib import Path

import pytest
from support import bot, run, run_json

import referee

HEAD = "import os, sys, time\nmoves = 0\nfor line in sys.stdin:\n    word, *rest = line.split()\n"
BOT = (
    f"{HEAD}    if word == 'start': print('ready')\n"
    "    if word == 'legal': legal = rest\n"
    "    if word == 'go':\n"
    "        if (moves := moves + 1) == %d: %s\n"
    "        print('move', legal[0])\n"
)
SHORT = {"move_time": "200ms", "bank": "0"}


def forfeit_of(program, **limits):
    log = referee.play("dominoes", [program, "random"], seed=1, **limits)
    return next(turn.detail for turn in log.turns if turn.forfeit)


def test_a_crash_names_its_signal_a_backtrace_and_its_stderr():
    Path("dies.py").write_text(BOT % (2, "print('oh', file=sys.stderr); os.abort()"))
    run("play", "dominoes", "dies.py", "random", "--seed", 1, "--log", "game.yaml")
    advice = referee.load_log("game.yaml").turns[-1].detail.partition("; ")[2]
    assert advice.startswith("SIGABRT usually means") and "gdb" in advice
    assert "Its stderr is in game.seat0.txt, beside the log." in run("replay", "game.yaml").stdout
    assert "stderr" not in run("replay", "game.yaml", "--seat", 1).stdout
    steps = run_json("check", "dominoes", "dies.py", "--only", "seats", expect=1)["steps"]
    assert steps[-1]["detail"].endswith(advice)


def test_a_signal_is_named_behind_a_shell_script():
    Path("run.sh").write_text(f"{bot('segfaults')}\nexit $?\n")
    assert "status 139" in (detail := forfeit_of("run.sh"))
    assert "a shell reports SIGSEGV" in detail


@pytest.mark.parametrize(("move", "delay"), [(1, "time.sleep(9)"), (2, "os.read(os.pipe()[0], 1)")])
def test_a_slow_bot_is_not_told_to_flush(move, delay):
    Path("slow.py").write_text(BOT % (move, delay))
    assert "flush" not in forfeit_of("slow.py", **SHORT)


def test_check_does_not_tell_a_slow_starter_to_flush():
    Path("late.py").write_text("import time; time.sleep(9)")
    said = run("check", "dominoes", "late.py", "--start-time", "200ms", expect=1).stdout
    assert "no `ready` within" in said
    assert "flush" not in said
