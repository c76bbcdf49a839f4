"""Follows docs/tutorial.md from top to bottom, and builds the bot.yaml in docs/bots.md."""

import re
import shlex
import subprocess
from pathlib import Path

from authoring import arguments_of, need_language, said_by, write_folder
from support import ROOT, run

from referee.check.bot.steps import TITLES

TIME = re.compile(r"[\d.]+ m?s\b")


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def output_of(command):
    if command.startswith("referee "):
        return run(*arguments_of(command)).stdout
    return subprocess.check_output(shlex.split(command), text=True)


def as_pattern(shown):
    """A line of `...` stands for any lines, and a time for any time."""
    return "(?:.*\n)*".join(map(re.escape, TIME.sub("TIME", shown).split("...\n")))


def replace_choose(code):
    bot = Path("my_bot/bot.py")
    text, count = re.subn(
        r"def choose.*?\n(?=\n\n)", lambda _: code, bot.read_text(), flags=re.DOTALL
    )
    assert count == 1
    bot.write_text(text)


def test_the_tutorial_works_as_written():
    commands = []
    for kind, text in blocks("tutorial.md"):
        if kind == "python":
            replace_choose(text)
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            said = output_of(command)
            assert re.fullmatch(as_pattern(shown), TIME.sub("TIME", said)), f"{command}\n{said}"
            commands.append(command.split()[1])
    assert {"new", "check", "play", "rerun", "match"} <= set(commands)


def test_the_manuals_bot_yaml_builds():
    need_language("c")
    (manifest,) = [text for kind, text in blocks("bots.md") if kind == "yaml"]
    code = "#include <stdio.h>\nint main(int n, char **words) { puts(words[n - 1]); }"
    assert said_by(write_folder("owl", {"bot.yaml": manifest, "owl.c": code})) == "3"


def test_the_manual_lists_every_step_in_order():
    table = (ROOT / "docs" / "bots.md").read_text().partition("| Step |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| `(\w+)`", table, re.MULTILINE) == list(TITLES)
