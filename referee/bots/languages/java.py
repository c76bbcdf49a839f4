import re
import shlex
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.bots.languages.interface import Language, Starter, heap_mb, renaming, source_text
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_JAVA = Tool(("java",), "default-jdk-headless", "-version")
_CLASSES = ".referee-classes"
_COMMENT_OR_LITERAL = (
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"'
    r"|'(?:\\.|[^'\\\n])*'"
)
_LANDMARK = (
    r"(?P<brace>[{}])"
    r"|\b(?P<public>public\s+(?:\w+\s+)?)?(?:class|record|enum|interface)\s+(?P<name>[\w$]+)"
    r"|\bvoid\s+main\b"
)


class Java(Language):
    suffixes = (".java",)
    compiler = Tool(("javac",), "default-jdk-headless", "-version")
    runtime = _JAVA
    out_of_memory = "OutOfMemoryError"
    starter = Starter("Bot.java", 'game.view.get("%s")')

    def includes(self, file: Path, top: Path) -> Iterator[Path]:
        text = source_text(file)
        declared = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", text))
        for name in sorted(set(re.findall(r"\b[A-Z]\w*", text)) - declared):
            yield file.parent / f"{name}.java"

    def compile_script(self, source: Source, compiler: str) -> str:
        main, names = PurePosixPath(source.recipe.main), _names_in(source.main_file)
        # javac wants a public class in a file of that name, whatever the author called the file.
        proper = main.with_name(f"{names.public}.java")
        roots = ":".join(str(folder) for folder in main.parents[: len(names.package) + 1])
        flags = ["-J-Xmx1g", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-proc:none"]
        flags += ["-encoding", "UTF-8", "-d", _CLASSES, "-sourcepath", roots]
        package = [file for file in self.companions(source) if file.parent == main.parent]
        javac = [compiler, *flags, *(f"./{file}" for file in (proper, *package))]
        return f"{renaming(main, proper)}mkdir -p {_CLASSES}\n{shlex.join(javac)}"

    def run_words(self, source: Source, folder: str, memory_mb: int) -> list[str]:
        names = _names_in(source.main_file)
        flags = [f"-Xmx{heap_mb(memory_mb)}m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
        started = ".".join([*names.package, names.main])
        return [_JAVA.path(), *flags, "-cp", f"{folder}/{_CLASSES}", started]


class JavaNames(NamedTuple):
    package: tuple[str, ...]
    public: str  # the class that the file must be named after
    main: str  # the class to start


def _names_in(path: Path) -> JavaNames:
    """The names that javac and java need, which an author's file name may not give."""
    text = re.sub(_COMMENT_OR_LITERAL, " ", source_text(path), flags=re.DOTALL)
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", text)
    public = main = current = ""
    depth = 0
    for found in re.finditer(_LANDMARK, text):
        if found["brace"]:
            depth += 1 if found["brace"] == "{" else -1
        elif not found["name"]:
            # The public class's `main` wins over one in a helper class.
            main = current if not main or current == public else main
        elif depth == 0:
            current = found["name"]
            public = current if found["public"] else public
    main = main or public or "Main"
    return JavaNames(tuple(package[1].split(".")) if package else (), public or main, main)
