"""Bots that are a Java archive."""

from collections.abc import Mapping
from pathlib import Path

from referee.bots.languages.interface import Language, shell_check
from referee.bots.languages.java import JAVA, Java, java_words
from referee.bots.source import Source


class Jar(Language):
    """Starts a jar by the Main-Class in its manifest."""

    suffixes = (".jar",)
    runtime = JAVA
    packaged = True
    stack_flag = Java.stack_flag

    def can_start(self, path: Path) -> bool:
        import zipfile

        try:
            with zipfile.ZipFile(path) as jar, jar.open("META-INF/MANIFEST.MF") as manifest:
                return b"Main-Class:" in manifest.read(1 << 16)
        except Exception:  # a damaged zip raises errors of many kinds
            return False

    def delegates(self, file: str, files: Mapping[str, Path]) -> bool:
        return not any(name.endswith(".java") for name in files)

    def check_words(self, source: Source, folder: str, interpreter: str = "") -> list[str]:
        jar = f"{folder}/{source.recipe.main}"
        advice = "it needs a Main-Class, and classes that this machine's Java can load"
        words = [*java_words(512), "--dry-run", "-jar", jar]
        return shell_check([(words, f"{jar} does not start; {advice}")])

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        return [*java_words(memory_mb), "-jar", f"{folder}/{source.recipe.main}"]
