"""How runs of the format referee-run/1 find their bots."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from referee.bots.languages.interface import Language
from referee.bots.source import Recipe, Source
from referee.editions.first_archives import unzip
from referee.editions.second_bots import SecondFinder
from referee.errors import BuildError

_SUFFIX = re.compile(r"\.(py|js|mjs|cjs|sh|c|cpp|cc|cxx|rs|java|go)")
_AUXILIARY = re.compile(r"test(_.*|s?)|.*[_.]test|conftest|setup|build|compile|install")
_ENTRY_POINT = re.compile(
    r"\b(int|void|fn|func|auto)\s+main\s*\(|^main\s*\(|__main__", re.MULTILINE
)


class FirstFinder(SecondFinder):
    """Knows fewer languages and archives than later finders, and has fewer clues to a main file."""

    junk_files = r"\.DS_Store|Thumbs\.db|\._.*"

    def language_of(self, file: str) -> Language | None:
        return super().language_of(file) if _SUFFIX.fullmatch(Path(file).suffix.lower()) else None

    def unpack_if_archive(self, path: Path) -> Path | None:
        return unzip(path)

    def complete(self, source: Source) -> Source:
        """Add the chosen Python, and check only a Python bot's main file before play."""
        checked = (source.recipe.main,) if source.recipe.language == "python" else ()
        return replace(source, python=self.python, checked=checked)

    def main_recipe(self, files: Mapping[str, Path], label: str) -> tuple[Recipe, None]:
        near_top = [file for file in files if str(PurePosixPath(file).parent) in (".", "src")]
        candidates = [file for file in near_top if self.language_of(file)]
        if not candidates:
            candidates = [f for f in near_top if "." not in f and files[f].stat().st_mode & 0o111]
        if not candidates:
            candidates = [file for file in files if self.language_of(file)]
        stems = {file: PurePosixPath(file).stem.lower() for file in candidates}
        clues: list[Callable[[str], bool]] = [
            lambda file: not _AUXILIARY.fullmatch(stems[file]),
            lambda file: stems[file] in ("main", "__main__"),
            lambda file: stems[file] in ("bot", "mybot", "index", label.lower()),
            lambda file: _has_entry_point(files[file]),
        ]
        for clue in clues:
            if len(candidates) > 1:
                candidates = list(filter(clue, candidates)) or candidates
        if len(candidates) != 1:
            named = ", ".join(candidates[:6])
            found = f"any of {named} could be" if candidates else "no file looks like"
            raise BuildError(
                f"{label}: {found} the main file; call one main or bot, such as main.py,"
                " or add a bot.yaml with a line such as `run: python player.py`"
            )
        return self.recipe_of(candidates[0]), None


def _has_entry_point(path: Path) -> bool:
    with open(path, "rb") as file:
        return bool(_ENTRY_POINT.search(file.read(4 << 20).decode(errors="replace")))
