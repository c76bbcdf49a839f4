"""The languages whose source files are bots as they stand."""

from pathlib import PurePosixPath
from typing import NamedTuple

from referee.bots import toolchains
from referee.bots.toolchains import Tool


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    compiler: Tool | None = None
    runtime: Tool | None = None


LANGUAGES = {
    "python": Language((".py",)),
    "javascript": Language((".js", ".mjs", ".cjs"), runtime=toolchains.NODE),
    "shell": Language((".sh",), runtime=toolchains.SHELL),
    "c": Language((".c",), toolchains.CC),
    "cpp": Language((".cpp", ".cc", ".cxx"), toolchains.CXX),
    "rust": Language((".rs",), toolchains.RUSTC),
    "go": Language((".go",), toolchains.GO),
    "java": Language((".java",), toolchains.JAVAC, toolchains.JAVA),
}
# Where a compiled bot is, within the folder of its build.
PROGRAM = ".referee-program"
CLASSES = ".referee-classes"


def language_of(file: str) -> str | None:
    suffix = PurePosixPath(file).suffix.lower()
    return next((name for name, known in LANGUAGES.items() if suffix in known.suffixes), None)
