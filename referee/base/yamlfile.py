"""Reads a YAML file as people really save it, within limits, and without running anything."""

import codecs
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from referee.base.text import quoted, well_formed
from referee.base.yamlnode import Node
from referee.base.yamltext import LARGEST_FILE
from referee.errors import InputError

DEEPEST_NESTING = 32
_TOO_DEEP = f"nested {DEEPEST_NESTING} deep or more"
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
_TAGS = {None, "!", *_PLAIN_TAGS, *(f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map"))}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_yaml(path: Path) -> Node:
    """The file's one document."""
    return parse_yaml(read_text(path, str(path)), str(path))


def read_text(path: Path, file: str) -> str:
    return decoded(read_bytes(path, file))


def read_bytes(path: Path, file: str) -> bytes:
    try:
        with open(path, "rb") as stream:
            data = stream.read(1 << 16)
            if len(data) == 1 << 16:
                data += stream.read(LARGEST_FILE - len(data))
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    if len(data) >= LARGEST_FILE:
        raise InputError(f"{file} is too large: a YAML file must be under 16 MB")
    return data


def parse_yaml(text: str, file: str) -> Node:
    try:
        try:
            if hasattr(yaml, "CBaseLoader"):
                return _tree(yaml.parse(text, yaml.CBaseLoader), file)
        except yaml.MarkedYAMLError as error:
            # JSON writes an emoji as two escapes, which only the slow parser takes.
            if "Unicode character escape" not in (error.problem or ""):
                raise
        if text.lstrip().startswith("{"):
            text = text.replace("\t", " ")  # which that parser does not take between JSON's tokens
        return _tree(_with_joined_surrogates(yaml.parse(text, yaml.BaseLoader)), file)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise InputError(f"{file} is not YAML: it holds characters that are not text") from None


def decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    if encoding:
        return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _with_joined_surrogates(events: Iterable[Any]) -> Iterable[Any]:
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            event.value = well_formed(event.value)
        yield event


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    lines = text.splitlines() or [""]
    mark = error.problem_mark or error.context_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    problem = error.problem or "bad syntax"
    if "nesting depth" in problem:
        return InputError(f"{file}, line {number + 1}: {_TOO_DEEP}")
    if "\t" in lines[number]:
        hint = "indent with spaces, not tabs"
    elif lines[number].startswith("```"):
        hint = "remove the ``` lines"
    elif pasted := [n for n in (number, number - 1) if n >= 0 and "\N{NBSP}" in lines[n]]:
        number, hint = pasted[0], "retype its no-break space as an ordinary space"
    elif "escape" in problem or "hexdecimal" in problem:
        hint = "put text with backslashes in 'single quotes'"
    elif mark and (mark.line >= len(lines) or mark.index >= len(text.rstrip())):
        hint = "the file is cut off, or a bracket or quote is left open"
    else:
        hint = "check the indentation, and put quotes round text that holds : # * @ or brackets"
    return InputError(f"{file}, line {number + 1}: not valid YAML ({problem}); {hint}")


def _tree(events: Iterable[Any], file: str) -> Node:
    documents: list[Node] = []
    siblings = documents
    # For each open collection: its start, its own siblings, and the size and depth before it.
    opened: list[tuple[Any, list[Node], int, int]] = []
    anchors: dict[str, tuple[Node, int, int]] = {}
    size = deepest = 0
    for event in events:
        kind = type(event)
        size_before, height = size, 0
        if kind is yaml.ScalarEvent:
            plain = event.implicit[0] or event.tag in _PLAIN_TAGS
            node = Node(event.value, file, event.start_mark.line + 1, "", plain)
            size += len(event.value) + 1
        elif kind is yaml.SequenceStartEvent or kind is yaml.MappingStartEvent:
            opened.append((event, siblings, size, deepest))
            siblings, size, deepest = [], size + 1, len(opened)
            _check_limits(size, deepest, file, event)
            continue
        elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
            content = siblings if kind is yaml.SequenceEndEvent else _pairs(siblings)
            event, siblings, size_before, deepest_before = opened.pop()
            node = Node(content, file, event.start_mark.line + 1)
            height, deepest = deepest - len(opened), max(deepest, deepest_before)
        elif kind is yaml.AliasEvent:
            node = Node("", file, event.start_mark.line + 1)
            if event.anchor not in anchors:
                raise node.error(f"*{event.anchor} refers to nothing; put quotes round it")
            original, extent, height = anchors[event.anchor]
            size, deepest = size + extent, max(deepest, len(opened) + height)
            _check_limits(size, deepest, file, event)
            node.value, node.plain = original.value, original.plain
            siblings.append(node)
            continue
        else:
            continue
        if event.tag not in _TAGS:
            raise node.error(f"the tag {quoted(event.tag)} is not allowed; write plain values")
        if event.anchor:
            anchors[event.anchor] = node, size - size_before, height
        siblings.append(node)
    documents = [document for document in documents if not document.is_null]
    if not documents:
        raise InputError(f"{file} is empty")
    if len(documents) > 1:
        raise documents[1].error("a second document starts here; remove the --- line above it")
    return documents[0]


def _check_limits(size: int, depth: int, file: str, event: Any) -> None:
    if size > LARGEST_FILE or depth >= DEEPEST_NESTING:
        problem = "aliases expand past 16 MB" if size > LARGEST_FILE else _TOO_DEEP
        raise InputError(f"{file}, line {event.start_mark.line + 1}: {problem}")


def _pairs(nodes: list[Node]) -> dict[str, Node]:
    pairs: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, node in zip(nodes[::2], nodes[1::2], strict=True):
        name = key.value
        if not isinstance(name, str):
            raise key.expected("a word as the key")
        if name in pairs:
            raise key.error(f"{quoted(name)} is given twice; see line {pairs[name].line}")
        node.key, node.line = name, key.line
        if name == "<<" and key.plain:
            for source in reversed(node.value) if isinstance(node.value, list) else [node]:
                merged |= source.pairs()
        else:
            pairs[name] = node
    return merged | pairs if merged else pairs
