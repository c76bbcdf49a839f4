"""Makes a bot of a command line, such as `python a.py --depth 3`."""

import os
import re
from pathlib import Path

from referee.base.text import quoted
from referee.bots.languages import language_of
from referee.bots.source import Recipe, Source
from referee.errors import InputError

_INTERPRETER = re.compile(r"(python|pypy|node|nodejs|java|ruby|perl|php|lua|bash|sh|env)[\d.]*")


def command_source(words: list[str], base: Path, alone: bool) -> Source:
    """Its files are its script or program and, to run alone, any others named under `base`."""
    place = _place_of_script(words, base)
    files: dict[str, Path] = {}
    run = list(words)
    if place is not None:
        script = base / words[place]
        files[script.name] = script
        if alone:
            run[place] = f"./{script.name}"
    if alone:
        for word in words[(place or 0) + 1 :]:
            within = os.path.normpath(word)
            if not within.startswith(("/", "..")) and os.path.isfile(base / within):
                files.setdefault(within, base / within)
    name = Path(words[place or 0]).stem
    return Source(name, Recipe(run=tuple(run)), files, None if alone else base)


def _place_of_script(words: list[str], base: Path) -> int | None:
    program = Path(words[0])
    is_tool = _INTERPRETER.fullmatch(program.name) or words[0].startswith(("/usr/bin/", "/bin/"))
    is_local = "/" in words[0] or language_of(words[0])
    if is_local and not is_tool and os.path.isfile(base / program):
        return 0
    for place, word in enumerate(words[1:], 1):
        if word in ("-c", "-e", "-m"):
            break
        if os.path.isfile(base / word):
            return place
        if language_of(word) and not word.startswith("-"):
            raise InputError(
                f"the command {quoted(' '.join(words))} names no file: {word} is missing"
            )
    return None
