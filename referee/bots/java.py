"""Finds the names that javac and java need, which an author's file name may not give."""

import re
from pathlib import Path
from typing import NamedTuple

from referee.bots.includes import source_text

_COMMENT_OR_LITERAL = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"'
    r"|'(?:\\.|[^'\\\n])*'",
    re.DOTALL,
)
_LANDMARK = re.compile(
    r"(?P<brace>[{}])"
    r"|\b(?P<public>public\s+(?:\w+\s+)?)?(?:class|record|enum|interface)\s+(?P<name>[\w$]+)"
    r"|\bvoid\s+main\b"
)


class JavaNames(NamedTuple):
    package: tuple[str, ...]
    public: str  # the class that the file must be named after
    main: str  # the class to start


def java_names(path: Path) -> JavaNames:
    text = _COMMENT_OR_LITERAL.sub(" ", source_text(path))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", text)
    public = main = current = ""
    depth = 0
    for found in _LANDMARK.finditer(text):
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
