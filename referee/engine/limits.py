"""The limits on a game's bots and on its length, and the clock that tracks a bot's time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from referee.base.text import unknown
from referee.base.units import parse_memory, parse_time, show_time
from referee.engine.adjudication import (
    DrawRule,
    ResignRule,
    parse_draw,
    parse_moves,
    parse_resign,
    rule_text,
)
from referee.errors import InputError


@dataclass(frozen=True)
class Limits:
    """What each bot may use, and when a game is adjudicated.

    With `clock` off the times are still sent, but not enforced.
    """

    move_ms: int = 1000
    bank_ms: int = 2000
    start_ms: int = 10_000
    memory_mb: int = 1024
    clock: bool = True
    cores: int = 1
    increment_ms: int = 0  # added to the bank after each move
    period_moves: int = 0  # the bank is given again after every so many moves
    draw: DrawRule | None = None
    resign: ResignRule | None = None
    max_moves: int = 0  # for each seat

    def __post_init__(self) -> None:
        if min(self.move_ms, self.bank_ms) < 0 or self.move_ms + self.bank_ms == 0:
            raise InputError("the move time and the bank leave no time to move; raise either")
        if self.start_ms <= 0:
            raise InputError("the start time must be more than 0, such as 10s")
        if self.memory_mb <= 0:
            raise InputError("the memory limit must be at least 1MB")
        if self.cores < 1:
            raise InputError("a game needs at least one core")

    @property
    def adjudicates(self) -> bool:
        """Whether a game may be ended before its rules end it."""
        return bool(self.draw or self.resign or self.max_moves)

    def adjudication_in_words(self) -> str:
        """Describe the rules of adjudication, much as the flags give them."""
        rules = {key: value for key, value in self.to_json().items() if key in ADJUDICATION_KEYS}
        phrases = (f"{key.replace('_', ' ')} {rule_text(rule)}" for key, rule in rules.items())
        return "; ".join(phrases).lower().replace(",twosided=false", "")

    def to_json(self) -> dict[str, Any]:
        """Return the limits as logs and runs store them, without optional ones that are unset."""
        return {
            key: value._asdict() if isinstance(value, DrawRule | ResignRule) else value
            for key, value in vars(self).items()
            if value or key in USUAL_FIELDS
        }


# The fields that are always stored. The others are stored only if they are set.
USUAL_FIELDS = ("move_ms", "bank_ms", "start_ms", "memory_mb", "clock", "cores")
ADJUDICATION_KEYS = ("draw", "resign", "max_moves")
# Each limit as people write it: its field, and what reads it if it is text.
WRITTEN_LIMITS: dict[str, tuple[str, Callable[[str], object] | None]] = {
    "move_time": ("move_ms", parse_time),
    "bank": ("bank_ms", parse_time),
    "start_time": ("start_ms", parse_time),
    "memory": ("memory_mb", parse_memory),
    "clock": ("clock", None),
    "cores": ("cores", None),
    "increment": ("increment_ms", parse_time),
    "period_moves": ("period_moves", parse_moves),
    "draw": ("draw", parse_draw),
    "resign": ("resign", parse_resign),
    "max_moves": ("max_moves", parse_moves),
}


def merge_limits(base: Limits, written: Mapping[str, Any]) -> Limits:
    """Return `base`, changed by the limits that someone wrote. One that is None was left out."""
    return replace(base, **limit_fields(written))


def limit_fields(written: Mapping[str, Any]) -> dict[str, Any]:
    """Read limits as people write them, such as `move_time: 2s`, into fields of `Limits`."""
    changes: dict[str, Any] = {}
    for key, value in written.items():
        if key not in WRITTEN_LIMITS:
            raise InputError(unknown("limit", key, WRITTEN_LIMITS))
        field, parse = WRITTEN_LIMITS[key]
        try:
            if value is not None:
                changes[field] = parse(rule_text(value)) if parse else value
        except InputError as error:
            raise InputError(f"{key.replace('_', ' ')}: {error}") from None
    return changes


def less_margin(ms: int) -> int:
    """Return the time to announce to an engine that may use all that it is given.

    It is a little less than `ms`, and never 0, which could mean no limit.
    """
    return max(1, ms // 2, ms - min(100, 10 + ms // 20))


class Clock:
    """One seat's move limit and bank for one game."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.move_us = limits.move_ms * 1000
        self.bank_us = limits.bank_ms * 1000
        self.increment_us = limits.increment_ms * 1000
        self.moves_to_go = limits.period_moves  # in this period, with the coming move

    def spend(self, us: int) -> None:
        """Take from the bank whatever part of `us` microseconds is beyond the move time."""
        if us > self.move_us and self.limits.clock:
            self.bank_us = max(0, self.bank_us - (us - self.move_us))

    def add_increment(self) -> None:
        """Add one move's increment to the bank, and a new period's time if the move ends one."""
        self.bank_us += self.increment_us
        if self.moves_to_go:
            self.moves_to_go -= 1
            if not self.moves_to_go:
                self.moves_to_go = self.limits.period_moves
                self.bank_us += self.limits.bank_ms * 1000

    def charge_move(self, us: int) -> None:
        """Account for a move that took `us` microseconds."""
        self.spend(us)
        self.add_increment()

    def describe(self) -> str:
        """Say what the seat has for its next move, as in `1 s and the 2 s bank`."""
        move, bank = show_time(self.limits.move_ms), show_time(self.bank_us // 1000)
        if not self.limits.bank_ms and not self.bank_us:
            return move
        if not self.limits.move_ms:
            return f"the {bank} left on its clock"
        if self.bank_us == self.limits.bank_ms * 1000:
            return f"{move} and the {bank} bank"
        return f"{move} and the {bank} left in the bank"
