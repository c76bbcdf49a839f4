import re
from collections.abc import Iterator
from pathlib import Path

from referee.bots.languages.interface import Language, Starter, heap_mb, source_text
from referee.bots.source import Source
from referee.bots.toolchains import Tool


class JavaScript(Language):
    suffixes = (".js", ".mjs", ".cjs")
    runtime = Tool(("node", "nodejs"), "nodejs")
    out_of_memory = "heap out of memory"
    starter = Starter("bot.js", 'game.view["%s"]', ("js", "node", "nodejs", "node.js"))

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        mention = r"""\b(?:require|import|from)[\s(]*["'](\.\.?/[^"'\n]+)"""
        for name in re.findall(mention, source_text(file)):
            yield from (file.parent / f"{name}{end}" for end in ("", ".js", ".json", "/index.js"))

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        node, main = super().run_words(source, folder, memory_mb)
        return [node, f"--max-old-space-size={heap_mb(memory_mb)}", main]
