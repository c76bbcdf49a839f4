"""Follows docs/tutorial.md from top to bottom, and tests what docs/reference/bots.md shows."""

import re
import shutil
from pathlib import Path

from authoring import need_language, said_by, write_folder
from pages import examples_in, run_example
from support import ROOT, need

from referee.checks.bot.steps import TITLES

GIT_SETTINGS = "[user]\nname = Ada\nemail = ada@example.com\n"


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def replace_choose(code):
    bot = Path("bot.py")
    text, count = re.subn(
        r"def choose.*?\n(?=\n\n)", lambda _: code, bot.read_text(), flags=re.DOTALL
    )
    assert count == 1
    bot.write_text(text)


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    need(shutil.which("git"), "git")
    (tmp_path / "gitconfig").write_text(GIT_SETTINGS)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    used = set()
    for kind, text in blocks("tutorial.md"):
        if kind == "python":
            replace_choose(text)
        for command, shown in examples_in(text):
            if command.startswith("cd "):
                monkeypatch.chdir(command.removeprefix("cd "))
            else:
                assert run_example(command, shown).returncode == 0, command
            used.add(command.split()[1])
    assert {"new", "check", "commit", "review", "rerun", "match", "tune", "league"} <= used
    run_example("git status --short; git ls-files", ".gitignore\nbot.py\n")


def test_the_manuals_bot_yaml_builds():
    need_language("c")
    (manifest,) = [text for kind, text in blocks("reference/bots.md") if kind == "yaml"]
    code = "#include <stdio.h>\nint main(int n, char **words) { puts(words[n - 1]); }"
    assert said_by(write_folder("owl", {"bot.yaml": manifest, "owl.c": code})) == "3"


def test_the_manual_lists_every_step_in_order():
    page = (ROOT / "docs/reference/bots.md").read_text("utf-8")
    table = page.partition("| Step |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| `(\w+)`", table, re.MULTILINE) == list(TITLES)
