"""Reads source files just enough to see which other files they need.

A build happens in a copy of just these files, so a missed one is a compile error and never a
stale program.
"""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

_ENTRY_POINT = re.compile(
    r"\b(int|void|fn|func|auto)\s+main\s*\(|^main\s*\(|__main__", re.MULTILINE
)


def source_text(path: Path) -> str:
    """Enough of a source file to search."""
    with open(path, "rb") as file:
        return file.read(4 << 20).decode(errors="replace")


def has_entry_point(path: Path) -> bool:
    return bool(_ENTRY_POINT.search(source_text(path)))


def c_includes(path: Path) -> list[str]:
    return re.findall(r'#\s*(?:include|embed)\s*["<]([^">\n\0]+)[">]', source_text(path))


def with_includes(main: Path, language: str) -> dict[str, Path]:
    """`main` first, then what it includes, named from the nearest folder that holds them all."""
    found = [main]
    for file in found if language in _FINDERS else ():
        for named in _FINDERS[language](file, main.parent):
            path = Path(os.path.normpath(named))
            if path not in found and os.path.isfile(path):
                found.append(path)
    root = os.path.commonpath([file.parent for file in found])
    return {file.relative_to(root).as_posix(): file for file in found}


def _named_by_c(file: Path, top: Path) -> Iterator[Path]:
    for name in c_includes(file):
        yield from (file.parent / name, top / name)


def _named_by_rust(file: Path, top: Path) -> Iterator[Path]:
    text = source_text(file)
    for name in re.findall(r'(?:include\w*!\s*\(|#\[path\s*=)\s*"([^"\n]+)"', text):
        yield file.parent / name
    for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
        for folder in (file.parent, file.with_suffix("")):
            yield from (folder / f"{name}.rs", folder / name / "mod.rs")


def _named_by_java(file: Path, top: Path) -> Iterator[Path]:
    text = source_text(file)
    declared = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", text))
    for name in sorted(set(re.findall(r"\b[A-Z]\w*", text)) - declared):
        yield file.parent / f"{name}.java"


def _named_by_python(file: Path, top: Path) -> Iterator[Path]:
    statement = r"^[ \t]*(?:from +(\.?)([\w.]*) +)?import +(?:\(([^)]*)|([\w., ]+))"
    for dot, package, *listed in re.findall(statement, source_text(file), re.MULTILINE):
        for name in re.findall(r"[\w.]+", "".join(listed)):
            module = file.parent if dot else top
            for part in filter(None, f"{package}.{name}".split(".")):
                module /= part
                yield from (module.with_suffix(".py"), module / "__init__.py")


def _named_by_javascript(file: Path, top: Path) -> Iterator[Path]:
    mention = r"""\b(?:require|import|from)[\s(]*["'](\.\.?/[^"'\n]+)"""
    for name in re.findall(mention, source_text(file)):
        yield from (file.parent / f"{name}{end}" for end in ("", ".js", ".json", "/index.js"))


# Interpreted files run where they are. Their imports only count towards the bot's hash.
_FINDERS: dict[str, Callable[[Path, Path], Iterator[Path]]] = {
    "c": _named_by_c,
    "cpp": _named_by_c,
    "rust": _named_by_rust,
    "java": _named_by_java,
    "python": _named_by_python,
    "javascript": _named_by_javascript,
}
