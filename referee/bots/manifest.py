"""Reads a folder's bot.yaml."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from referee.base.yamlfile import read_yaml
from referee.base.yamlnode import Node
from referee.errors import BuildError, InputError

_NEEDS_SHELL = re.compile(r"[|&;<>$`*\n]|^\w+=")


class Manifest(NamedTuple):
    name: str | None = None
    build: str = ""
    run: tuple[str, ...] = ()


def read_manifest(path: Path, label: str) -> Manifest:
    try:
        found = read_yaml(path, label).fields((), ("name", "build", "run"))
        return Manifest(
            found["name"].text().strip() if "name" in found else None,
            _script(found["build"]) if "build" in found else "",
            _words(found["run"]) if "run" in found else (),
        )
    except InputError as error:
        raise BuildError(str(error)) from None


def _texts(node: Node) -> list[str]:
    texts = [item.text() for item in ([node] if isinstance(node.value, str) else node.items())]
    if any("\0" in text for text in texts):
        raise node.error("a command cannot hold a NUL character")
    return texts


def _script(node: Node) -> str:
    """A shell script, from a command, a list of commands, or a list of one command's words."""
    texts = _texts(node)
    are_words = len(texts) > 1 and " " not in texts[0] and texts[1].split()[:1] != texts[:1]
    return shlex.join(texts) if are_words else "\n".join(texts).strip()


def _words(node: Node) -> tuple[str, ...]:
    texts = _texts(node)
    if len(texts) != 1:
        return tuple(texts)
    text = texts[0].strip()
    if _NEEDS_SHELL.search(text):
        return ("sh", "-c", text)
    try:
        # People who work on Windows write .\bot
        return tuple(shlex.split(re.sub(r"(^|\s)\.\\", r"\1./", text)))
    except ValueError as error:
        raise node.error(f"run: {str(error).lower()}") from None
