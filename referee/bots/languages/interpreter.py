"""A Python that the user chose for bots, in place of the referee's own."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from referee.base.text import quote
from referee.bots.toolchains import MissingKnownTool, output_of
from referee.engine.processes.sandbox import python_folders
from referee.errors import InputError

_ASK = (
    "import sys; print(sys.executable, sys.prefix, sys.base_prefix,"
    " '%s %d.%d' % (sys.implementation.name, *sys.version_info[:2]), sep='\\n')"
)


class Interpreter(NamedTuple):
    """A Python, as it describes itself."""

    program: str
    prefix: str
    base_prefix: str
    version: str  # such as "cpython 3.12"

    def folders(self) -> list[Path]:
        """Return the folders that a sandbox must show for this Python to run."""
        return python_folders(self.program, self.prefix, self.base_prefix)


def interpreter_at(program: str, folder: str = "/") -> Interpreter:
    """Ask a Python about itself. Raises `MissingKnownTool` if it does not answer."""
    succeeded, said = output_of(program, "-I", "-c", _ASK, folder=folder)
    answer = said.splitlines()[-len(Interpreter._fields) :]
    if not succeeded or len(answer) < len(Interpreter._fields) or not os.path.isfile(answer[0]):
        raise MissingKnownTool(f"{quote(program, 200)} does not run as Python 3")
    return Interpreter(*answer)


def find_python(given: str | Path | None, base: Path = Path()) -> str:
    """Return the program for an interpreter's path or name, or for a virtual environment.

    None gives an empty string, which stands for the referee's own Python.
    """
    if given is None:
        return ""
    path = os.path.abspath(base / os.path.expanduser(given))
    places = [f"{path}/bin/python3", f"{path}/bin/python", path]
    places += [] if "/" in str(given) else [str(given)]
    found = None if "\0" in path else next(filter(None, map(shutil.which, places)), None)
    if found is None:
        raise InputError(
            f"no Python {quote(given, 200)}; name an interpreter, such as python3.12,"
            " or the folder of a virtual environment"
        )
    return interpreter_at(os.path.abspath(found), os.getcwd()).program
