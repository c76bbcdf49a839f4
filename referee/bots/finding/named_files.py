"""Finds the files outside a bot that its code or its command names, such as its weights.

They become part of the bot, so a run keeps a copy of them and notices when they change.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from referee.base.units import MB
from referee.bots.file_kinds import is_left_out
from referee.bots.languages import language_of
from referee.bots.languages.interface import scanned_files
from referee.bots.source import LARGEST_BOT, Source, stamp_of

# Holds the copies of named files that lie above the bot's own folder.
_OUTSIDE = ".outside"
_QUOTED = re.compile(r"""(?=["'`]([^"'`\\\n\0]{1,200}+)\\?["'`])""")
_WORD = re.compile(r"[\w./-]{1,200}+")
# The varying part of a name such as f"net_{n}.bin", "net_%d.bin" or "$HERE/net.bin".
_PLACEHOLDER = re.compile(r"\$?\{[^{}]*\}|%\d*[sd]|\$\w+")
# A bare word such as "data" is taken for a path only on a line that has one of these.
_FILE_TALK = re.compile(r"(?i)path|dir|folder|glob|load|open|file|read")
_OUTPUT_TALK = re.compile(r"(?i)log|out|debug|trace")
_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".rs", ".go", ".java")
_SEARCHED_TEXT = MB
_SEARCHED_BINARY = 16 * MB
_MOST_NAMES = 5000  # in one file
_MOST_PATTERNS = 50  # in one file
_MOST_BESIDE_A_BINARY = 200
_MOST_FILES = 2000


def with_named_files(source: Source, arguments: Sequence[str] = ()) -> Source:
    """Add the files that a bot names. Any that is too large to copy is only watched."""
    files, watched, folders = dict(source.files), {}, list(source.nearby.folders)
    room = LARGEST_BOT
    for path in named_paths(source, arguments):
        if path.is_dir():
            folders.append(path)
        elif (size := path.stat().st_size) > room:
            watched[str(path)] = stamp_of(path)
        else:
            files[_name_within(source, path, files)] = path
            room -= size
    nearby = source.nearby._replace(folders=tuple(folders), watched=watched)
    return replace(source, files=files, nearby=nearby)


def named_paths(source: Source, arguments: Sequence[str] = ()) -> Iterator[Path]:
    """Yield the files and folders that a bot names, that exist, and that are not among its own."""
    seen, starts = set(source.files.values()), _starting_folders(source)
    searched = scanned_files(source.files) if source.whole_folder else source.files
    waiting = [path for name, path in source.files.items() if name in searched]
    if source.whole_folder:
        waiting = [path for path in waiting if language_of(path.name)]
    named = _existing(map(argument_value, arguments), [source.home] if source.home else [])

    def new_among(paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            if path not in seen and len(seen) < len(source.files) + _MOST_FILES:
                seen.add(path)
                yield path

    def all_named() -> Iterator[Path]:
        yield from named
        yield from filter(_may_be_data, _absolute_inputs(arguments))
        for file in waiting:
            yield from _named_in(file, starts, only_above=source.whole_folder)

    for path in new_among(all_named()):
        if path.is_file():
            waiting.append(path)
            yield path
        elif not any(start.is_relative_to(path) for start in starts):
            yield path
            yield from new_among(_contents(path))


def _starting_folders(source: Source) -> list[Path]:
    """Return the folders that a relative path in the bot's code may start from."""
    main = source.files.get(source.recipe.main) or next(iter(source.files.values()), None)
    return list(dict.fromkeys(filter(None, (source.home, main and main.parent))))


def argument_value(argument: str) -> str:
    """Return the part of an argument such as `--weights=net.bin` that may be a path."""
    return argument.partition("=")[2] if argument.startswith("-") else argument


def _absolute_inputs(arguments: Sequence[str]) -> Iterator[Path]:
    """Yield the files that arguments give as absolute paths, unless they look like logs."""
    for before, word in zip(("", *arguments), arguments, strict=False):
        path = Path(argument_value(word))
        flag = before if before.startswith("-") else ""
        if word.startswith("-"):
            flag = word.partition("=")[0]
        is_input = path.suffix and not _OUTPUT_TALK.search(f"{flag} {path.name}")
        if is_input and path.is_absolute() and os.path.isfile(path):
            yield path


def _named_in(file: Path, starts: Sequence[Path], only_above: bool) -> Iterator[Path]:
    """Yield the paths that one file names. With `only_above`, only those that start with `../`."""
    try:
        with open(file, "rb") as stream:
            data = stream.read(_SEARCHED_TEXT)
            if is_program := b"\0" in data and os.access(file, os.X_OK):
                data += stream.read(_SEARCHED_BINARY)
    except OSError:
        return  # hashing it will say so
    folders = list(dict.fromkeys((file.parent, *starts)))
    if is_program:
        yield from _beside_a_binary(data, folders)
    elif b"\0" not in data:
        names = dict.fromkeys(_names_in_text(os.fsdecode(data), file))
        wanted = [name for name in names if name.startswith("../") or not only_above]
        yield from _existing(wanted[:_MOST_NAMES], folders)
        language = language_of(file.name)
        if language and not language.compiler and not only_above:
            yield from language.with_includes(file).values()


def _names_in_text(text: str, file: Path) -> Iterator[str]:
    """Yield what may be a path in some code, with `*` for any part that the code fills in."""
    is_shell = file.suffix == ".sh" or bool(re.match(r"#!.*\b(ba|da|z)?sh\b", text))
    for line in text.splitlines():
        for name in (*_QUOTED.findall(line), *(_WORD.findall(line) if is_shell else ())):
            if "." in name or "/" in name or _FILE_TALK.search(line):
                # What comes before a leading slash is usually the bot's own folder.
                yield re.sub(r"^\**/", "", _PLACEHOLDER.sub("*", name))
            if re.fullmatch(r"\.\w+", name):
                yield from (file.stem + name, file.name + name)


def _beside_a_binary(data: bytes, folders: Sequence[Path]) -> Iterator[Path]:
    """Yield the files in `folders` whose names occur in a compiled program."""
    for folder in folders:
        names = [name for name in _listing(folder) if "." in name[1:] and not language_of(name)]
        found = (name for name in names[:_MOST_BESIDE_A_BINARY] if os.fsencode(name) in data)
        yield from (path for path in _existing(found, [folder]) if not os.access(path, os.X_OK))


def _existing(names: Iterable[str], folders: Sequence[Path]) -> Iterator[Path]:
    """Yield the paths in `folders` that these names stand for, if they can join a bot."""
    patterns = 0
    for name in (name for name in names if name.strip("./*") and not name.startswith("/")):
        patterns += "*" in name
        if "*" in name and patterns > _MOST_PATTERNS:
            continue
        for folder in folders:
            yield from filter(_may_be_data, _matches(Path(os.path.normpath(folder / name)), name))


def _matches(path: Path, name: str) -> Iterable[Path]:
    """Return the paths that a name stands for. A pattern needs a suffix or a folder."""
    if "*" not in name:
        return [path]
    if "/" not in name and not re.search(r"\.\w+$", name):
        return []
    return [path.parent / each for each in _listing(path.parent) if fnmatchcase(each, path.name)]


def _may_be_data(path: Path) -> bool:
    """Whether a named path can join the bot. Compiled source cannot, as it would be linked in."""
    is_readable = os.access(path, os.R_OK)
    return is_readable and not is_left_out(path) and path.suffix.lower() not in _COMPILED


def _listing(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return sorted(os.listdir(folder))
    return []


def _contents(folder: Path) -> list[Path]:
    """Return all that is in a named folder, or nothing if that is too much to be one bot's data."""
    found: list[Path] = []
    folders = [folder]
    for parent in folders:
        inside = filter(_may_be_data, (parent / name for name in _listing(parent)))
        for path in islice(inside, _MOST_FILES):
            found.append(path)
            if path.is_dir():
                folders.append(path)
        if len(found) >= _MOST_FILES:
            return []
    return found


def _name_within(source: Source, path: Path, taken: Iterable[str]) -> str:
    """Return a file's name in the snapshot. If possible, it is the path that the bot opens."""
    tops = [file.parents[name.count("/")] for name, file in islice(source.files.items(), 1)]
    for top in filter(None, (*tops, source.home)):
        if path.is_relative_to(top) and (name := path.relative_to(top).as_posix()) not in taken:
            return name
    above = os.path.relpath(path, source.home).replace("../", "up/")
    return f"{_OUTSIDE}/{above}"
