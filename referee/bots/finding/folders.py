"""Makes a bot of a folder: by its bot.yaml, or by its one obvious main file."""

import os
import re
from pathlib import Path

from referee.base.text import quote
from referee.bots.file_kinds import is_document, is_generated_folder, is_log, is_report
from referee.bots.finding.finder import Finder
from referee.bots.languages.interface import scanned_files, source_text
from referee.bots.source import LARGEST_BOT, MOST_FILES, Nearby, Recipe, Source
from referee.errors import BuildError

_MANIFESTS = ("bot.yaml", "bot.yml")
_BESIDE_A_WRAPPER = re.compile(r"(readme|licen[sc]e|\.gitignore|desktop\.ini)[^/]*", re.IGNORECASE)


def folder_source(folder: Path, name: str, alone: bool, own_name: bool, finder: Finder) -> Source:
    """Load a folder as a bot. Raises `BuildError` if it is too large or nothing in it can be run.

    With `alone` it will run in a copy of its own files. With `own_name`, bot.yaml may name it.
    """
    files, subfolders = _list_files(folder, name, alone, finder)
    nearby = Nearby(folders=subfolders)
    while wrapper := _wrapping_folder(files):
        folder /= wrapper
        files = {file.partition("/")[2]: path for file, path in files.items() if "/" in file}
    manifest = next((file for file in files if file.lower() in _MANIFESTS), None)
    if manifest is None:
        recipe, choice = finder.main_recipe(files, name)
        home = None if alone or recipe.build else folder
        return Source(name, recipe, files, home, whole_folder=True, choice=choice, nearby=nearby)
    from referee.bots.finding.manifest import read_manifest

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
    return Source(name, recipe, files, home, whole_folder=True, choice=choice, nearby=nearby)


def _wrapping_folder(files: dict[str, Path]) -> str | None:
    """Return the one subfolder that holds the whole bot, as in an archive made of a folder."""
    tops = {file.partition("/")[:2] for file in files if not _BESIDE_A_WRAPPER.fullmatch(file)}
    if len(tops) != 1:
        return None
    name, slash = tops.pop()
    return name if slash else None


def _list_files(
    folder: Path, label: str, alone: bool, finder: Finder
) -> tuple[dict[str, Path], tuple[Path, ...]]:
    """Return a bot's files by name, and its subfolders that hold none of them."""
    files: dict[str, Path] = {}
    reports: dict[str, Path] = {}
    empty = []
    size, root = 0, folder.resolve()

    def add(within: str, path: Path) -> None:
        nonlocal size
        if alone and path.is_symlink() and root not in Path(os.path.realpath(path)).parents:
            raise BuildError(f"{label}: {quote(within)} links outside the bot's folder")
        if os.path.isfile(path):
            files[within] = path
            size += path.stat().st_size
        if size > LARGEST_BOT or len(files) > MOST_FILES:
            raise BuildError(
                f"{label}: a bot may hold 256 MB in {MOST_FILES:,} files at most;"
                f" leave out what it does not need, as in {quote(within.partition('/')[0])}"
            )

    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if not (finder.is_junk(name, is_folder=True) or is_generated_folder(Path(parent, name)))
        ]
        before = len(files)
        for name in sorted(names):
            if finder.is_junk(name, is_folder=False) or is_log(name):
                continue
            path = Path(parent, name)
            within = path.relative_to(folder).as_posix()
            if is_report(name) and not finder.keeps_reports:
                reports[within] = path
            else:
                add(within, path)
        if len(files) == before:
            empty.append(Path(parent))
    for within in _possible_data(reports, files):
        add(within, reports[within])
    return files, tuple(empty)


def _possible_data(reports: dict[str, Path], files: dict[str, Path]) -> list[str]:
    """Return the reports whose suffix the bot's code mentions, since book.mov may hold moves."""
    if not reports:
        return []
    code = {name: path for name, path in files.items() if not is_document(name)}
    texts = [source_text(code[name]) for name in scanned_files(code)]
    mentioned = {
        suffix
        for suffix in {path.suffix for path in reports.values()}
        if any(suffix in text for text in texts)
    }
    return [name for name, path in reports.items() if path.suffix in mentioned]
