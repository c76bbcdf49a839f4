"""Pieces of the shell scripts that build bots."""

import codecs
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from referee.base.textfile import find_encoding
from referee.bots.source import Source

_OUTPUT = ".referee-output"
# Python's names for the encodings that no compiler reads, and iconv's.
_WIDE_ENCODINGS = {"utf_16": "UTF-16", "utf_32": "UTF-32"}


def shipped_script(*names: str) -> str:
    """Return the joined text of files in scripts/, since a sandbox could not open them."""
    folder = Path(__file__).with_name("scripts")
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)


def first_that_works(scripts: Sequence[str], blamed: int = -1) -> str:
    """Return a script that tries each of `scripts` in turn, until one succeeds.

    If all fail, the output and status are those of `scripts[blamed]`.
    """
    if len(scripts) == 1:
        return scripts[0]
    lines = []
    for script in scripts:
        attempt = shlex.join(["/bin/sh", "-ec", script])
        is_blamed = script is scripts[blamed]
        kept = f"{_OUTPUT} 2>&1 || status=$?" if is_blamed else "/dev/null 2>&1 || :"
        lines.append(f'[ -n "$built" ] || {{ {attempt} && built=yes; }} >{kept}')
    ending = f'[ -n "$built" ] || {{ cat {_OUTPUT}; exit $status; }}\nrm -f {_OUTPUT}'
    return "\n".join(["built=", *lines, ending])


def rename_script(old: PurePosixPath, new: PurePosixPath) -> str:
    """Return the line of a build script that renames a file, or nothing if the names are equal."""
    return "" if old == new else shlex.join(["mv", f"./{old}", f"./{new}"]) + "\n"


def recode_script(source: Source, files: Iterable[str], strict: bool) -> str:
    """Return the lines of a build script that convert source files to UTF-8.

    UTF-16 and UTF-32 are always converted. For a `strict` compiler so is Windows-1252, and a
    byte-order mark is dropped.
    """
    lines = []
    for file in files:
        with open(source.files[file], "rb") as content:
            encoding = find_encoding(content)
            has_utf8_mark = content.read(3) == codecs.BOM_UTF8
        if encoding in _WIDE_ENCODINGS:
            command = f"iconv -f {_WIDE_ENCODINGS[encoding]} -t UTF-8"
        elif strict and has_utf8_mark:
            command = "tail -c +4"
        elif strict and encoding != "utf_8":
            command = "iconv -c -f CP1252 -t UTF-8"
        else:
            continue
        name = shlex.quote(f"./{file}")
        lines.append(f"{command} <{name} >{_OUTPUT} || :\nmv {_OUTPUT} {name}\n")
    return "".join(lines)


def project_files(source: Source, *names: str) -> list[PurePosixPath]:
    """Return the files of these names that are beside the main file or above it, nearest first."""
    folders = PurePosixPath(source.recipe.main).parents
    places = (folder / name for folder in folders for name in names)
    return [place for place in places if str(place) in source.files]
