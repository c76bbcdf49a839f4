"""Reads and writes times and sizes as people do."""

import re

from referee.base.text import quote
from referee.errors import InputError

MB = 1 << 20
_MS_PER = {"ms": 1, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000}
_MB_PER = {"m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}
_SIZE_UNITS = ((1 << 30, "GB"), (MB, "MB"), (1 << 10, "KB"), (1, "bytes"))
_LONGEST_MS = 24 * 3600 * 1000


def _parse_amount(text: str, units: dict[str, int], kind: str, examples: str) -> int:
    """Read a number and its unit. Only 0 may go without a unit."""
    found = re.fullmatch(r"\s*(\d{1,12}(?:\.\d*)?|\.\d+)\s*([a-z]*)\s*", text.lower(), re.ASCII)
    if found and not found[2] and float(found[1]) != 0:
        raise InputError(f"{quote(text)} is ambiguous: give the {kind} a unit, as in {examples}")
    if not found or (found[2] and found[2] not in units):
        raise InputError(f"{quote(text)} is not a {kind}; write it as in {examples}")
    return round(float(found[1]) * units.get(found[2], 0))


def parse_time(text: str) -> int:
    """Read a time such as `500ms`, `1.5s` or `2m`, as milliseconds."""
    ms = _parse_amount(text, _MS_PER, "time", "500ms, 2s or 1m")
    if ms > _LONGEST_MS:
        raise InputError(f"{quote(text)} is more than a day; to lift the limits use --no-clock")
    return ms


def parse_memory(text: str) -> int:
    """Read a size such as `256MB` or `1GB`, as megabytes."""
    return _parse_amount(text, _MB_PER, "size", "256MB or 1GB")


def show_size(size: int) -> str:
    """Write a number of bytes for a person, as in `32 MB` or `1.5 GB`."""
    unit, name = next(each for each in _SIZE_UNITS if size >= each[0] or each[0] == 1)
    return f"{round(size / unit, 1):g} {name}"


def show_time(ms: float) -> str:
    """Write milliseconds for a person, as in `250 ms` or `1.5 s`."""
    if ms >= 1000:
        return f"{round(ms / 1000, 2):g} s"
    return f"{float(f'{ms:.3g}'):g} ms"


def show_chance(chance: float) -> str:
    """Format a chance as a whole percentage, which never claims certainty."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"
