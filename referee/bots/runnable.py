"""The words that start a command, checked so that one that could never start fails before play."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from referee.base.text import nearest, quote
from referee.bots.languages import all_languages, check_known_tool, language_of
from referee.bots.languages.interface import check_line_endings
from referee.bots.toolchains import MissingToolchain, programs_in
from referee.engine.processes.sandbox import BOT_FOLDER, ENGINE_FOLDER
from referee.errors import BuildError

_OTHER_INTERPRETERS = ("env", "ruby", "perl", "php", "lua")
_OTHER_SCRIPTS = (".jar", ".rb", ".pl", ".php", ".lua")
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def command_words(words: tuple[str, ...], folder: Path, sandbox_path: str | None) -> list[str]:
    """For a command that runs in `folder`. In a sandbox, `sandbox_path` is its PATH."""
    program = _program(words[0], folder, sandbox_path)
    _check_script_exists(words, folder)
    # A command with an `||` may do without one of its programs.
    if words[:2] == ("sh", "-c") and "||" not in words[-1]:
        for named in programs_in(words[-1]):
            check_known_tool(named)
    return [program, *words[1:]]


def find_program(name: str, sandbox_path: str | None = None) -> str | None:
    return shutil.which(name, path=sandbox_path) or shutil.which(name, path=ENGINE_FOLDER)


def _program(word: str, folder: Path, sandbox_path: str | None) -> str:
    """The first word of a command, checked, as it must be given to the system."""
    if "/" not in word:
        found = find_program(word, sandbox_path)
        if found == f"{ENGINE_FOLDER}/{word}" and os.path.isfile(folder / word):
            found = shutil.which(word)  # only the PATH comes before the bot's own program
        if found or word in ("python", "python3"):
            return os.path.abspath(found or sys.executable)
        if not os.path.isfile(folder / word):
            check_known_tool(word)
            where = " where a sandbox can see it" if sandbox_path else ", or not on the PATH"
            if sandbox_path and shutil.which(word):
                where += "; if it is one file, name it by its path, and it is copied in"
            raise MissingToolchain(f"{quote(word)} is not installed{where}")
    path = folder / word
    if sandbox_path and os.path.isabs(word):
        if os.path.dirname(word) not in sandbox_path.split(":"):
            raise MissingToolchain(f"a sandbox cannot see {path.name} there; use one on the PATH")
    elif sandbox_path and path.is_symlink():
        return os.path.join(BOT_FOLDER, word)  # a build's link, which only the sandbox may follow
    _check_executable(path, path.name if os.path.isabs(word) else word, sandbox_path)
    return os.path.join(BOT_FOLDER, word) if sandbox_path else str(path)


def _check_executable(path: Path, label: str, search_path: str | None) -> None:
    if not os.path.isfile(path):
        raise BuildError(f"{label} does not exist")
    if not os.access(path, os.X_OK):
        raise BuildError(f"{label} is not executable; run `chmod +x` on it")
    if not os.access(path, os.R_OK):
        return
    head = _head(path)
    if head.startswith(b"#!"):
        check_line_endings(path, label)
        line = os.fsdecode(head[2:].partition(b"\n")[0]).replace("\0", "")
        program, *arguments = line.split() or [""]
        if program.endswith("/env") and arguments and not arguments[0].startswith("-"):
            program = arguments[0]
        if not shutil.which(program, path=search_path):
            check_known_tool(os.path.basename(program))
            raise BuildError(f"{label} starts with #! for {quote(program)}, which is not installed")
    elif sys.platform == "darwin" and head.startswith(_MACH_O):
        return
    elif not head.startswith(b"\x7fELF") or head[18:20] != _head(Path(sys.executable))[18:20]:
        raise BuildError(
            f"{label} is not a program for this machine; compile it here,"
            " or start a script with a line such as #!/bin/sh"
        )


def is_interpreter(program: str) -> bool:
    name = os.path.basename(program).rstrip("0123456789.")
    return name in _OTHER_INTERPRETERS or any(name in one.interpreters() for one in all_languages())


def script_argument(words: Sequence[str]) -> str | None:
    """The file that a command such as `python -u a.py` gives its interpreter to run."""
    if not is_interpreter(words[0]):
        return None
    word = next((word for word in before_code(words) if not word.startswith("-")), "")
    return word if language_of(word) or word.endswith(_OTHER_SCRIPTS) else None


def before_code(words: Sequence[str]) -> Iterator[str]:
    """A command's arguments, up to any flag that gives code or a module in place of a file."""
    return takewhile(lambda word: word not in ("-c", "-e", "-m"), words[1:])


def _check_script_exists(words: Sequence[str], folder: Path) -> None:
    if (script := script_argument(words)) and not os.path.lexists(folder / script):
        close = nearest(script, os.listdir(folder), cutoff=0.7)
        advice = f"; did you mean {quote(close)}?" if close else ""
        raise BuildError(f"its command runs {quote(script)}, which does not exist{advice}")


def _head(path: Path) -> bytes:
    with open(path, "rb") as file:
        return file.read(256)
