"""What referee asks of a language, and the answers that most languages share."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.bots.source import Recipe, Source
from referee.bots.toolchains import Tool
from referee.errors import BuildError

PROGRAM = ".referee-program"  # where a compiled bot is, within the folder of its build


class Starter(NamedTuple):
    file: str  # in starters/templates/
    lookup: str  # how its `choose` reads the line of the view whose key is %s
    aliases: tuple[str, ...] = ()  # other words for the language in `referee new`


class Language:
    suffixes: tuple[str, ...]
    compiler: Tool | None = None
    runtime: Tool | None = None
    out_of_memory = ""  # a pattern for what its programs say as they die for want of memory
    starter: Starter | None = None

    def __init__(self, name: str) -> None:
        self.name = name

    def tools(self) -> list[Tool]:
        return [tool for tool in (self.compiler, self.runtime) if tool]

    def interpreters(self) -> tuple[str, ...]:
        """The programs that run a file of this language in a command line."""
        return self.runtime.programs if self.runtime else ()

    def owns(self, file: str) -> bool:
        return PurePosixPath(file).suffix.lower() in self.suffixes

    def is_program(self, path: Path) -> bool:
        """Whether a file could be the main one."""
        return has_entry_point(path)

    def recipe(self, main: str, arguments: tuple[str, ...] = ()) -> Recipe:
        return Recipe(self.name, main, arguments)

    def includes(self, file: Path, top: Path) -> Iterable[Path]:
        """Where the files that `file` names may be, when the main file is in `top`."""
        return ()

    def check(self, source: Source) -> None:
        """Raise `BuildError` for a fault that would otherwise show only in play."""

    def compile_script(self, source: Source, compiler: str) -> str:
        """With a `compiler`: a shell script that is run in a copy of the bot."""
        raise NotImplementedError

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        """The command that starts a bot, which will see its build at `folder`."""
        if self.runtime:
            return [self.runtime.path(), f"{folder}/{source.recipe.main}"]
        return [f"{folder}/{PROGRAM}"]

    def with_includes(self, main: Path) -> dict[str, Path]:
        """`main` first, then what it includes, named from the nearest folder that holds them all.

        A build sees only these, so a missed one is a compile error and never a stale program.
        """
        found = [main]
        for file in found:
            for named in self.includes(file, main.parent):
                path = Path(os.path.normpath(named))
                if path not in found and os.path.isfile(path):
                    found.append(path)
        root = os.path.commonpath([file.parent for file in found])
        return {file.relative_to(root).as_posix(): file for file in found}

    def companions(self, source: Source) -> list[PurePosixPath]:
        """A bot's other files in this language, less those that are programs themselves."""
        return [
            PurePosixPath(name)
            for name, path in sorted(source.files.items())
            if self.owns(name) and name != source.recipe.main and not self.is_program(path)
        ]


def source_text(path: Path) -> str:
    """Enough of a source file to search."""
    with open(path, "rb") as file:
        return file.read(4 << 20).decode(errors="replace")


def has_entry_point(path: Path) -> bool:
    entry_point = r"\b(int|void|fn|func|auto)\s+main\s*\(|^main\s*\(|__main__"
    return bool(re.search(entry_point, source_text(path), re.MULTILINE))


def heap_mb(memory_mb: int) -> int:
    """A heap limit makes a runtime collect its garbage before it reaches the real limit."""
    return max(16, min(memory_mb * 3 // 4, memory_mb - 64))


def renaming(old: PurePosixPath, new: PurePosixPath) -> str:
    """The line of a build script that renames a file, if it needs one."""
    return "" if old == new else shlex.join(["mv", f"./{old}", f"./{new}"]) + "\n"


def check_line_endings(script: Path, label: str) -> None:
    with open(script, "rb") as file:
        if file.readline(256).removesuffix(b"\n").endswith(b"\r"):
            raise BuildError(f"{label} has Windows line endings; save it with LF endings")
