import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from referee.bots.languages.interface import PROGRAM, Language, Starter, source_text
from referee.bots.source import Source
from referee.bots.toolchains import Tool


class Rust(Language):
    suffixes = (".rs",)
    compiler = Tool(("rustc",), "rustc", ask_for_root=("--print", "sysroot"))
    out_of_memory = r"^memory allocation of \d+ bytes failed"
    starter = Starter("bot.rs", 'game.view["%s"]', ("rs",))

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        text = source_text(file)
        for name in re.findall(r'(?:include\w*!\s*\(|#\[path\s*=)\s*"([^"\n]+)"', text):
            yield file.parent / name
        for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
            for folder in (file.parent, file.with_suffix("")):
                yield from (folder / f"{name}.rs", folder / name / "mod.rs")

    def compile_script(self, source: Source, compiler: str) -> str:
        flags = ["-O", "--edition=2021", "--crate-name=bot", "-Cstrip=debuginfo", "-o", PROGRAM]
        return shlex.join([compiler, *flags, f"./{source.recipe.main}"])
