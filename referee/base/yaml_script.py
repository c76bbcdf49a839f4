"""Reads a command or a shell script from a YAML file."""

import shlex

from referee.base.yaml_node import Node

_LONGEST_COMMAND = 32 << 10


def command_texts(node: Node) -> list[str]:
    """Read a command that is one text or a list of them."""
    texts = [item.text() for item in ([node] if isinstance(node.value, str) else node.items())]
    if sum(len(text) + 1 for text in texts) > _LONGEST_COMMAND:
        raise node.error(f"a command may be {_LONGEST_COMMAND >> 10} KB; put the rest in a script")
    if any("\0" in text for text in texts):
        raise node.error("a command cannot hold a NUL character")
    # A command pasted from a web page may have no-break spaces between its words.
    return [text.replace("\u00a0", " ") for text in texts]


def script_from(node: Node) -> str:
    """Read a shell script from a command, a list of commands, or a list of one command's words."""
    texts = command_texts(node)
    spaced, has_flag = [" " in text for text in texts], any(t.startswith("-") for t in texts)
    are_words = len(texts) > 1 and not spaced[0] and (has_flag or not any(spaced))
    return shlex.join(texts) if are_words else "\n".join(texts).strip()
