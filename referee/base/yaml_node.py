"""A value read from a YAML file, which knows its line and keeps its spelling.

The code that reads a file says what each value should be, so the names `no` and `007` stay text.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from referee.base.text import FLAGS, nearest, pick, quote, unknown
from referee.errors import InputError

T = TypeVar("T")

_MOST_FIELDS = 1000  # since each unknown key is compared with all the known ones
_NULLS = ("", "~", "null", "Null", "NULL")
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,99})")
_TYPED_INTEGER = re.compile(r"\s*[-+]?([0-9]{1,30}|[0-9]{1,3}([,_][0-9]{3}){1,9})\s*")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE]))([eE][-+]?[0-9]+)?")


@dataclass(slots=True)
class Node:
    """One scalar, list or mapping of a YAML file.

    Each method that reads it raises `InputError`, with the file and line, if it is of another kind.
    """

    value: "str | list[Node] | dict[str, Node]"
    file: str
    line: int
    key: str = ""
    plain: bool = False  # written without quotes
    skipped: bool = False  # its key is one that the reader does not know

    def error(self, problem: str) -> InputError:
        """Return an error that gives this value's file and line before `problem`."""
        return InputError(f"{self.file}, line {self.line}: {problem}")

    def expected(self, what: str) -> InputError:
        """Return an error that says `what` this value should be, and what it is."""
        if isinstance(self.value, str):
            found = "nothing" if self.is_null else quote(self.value)
        else:
            found = "a list" if isinstance(self.value, list) else "`key: value` pairs"
        subject = f"{quote(self.key)} should be" if self.key else "expected"
        return self.error(f"{subject} {what}, but found {found}")

    @property
    def is_null(self) -> bool:
        """Whether the value was left empty, or written as `null` or `~`."""
        return self.plain and self.value in _NULLS

    def text(self) -> str:
        """Return the value exactly as it was typed."""
        if not isinstance(self.value, str) or (self.plain and not self.value):
            raise self.expected("text")
        return self.value

    def parse(self, parser: Callable[[str], T]) -> T:
        """Apply a parser to the text, adding this file and line to its `InputError`."""
        text = self.text()
        try:
            return parser(text)
        except InputError as error:
            raise self.error(f"{self.key}: {error}" if self.key else str(error)) from None

    def integer(self, low: int | None = None, high: int | None = None) -> int:
        """Read a whole number from `low` to `high`. Commas may separate its thousands."""
        if isinstance(self.value, str) and _TYPED_INTEGER.fullmatch(self.value):
            number = int(self.value.replace(",", ""))
            if (low is None or number >= low) and (high is None or number <= high):
                return number
        what = "a whole number"
        if low is not None:
            what += f" from {low:,} " + ("up" if high is None else f"to {high:,}")
        raise self.expected(what)

    def number(self) -> float:
        """Read a number, which is an `int` if it was written as one."""
        if not isinstance(self.value, str):
            raise self.expected("a number")
        if _INTEGER.fullmatch(self.value):
            return int(self.value)
        if not _DECIMAL.fullmatch(self.value) or abs(float(self.value)) > 1e30:
            raise self.expected("a number")
        return float(self.value)

    def flag(self) -> bool:
        """Read `true`, `yes` or `on`, or one of their opposites."""
        if not isinstance(self.value, str) or self.value.strip().lower() not in FLAGS:
            raise self.expected("true or false")
        return FLAGS[self.value.strip().lower()]

    def choice(self, choices: Collection[str]) -> str:
        """Return the one of `choices` that the value spells, however it was typed."""
        chosen = pick(self.text(), choices)
        if chosen is None:
            raise self.error(unknown(self.key or "choice", self.text(), choices))
        return chosen

    def items(self) -> "list[Node]":
        """Read a list. An empty value is an empty list."""
        if self.is_null:
            return []
        if not isinstance(self.value, list):
            raise self.expected("a list")
        return self.value

    def pairs(self) -> "dict[str, Node]":
        """Read a mapping, with its keys as they were typed. An empty value is an empty mapping."""
        if self.is_null:
            return {}
        if not isinstance(self.value, dict):
            raise self.expected("`key: value` pairs")
        return self.value

    def fields(
        self, required: Collection[str], optional: Collection[str] = (), *, extras: bool = False
    ) -> "dict[str, Node]":
        """Read a mapping whose keys are known, and return it with those keys properly spelled.

        Optional keys that were left empty are dropped. An unknown key is an error, but with
        `extras` it is only marked `skipped`, unless it looks like a misspelling.
        """
        known = [*required, *optional]
        if extras and len(self.pairs()) > _MOST_FIELDS:
            raise self.error(f"there are over {_MOST_FIELDS:,} keys here; is this the right file?")
        found: dict[str, Node] = {}
        for spelling, node in self.pairs().items():
            key = spelling if spelling in known else pick(spelling, known)
            if key is None:
                if extras and not self._misspells(spelling, known):
                    node.skipped = True
                    continue
                raise node.error(unknown("key", spelling, known))
            if key in found:
                raise node.error(f"{quote(key)} is given twice; see line {found[key].line}")
            found[key] = node
        for key in required:
            if key not in found:
                raise self.error(f"{quote(key)} is missing")
        return {key: node for key, node in found.items() if key in required or not node.is_null}

    def _misspells(self, spelling: str, known: list[str]) -> bool:
        """Whether an unknown key is more likely a slip for a known one than a key of its own."""
        # `name` is a slip for `game` if `game` is absent. If both are there, it must be closer.
        close = nearest(spelling, known, cutoff=0.75)
        return bool(close and (not pick(close, self.pairs()) or nearest(spelling, [close], 0.85)))

    def skipped_keys(self) -> "Iterator[Node]":
        """Yield the values within this one that `fields` has skipped."""
        if self.skipped:
            yield self
        elif not isinstance(self.value, str):
            for node in self.value if isinstance(self.value, list) else self.value.values():
                yield from node.skipped_keys()

    def data(self) -> Any:
        """Return the value as JSON-like data. All is text but booleans, nulls and numbers."""
        value = self.value
        if isinstance(value, list):
            return [item.data() for item in value]
        if isinstance(value, dict):
            return {key: item.data() for key, item in value.items()}
        if not self.plain:
            return value
        if _INTEGER.fullmatch(value):
            return int(value)
        if _DECIMAL.fullmatch(value):
            return self.number()
        if value in _NULLS:
            return None
        return FLAGS[value.lower()] if value.lower() in ("true", "false") else value
