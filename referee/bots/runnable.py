"""Finds out before play that a program could never start."""

import os
import re
import shutil
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from referee.base.text import nearest, quoted
from referee.bots.languages import language_of
from referee.errors import BuildError

INTERPRETER = re.compile(r"(python|pypy|node|nodejs|java|ruby|perl|php|lua|bash|sh|env)[\d.]*")
_OTHER_SCRIPTS = (".jar", ".rb", ".pl", ".php", ".lua")
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def check_executable(path: Path, label: str, search_path: str | None) -> None:
    if not os.path.isfile(path):
        raise BuildError(f"{label} does not exist")
    if not os.access(path, os.X_OK):
        raise BuildError(f"{label} is not executable; run `chmod +x` on it")
    if not os.access(path, os.R_OK):
        return
    head = _head(path)
    if head.startswith(b"#!"):
        line = os.fsdecode(head[2:].partition(b"\n")[0]).replace("\0", "")
        if line.endswith("\r"):
            raise _windows_endings(label)
        program, *arguments = line.split() or [""]
        if program.endswith("/env") and arguments and not arguments[0].startswith("-"):
            program = arguments[0]
        if not shutil.which(program, path=search_path):
            raise BuildError(
                f"{label} starts with #! for {quoted(program)}, which is not installed"
            )
    elif sys.platform == "darwin" and head.startswith(_MACH_O):
        return
    elif not head.startswith(b"\x7fELF") or head[18:20] != _head(Path(sys.executable))[18:20]:
        raise BuildError(
            f"{label} is not a program for this machine; compile it here,"
            " or start a script with a line such as #!/bin/sh"
        )


def script_argument(words: Sequence[str]) -> str | None:
    """The file that a command such as `python -u a.py` gives its interpreter to run."""
    if not INTERPRETER.fullmatch(os.path.basename(words[0])):
        return None
    for word in words[1:]:
        if word in ("-c", "-e", "-m"):
            break
        if not word.startswith("-"):
            return word if language_of(word) or word.endswith(_OTHER_SCRIPTS) else None
    return None


def check_script_exists(words: Sequence[str], folder: Path) -> None:
    if (script := script_argument(words)) and not os.path.lexists(folder / script):
        close = nearest(script, os.listdir(folder), cutoff=0.7)
        advice = f"; did you mean {quoted(close)}?" if close else ""
        raise BuildError(f"its command runs {quoted(script)}, which does not exist{advice}")


def check_source(path: Path, label: str, language: str) -> None:
    """Refuse a script that its interpreter could not read."""
    if language == "python":
        _check_python(path, label)
    elif language == "shell" and _head(path).partition(b"\n")[0].endswith(b"\r"):
        raise _windows_endings(label)


def _windows_endings(label: str) -> BuildError:
    return BuildError(f"{label} has Windows line endings; save it with LF endings")


def _check_python(path: Path, label: str) -> None:
    """Compile a Python file, without running it."""
    if path.stat().st_size > 1 << 20:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(path.read_bytes(), path.name, "exec", dont_inherit=True)
    except SyntaxError as error:
        place = f"{path.name}, line {error.lineno or 1}"
        said = f"{place}: {type(error).__name__}: {error.msg}\n{(error.text or '').rstrip()[:200]}"
        raise BuildError(f"{label} does not compile", said) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise BuildError(f"{label} does not compile", f"{path.name}: {error}") from None


def _head(path: Path) -> bytes:
    with open(path, "rb") as file:
        return file.read(256)
