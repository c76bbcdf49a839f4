"""Writes YAML with every string quoted, since plain YAML reads `no` or `010` as other things."""

import json
import re
from collections.abc import Mapping

from referee.base.units import MB

LARGEST_FILE = 16 * MB  # here, so that writing a log need not import the YAML reader
_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
# What JSON leaves bare, and YAML would refuse, read as a line break, or a terminal would obey.
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def flow(value: object) -> str:
    """Write JSON-like data on one line."""
    if type(value) is int:
        return str(value)
    if isinstance(value, float):
        # YAML 1.1 takes an exponent only after a decimal point.
        text = repr(value)
        return text if "." in text else text.replace("e", ".0e")
    text = _json(value)
    if text.isascii() and "\x7f" not in text:
        return text
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def flow_pairs(pairs: Mapping[str, object]) -> str:
    """Write a mapping on one line, with bare keys where no loader could misread them."""
    return "{" + ", ".join([f"{_key(key)}: {flow(value)}" for key, value in pairs.items()]) + "}"


def document(pairs: Mapping[str, object]) -> str:
    """Write a mapping with a line for each key, and a line for each item in a list of mappings."""
    lines = []
    for key, value in pairs.items():
        if isinstance(value, list | tuple) and value and all(isinstance(v, dict) for v in value):
            lines += [f"{_key(key)}:", *(f"- {flow_pairs(item)}" for item in value)]
        else:
            text = flow_pairs(value) if isinstance(value, dict) else flow(value)
            lines.append(f"{_key(key)}: {text}")
    return "\n".join(lines) + "\n"


_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def _key(key: str) -> str:
    bare = key.isidentifier() and key.isascii() and key.lower() not in _KEYWORDS
    return key if bare else flow(key)
