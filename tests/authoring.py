"""Helpers for tests of bot forms, starters, `check` and `rerun`."""

import shlex
import zipfile
from pathlib import Path
from textwrap import dedent

from support import ROOT, need, need_sandbox

from referee.bots.build import build, open_sandbox
from referee.bots.copies.workspace import Workspaces
from referee.bots.languages import find_language
from referee.bots.spec import load, resolve
from referee.engine.processes.task import run_task
from referee.engine.processes.worker import call_in_worker

FIVES = ROOT / "docs" / "examples" / "fives" / "fives.py"

# Its hooks are for a test to fill in. `view` holds the words of every line so far, by first word.
_SCRIPTED_BOT = """
import os, random, sys, time
view, games, moves = {{}}, 0, 0
{before}
for line in sys.stdin:
    key, *words = line.split()
    view[key] = words
    {on_line}
    if key == "start":
        games += 1
        print({ready!r}, flush=True)
    elif key == "go":
        moves += 1
        move = view["legal"][0]
        {on_go}
        print("move", move, flush=True)
{after}
"""


def write(name, text="", mode=0o644):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
    path.chmod(mode)
    return path


def write_folder(folder, files):
    for name, text in files.items():
        write(Path(folder, name), text)
    return folder


def write_zip(name, files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    return name


def scripted_bot(name="bot.py", ready="ready", **hooks):
    """Write a bot that plays its first legal move, but for the lines of Python in `hooks`."""
    code = dict.fromkeys(("before", "on_line", "on_go", "after"), "") | hooks
    return str(write(name, _SCRIPTED_BOT.format(ready=ready, **code)))


def need_language(language):
    for tool in find_language(language).tools():
        need(tool.find(), tool.programs[0])


def built(spec, sandbox=False, alone=False):
    if sandbox:
        need_sandbox()
    source = load(resolve(str(spec), "dominoes"), alone=alone or sandbox)
    return build(source, 1024, open_sandbox() if sandbox else Workspaces(in_place=True))


def said_by(spec, sandbox=False, alone=False):
    """Build a bot, start it with no input, and return what it prints."""
    problem, output = call_in_worker(run_task, built(spec, sandbox, alone), 120, 1024)
    assert problem is None, output
    return output


def arguments_of(command):
    """The words after `referee` in a command that it printed."""
    program, *words = shlex.split(command)
    assert program == "referee"
    return words
