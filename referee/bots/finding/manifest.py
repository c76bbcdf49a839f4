"""Reads a folder's bot.yaml."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from referee.base.text import pick, unknown
from referee.base.textfile import decode_text
from referee.base.yaml_node import Node
from referee.base.yaml_reader import parse_yaml, read_bytes
from referee.base.yaml_script import command_texts, script_from
from referee.engine.dialects import DIALECTS
from referee.engine.processes.child import NATIVE_DIALECT
from referee.errors import BuildError, InputError

_LARGEST_FILE = 64 << 10
_NEEDS_SHELL = re.compile(r"[|&;<>$`*\n]|^\w+=|^exec\s")
_ONLY_COMMENTS = re.compile(r"(\s|#.*+)*+")
_WINDOWS_PATH = re.compile(r"(?<!\S)(?:\.|[\w-]+)(?:\\[\w.-]+)+(?!\S)")


class Manifest(NamedTuple):
    """What a bot.yaml says: the bot's name, its commands and its dialect."""

    name: str | None = None
    build: str = ""
    run: tuple[str, ...] = ()
    dialect: str = NATIVE_DIALECT


def read_manifest(path: Path, label: str) -> Manifest:
    """Read a bot.yaml, which messages call `label`. Any fault in it raises `BuildError`."""
    if path.stat().st_size > _LARGEST_FILE:
        raise BuildError(
            f"{label} is larger than {_LARGEST_FILE >> 10} KB; put the rest in a script"
        )
    try:
        text = decode_text(read_bytes(path, label))
        if _ONLY_COMMENTS.fullmatch(text):
            return Manifest()
        found = parse_yaml(text, label).fields((), ("name", "build", "run", "protocol"))
        return Manifest(
            found["name"].text().strip() if "name" in found else None,
            script_from(found["build"]) if "build" in found else "",
            words_from(found["run"]) if "run" in found else (),
            _dialect(found["protocol"]) if "protocol" in found else NATIVE_DIALECT,
        )
    except InputError as error:
        raise BuildError(str(error)) from None


def _dialect(node: Node) -> str:
    if dialect := pick(node.text(), DIALECTS):
        return dialect
    raise node.error(unknown("protocol", node.text(), DIALECTS))


def words_from(node: Node) -> tuple[str, ...]:
    """Read a command as its words. One that uses the shell's syntax goes through `sh -c`."""
    texts = command_texts(node)
    if len(texts) != 1:
        return tuple(texts)
    text = texts[0].strip()
    if _NEEDS_SHELL.search(text):
        return ("sh", "-c", text)
    try:
        # People who work on Windows write .\bot and src\bot.py
        return tuple(shlex.split(_WINDOWS_PATH.sub(lambda path: path[0].replace("\\", "/"), text)))
    except ValueError as error:
        raise node.error(f"run: {str(error).lower()}") from None
