"""Builds a bot, once, and gives the command that starts it.

The cache is imported only when needed, since a script that runs where it lies needs none.
"""

import os
import re
import shlex
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from referee.base.cache import cache_folder
from referee.base.disks import WatchedFiles
from referee.base.files import files_under
from referee.bots.copies.workspace import Workspaces
from referee.bots.dialect_commands import dialect_hint, in_dialect
from referee.bots.languages import all_languages, find_language
from referee.bots.languages.interface import Language
from referee.bots.languages.interpreter import Interpreter, interpreter_at
from referee.bots.reliance import inventory_of
from referee.bots.runnable import command_words
from referee.bots.source import Recipe, Source
from referee.bots.syntax import check_bot
from referee.bots.toolchains import Tool
from referee.engine.processes.child import Command
from referee.engine.processes.sandbox import (
    BOT_FOLDER,
    Sandbox,
    python_folders,
    search_path,
    stack_bytes,
)
from referee.errors import BuildError, RunError

_ENVIRONMENT = {"PYTHONUNBUFFERED": "1"}
# A build that calls one of these, or a script of its own, may be using any compiler.
_INDIRECT_BUILD = r"\b(make|cmake|ninja|cargo|mvn|gradle|sh|bash|python3?)\b|(^|\s)\./"


def open_sandbox(private: Iterable[Path] = ()) -> Sandbox:
    """A sandbox that has been seen to work here, or `RunError` with the reason and the fix."""
    from referee.bots.cache import cached_build
    from referee.engine.processes.task import run_task
    from referee.engine.processes.worker import call_in_worker

    sandbox = Sandbox((*private, Path.cwd(), cache_folder()))
    folder = cached_build(Source("probe", Recipe(), {}))
    probe = sandbox.for_play([sys.executable, "-S", "-c", ""], folder, python_folders(), 1024)
    try:
        problem, output = call_in_worker(run_task, probe, 60, 1024)
    except RunError as error:
        raise RunError(
            f"{error}\nIt needs bubblewrap and user namespaces: see `sysctl"
            " user.max_user_namespaces kernel.apparmor_restrict_unprivileged_userns`, and in a"
            " container allow it to create namespaces. docs/sandbox.md has the steps."
        ) from None
    if problem:
        raise RunError(
            f"Python {problem} in the sandbox: {output}\n"
            f"Make sure that every user may read {sys.prefix} and {sys.base_prefix}."
        )
    return sandbox


def build(source: Source, memory_mb: int, where: Sandbox | Workspaces) -> Command:
    """The command that starts a bot `where` it is to play. It may raise `BuildError`."""
    try:
        command = _build(source, memory_mb, where)
        return command._replace(
            dialect=source.recipe.dialect,
            dialect_hint=dialect_hint(source),
            watched=WatchedFiles(source.nearby.watched) if source.nearby.watched else None,
        )
    except BuildError as error:
        cause = error.cause.removeprefix(f"{source.name}: ")
        raise type(error)(f"{source.name}: {cause}", error.output) from None


def _build(source: Source, memory_mb: int, where: Sandbox | Workspaces) -> Command:
    sandbox = where if isinstance(where, Sandbox) else None
    language = find_language(source.recipe.language) if source.recipe.language else None
    if language and not source.sample:
        language.check(source)
    for tool in _needed(source.recipe):
        tool.path()
    python = interpreter_at(source.python) if source.python else None
    tools = _tool_folders(source.recipe, language, python) if sandbox else []
    script = language.build_script(source) if language else ""
    built, home = None, None
    fixed: list[str] = []
    own: list[str] = []
    if sandbox or source.home is None or source.recipe.build or script:
        built = _built_copy(source, language, script, sandbox, tools)
        fixed = [file.path for file in files_under(built)]
    if isinstance(where, Workspaces) and source.home:
        original, source = source, where.place(source)
        home = source.home
        if source is not original:
            own = [str(path) for path in source.files.values()]
    elif isinstance(where, Workspaces) and built:
        built = where.copy_build(source, built)
        own = [file.path for file in files_under(built)]
    if home:
        source = replace(source, recipe=source.recipe._replace(run=_with_its_files(source)))
    recipe = source.recipe
    if language:
        built = built or source.main_file.parents[recipe.main.count("/")]
        folder = BOT_FOLDER if sandbox else str(built)
        words = [*language.run_words(source, folder, memory_mb), *recipe.run]
    else:
        built = built or home or Path()
        folder = BOT_FOLDER if sandbox else str(built)
        words = command_words(recipe.run, built, search_path(tools) if sandbox else None)
        if source.python and recipe.run[0] in ("python", "python3"):
            words[0] = source.python
    inventory = inventory_of(words, fixed, own)
    if not source.sample and source.checked != ():
        try:
            check_bot(source, language, words, built, sandbox, tools)
        except BuildError:
            inventory.check()
            raise
    words = in_dialect(source, language, words, folder)
    if sandbox:
        words = language.with_stack(words, stack_bytes(memory_mb)) if language else words
        return sandbox.for_play(words, built, tools, memory_mb)._replace(inventory=inventory)
    path = {"PATH": _path_with(source.python)} if source.python else {}
    return Command(tuple(words), str(home or built), _ENVIRONMENT | path, inventory=inventory)


def _with_its_files(source: Source) -> tuple[str, ...]:
    """The recipe's words, in which each full path to one of its files leads to the one in use.

    A command's script is named in full too, since it need not be in the folder that it runs in.
    """
    moved = {str(source.places[name]): str(path) for name, path in source.files.items()}
    if not (source.recipe.language or source.whole_folder):
        moved |= {f"./{name}": str(path) for name, path in islice(source.files.items(), 1)}
    parts = (
        word.rpartition("=") if word.startswith("-") else ("", "", word)
        for word in source.recipe.run
    )
    return tuple(flag + equals + moved.get(value, value) for flag, equals, value in parts)


def _path_with(python: str) -> str:
    return f"{os.path.dirname(python)}:{os.environ.get('PATH', os.defpath)}"


def _needed(recipe: Recipe) -> list[Tool]:
    if not recipe.needs:
        return []
    known = {tool.programs[0]: tool for each in all_languages() for tool in each.tools()}
    return [known.get(program, Tool((program,))) for program in recipe.needs]


def _tool_folders(
    recipe: Recipe, language: Language | None, python: Interpreter | None
) -> list[Path]:
    """What a sandbox must let in. Commands that the author wrote may use any toolchain."""
    is_plain = language and not recipe.build
    languages = [language] if language and is_plain else list(all_languages())
    tools = [*_needed(recipe), *(tool for each in languages for tool in each.tools())]
    if recipe.project or not is_plain:
        tools += [tool for each in languages for tool in each.build_tools]
    pythons = [*(python.folders() if python else ()), *python_folders()]
    return [*pythons, *(folder for tool in tools for folder in tool.folders())]


def _built_copy(
    source: Source,
    language: Language | None,
    own_script: str,
    sandbox: Sandbox | None,
    tools: list[Path],
) -> Path:
    from referee.bots.build_failures import explained_failure
    from referee.bots.cache import BuildScript, cached_build

    text = source.recipe.build
    compilers = _compilers_behind(text) if text else []
    if text and source.python:
        text = f'export PATH={shlex.quote(os.path.dirname(source.python))}:"$PATH"\n{text}'
    if own_script:
        text += "\n" + own_script
    # The script is quoted twice on its way into one argument, of which Linux allows 128 KB.
    if len(os.fsencode(shlex.quote(shlex.quote(text)))) > 120_000:
        raise BuildError("it has too many source files to build unaided; add a bot.yaml")
    if language and language.compiler:
        compilers.append(language.compiler)
    script = BuildScript(text, "".join(tool.version() for tool in compilers)) if text else None
    try:
        return cached_build(source.as_built(), script, sandbox, tools)
    except BuildError as error:
        raise explained_failure(error, language) from None


def _compilers_behind(script: str) -> list[Tool]:
    """The installed compilers that an author's build script may call."""
    words, indirect = set(re.findall(r"[\w+]+", script)), re.search(_INDIRECT_BUILD, script)
    return [
        tool
        for tool in filter(None, (language.compiler for language in all_languages()))
        if (indirect or words.intersection(tool.programs)) and tool.find()
    ]
