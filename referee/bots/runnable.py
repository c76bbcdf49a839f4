"""Finds out before play that a program could never start."""

import os
import shutil
import sys
import warnings
from pathlib import Path

from referee.base.text import quoted
from referee.errors import BuildError

_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def check_executable(path: Path, label: str, search_path: str | None) -> None:
    if not path.is_file():
        raise BuildError(f"{label} does not exist")
    if not os.access(path, os.X_OK):
        raise BuildError(f"{label} is not executable; run `chmod +x` on it")
    if not os.access(path, os.R_OK):
        return
    head = _head(path)
    if head.startswith(b"#!"):
        line = os.fsdecode(head[2:].partition(b"\n")[0]).replace("\0", "")
        if line.endswith("\r"):
            raise BuildError(f"{label} has Windows line endings; save it with LF endings")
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


def check_python(path: Path, label: str) -> None:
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
