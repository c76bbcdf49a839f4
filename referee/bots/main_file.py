"""Chooses a folder's main file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from referee.bots.languages import language_of
from referee.bots.languages.interface import has_entry_point
from referee.bots.source import Recipe
from referee.errors import BuildError

_CHORE = re.compile(r"test(_.*|s?)|.*[_.]test|conftest|setup|build|compile|install")


def main_recipe(files: Mapping[str, Path], label: str) -> Recipe:
    near_top = [file for file in files if str(PurePosixPath(file).parent) in (".", "src")]
    candidates = [file for file in near_top if language_of(file)]
    if not candidates:
        candidates = [f for f in near_top if "." not in f and files[f].stat().st_mode & 0o111]
    if not candidates:
        candidates = [file for file in files if language_of(file)]
    clues: list[Callable[[str], bool]] = [
        lambda file: not _CHORE.fullmatch(PurePosixPath(file).stem.lower()),
        lambda file: PurePosixPath(file).stem.lower() in ("main", "__main__"),
        lambda file: PurePosixPath(file).stem.lower() in ("bot", "mybot", "index", label.lower()),
        lambda file: _is_program(file, files[file]),
    ]
    for clue in clues:
        if len(candidates) > 1:
            candidates = list(filter(clue, candidates)) or candidates
    if len(candidates) != 1:
        found = (
            f"any of {', '.join(candidates[:6])} could be" if candidates else "no file looks like"
        )
        raise BuildError(
            f"{label}: {found} the main file; call one main or bot, such as main.py,"
            " or add a bot.yaml with a line such as `run: python player.py`"
        )
    (main,) = candidates
    language = language_of(main)
    return language.recipe(main) if language else Recipe(run=(f"./{main}",))


def _is_program(file: str, path: Path) -> bool:
    language = language_of(file)
    return language.is_program(path) if language else has_entry_point(path)
