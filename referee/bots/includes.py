"""Finds the local files that a source file pulls in.

A build happens in a copy of just these files, so a missed one is a compile error and never a
stale program.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from referee.bots.languages import source_text


def with_includes(main: Path, language: str) -> dict[str, Path]:
    """`main` first, then what it includes, named from the nearest folder that holds them all."""
    found = [main]
    for file in found:
        for named in _named_by(file, main, language):
            path = Path(os.path.normpath(named))
            if path not in found and os.path.isfile(path):
                found.append(path)
    root = os.path.commonpath([file.parent for file in found])
    return {file.relative_to(root).as_posix(): file for file in found}


def _named_by(file: Path, main: Path, language: str) -> Iterator[Path]:
    if language in ("c", "cpp"):
        for name in re.findall(r'#\s*(?:include|embed)\s*["<]([^">\n]+)[">]', source_text(file)):
            yield from (file.parent / name, main.parent / name)
    elif language == "rust":
        text = source_text(file)
        for name in re.findall(r'(?:include\w*!\s*\(|#\[path\s*=)\s*"([^"\n]+)"', text):
            yield file.parent / name
        for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
            for folder in (file.parent, file.with_suffix("")):
                yield from (folder / f"{name}.rs", folder / name / "mod.rs")
    elif language == "java":
        text = source_text(file)
        declared = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", text))
        for name in sorted(set(re.findall(r"\b[A-Z]\w*", text)) - declared):
            yield file.parent / f"{name}.java"
