"""Reads a YAML file as people really save it, within limits, and without running anything."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from referee.base.text import quote, well_formed
from referee.base.textfile import decode_own_file, decode_text, open_limited
from referee.base.yaml_node import Node
from referee.base.yaml_writer import LARGEST_FILE
from referee.errors import InputError

DEEPEST_NESTING = 32
MOST_VALUES = 300_000  # each takes some 150 bytes of memory, however short it is in the file
_TOO_DEEP = f"nested {DEEPEST_NESTING} deep or more"
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
_TAGS = {None, "!", *_PLAIN_TAGS, *(f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map"))}


def read_yaml(path: Path) -> Node:
    """Read the one document in a YAML file that a user wrote."""
    return parse_yaml(decode_text(read_bytes(path, str(path))), str(path))


def read_own_yaml(path: Path) -> Node:
    """Read the one document in a YAML file that referee wrote, such as run.yaml."""
    return parse_yaml(read_own_text(path, str(path)), str(path))


def read_own_text(path: str | Path, file: str) -> str:
    """Read the text of a YAML file that referee wrote. Messages call it `file`."""
    return decode_own_file(read_bytes(path, file))


def read_bytes(path: str | Path, file: str) -> bytes:
    """Read a YAML file's bytes, unless it is too large. Messages call it `file`."""
    with open_limited(path, file, "a YAML file", LARGEST_FILE) as stream:
        return stream.read()


def parse_yaml(text: str, file: str) -> Node:
    """Parse a text's one document. A fault raises `InputError`, with its line and a hint."""
    try:
        try:
            if hasattr(yaml, "CBaseLoader"):
                return _build_tree(yaml.parse(text, yaml.CBaseLoader), file)
        except yaml.MarkedYAMLError as error:
            # JSON writes an emoji as two escapes, which only the slow parser takes.
            if "Unicode character escape" not in (error.problem or ""):
                raise
        if text.lstrip().startswith("{"):
            text = text.replace("\t", " ")  # which that parser does not take between JSON's tokens
        return _build_tree(_join_surrogates(yaml.parse(text, yaml.BaseLoader)), file)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise InputError(
            f"{file} is not YAML: it holds characters that are not text;"
            " if it is the right file, save it as UTF-8"
        ) from None


def _join_surrogates(events: Iterable[Any]) -> Iterable[Any]:
    """Make one character of each pair of escapes that JSON writes for an emoji."""
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            event.value = well_formed(event.value)
        yield event


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    """Turn the parser's error into one that names the usual cause and its fix."""
    mark = error.problem_mark or error.context_mark
    # Millions of lines may follow the one at fault.
    lines = text[: (mark.index if mark else 0) + 10_000].splitlines() or [""]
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


def _build_tree(events: Iterable[Any], file: str) -> Node:
    """Build nodes from the parser's events, stopping as soon as a limit is passed.

    An alias counts as all that it repeats, so a small file cannot expand into a huge one.
    """
    documents: list[Node] = []
    siblings = documents
    # For each open collection: its start, its own siblings, and the totals and depth before it.
    opened: list[tuple[Any, list[Node], int, int, int]] = []
    anchors: dict[str, tuple[Node, int, int, int]] = {}
    size = values = deepest = 0
    # Our own files, which have a `format` key, may be long. In those, an item of a top-level list
    # counts as one value however many it holds, unless an alias repeats it.
    counted_depth, most_values = DEEPEST_NESTING, MOST_VALUES
    for event in events:
        kind = type(event)
        size_before, values_before, height = size, values, 0
        if kind is yaml.ScalarEvent:
            plain = event.implicit[0] or event.tag in _PLAIN_TAGS
            node = Node(event.value, file, event.start_mark.line + 1, "", plain)
            size, values = size + len(event.value) + 1, values + 1
            if len(opened) > counted_depth:
                most_values += 1
            elif len(opened) == 1 and event.value.lower() == "format":
                counted_depth = 2
        elif kind is yaml.SequenceStartEvent or kind is yaml.MappingStartEvent:
            most_values += len(opened) > counted_depth
            opened.append((event, siblings, size, values, deepest))
            siblings, size, values, deepest = [], size + 1, values + 1, len(opened)
            _check_limits(size, deepest, file, event)
            continue
        elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
            content = siblings if kind is yaml.SequenceEndEvent else _pair_up(siblings)
            event, siblings, size_before, values_before, deepest_before = opened.pop()
            node = Node(content, file, event.start_mark.line + 1)
            height, deepest = deepest - len(opened), max(deepest, deepest_before)
        elif kind is yaml.AliasEvent:
            node = Node("", file, event.start_mark.line + 1)
            if event.anchor not in anchors:
                raise node.error(f"*{event.anchor} refers to nothing; put quotes round it")
            original, extent, held, height = anchors[event.anchor]
            size, values, deepest = size + extent, values + held, max(deepest, len(opened) + height)
            _check_limits(size, deepest, file, event)
            node.value, node.plain = original.value, original.plain
        else:
            continue
        if values > most_values:
            raise node.error(f"the file is too large: it has over {MOST_VALUES:,} values")
        siblings.append(node)
        if kind is yaml.AliasEvent:
            continue
        if event.tag not in _TAGS:
            raise node.error(f"the tag {quote(event.tag)} is not allowed; write plain values")
        if event.anchor:
            anchors[event.anchor] = node, size - size_before, values - values_before, height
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


def _pair_up(nodes: list[Node]) -> dict[str, Node]:
    """Make a mapping of alternate keys and values. It merges `<<`, and refuses a repeated key."""
    pairs: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, node in zip(nodes[::2], nodes[1::2], strict=True):
        name = key.value
        if not isinstance(name, str):
            raise key.expected("a word as the key")
        if name in pairs:
            raise key.error(f"{quote(name)} is given twice; see line {pairs[name].line}")
        node.key, node.line = name, key.line
        if name == "<<" and key.plain:
            for source in reversed(node.value) if isinstance(node.value, list) else [node]:
                merged |= source.pairs()
        else:
            pairs[name] = node
    return merged | pairs if merged else pairs
