"""Has an interpreter parse what a bot would load, without running any of it."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from referee.bots.languages import language_of
from referee.bots.languages.interface import CHECK_BEGUN, CHECK_MEMORY_MB, Language
from referee.bots.source import Recipe, Source
from referee.bots.toolchains import MissingKnownTool, run_briefly
from referee.engine.processes.sandbox import BOT_FOLDER, Sandbox, search_path
from referee.errors import BuildError

CHECK_SECONDS = 20


def check_bot_syntax(
    source: Source,
    language: Language | None,
    words: list[str],
    built: Path,
    sandbox: Sandbox | None,
    tools: list[Path],
) -> None:
    """Check the syntax of a source file, or of the script in a command such as `node a.js`."""
    folder = BOT_FOLDER if sandbox else str(built)
    if language:
        if check := language.check_words(source, folder):
            check_syntax(check, built, sandbox, tools)
        return
    script = next((word for word in words[1:3] if word != "-u"), "")
    language, program = language_of(script), os.path.basename(words[0]).rstrip("0123456789.")
    if language is None or language.packaged or program not in language.interpreters():
        return
    main = os.path.relpath(built / script, built)
    if main.startswith("..") and not sandbox:
        folder, main = os.path.split(os.path.normpath(built / script))
    files = {main: built / script}
    as_file = Source(source.name, Recipe(language.name, main), files)
    if check := language.check_words(as_file, folder, words[0]):
        # The author's interpreter may be too old for the check, and yet right for the bot.
        with suppress(MissingKnownTool):
            check_syntax(check, built, sandbox, tools)


def check_syntax(
    words: Sequence[str], folder: Path, sandbox: Sandbox | None, tools: Sequence[Path]
) -> None:
    """Run a language's syntax check, and raise `BuildError` if it fails.

    `words` must print `CHECK_BEGUN`. To fail, they then print a line with the cause and any detail,
    and exit with status 1.
    """
    problem, output = _in_sandbox(words, folder, sandbox, tools) if sandbox else _run(words, folder)
    if problem is None:
        return
    before, begun, said = output.partition(CHECK_BEGUN)
    if not begun:
        where = " in the sandbox" if sandbox else ""
        raise MissingKnownTool(f"the interpreter does not start{where}", before.strip())
    said = said.replace(f"{BOT_FOLDER if sandbox else folder}/", "").strip()
    if problem.endswith("status 1") and said:
        cause, _, detail = said.partition("\n")
        raise BuildError(cause[:400], detail[:4000])
    raise BuildError(
        f"its source cannot be parsed in {CHECK_SECONDS} s and {CHECK_MEMORY_MB} MB;"
        " keep large tables in data files, and nest less deeply"
    )


def _in_sandbox(
    words: Sequence[str], folder: Path, sandbox: Sandbox, tools: Sequence[Path]
) -> tuple[str | None, str]:
    """Run a check in the sandbox, unless it has passed before.

    `folder` is a cached build, beside which a pass is remembered.
    """
    from referee.engine.processes.task import run_task
    from referee.engine.processes.worker import call_in_worker

    command = sandbox.for_play(words, folder, tools, CHECK_MEMORY_MB)
    key = repr((command, _installation_dates(words, tools)))
    passed = folder.with_name(f"checked-{sha256(key.encode()).hexdigest()[:32]}")
    if passed.exists():
        return None, ""
    problem, output = call_in_worker(run_task, command, CHECK_SECONDS, CHECK_MEMORY_MB)
    if problem is None:
        with suppress(OSError):  # then it is checked again
            passed.touch()
    return problem, output


def _installation_dates(words: Sequence[str], tools: Sequence[Path]) -> list[int]:
    """Return dates that change with the interpreter, and with packages that a bot may import."""
    programs = filter(None, (shutil.which(word, path=search_path(tools)) for word in words))
    prefixes = (*tools, Path("/usr"), Path("/usr/local"))
    packages = (folder for prefix in prefixes for folder in prefix.glob("lib*/python*/*-packages"))
    return [path.stat().st_ctime_ns for path in (*map(Path, programs), *packages)]


def _run(words: Sequence[str], folder: Path) -> tuple[str | None, str]:
    """Run a check outside the sandbox.

    It needs no worker, since none of the bot's code runs and each check caps its own memory.
    """
    status, output = run_briefly(words, folder, CHECK_SECONDS)
    if status is None:
        return "was stopped", CHECK_BEGUN
    return (f"exited with status {status}" if status else None), output
