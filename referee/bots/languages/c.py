import re
import shlex
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from referee.bots.languages.interface import PROGRAM, Language, Starter, source_text
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_HEADERS = (".h", ".hh", ".hpp")


class C(Language):
    suffixes: tuple[str, ...] = (".c",)
    compiler = Tool(("gcc", "cc", "clang"), "gcc")
    starter = Starter("bot.c", 'view(game, "%s")')
    flags: tuple[str, ...] = ("-x", "c")

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        for name in _included(file):
            yield from (file.parent / name, top / name)

    def compile_script(self, source: Source, compiler: str) -> str:
        """It links the files that no other includes."""
        main = PurePosixPath(source.recipe.main)
        included = {
            PurePosixPath(found).name
            for name, path in source.files.items()
            if self.owns(name) or name.lower().endswith(_HEADERS)
            for found in _included(path)
        }
        units = [main, *(unit for unit in self.companions(source) if unit.name not in included)]
        folders = dict.fromkeys([str(main.parent), ".", "include"])
        inputs = [*(f"-I{folder}" for folder in folders), *(f"./{unit}" for unit in units)]
        return shlex.join([compiler, "-O2", "-pthread", "-o", PROGRAM, *self.flags, *inputs, "-lm"])


def _included(path: Path) -> list[str]:
    return re.findall(r'#\s*(?:include|embed)\s*["<]([^">\n\0]+)[">]', source_text(path))
