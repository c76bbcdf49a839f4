"""Runs the examples on a page of the manual.

A block whose first line is `# NAME.EXT` is saved under that name. In a `console` block, each `$`
line is run by bash, and must print what follows it, where `…` stands for anything left out.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from support import REFEREE


def blocks(page, language=r"\w*"):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def save_files(page):
    for block in blocks(page):
        if named := re.match(r"# (\w+\.\w+)\n", block):
            Path(named[1]).write_text(block, "utf-8")


def commands(page):
    for block in blocks(page, "console"):
        yield from examples_in(block)


def examples_in(block):
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, output = example.partition("\n")
        yield command, output


def run_example(command, expected):
    tools = (
        f'referee() {{ {shlex.join(REFEREE)} "$@"; }};'
        f' python() {{ {shlex.quote(sys.executable)} "$@"; }};'
    )
    done = subprocess.run(
        ["bash", "-c", f"{tools} {command}"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env={**os.environ, "COLUMNS": "80"},
        timeout=300,
    )
    pattern = "".join(
        r"(?:.*\n)*?" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
        for line in expected.splitlines()
    )
    assert re.fullmatch(pattern, done.stdout), f"$ {command}\n{done.stdout}{done.stderr}"
    return done
