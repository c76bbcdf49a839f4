"""`referee.play`, called again and again from one program."""

import os
from pathlib import Path

from support import leftovers

import referee

BOT = (Path(__file__).parents[2] / "benchmarks/instant.c").read_text()


def test_it_leaves_nothing_behind_and_sees_an_edit():
    bot = Path("bot.c")
    bot.write_text(BOT)
    first = referee.play("dominoes", [bot, bot], seed=1)
    descriptors, stamp = os.listdir("/dev/fd"), bot.stat()
    for _ in range(20):
        assert referee.play("dominoes", [bot, bot], seed=1).result == first.result
    assert os.listdir("/dev/fd") == descriptors
    assert os.listdir() == ["bot.c"] and not leftovers()
    bot.write_text(BOT.replace("ready reuse", "move 0-0L  "))
    os.utime(bot, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert first.result.reason != "forfeit"
    assert referee.play("dominoes", [bot, bot], seed=1).result.reason == "forfeit"
