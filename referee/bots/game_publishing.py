"""Chooses the files of a user's game that entrants may be given.

A run's hash of a game takes in every file that the game might read, since one too many does no harm
there. Here one too many is a leak, so a file is chosen only if the game names it outright.
"""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from referee.bots.finding.named_files import named_paths
from referee.bots.game_files import files_at, files_listed, game_source, program_words
from referee.bots.languages import language_of
from referee.bots.source import Recipe, Source
from referee.games import Game
from referee.games.outside import OutsideGame

# A path from the root, or from somebody's home, that other machines do not have.
_LOCAL_PATH = re.compile(r"(?:^|[\s'\"=:,;(]|-[A-Za-z])(?:~\w*/|/(?!(?:usr|bin|dev|etc)/)\w)")
_SEARCHED_BYTES = 1 << 20


class Secrets(NamedTuple):
    """What must not be published as part of a game."""

    paths: Collection[Path]  # files and whole folders, such as the roster and the bots
    # What bots import or read. The game may do so too, and then the file is the game's.
    used_by_bots: Collection[Path]


class GameFiles(NamedTuple):
    """A game's files, divided by whether they may be published."""

    published: set[Path]
    private: set[Path]  # the game names these, and they are among the secrets
    doubtful: set[Path]  # the game may read these, and does not name them


def has_local_path(text: str) -> bool:
    """Whether a command or an option's value has a path that only this machine has."""
    return _LOCAL_PATH.search(text) is not None


def divide_game_files(game: Game, secrets: Secrets) -> GameFiles:
    """Divide the files of a game that is a file. If its own file is not published, none is."""
    source = game_source(game)
    assert source and source.home
    main, home = source.main_file, source.home
    found = set(source.files.values())
    named, listed = set(found), set[Path]()
    if isinstance(game, OutsideGame) and game.program:
        if has_local_path(main.read_text("utf-8", "replace").replace("://", "")):
            return GameFiles(set(), {main}, set())
        words = program_words(game, game.program)
        exact = [word for word in words if not re.search(r"[*?[]", word)]
        named = {main, *files_at(home, exact)}
        folders = {home / word for word in exact if word.strip("./")}
        folders = {Path(os.path.normpath(folder)) for folder in folders}
        listed = {*files_at(home, words), *files_listed(game, game.program, home)}
        listed |= {path for path in found if not folders.isdisjoint(path.parents)}
    elif game.drawing:
        script = Path(os.path.normpath(home / game.drawing))
        named |= {path for path in (script, script.with_suffix(".css")) if path.is_file()}

    # A bot may be the very folder that the game lies in, which does not make the game secret.
    hidden = {path.resolve() for path in secrets.paths}.difference(main.parents, [main])
    used = {path.resolve() for path in secrets.used_by_bots}

    def is_secret(path: Path) -> bool:
        real = path.resolve()
        return path != main and (
            path.name.startswith(".") or real in hidden or not hidden.isdisjoint(real.parents)
        )

    private = {path for path in listed - named if path.resolve() in used}
    published: set[Path] = set()
    waiting = named | listed - private
    while waiting:
        private |= set(filter(is_secret, waiting))
        published |= (new := waiting - private)
        needed = _needed_by(new, home, found)
        private -= {path for path in needed if not is_secret(path)}
        waiting = needed - published - private
    return GameFiles(published, private, found - published - private)


def _needed_by(files: Collection[Path], home: Path, found: set[Path]) -> set[Path]:
    """Return the files that these include, or name in full and in quotes.

    Any other file that they may read, as by a pattern, is added to `found`.
    """
    needed: set[Path] = set()
    for file in files:
        if language := language_of(file.name):
            needed.update(language.with_includes(file).values())
        source = Source("", Recipe(), {file.name: file}, home)
        maybe = [path for path in named_paths(source) if path.is_file()]
        found.update(maybe)
        needed.update(_quoted_in(file, maybe))
    return needed


def _quoted_in(file: Path, paths: Collection[Path]) -> Iterable[Path]:
    """Return the paths whose names end a string in the file. A shell script needs no quotes."""
    if not paths:
        return ()
    with open(file, "rb") as stream:
        text = os.fsdecode(stream.read(_SEARCHED_BYTES))
    code = re.sub(r"(?m)^\s*(#|//).*", "", text)
    name = r"[\w.+-]+" if file.suffix == ".sh" else r"""(?<=["'/])[^"'/\n]{1,200}+(?=["'])"""
    names = set(re.findall(name, code))
    return (path for path in paths if path.name in names)
