"""The parameters that a tuning searches: reading them, and formatting their values for a bot."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from referee.base.text import quote
from referee.engine.bot_settings import read_params
from referee.errors import InputError

_LARGEST = 10**15
_DIGITS = 4  # a fractional value is rounded to this many significant digits of its range's width

Values = Mapping[str, float]


class Parameter(NamedTuple):
    """A parameter to tune: its key, its starting value, and the range to search."""

    key: str
    start: float
    low: float
    high: float

    @property
    def is_whole(self) -> bool:
        """Whether it takes only whole numbers, as it does if all three were written as such."""
        return all(isinstance(number, int) for number in (self.start, self.low, self.high))

    def to_text(self) -> str:
        """Return `START:LOW:HIGH`, as `--param` takes it and run.yaml stores it."""
        return ":".join(map(format_value, (self.start, self.low, self.high)))

    def share_of(self, value: float) -> float:
        """Return how far along the range a value is, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    def value_at(self, share: float) -> float:
        """Return the value at this share of the range, rounded and kept within the range."""
        width = self.high - self.low
        value = self.low + share * width
        if self.is_whole:
            return min(max(round(value), self.low), self.high)
        places = _DIGITS - 1 - Decimal(width).adjusted()
        return float(min(max(round(value, places), self.low), self.high)) + 0.0  # never -0.0


def format_value(value: float) -> str:
    """Format a value in plain decimals, since some bots could not read an exponent."""
    return format(Decimal(repr(value)), "f")


def as_params(values: Values) -> dict[str, str]:
    """Format values as the parameters that are sent to a bot."""
    return {key: format_value(value) for key, value in values.items()}


def _parse_parameter(key: str, given: object) -> Parameter:
    """Make and check a parameter, from `START:LOW:HIGH` or a sequence of the three numbers."""
    read_params({key: ""})  # refuses a key that cannot be sent to a bot
    parts = given.split(":") if isinstance(given, str) else given
    numbers = [_parse_number(part) for part in parts] if isinstance(parts, Sequence) else []
    if len(numbers) != 3 or not all(abs(number) <= _LARGEST for number in numbers):
        raise InputError(
            f"the parameter {quote(key)} takes three numbers, START:LOW:HIGH as in 3:1:8,"
            f" not {quote(given)}"
        )
    if not all(isinstance(number, int) for number in numbers):
        numbers = [float(number) for number in numbers]
    start, low, high = numbers
    if not low + 1 / _LARGEST < high or not low <= start <= high:
        raise InputError(
            f"the parameter {quote(key)} takes START:LOW:HIGH, with LOW below HIGH and START"
            f" from one to the other, not {start}:{low}:{high}"
        )
    return Parameter(key, start, low, high)


def read_parameters(given: Iterable[str] | Mapping[str, object]) -> tuple[Parameter, ...]:
    """Read the parameters to tune, from `KEY=START:LOW:HIGH` texts or a mapping by key."""
    if isinstance(given, Mapping):
        found = [_parse_parameter(key, numbers) for key, numbers in given.items()]
    else:
        found = [_parse_flag(text) for text in ([given] if isinstance(given, str) else given)]
    if not found:
        raise InputError("name a parameter to tune, as in --param depth=3:1:8")
    keys = [parameter.key for parameter in found]
    for key in keys:
        if keys.count(key) > 1:
            raise InputError(f"the parameter {quote(key)} is given twice")
    return tuple(found)


def _parse_flag(text: object) -> Parameter:
    key, equals, numbers = str(text).partition("=")
    if not equals:
        raise InputError(f"--param takes KEY=START:LOW:HIGH, as in depth=3:1:8, not {quote(text)}")
    return _parse_parameter(key, numbers)


def _parse_number(given: object) -> float:
    """Read an int, or else a float. Anything else gives NaN, which fails every range check."""
    for kind in (int, float):
        try:
            return kind(str(given))
        except ValueError:
            continue
    return math.nan
