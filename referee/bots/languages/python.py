import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from referee.bots.languages.interface import Language, Starter, source_text
from referee.bots.source import Source
from referee.errors import BuildError


class Python(Language):
    suffixes = (".py",)
    out_of_memory = "^MemoryError"
    starter = Starter("bot.py", 'game.view["%s"]', ("py", "python3"))

    def interpreters(self) -> tuple[str, ...]:
        return ("python", "pypy")

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        statement = r"^[ \t]*(?:from +(\.?)([\w.]*) +)?import +(?:\(([^)]*)|([\w., ]+))"
        for dot, package, *listed in re.findall(statement, source_text(file), re.MULTILINE):
            for name in re.findall(r"[\w.]+", "".join(listed)):
                module = file.parent if dot else top
                for part in filter(None, f"{package}.{name}".split(".")):
                    module /= part
                    yield from (module.with_suffix(".py"), module / "__init__.py")

    def check(self, source: Source) -> None:
        """Compile the main file, without running it."""
        path, problem = source.main_file, f"{source.recipe.main} does not compile"
        if path.stat().st_size > 1 << 20:
            return
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(path.read_bytes(), path.name, "exec", dont_inherit=True)
        except SyntaxError as error:
            said = f"{path.name}, line {error.lineno or 1}: {type(error).__name__}: {error.msg}"
            raise BuildError(problem, f"{said}\n{(error.text or '').rstrip()[:200]}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise BuildError(problem, f"{path.name}: {error}") from None

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        # Samples need nothing from site-packages, and start faster without looking.
        isolated = ["-I", "-S"] if source.sample else []
        return [sys.executable, "-u", "-B", *isolated, f"{folder}/{source.recipe.main}"]
