"""The rules by which files become a bot. A stored run's edition may have older ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from referee.bots.languages import all_languages, language_of
from referee.bots.languages.interface import Language
from referee.bots.source import Recipe, Source


@dataclass(frozen=True)
class Finder:
    python: str = ""  # an interpreter for Python bots, in place of the referee's own

    def language_of(self, file: str) -> Language | None:
        return language_of(file)

    def main_recipe(self, files: Mapping[str, Path], label: str) -> Recipe:
        """For a folder that does not say what to run."""
        from referee.bots.main_file import main_recipe

        return main_recipe(files, label)

    def why_no_bot(self, file: Path) -> str:
        suffixes = " ".join(known.suffixes[0] for known in all_languages())
        return (
            f"{file.name} is not executable, and not a source file ({suffixes});"
            " if it is a program, run `chmod +x` on it"
        )

    def finished(self, source: Source) -> Source:
        return replace(source, python=self.python)


FINDER = Finder()
