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
from referee.base.disks import WatchedFiles, check_files_exist
from referee.base.files import files_under
from referee.base.text import quote
from referee.bots.copies.workspace import Workspaces
from referee.bots.languages import all_languages, check_known_tool, find_language
from referee.bots.languages.interface import Language
from referee.bots.languages.interpreter import Interpreter, interpreter_at
from referee.bots.runnable import adapt_to_dialect, command_words, dialect_hint, required_programs
from referee.bots.source import Recipe, Source
from referee.bots.syntax import check_bot_syntax
from referee.bots.toolchains import MissingToolchain, Tool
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
# How a shell or Make says that a program is missing.
_NO_PROGRAM = r"(?m): ([\w+.-]++): (?:(?:[Cc]ommand )?not found|No such file or directory)$"
_ERROR_LINE = re.compile(r"error[:\[]|Error:|undefined reference|\.go:\d")


def open_sandbox(private: Iterable[Path] = ()) -> Sandbox:
    """Return a sandbox that has been seen to work here, or raise `RunError` with the fix."""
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
    """Build a bot, and return the command that starts it in a sandbox or a workspace.

    Raises `BuildError` if the bot is at fault, and `RunError` if the machine is.
    """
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


def run_build(source: Source) -> Path:
    """Run a recipe's own build script in a cached copy of the files, and return that copy."""
    return _build_in_cache(source, None, "", None, [])


def _build(source: Source, memory_mb: int, where: Sandbox | Workspaces) -> Command:
    sandbox = where if isinstance(where, Sandbox) else None
    language = find_language(source.recipe.language) if source.recipe.language else None
    if language and not source.sample:
        language.check(source)
    for tool in _needed_tools(source.recipe):
        tool.path()
    python = interpreter_at(source.python) if source.python else None
    tools = _tool_folders(source.recipe, language, python) if sandbox else []
    script = language.build_script(source) if language else ""
    built, home = None, None
    copied: list[str] = []  # the files of its build, and of the copy that it plays in
    if sandbox or source.home is None or source.recipe.build or script:
        built = _build_in_cache(source, language, script, sandbox, tools)
        copied = [file.path for file in files_under(built)]
    if isinstance(where, Workspaces) and source.home:
        original, source = source, where.place(source)
        home = source.home
        if source is not original:
            copied += [str(path) for path in source.files.values()]
    elif isinstance(where, Workspaces) and built:
        built = where.copy_build(source, built)
        copied += [file.path for file in files_under(built)]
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
    required = (*required_programs(source, words), *copied)
    if not source.sample and source.checked != ():
        try:
            check_bot_syntax(source, language, words, built, sandbox, tools)
        except BuildError:
            check_files_exist(required)
            raise
    words = adapt_to_dialect(source, language, words, folder)
    if sandbox:
        words = language.with_stack(words, stack_bytes(memory_mb)) if language else words
        return sandbox.for_play(words, built, tools, memory_mb)._replace(required_files=required)
    path = {"PATH": _path_with(source.python)} if source.python else {}
    return Command(tuple(words), str(home or built), _ENVIRONMENT | path, required_files=required)


def _with_its_files(source: Source) -> tuple[str, ...]:
    """Return the recipe's words, with each full path to a bot's file leading to the copy in use.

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


def _needed_tools(recipe: Recipe) -> list[Tool]:
    """Return the programs that a recipe lists under `needs`."""
    if not recipe.needs:
        return []
    known = {tool.programs[0]: tool for each in all_languages() for tool in each.tools()}
    return [known.get(program, Tool((program,))) for program in recipe.needs]


def _tool_folders(
    recipe: Recipe, language: Language | None, python: Interpreter | None
) -> list[Path]:
    """Return the folders that a sandbox must let in for a bot to build and run.

    Commands that the author wrote may use any toolchain, so they get every one.
    """
    is_plain = language and not recipe.build
    languages = [language] if language and is_plain else list(all_languages())
    tools = [*_needed_tools(recipe), *(tool for each in languages for tool in each.tools())]
    if recipe.project or not is_plain:
        tools += [tool for each in languages for tool in each.build_tools]
    pythons = [*(python.folders() if python else ()), *python_folders()]
    return [*pythons, *(folder for tool in tools for folder in tool.folders())]


def _build_in_cache(
    source: Source,
    language: Language | None,
    own_script: str,
    sandbox: Sandbox | None,
    tools: list[Path],
) -> Path:
    """Run the author's build command and then the language's, and return the cached result."""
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
    script = (
        BuildScript(text, {tool.path(): tool.version() for tool in compilers}) if text else None
    )
    try:
        return cached_build(source.as_built(), script, sandbox, tools)
    except BuildError as error:
        raise _explain_failure(error, language) from None


def _compilers_behind(script: str) -> list[Tool]:
    """Return the installed compilers that an author's build script may call."""
    words, indirect = set(re.findall(r"[\w+]+", script)), re.search(_INDIRECT_BUILD, script)
    return [
        tool
        for tool in filter(None, (language.compiler for language in all_languages()))
        if (indirect or words.intersection(tool.programs)) and tool.find()
    ]


def _explain_failure(error: BuildError, language: Language | None) -> BuildError:
    """Reword a failed build so that its cause alone tells the author or organiser what to do."""
    lacking = re.findall(_NO_PROGRAM, error.output)
    try:
        for program in lacking:
            check_known_tool(program)
    except MissingToolchain as known:
        return known
    if isinstance(error, MissingToolchain) and lacking:
        cause = f"the build needs {quote(lacking[-1])}, which is not installed"
        return MissingToolchain(cause, error.output)
    if type(error) is not BuildError:
        return error
    for each in [language] if language else all_languages():
        if each.missing_dependency and (found := re.search(each.missing_dependency, error.output)):
            name = quote(next(filter(None, found.groups())), 100)
            return BuildError(
                f"it needs {name}, which is not among its files, and nothing is downloaded;"
                f" {each.dependency_advice}, or do without it",
                error.output,
            )
    first = next(filter(_ERROR_LINE.search, error.output.splitlines()), "")
    if first and language:
        return BuildError(f"{error.cause}: {first.strip().removeprefix('./')[:200]}", error.output)
    return error
