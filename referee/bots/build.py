"""Builds a bot, once, and gives the command that starts it."""

import fcntl
import os
import re
import shutil
import sys
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from referee.base.files import cache_folder
from referee.base.limits import parse_time
from referee.base.text import quoted
from referee.bots import runnable, toolchains
from referee.bots.languages import LANGUAGES, language_of
from referee.bots.source import Recipe, Source, open_to_all
from referee.bots.toolchains import MissingToolchain
from referee.errors import BuildError, RunError
from referee.processes.child import Command
from referee.processes.sandbox import BOT_FOLDER, Sandbox, python_folders, search_path
from referee.processes.task import run_task
from referee.processes.worker import call_in_worker

_BUILD_MEMORY_MB = 4096
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1"}


def open_sandbox(private: Iterable[Path] = ()) -> Sandbox:
    """A sandbox that has been seen to work here, or `RunError` with the reason and the fix."""
    sandbox = Sandbox((*private, Path.cwd(), cache_folder()))
    folder = _cached_copy(Source("probe", Recipe(), {}), "", None, [])
    probe = sandbox.for_play([sys.executable, "-S", "-c", ""], folder, python_folders(), 1024)
    try:
        problem, output = call_in_worker(run_task, probe, 60, 1024)
    except RunError as error:
        raise RunError(
            f"{error}\nIt needs bubblewrap 0.8 or later, and user namespaces: see `sysctl"
            " user.max_user_namespaces kernel.apparmor_restrict_unprivileged_userns`, and in a"
            " container allow it to create namespaces. docs/sandbox.md has the steps."
        ) from None
    if problem:
        raise RunError(
            f"Python {problem} in the sandbox: {output}\n"
            f"Make sure that every user may read {sys.prefix} and {sys.base_prefix}."
        )
    return sandbox


def build(source: Source, memory_mb: int, sandbox: Sandbox | None = None) -> Command:
    """Raises `BuildError` for a bot that cannot be made ready."""
    try:
        return _build(_with_language(source), memory_mb, sandbox)
    except BuildError as error:
        raise type(error)(f"{source.name}: {error.cause}", error.output) from None


def _with_language(source: Source) -> Source:
    """A command that starts with a source file, such as `a.py --depth 3`, runs it as one."""
    first, *arguments = source.recipe.run or [""]
    main = (
        first.removeprefix("./") if first.removeprefix("./") in source.files else Path(first).name
    )
    if main not in source.files or not language_of(main):
        return source
    recipe = Recipe(language_of(main), main, tuple(arguments), source.recipe.build)
    return replace(source, recipe=recipe)


def _build(source: Source, memory_mb: int, sandbox: Sandbox | None) -> Command:
    recipe = source.recipe
    language = LANGUAGES[recipe.language] if recipe.language else None
    script, used = recipe.build, list(toolchains.ALL_TOOLS)
    if language and not script:
        used = [tool for tool in (language.compiler, language.runtime) if tool]
    if language and language.compile and language.compiler:
        script += "\n" + language.compile(source, language.compiler.path())
    if recipe.language == "python" and not source.sample:
        runnable.check_python(source.files[recipe.main], recipe.main)
    tools = [*python_folders(), *(f for tool in used for f in tool.folders())] if sandbox else []
    home = None if sandbox else source.home
    if script or home is None:
        compilers = [tool for tool in used if script and tool.find() and _names(script, tool)]
        versions = "".join(tool.version() for tool in compilers)
        built = _cached_copy(source, script.strip(), sandbox, tools, versions)
    else:
        built = source.files[recipe.main].parents[recipe.main.count("/")] if language else home
    if language:
        words = [
            *language.run(source, BOT_FOLDER if sandbox else str(built), memory_mb),
            *recipe.run,
        ]
    else:
        path = search_path(tools) if sandbox else None
        words = [_program(recipe.run[0], built, path), *recipe.run[1:]]
    if sandbox:
        return sandbox.for_play(words, built, tools, memory_mb)
    return Command(tuple(words), str(home or built), _ENVIRONMENT)


def _names(script: str, tool: toolchains.Tool) -> bool:
    """Whether a script may use a compiler. One that calls a build tool may use any."""
    words = set(re.findall(r"[\w+]+", script))
    return bool(words & {*tool.programs, "make", "cmake", "cargo", "mvn", "gradle", "sh", "bash"})


def _program(word: str, folder: Path, sandbox_path: str | None) -> str:
    """The first word of a command, checked, as it must be given to the system."""
    if "/" not in word:
        found = shutil.which(word, path=sandbox_path)
        if found or word in ("python", "python3"):
            return os.path.abspath(found or sys.executable)
        if not (folder / word).is_file():
            where = " where a sandbox can see it" if sandbox_path else ", or not on the PATH"
            raise MissingToolchain(f"{quoted(word)} is not installed{where}")
    path = folder / word
    if sandbox_path and path.is_symlink() and not os.path.isabs(word):
        return word  # a build made this link, and only the sandbox may follow it
    if (
        sandbox_path
        and os.path.isabs(word)
        and os.path.dirname(word) not in sandbox_path.split(":")
    ):
        raise MissingToolchain(f"a sandbox cannot see {Path(word).name} there; use one on the PATH")
    runnable.check_executable(path, word if not os.path.isabs(word) else path.name, sandbox_path)
    return os.path.join(BOT_FOLDER, word) if sandbox_path else str(path)


def _cached_copy(
    source: Source, script: str, sandbox: Sandbox | None, tools: list[Path], versions: str = ""
) -> Path:
    """A copy of the bot's files after `script` has run in it."""
    key = repr((source.digest, script, versions, sandbox is not None))
    entry = cache_folder() / "builds" / sha256(key.encode()).hexdigest()[:32]
    folder, done = entry / "bot", entry / "done"
    if done.exists() and folder.is_dir():
        return folder
    try:
        entry.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RunError(
            f"cannot keep builds in {cache_folder()}: {error.strerror};"
            " set REFEREE_CACHE to a folder that you can write"
        ) from None
    with open(entry / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done.exists() and folder.is_dir()):
            shutil.rmtree(folder, ignore_errors=True)
            source.copied_to(folder)
            if script:
                call_in_worker(_run_build, script, folder, sandbox, tools, _build_seconds())
            done.touch()
    return folder


def _build_seconds() -> float:
    return parse_time(os.environ.get("REFEREE_BUILD_TIME") or "2m") / 1000


def _run_build(
    script: str, folder: Path, sandbox: Sandbox | None, tools: list[Path], seconds: float
) -> None:
    from tempfile import TemporaryFile

    from referee.bots.archive import LARGEST_BOT, untar

    script = f"set -e\n{script}"
    if sandbox is None:
        command = Command(("/bin/sh", "-c", f"exec 2>&1\n{script}"), str(folder))
        problem, output = run_task(command, seconds, _BUILD_MEMORY_MB)
    else:
        with TemporaryFile(dir=folder.parent) as product:
            command = sandbox.for_build(script, folder, tools)
            problem, output = run_task(command, seconds, _BUILD_MEMORY_MB, product, 2 * LARGEST_BOT)
            if problem is None:
                shutil.rmtree(folder)
                folder.mkdir()
                product.seek(0)
                untar(product, folder, "the build's result")
                open_to_all(folder)
    if problem:
        missing = problem.endswith("status 127")
        raise (MissingToolchain if missing else BuildError)(
            "the build needs a program that is not installed"
            if missing
            else f"the build {problem}",
            output.replace(f"{folder}/", ""),
        )
