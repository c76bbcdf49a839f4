"""A parameter to tune: its key, where it starts, and the range to search."""

import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from referee.base.text import quote
from referee.engine.bot_settings import read_params
from referee.errors import InputError

_LARGEST = 10**15
_DIGITS = 4  # a fraction is sent to this many digits of its range

Values = Mapping[str, float]


class Parameter(NamedTuple):
    key: str
    start: float
    low: float
    high: float

    @property
    def is_whole(self) -> bool:
        return all(isinstance(number, int) for number in (self.start, self.low, self.high))

    def spelled(self) -> str:
        return ":".join(map(spelled_value, (self.start, self.low, self.high)))

    def share_of(self, value: float) -> float:
        """How far along the range a value is, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    def value_at(self, share: float) -> float:
        """The value that a bot is given for this share of the range, or for the nearest end."""
        width = self.high - self.low
        value = self.low + share * width
        if self.is_whole:
            return min(max(round(value), self.low), self.high)
        places = _DIGITS - 1 - Decimal(width).adjusted()
        return float(min(max(round(value, places), self.low), self.high)) + 0.0  # never -0.0


def spelled_value(value: float) -> str:
    """With no exponent, which some bots could not read."""
    return format(Decimal(repr(value)), "f")


def as_params(values: Values) -> dict[str, str]:
    return {key: spelled_value(value) for key, value in values.items()}


def parameter_from(key: str, given: object) -> Parameter:
    """`given` is `START:LOW:HIGH`, or the three numbers."""
    read_params({key: ""})
    parts = given.split(":") if isinstance(given, str) else given
    numbers = [_number(part) for part in parts] if isinstance(parts, Sequence) else []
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
    """From `KEY=START:LOW:HIGH` for each, or from what follows the `=` by key."""
    if isinstance(given, Mapping):
        found = [parameter_from(key, numbers) for key, numbers in given.items()]
    else:
        found = [_typed(text) for text in ([given] if isinstance(given, str) else given)]
    if not found:
        raise InputError("name a parameter to tune, as in --param depth=3:1:8")
    keys = [parameter.key for parameter in found]
    for key in keys:
        if keys.count(key) > 1:
            raise InputError(f"the parameter {quote(key)} is given twice")
    return tuple(found)


def _typed(text: object) -> Parameter:
    key, equals, numbers = str(text).partition("=")
    if not equals:
        raise InputError(f"--param takes KEY=START:LOW:HIGH, as in depth=3:1:8, not {quote(text)}")
    return parameter_from(key, numbers)


def _number(given: object) -> float:
    for kind in (int, float):
        try:
            return kind(str(given))
        except ValueError:
            continue
    return math.nan
