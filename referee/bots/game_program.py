"""Builds the program of an outside game, and gives it a folder of its own to run in."""

import os
import shlex
from dataclasses import replace
from pathlib import Path, PurePosixPath

from referee.base.files import files_under
from referee.bots.build import run_build
from referee.bots.copies.neighbours import copy_among_neighbours
from referee.bots.runnable import command_words
from referee.bots.source import Recipe, Source
from referee.errors import BuildError
from referee.games.outside.program import Program


def build_program(program: Program, source: Source) -> Source:
    """Run a game's `build`, once, in a copy of its `source`, and return the files that result.

    Raises `BuildError` if the build fails.
    """
    main = PurePosixPath(source.recipe.main)
    files = {name: path for name, path in source.files.items() if name != str(main)}
    if not program.build:
        return replace(source, files=files)
    folder = shlex.quote(str(main.parent))
    recipe = Recipe(build=f"mkdir -p {folder}\ncd {folder}\n{program.build}")
    try:
        built = run_build(Source(source.name, recipe, files))
    except BuildError as error:
        raise BuildError(f"{source.name}: {error.cause}", error.output) from None
    made = (Path(file) for file in files_under(built, links=True) if os.path.isfile(file))
    copies = {path.relative_to(built).as_posix(): path for path in made}
    top = source.main_file.parents[len(main.parents) - 1]
    places = {name: top / name for name in copies}
    return replace(source, files=copies, nearby=source.nearby._replace(places=places))


def place_program(program: Program, built: Source, root: Path) -> tuple[Program, Path]:
    """Copy a built game under `root`, among links to the files that lay near it.

    Return the program with the full path of its first word, and the folder to run it in.
    """
    assert built.home
    folder = copy_among_neighbours(built, built.home, root).home or root
    # An argument may be only a placeholder so far, which names no file yet.
    known = tuple(word for word in program.words if "{" not in word) or program.words
    try:
        first = command_words(known, folder, None)[0]
    except BuildError as error:
        raise BuildError(f"{built.name}: {error.cause}") from None
    return program._replace(words=(first, *program.words[1:])), folder
