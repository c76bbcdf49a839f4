"""Bots that are a Jupyter notebook."""

import shlex
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from referee.bots.languages.building import shipped_script
from referee.bots.languages.python import Python
from referee.bots.source import Source


class Notebook(Python):
    """Joins a notebook's code cells, in order, into a Python bot."""

    suffixes = (".ipynb",)
    packaged = True
    starter = None

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        """Take every module beside a notebook, since its imports are hidden inside JSON."""
        return iter(sorted(top.glob("*.py")) if self.owns(file.name) else ())

    def can_start(self, path: Path) -> bool:
        return True

    def delegates(self, file: str, files: Mapping[str, Path]) -> bool:
        return False

    def project(self, source: Source) -> str:
        return ""

    def main_script(self, source: Source) -> str:
        return f"{source.recipe.main}.py"

    def build_script(self, source: Source) -> str:
        python = [source.python or sys.executable, "-I", "-W", "ignore"]
        files = [f"./{source.recipe.main}", f"./{self.main_script(source)}"]
        return shlex.join([*python, "-c", shipped_script("notebook.py"), *files])
