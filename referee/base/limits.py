"""What a bot may use, and how people write times and sizes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from referee.base.text import quote, unknown
from referee.errors import InputError

MB = 1 << 20
_MS_PER = {"ms": 1, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000}
_MB_PER = {"m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}
_LONGEST_MS = 24 * 3600 * 1000


@dataclass(frozen=True)
class Limits:
    """Limits per bot. With `clock` off the times are still sent, but not enforced."""

    move_ms: int = 1000
    bank_ms: int = 2000
    start_ms: int = 10_000
    memory_mb: int = 1024
    clock: bool = True
    cores: int = 1
    increment_ms: int = 0  # added to the bank after each move

    def __post_init__(self) -> None:
        if min(self.move_ms, self.bank_ms) < 0 or self.move_ms + self.bank_ms == 0:
            raise InputError("the move time and the bank leave no time to move; raise either")
        if self.start_ms <= 0:
            raise InputError("the start time must be more than 0, such as 10s")
        if self.memory_mb <= 0:
            raise InputError("the memory limit must be at least 1MB")
        if self.cores < 1:
            raise InputError("a game needs at least one core")

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        if not self.increment_ms:
            del data["increment_ms"]
        return data


def _amount(text: str, units: dict[str, int], kind: str, examples: str) -> int:
    found = re.fullmatch(r"\s*(\d{1,12}(?:\.\d*)?|\.\d+)\s*([a-z]*)\s*", text.lower(), re.ASCII)
    if found and not found[2] and float(found[1]) != 0:
        raise InputError(f"{quote(text)} is ambiguous: give the {kind} a unit, as in {examples}")
    if not found or (found[2] and found[2] not in units):
        raise InputError(f"{quote(text)} is not a {kind}; write it as in {examples}")
    return round(float(found[1]) * units.get(found[2], 0))


def parse_time(text: str) -> int:
    """Milliseconds, from text such as `500ms`, `1.5s` or `2m`."""
    ms = _amount(text, _MS_PER, "time", "500ms, 2s or 1m")
    if ms > _LONGEST_MS:
        raise InputError(f"{quote(text)} is more than a day; to lift the limits use --no-clock")
    return ms


def parse_memory(text: str) -> int:
    """Megabytes, from text such as `256MB` or `1GB`."""
    return _amount(text, _MB_PER, "size", "256MB or 1GB")


# Each limit as people write it: its field, and what reads it if it is text.
WRITTEN_LIMITS: dict[str, tuple[str, Callable[[str], int] | None]] = {
    "move_time": ("move_ms", parse_time),
    "bank": ("bank_ms", parse_time),
    "start_time": ("start_ms", parse_time),
    "memory": ("memory_mb", parse_memory),
    "clock": ("clock", None),
    "cores": ("cores", None),
    "increment": ("increment_ms", parse_time),
}


def merge_limits(base: Limits, written: Mapping[str, Any]) -> Limits:
    """`base`, changed by the limits that someone wrote. One that is None was left out."""
    return replace(base, **limit_fields(written))


def limit_fields(written: Mapping[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for key, value in written.items():
        if key not in WRITTEN_LIMITS:
            raise InputError(unknown("limit", key, WRITTEN_LIMITS))
        field, parse = WRITTEN_LIMITS[key]
        try:
            if value is not None:
                changes[field] = parse(str(value)) if parse else value
        except InputError as error:
            raise InputError(f"{key.replace('_', ' ')}: {error}") from None
    return changes


def show_time(ms: float) -> str:
    if ms >= 1000:
        return f"{round(ms / 1000, 2):g} s"
    return f"{float(f'{ms:.3g}'):g} ms"
