"""The rules by which files become a bot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Self

from referee.base.junk import is_junk
from referee.bots.file_kinds import is_archive, program_name
from referee.bots.languages import all_languages, find_language, language_of
from referee.bots.languages.interface import Language
from referee.bots.source import Choice, Recipe, Source
from referee.errors import BuildError

# What people hand in that is no bot as it stands, and what to do about it.
_UNSUPPORTED = {
    (".ts", ".mts"): "is TypeScript; hand in the JavaScript that tsc makes of it",
    (".class",): "is compiled Java; hand in the .java files, or a jar",
    (".pyc",): "is compiled Python; hand in the .py files",
    (".exe",): "is a program for Windows; hand in its source files",
    (".rb", ".pl", ".php", ".lua", ".kt", ".scala", ".cs", ".hs", ".swift", ".jl", ".zig", ".r"): (
        "is in a language that referee does not know; put it in a folder with a bot.yaml that"
        " says what to `run`, or add the language to the contest's `languages`"
    ),
}


class Finder:
    """Decides which files are part of a bot, which is the main one, and what its recipe is.

    These rules decide a bot's hash. So `referee.editions` overrides them for runs of older formats.
    """

    # Whether a bot with its own line in a contest gets the files near it, as it does in a match.
    # In the sandbox it never does.
    follows_names = True
    movable = True  # whether a command line is made to work in a copy of its files

    keeps_reports = False  # whether a report in a bot's folder is always part of the bot

    def __init__(self, python: str = "", languages: Sequence[Language] = ()) -> None:
        self.python = python  # an interpreter for Python bots, in place of the referee's own
        self.languages = languages  # that a contest adds

    def for_moving(self) -> Self:
        """Return the rules for a bot that plays without its original, as in a league."""
        return self

    def program_name(self, file: str) -> str:
        """Return the name that a bot takes from its file."""
        return program_name(file)

    def with_named_files(self, source: Source, arguments: tuple[str, ...]) -> Source:
        """Add to a bot the files near it that its code or `arguments` name."""
        from referee.bots.finding.named_files import with_named_files

        return with_named_files(source, arguments)

    def language_of(self, file: str) -> Language | None:
        """Return a source file's language, or None. One that a contest adds comes first."""
        return next((added for added in self.languages if added.owns(file)), language_of(file))

    def is_junk(self, name: str, is_folder: bool) -> bool:
        """Whether something in a bot's folder is left out for its name alone."""
        return is_junk(name)

    def unpack_if_archive(self, path: Path) -> Path | None:
        """Return the contents of an archive or of a folder that only wraps some, or else None."""
        if not (is_archive(path.name) or path.is_dir()):
            return None
        from referee.bots.archives.unpack import unpack_if_archive

        return unpack_if_archive(path)

    def main_recipe(self, files: Mapping[str, Path], label: str) -> tuple[Recipe, Choice | None]:
        """Choose the main file of a folder that does not say what to run, and return its recipe."""
        from referee.bots.finding.main_file import choose_main

        if choice := choose_main(files, label, self.language_of):
            return self.recipe_of(choice.file), choice
        advice = _advice_on_unsupported(files) or (
            f"hand in a source file ({self._suffixes()}), or a bot.yaml that says what to `run`"
        )
        raise BuildError(f"{label}: no file looks like the main file: {advice}")

    def recipe_of(self, main: str) -> Recipe:
        """Return the recipe that starts a source file or an executable."""
        language = self.language_of(main)
        return language.recipe(main) if language else Recipe(run=(f"./{main}",))

    def why_no_bot(self, file: Path) -> str:
        """Say why a file cannot be a bot, and what to do about it."""
        return _advice_on_unsupported([file.name]) or (
            f"{file.name} is not executable, and not a source file ({self._suffixes()});"
            " if it is a program, run `chmod +x` on it"
        )

    def complete(self, source: Source) -> Source:
        """Add to a bot the chosen Python, and its kind of project or the tools that it needs."""
        recipe = source.recipe
        if recipe.language and source.whole_folder:
            recipe = recipe._replace(project=find_language(recipe.language).project(source))
        elif not recipe.language and not recipe.needs:
            added = (tool.programs[0] for one in self.languages for tool in one.tools())
            words = {*" ".join(recipe.run).split(), *recipe.build.split()}
            recipe = recipe._replace(needs=tuple(sorted(words.intersection(added))))
        return replace(source, recipe=recipe, python=self.python)

    def _suffixes(self) -> str:
        return " ".join(known.suffixes[0] for known in (*all_languages(), *self.languages))


FINDER = Finder()


def _advice_on_unsupported(files: Iterable[str]) -> str:
    for file in files:
        for suffixes, advice in _UNSUPPORTED.items():
            if PurePosixPath(file).suffix.lower() in suffixes:
                return f"{file} {advice}"
    return ""
