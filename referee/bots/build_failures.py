"""Gives a failed build a cause that its author, or the organiser, can act on by itself."""

import re

from referee.base.text import quote
from referee.bots.languages import all_languages, check_known_tool
from referee.bots.languages.interface import Language
from referee.bots.toolchains import MissingToolchain
from referee.errors import BuildError

# As a shell or Make says it.
_NO_PROGRAM = r"(?m): ([\w+.-]++): (?:(?:[Cc]ommand )?not found|No such file or directory)$"
_ERROR_LINE = re.compile(r"error[:\[]|Error:|undefined reference|\.go:\d")


def explained_failure(error: BuildError, language: Language | None) -> BuildError:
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
