"""Makes a bot of a command line, such as `python a.py --depth 3`."""

import os
from pathlib import Path

from referee.base.text import quote
from referee.bots.file_kinds import program_name
from referee.bots.finding.finder import FINDER, Finder
from referee.bots.finding.named_files import argument_value
from referee.bots.languages import find_language
from referee.bots.runnable import before_code, is_interpreter, script_argument
from referee.bots.source import Recipe, Source
from referee.errors import InputError


def command_source(words: list[str], base: Path, alone: bool, finder: Finder = FINDER) -> Source:
    """Load a command line as a bot.

    Its files are its script, module or program, and any others that it names under `base`.
    """
    movable = alone or finder.movable
    place = _place_of_script(words, base, finder)
    files = _module_files(words, base, alone) if finder.follows_names else {}
    recipe = Recipe(run=tuple(words))
    if place is not None:
        script = Path(os.path.normpath(base / words[place]))
        language = finder.language_of(script.name)
        files = language.with_includes(script) if language and not alone else {script.name: script}
        if language and place == 0:
            recipe = language.recipe(next(iter(files)), tuple(words[1:]))
        elif movable:
            recipe = Recipe(run=(*words[:place], f"./{next(iter(files))}", *words[place + 1 :]))
    # Otherwise the finder looks at the arguments, and copies only what is small enough.
    if alone or (movable and not finder.follows_names):
        for word in words[(place or 0) + 1 :]:
            within = os.path.normpath(argument_value(word))
            if not within.startswith(("/", "..")) and os.path.isfile(base / within):
                files.setdefault(within, base / within)
    name = program_name(words[place or 0])
    arguments = () if place or is_interpreter(words[0]) else tuple(words[1:])
    return Source(name, recipe, files, None if alone else base, arguments=arguments)


def _module_files(words: list[str], base: Path, alone: bool) -> dict[str, Path]:
    """Return the code behind `python -m mine`, if it is under `base`."""
    flag = len(list(before_code(words))) + 1
    is_python = Path(words[0]).name.startswith(("python", "pypy"))
    if not (is_python and words[flag : flag + 1] == ["-m"] and words[flag + 1 :]):
        return {}
    top = base / words[flag + 1].partition(".")[0]
    if top.with_name(f"{top.name}.py").is_file():
        found = [top.with_name(f"{top.name}.py")]
    else:
        found = sorted(top.rglob("*.py")) if top != base else []
    if not alone:
        python = find_language("python")
        found += [path for file in found for path in python.with_includes(file).values()]
    return {path.relative_to(base).as_posix(): path for path in found if base in path.parents}


def _place_of_script(words: list[str], base: Path, finder: Finder) -> int | None:
    """Return the index of the word that is the bot's own script or program, if any is."""
    program = Path(words[0])
    is_tool = is_interpreter(program.name) or words[0].startswith(("/usr/bin/", "/bin/"))
    is_local = "/" in words[0] or finder.language_of(words[0])
    if is_local and not is_tool and os.path.isfile(base / program):
        return 0
    if (script := script_argument(words)) and not os.path.exists(base / script):
        raise InputError(f"the command {quote(' '.join(words))} needs {script}, which is missing")
    arguments = enumerate(before_code(words), 1)
    return next((place for place, word in arguments if os.path.isfile(base / word)), None)
