"""The languages whose source files are bots as they stand. Each is imported when first needed."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from referee.bots.languages.interface import Language

# Each language's name, which is also its module's, and its class there.
LANGUAGES = {
    "python": "Python",
    "javascript": "JavaScript",
    "shell": "Shell",
    "c": "C",
    "cpp": "Cpp",
    "rust": "Rust",
    "java": "Java",
    "go": "Go",
    "notebook": "Notebook",
    "jar": "Jar",
}


@cache
def find_language(name: str) -> Language:
    """Return the language of this name in `LANGUAGES`."""
    kind: type[Language] = getattr(import_module(f"{__name__}.{name}"), LANGUAGES[name])
    return kind(name)


def all_languages() -> Iterator[Language]:
    """Yield every built-in language, importing each as it is reached."""
    return map(find_language, LANGUAGES)


def language_of(file: str) -> Language | None:
    """Return the built-in language that a file's suffix belongs to, or None."""
    return next((language for language in all_languages() if language.owns(file)), None)


def check_known_tool(program: str) -> None:
    """Raise `MissingKnownTool` if `program` is a language's tool, and this machine lacks it."""
    for language in all_languages():
        for tool in (*language.tools(), *language.build_tools):
            if program in tool.programs:
                tool.path()
