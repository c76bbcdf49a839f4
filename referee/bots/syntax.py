"""Has an interpreter parse what a bot would load, without running any of it."""

from collections.abc import Sequence
from pathlib import Path

from referee.bots.languages.interface import CHECK_BEGUN, CHECK_MEMORY_MB
from referee.bots.toolchains import MissingKnownTool
from referee.errors import BuildError
from referee.processes.sandbox import BOT_FOLDER, Sandbox

CHECK_SECONDS = 20


def check_syntax(
    words: Sequence[str], folder: Path, sandbox: Sandbox | None, tools: Sequence[Path]
) -> None:
    """`words` print `CHECK_BEGUN`, and to fail, a line with the cause and then any detail."""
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
    from referee.processes.task import run_task
    from referee.processes.worker import call_in_worker

    command = sandbox.for_play(words, folder, tools, CHECK_MEMORY_MB)
    return call_in_worker(run_task, command, CHECK_SECONDS, CHECK_MEMORY_MB)


def _run(words: Sequence[str], folder: Path) -> tuple[str | None, str]:
    """None of the bot's code runs, so this saves starting a worker. Each check caps its memory."""
    import subprocess

    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            cwd=folder,
            timeout=CHECK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "was stopped", CHECK_BEGUN
    except OSError as error:
        return "did not start", str(error)
    return (f"exited with status {done.returncode}" if done.returncode else None), done.stdout
