"""The words that start a bot once it is built."""

import os
import shutil
import sys
from pathlib import Path

from referee.base.text import quoted
from referee.bots import runnable, toolchains
from referee.bots.languages import CLASSES, PROGRAM
from referee.bots.source import Source
from referee.bots.toolchains import MissingToolchain
from referee.processes.sandbox import BOT_FOLDER


def language_words(source: Source, folder: str, memory_mb: int) -> list[str]:
    """For a main file, whose build the bot will see at `folder`."""
    main = f"{folder}/{source.recipe.main}"
    # A heap limit makes a runtime collect its garbage before it reaches the real limit.
    heap_mb = max(16, min(memory_mb * 3 // 4, memory_mb - 64))
    match source.recipe.language:
        case "python":
            # Samples need nothing from site-packages, and start faster without looking.
            return [sys.executable, "-u", "-B", *(["-I", "-S"] if source.sample else []), main]
        case "shell":
            return [toolchains.SHELL.path(), main]
        case "javascript":
            return [toolchains.NODE.path(), f"--max-old-space-size={heap_mb}", main]
        case "java":
            from referee.bots.java import java_names

            names = java_names(source.files[source.recipe.main])
            flags = [f"-Xmx{heap_mb}m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
            started = ".".join([*names.package, names.main])
            return [toolchains.JAVA.path(), *flags, "-cp", f"{folder}/{CLASSES}", started]
        case _:
            return [f"{folder}/{PROGRAM}"]


def command_words(words: tuple[str, ...], folder: Path, sandbox_path: str | None) -> list[str]:
    """For a command that runs in `folder`. In a sandbox, `sandbox_path` is its PATH."""
    program = _program(words[0], folder, sandbox_path)
    runnable.check_script_exists(words, folder)
    return [program, *words[1:]]


def _program(word: str, folder: Path, sandbox_path: str | None) -> str:
    """The first word of a command, checked, as it must be given to the system."""
    if "/" not in word:
        found = shutil.which(word, path=sandbox_path)
        if found or word in ("python", "python3"):
            return os.path.abspath(found or sys.executable)
        if not os.path.isfile(folder / word):
            where = " where a sandbox can see it" if sandbox_path else ", or not on the PATH"
            raise MissingToolchain(f"{quoted(word)} is not installed{where}")
    path = folder / word
    if sandbox_path and os.path.isabs(word):
        if os.path.dirname(word) not in sandbox_path.split(":"):
            raise MissingToolchain(f"a sandbox cannot see {path.name} there; use one on the PATH")
    elif sandbox_path and path.is_symlink():
        return os.path.join(BOT_FOLDER, word)  # a build's link, which only the sandbox may follow
    runnable.check_executable(path, path.name if os.path.isabs(word) else word, sandbox_path)
    return os.path.join(BOT_FOLDER, word) if sandbox_path else str(path)
