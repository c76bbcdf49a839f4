"""How a main file in each language is compiled and started."""

import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.bots import toolchains
from referee.bots.source import Source
from referee.bots.toolchains import Tool

_PROGRAM = ".referee-program"
_CLASSES = ".referee-classes"
_ENTRY_POINT = re.compile(
    r"\b(int|void|fn|func|auto)\s+main\s*\(|^main\s*\(|__main__", re.MULTILINE
)


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    # The command, given the bot, the folder that holds its build, and its memory in MB.
    run: Callable[[Source, str, int], list[str]]
    # A shell script to run in a copy of the bot, given the bot and the compiler's path.
    compile: Callable[[Source, str], str] | None = None
    compiler: Tool | None = None
    runtime: Tool | None = None


def source_text(path: Path) -> str:
    """Enough of a source file to search."""
    with open(path, "rb") as file:
        return file.read(4 << 20).decode(errors="replace")


def has_entry_point(path: Path) -> bool:
    return bool(_ENTRY_POINT.search(source_text(path)))


def language_of(file: str) -> str | None:
    suffix = PurePosixPath(file).suffix.lower()
    return next((name for name, known in LANGUAGES.items() if suffix in known.suffixes), None)


def _units(source: Source) -> list[str]:
    """The main file, and the others of its language that it must be linked with."""
    main = source.recipe.main
    texts = {
        name: source_text(path)
        for name, path in source.files.items()
        if language_of(name) == source.recipe.language
    }
    included = {
        PurePosixPath(found).name
        for path in source.files.values()
        if path.suffix.lower() in (".h", ".hpp", *LANGUAGES[source.recipe.language or ""].suffixes)
        for found in re.findall(r'#\s*include\s*"([^"]+)"', source_text(path))
    }
    others = [
        name
        for name, text in sorted(texts.items())
        if name != main
        and not _ENTRY_POINT.search(text)
        and PurePosixPath(name).name not in included
    ]
    return [f"./{name}" for name in (main, *others)]


def _compile_c(source: Source, compiler: str) -> str:
    flags = ["-O2", "-pthread", "-I.", "-o", _PROGRAM, "-x", "c"]
    return shlex.join([compiler, *flags, *_units(source), "-lm"])


def _compile_cpp(source: Source, compiler: str) -> str:
    flags = ["-O2", "-std=gnu++20", "-pthread", "-I.", "-o", _PROGRAM, "-x", "c++"]
    return shlex.join([compiler, *flags, *_units(source)])


def _compile_rust(source: Source, compiler: str) -> str:
    flags = ["-O", "--edition=2021", "--crate-name=bot", "-Cstrip=debuginfo", "-o", _PROGRAM]
    return shlex.join([compiler, *flags, f"./{source.recipe.main}"])


def _compile_go(source: Source, compiler: str) -> str:
    folder = PurePosixPath(source.recipe.main).parent
    units = [u for u in _units(source) if PurePosixPath(u).parent == folder and "_test." not in u]
    settings = "CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-buildvcs=false"
    modules = "on" if "go.mod" in source.files else "off"
    return f"{settings} GO111MODULE={modules} " + shlex.join(
        [compiler, "build", "-o", _PROGRAM, *units]
    )


def _java_class(source: Source) -> tuple[str, str, str]:
    """The main file's package prefix, the class that must name the file, and the one to start."""
    text = source_text(source.files[source.recipe.main])
    text = re.sub(
        r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'',
        "",
        text,
        flags=re.DOTALL,
    )
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", text)
    public = started = current = ""
    depth = 0
    for found in re.finditer(
        r"[{}]|\b(public\s+(?:\w+\s+)?)?(?:class|record|enum)\s+([\w$]+)|\bvoid\s+main\b", text
    ):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif found[2] and depth == 0:
            current = found[2]
            public = current if found[1] else public
        elif not found[2]:
            started = started or current
    started = started or public or "Main"
    return f"{package[1]}." if package else "", public or started, started


def _compile_java(source: Source, compiler: str) -> str:
    main = PurePosixPath(source.recipe.main)
    package, public, _ = _java_class(source)
    # javac wants a public class in a file of that name, whatever the author called the file.
    file = f"{_CLASSES}/{public}.java"
    roots = [str(folder) for folder in main.parents][: package.count(".") + 1]
    flags = ["-J-Xmx1g", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-proc:none", "-d", _CLASSES]
    others = [unit for unit in _units(source)[1:] if PurePosixPath(unit).parent == main.parent]
    steps = (
        ["mkdir", "-p", _CLASSES],
        ["mv", f"./{main}", file],
        [compiler, *flags, "-sourcepath", ":".join(roots), file, *others],
    )
    return " && ".join(map(shlex.join, steps))


def _run_program(source: Source, folder: str, memory_mb: int) -> list[str]:
    return [f"{folder}/{_PROGRAM}"]


def _run_python(source: Source, folder: str, memory_mb: int) -> list[str]:
    # Samples need nothing from site-packages, and start faster without looking.
    flags = ["-I", "-S"] if source.sample else []
    return [sys.executable, "-u", "-B", *flags, f"{folder}/{source.recipe.main}"]


def _run_shell(source: Source, folder: str, memory_mb: int) -> list[str]:
    return [toolchains.SHELL.path(), f"{folder}/{source.recipe.main}"]


def _heap_mb(memory_mb: int) -> int:
    """A heap limit that makes a runtime collect its garbage before it reaches the real one."""
    return max(16, min(memory_mb * 3 // 4, memory_mb - 64))


def _run_node(source: Source, folder: str, memory_mb: int) -> list[str]:
    heap = f"--max-old-space-size={_heap_mb(memory_mb)}"
    return [toolchains.NODE.path(), heap, f"{folder}/{source.recipe.main}"]


def _run_java(source: Source, folder: str, memory_mb: int) -> list[str]:
    package, _, started = _java_class(source)
    flags = [f"-Xmx{_heap_mb(memory_mb)}m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
    return [toolchains.JAVA.path(), *flags, "-cp", f"{folder}/{_CLASSES}", package + started]


LANGUAGES = {
    "python": Language((".py",), _run_python),
    "javascript": Language((".js", ".mjs", ".cjs"), _run_node, runtime=toolchains.NODE),
    "shell": Language((".sh",), _run_shell, runtime=toolchains.SHELL),
    "c": Language((".c",), _run_program, _compile_c, toolchains.CC),
    "cpp": Language((".cpp", ".cc", ".cxx"), _run_program, _compile_cpp, toolchains.CXX),
    "rust": Language((".rs",), _run_program, _compile_rust, toolchains.RUSTC),
    "go": Language((".go",), _run_program, _compile_go, toolchains.GO),
    "java": Language((".java",), _run_java, _compile_java, toolchains.JAVAC, toolchains.JAVA),
}
