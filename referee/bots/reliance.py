"""What a bot's command, or its build, relies on the machine to keep in place."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from referee.base.disks import WatchedFiles
from referee.bots.toolchains import programs_in
from referee.engine.processes.sandbox import BOT_FOLDER

_CODE = (".py", ".js", ".mjs", ".cjs", ".sh", ".rb", ".pl", ".lua", ".jar", ".class", ".so")


def inventory_of(words: Sequence[str], fixed: Iterable[str], own: Sequence[str]) -> WatchedFiles:
    """For a command that may write to its `own` files, though not to the code among them."""
    code = [path for path in own if is_code(path)]
    return WatchedFiles([*_programs_behind(words), *fixed, *code], own)


def is_code(path: str | Path) -> bool:
    if str(path).endswith(_CODE):
        return True
    return os.access(path, os.X_OK) and _head(path).startswith((b"\x7fELF", b"#!"))


def installed_programs(script: str) -> list[str]:
    """Those that a shell script starts, and that are here now."""
    return _installed(programs_in(script))


def _installed(programs: Iterable[str]) -> list[str]:
    return [found for found in map(shutil.which, programs) if found and os.path.isabs(found)]


def _programs_behind(words: Sequence[str]) -> Iterator[str]:
    program = words[0]
    if not os.path.isabs(program) or program.startswith(f"{BOT_FOLDER}/"):
        return
    yield program
    if tuple(words[1:2]) == ("-c",) and os.path.basename(program) in ("sh", "bash"):
        yield from installed_programs("".join(words[2:3]))
    elif (head := _head(program)).startswith(b"#!"):
        line = os.fsdecode(head[2:].partition(b"\n")[0]).replace("\0", "")
        yield from _installed(line.split()[:2])


def _head(path: str | Path) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read(256)
    return b""
