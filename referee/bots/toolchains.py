"""Finds compilers and interpreters, and the folders that a sandbox needs for them."""

import os
import shutil
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from referee.errors import BuildError
from referee.processes.sandbox import installation_of


class MissingToolchain(BuildError):
    """The machine's lack, not the bot's."""


class Tool(NamedTuple):
    programs: tuple[str, ...]  # in order of preference
    package: str
    version_flag: str = "--version"
    # For a launcher that needs the user's home: how to ask it where the real installation is.
    ask_for_root: tuple[str, ...] = ()

    def find(self) -> Path | None:
        return _locate(self, os.environ.get("PATH"))

    def path(self) -> str:
        if (found := self.find()) is None:
            raise MissingToolchain(
                f"{self.programs[0]} is not installed, or not on the PATH;"
                f" install it, as in `sudo apt install {self.package}`"
            )
        return str(found)

    def version(self) -> str:
        return _output(self.path(), self.version_flag, changed=os.stat(self.path()).st_mtime_ns)

    def folders(self) -> list[Path]:
        found = self.find()
        return [installation_of(found), installation_of(found.resolve())] if found else []


@lru_cache(maxsize=64)
def _locate(tool: Tool, search_path: str | None) -> Path | None:
    found = next(filter(None, (shutil.which(name, path=search_path) for name in tool.programs)), "")
    if found and tool.ask_for_root:
        real = Path(_output(found, *tool.ask_for_root).strip(), "bin", tool.programs[0])
        if real.is_absolute() and os.access(real, os.X_OK):
            return real
    return Path(found).absolute() if found else None


@lru_cache(maxsize=64)
def _output(*words: str, changed: int = 0) -> str:
    """What a command prints. `changed` only tells an updated program from the remembered one."""
    import subprocess

    try:
        return subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            cwd="/",
            timeout=60,
        ).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingToolchain(f"{words[0]} does not run: {error}") from None
