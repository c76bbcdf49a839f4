"""Makes a bot of a folder: by its bot.yaml, or by its one obvious main file."""

import os
import re
from pathlib import Path

from referee.base.files import OUTPUT_FOLDER
from referee.base.text import quoted
from referee.bots.file_kinds import is_made_by_a_tool
from referee.bots.finder import Finder
from referee.bots.source import LARGEST_BOT, MOST_FILES, Recipe, Source
from referee.errors import BuildError

_NOT_THE_BOT = {
    *(".git", ".hg", ".idea", ".vscode", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
    *("__pycache__", "__MACOSX", OUTPUT_FOLDER),
}
_MANIFESTS = ("bot.yaml", "bot.yml")
_PAPERWORK = re.compile(r"(readme|licen[sc]e|\.gitignore|desktop\.ini)[^/]*", re.IGNORECASE)


def folder_source(folder: Path, name: str, alone: bool, own_name: bool, finder: Finder) -> Source:
    files = _listing(folder, name, alone, finder)
    while wrapper := _wrapping_folder(files):
        folder /= wrapper
        files = {file.partition("/")[2]: path for file, path in files.items() if "/" in file}
    manifest = next((file for file in files if file.lower() in _MANIFESTS), None)
    if manifest is None:
        recipe, choice = finder.main_recipe(files, name)
        home = None if alone or recipe.build else folder
        return Source(name, recipe, files, home, whole_folder=True, choice=choice)
    from referee.bots.manifest import read_manifest

    given, build, run, dialect = read_manifest(files[manifest], f"{name}/{manifest}")
    choice = None
    main = run[0].removeprefix("./") if run else ""
    if main in files and (language := finder.language_of(main)):
        recipe = language.recipe(main, run[1:])
    elif run:
        recipe = Recipe(run=(f"./{run[0]}", *run[1:]) if run[0] in files else run)
    else:
        recipe, choice = finder.main_recipe(files, name)
    build = "\n".join(filter(None, (build, recipe.build)))
    home = None if alone or build else folder
    name = given if own_name and given else name
    recipe = recipe._replace(build=build, dialect=dialect)
    return Source(name, recipe, files, home, whole_folder=True, choice=choice)


def _wrapping_folder(files: dict[str, Path]) -> str | None:
    """The one subfolder that holds the whole bot, as in an archive made of a folder."""
    tops = {file.partition("/")[:2] for file in files if not _PAPERWORK.fullmatch(file)}
    if len(tops) != 1:
        return None
    name, slash = tops.pop()
    return name if slash else None


def _listing(folder: Path, label: str, alone: bool, finder: Finder) -> dict[str, Path]:
    files: dict[str, Path] = {}
    size, root = 0, folder.resolve()
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in sorted(subfolders) if _is_source(Path(parent, name))]
        for name in sorted(names):
            path = Path(parent, name)
            within = path.relative_to(folder).as_posix()
            if name in _NOT_THE_BOT or finder.is_clutter(name) or name.endswith(".log"):
                continue
            if alone and path.is_symlink() and root not in Path(os.path.realpath(path)).parents:
                raise BuildError(f"{label}: {quoted(within)} links outside the bot's folder")
            if os.path.isfile(path):
                files[within] = path
                size += path.stat().st_size
            if size > LARGEST_BOT or len(files) > MOST_FILES:
                raise BuildError(
                    f"{label}: a bot may hold 256 MB in {MOST_FILES:,} files at most;"
                    f" leave out what it does not need, as in {quoted(within.partition('/')[0])}"
                )
    return files


def _is_source(folder: Path) -> bool:
    """Not a virtual environment, a build tool's cache, or a run's output."""
    return not (folder.name in _NOT_THE_BOT or is_made_by_a_tool(folder) or is_run_output(folder))


def is_run_output(folder: Path) -> bool:
    """Whether referee wrote this folder. A bot may well have a run.yaml of its own."""
    path = folder / "run.yaml"
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return b"referee-run/" in file.read(4096)
