"""What referee asks of a language, and the answers that most languages share."""

import io
import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.base.textfile import find_encoding
from referee.bots.source import MOST_FILES, Recipe, Source
from referee.bots.toolchains import Tool
from referee.errors import BuildError

PROGRAM = ".referee-program"  # where a compiled bot is, within the folder of its build
CHECK_BEGUN = "referee: checking"  # tells a check that failed from one that never started
CHECK_MEMORY_MB = 2048
_SCANNED_HEAD = 4 << 20
_MOST_SCANNED = 8 << 20
_MOST_SCANNED_FILES = 500
_MOST_LOOKUPS = 5 * MOST_FILES
_LARGEST_STACK_KB = 1 << 20  # that Java accepts


class Starter(NamedTuple):
    """A language's template for `referee new`."""

    file: str  # in starters/templates/
    lookup: str  # how its `choose` reads the line of the view whose key is %s
    aliases: tuple[str, ...] = ()  # other words for the language in `referee new`


class DeclaredMain(NamedTuple):
    """A main file that a project's own settings name."""

    file: str
    by: str
    firm: bool = True  # or else a default that its author may never have seen
    called: bool = False  # it is started by a call of one of its functions


class Language:
    """How to recognise, check, build and start the bots of one language.

    A subclass needs `suffixes`, and either a `runtime` or a `compiler` with a `compile_script`.
    """

    suffixes: tuple[str, ...]
    compiler: Tool | None = None
    runtime: Tool | None = None
    build_tools: tuple[Tool, ...] = ()  # that only some projects need
    packaged = False  # its files are made from source, or are not plain source
    missing_dependency = ""  # a pattern for a build's output, with the name in a group
    dependency_advice = ""
    stack_flag = ""  # for a runtime that sizes its own stacks, with {} for the kilobytes
    starter: Starter | None = None

    def __init__(self, name: str) -> None:
        self.name = name

    def tools(self) -> list[Tool]:
        """Return the tools that every bot in this language needs."""
        return [tool for tool in (self.compiler, self.runtime) if tool]

    def interpreters(self) -> tuple[str, ...]:
        """Return the programs that run a file of this language in a command line."""
        return self.runtime.programs if self.runtime else ()

    def owns(self, file: str) -> bool:
        """Whether a file has one of this language's suffixes."""
        return PurePosixPath(file).suffix.lower() in self.suffixes

    def is_program(self, path: Path) -> bool:
        """Whether a file has a main function, and so cannot be linked with another."""
        return has_entry_point(path)

    def can_start(self, path: Path) -> bool:
        """Whether a file could be the main one, and is not plainly a library."""
        return self.compiler is None or self.is_program(path)

    def delegates(self, file: str, files: Mapping[str, Path]) -> bool:
        """Whether a file may leave the protocol to code that is not among the bot's sources."""
        return False

    def declared_mains(self, files: Mapping[str, Path]) -> Iterable[DeclaredMain]:
        """Return the main files that the settings among a folder's files name."""
        return ()

    def project(self, source: Source) -> str:
        """Return a folder's `Recipe.project`, which says how to build or start it."""
        return ""

    def recipe(self, main: str, arguments: tuple[str, ...] = ()) -> Recipe:
        """Return the recipe that starts `main` with these arguments."""
        return Recipe(self.name, main, arguments)

    def includes(self, file: Path, top: Path) -> Iterable[Path]:
        """Return where the files that `file` imports may be. The main file is in `top`."""
        return ()

    def check(self, source: Source) -> None:
        """Raise `BuildError` for a fault that would otherwise show only in play."""

    def check_words(self, source: Source, folder: str, interpreter: str = "") -> list[str]:
        """Return a command that checks the bot's syntax, or nothing if its build does so."""
        return []

    def build_script(self, source: Source) -> str:
        """Return a shell script to run in a copy of the bot, or nothing if it needs no build."""
        return self.compile_script(source, self.compiler.path()) if self.compiler else ""

    def compile_script(self, source: Source, compiler: str) -> str:
        """Return the build script of a language that has a `compiler`."""
        raise NotImplementedError

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        """Return the command that starts a bot, which will see its build at `folder`."""
        if self.runtime:
            return [self.runtime.path(), f"{folder}/{source.recipe.main}"]
        return [f"{folder}/{PROGRAM}"]

    def with_stack(self, words: list[str], available: int) -> list[str]:
        """Add a stack size to `run_words`, for a runtime that sizes its own stacks.

        The stack must fit beside a full heap, so that an overflow throws and the bot is not killed.
        """
        flags = [self.stack_flag.format(min(available // 8 // 1024, _LARGEST_STACK_KB))]
        return [words[0], *flags, *words[1:]] if self.stack_flag else words

    def with_includes(self, main: Path) -> dict[str, Path]:
        """Return `main` and then all that it includes, named from the nearest folder that holds
        them.

        A build sees only these, so a missed one is a compile error and never a stale program.
        """
        found, tried = [main], {str(main)}
        named = (path for file in found for path in self.includes(file, main.parent))
        for path in map(os.path.normpath, islice(named, _MOST_LOOKUPS)):
            if path not in tried and os.path.isfile(path):
                found.append(Path(path))
            tried.add(path)
        root = os.path.commonpath([file.parent for file in found])
        return {file.relative_to(root).as_posix(): file for file in found}

    def companions(self, source: Source) -> list[PurePosixPath]:
        """Return a bot's other files in this language, less those that are programs themselves."""
        return [
            PurePosixPath(name)
            for name, path in sorted(source.files.items())
            if self.owns(name) and name != source.recipe.main and not self.is_program(path)
        ]


def source_text(path: Path) -> str:
    """Return the text of a source file, or of its first 4 MB, to be searched.

    A UTF-8 byte-order mark stays in it. What is found decides a bot's hash, and stored hashes were
    made with the mark there.
    """
    with open(path, "rb") as file:
        data = file.read(_SCANNED_HEAD)
    return data.decode(find_encoding(io.BytesIO(data)), errors="replace")


def scanned_files(files: Mapping[str, Path]) -> set[str]:
    """Return as many of a bot's files as can be searched in a few seconds, from the top down."""
    names = sorted(files, key=lambda name: name.count("/"))[:_MOST_SCANNED_FILES]
    totals = accumulate(min(files[name].stat().st_size, _SCANNED_HEAD) for name in names)
    return {name for name, total in zip(names, totals, strict=True) if total <= _MOST_SCANNED}


def words_in(path: Path) -> set[str]:
    """Return every word in a source file."""
    return set(re.findall(r"\w+", source_text(path)))


def has_entry_point(path: Path) -> bool:
    """Whether a source file has a main function, in any language's spelling."""
    entry_point = r"\b(int|int32_t|signed|void|fn|func|auto)\s++main\s*+\(|^main\s*+\(|__main__"
    return bool(re.search(entry_point, source_text(path), re.MULTILINE))


def heap_mb(memory_mb: int) -> int:
    """Return a runtime's heap limit, which makes it collect garbage before the real limit."""
    return max(16, min(memory_mb * 3 // 4, memory_mb - 64))


def shell_check(checks: Sequence[tuple[Sequence[str], str]], memory_mb: int = 0) -> list[str]:
    """Return `check_words` that run these commands, each with the cause to give if it fails."""
    lines = [f"echo {CHECK_BEGUN}"]
    lines += [f"ulimit -d {memory_mb * 1024} 2>/dev/null"] if memory_mb else []
    for words, cause in checks:
        report = f'printf "%s\\n%.4000s" {shlex.quote(cause)} "$said"'
        lines.append(f"said=$({shlex.join(words)} 2>&1) || {{ {report}; exit 1; }}")
    return ["/bin/sh", "-c", "\n".join(lines)]


def check_line_endings(script: Path, label: str) -> None:
    """Raise `BuildError` for a script with Windows line endings, which a shell cannot run."""
    with open(script, "rb") as file:
        if file.readline(256).removesuffix(b"\n").endswith(b"\r"):
            raise BuildError(f"{label} has Windows line endings; save it with LF endings")
