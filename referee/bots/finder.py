"""The rules by which files become a bot. A stored run's edition may have older ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from referee.bots.languages import language_of
from referee.bots.languages.interface import Language
from referee.bots.source import Recipe


@dataclass(frozen=True)
class Finder:
    def language_of(self, file: str) -> Language | None:
        return language_of(file)

    def main_recipe(self, files: Mapping[str, Path], label: str) -> Recipe:
        """For a folder that does not say what to run."""
        from referee.bots.main_file import main_recipe

        return main_recipe(files, label)


FINDER = Finder()
