"""Finds compilers and interpreters, and the folders that a sandbox needs for them."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from referee.base.countdown import Countdown
from referee.base.disks import check_files_exist
from referee.engine.processes.sandbox import installation_of
from referee.errors import BuildError

# A shim may be a link to its manager.
_MANAGERS = {"rustup": "rustup", "mise": "mise", "volta-shim": "volta"}
# The first word of each command of a script, after any settings.
_PROGRAM = (
    r"(?m)(?:^|&&|;|\|)[ \t]*+(?:\w++=[^\s;|&]*+[ \t]+|exec[ \t]+)*(/[\w./+-]+|\w[\w.+-]*)(?=\s|$)"
)
_SHELL_WORDS = {"cd", "export", "set", "if", "then", "else", "fi", "for", "do", "done", "ulimit"}


class MissingToolchain(BuildError):
    """A program that a bot needs is not on this machine."""


class MissingKnownTool(MissingToolchain):
    """A known language's compiler or interpreter is missing, which is the machine's fault."""


class Tool(NamedTuple):
    """A compiler, interpreter or build program, and how to find it on this machine."""

    programs: tuple[str, ...]  # in order of preference
    package: str = ""
    version_flag: str = "--version"
    # A version manager's shim needs the user's home. These ask it where the real thing is.
    ask_for_root: tuple[str, ...] = ()
    ask_for_program: tuple[str, ...] = ()

    def find(self) -> Path | None:
        """Return the real program, behind any version manager's shim, or None if there is none."""
        return _locate(self, os.environ.get("PATH"))

    def path(self) -> str:
        """Return the program's full path, or raise `MissingKnownTool` with how to install it."""
        if found := self.find():
            return str(found)
        how = f", as in `sudo apt install {self.package}`" if self.package else ""
        raise MissingKnownTool(
            f"{self.programs[0]} is not installed, or not on the PATH; install it{how}"
        )

    def word(self) -> str:
        """Return the program's path, or its bare name if it is missing.

        This is for a script that may never come to need it.
        """
        return str(self.find() or self.programs[0])

    def version(self) -> str:
        """Return what the program prints when it is asked for its version."""
        words = (self.path(), self.version_flag)
        check_files_exist(words[:1])
        return output_of(*words, changed=os.stat(words[0]).st_mtime_ns)[1]

    def version_numbers(self) -> tuple[int, ...]:
        """Return the major and minor version, or nothing if the program prints none."""
        found = re.search(r"(\d+)\.(\d+)", self.version())
        return tuple(map(int, found.groups())) if found else ()

    def folders(self) -> list[Path]:
        """Return the folders that a sandbox needs to run the program, if it is installed."""
        found = self.find()
        return [installation_of(found), installation_of(found.resolve())] if found else []


def programs_in(script: str) -> list[str]:
    """Return the names of the programs that a shell script starts."""
    words = dict.fromkeys(re.findall(_PROGRAM, script))
    return [word for word in words if word not in _SHELL_WORDS]


def installed_programs(names: Iterable[str]) -> list[str]:
    """Return the full paths of those of these programs that are installed now."""
    return [found for found in map(shutil.which, names) if found and os.path.isabs(found)]


@lru_cache(maxsize=64)
def _locate(tool: Tool, search_path: str | None) -> Path | None:
    found = next(filter(None, (shutil.which(name, path=search_path) for name in tool.programs)), "")
    if not found:
        return None
    program = Path(found).absolute()
    is_shim = program.parent != Path("/usr/bin") or program.resolve().name in _MANAGERS
    if not is_shim:
        return program
    answered = False
    for words, folder, suffix in _questions(tool, program):
        succeeded, said = output_of(*words, folder=folder)
        answered = answered or succeeded
        # Java gives its home among other settings.
        for line in re.findall(r"^(?: +java\.home = )?(/.*)", said, re.MULTILINE):
            if os.path.isfile(real := line + suffix) and os.access(real, os.X_OK):
                return Path(real)
    # A shim with no version behind it is as good as no program.
    was_asked = tool.ask_for_root or tool.ask_for_program
    return None if was_asked and not answered else program


def _questions(tool: Tool, program: Path) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """Yield commands that may print a shim's real path.

    Each comes with the folder to run it in, and a suffix to add to its answer.
    """
    here = os.getcwd()
    if tool.ask_for_root:
        # In a project's folder, rustup and Go may download the version that it asks for.
        for folder in ("/", here):
            yield (str(program), *tool.ask_for_root), folder, f"/bin/{tool.programs[0]}"
    elif tool.ask_for_program:
        yield (str(program), *tool.ask_for_program), here, ""
    elif manager := _manager_of(program):
        for folder in ("/", here):
            yield (manager, "which", program.name), folder, ""


def _manager_of(program: Path) -> str | None:
    """Return the version manager behind a shim, such as rbenv for ~/.rbenv/shims/ruby."""
    root = program.parent.parent
    name = _MANAGERS.get(program.resolve().name)
    if name is None and program.parent.name == "shims":
        name = root.name.lstrip(".")
    return name and (shutil.which(name) or shutil.which(name, path=root / "bin"))


@lru_cache(maxsize=64)
def output_of(*words: str, folder: str = "/", changed: int = 0) -> tuple[bool, str]:
    """Run a command once, and return whether it succeeded and what it printed.

    The answer is remembered. `changed` only tells an updated program from the remembered one.
    """
    status, output = run_briefly(words, folder, 60)
    return status == 0, output


def run_briefly(words: Sequence[str], folder: str | Path, seconds: int) -> tuple[int | None, str]:
    """Run a trusted command, and return its status and output. The status is None on a timeout."""
    from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired

    try:
        child = Popen(
            words, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace", cwd=folder
        )
    except OSError as error:
        return 127, str(error)
    countdown = Countdown(seconds)
    with child:
        try:
            while not countdown.expired():
                with suppress(TimeoutExpired):
                    output = child.communicate(timeout=0.25)[0]
                    return child.returncode, output
        finally:
            child.kill()
    return None, ""
