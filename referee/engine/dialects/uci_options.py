"""The options that a UCI engine declares, and the lines that set them."""

import re
from typing import NamedTuple

from referee.base.text import pick, printable, quote, unknown
from referee.engine.bot_settings import Params
from referee.errors import ParameterRefused

_MOST_OPTIONS = 5000
_LONGEST_DECLARATION = 4000
_EMPTY = "<empty>"
_DECLARATION = re.compile(r"(?i)option name (.+?) type (\w+)(.*)")
_FIELD = re.compile(r"(?i) (default|min|max|var)(?= |$)")
_WHOLE = re.compile(r"[-+]?[0-9]{1,20}")
_CHECK_VALUES = {"true": ("true", "yes", "on", "1"), "false": ("false", "no", "off", "0")}


class _Declared(NamedTuple):
    name: str
    kind: str
    fields: list[tuple[str, str]]

    def all(self, field: str) -> list[str]:
        return [text for key, text in self.fields if key == field]

    def line(self, value: str) -> str:
        setting = "" if self.kind == "button" else f" value {value or _EMPTY}"
        return f"setoption name {self.name}{setting}\n"

    def checked(self, value: str) -> str:
        """As the engine spells it. Engines ignore a value that they cannot take."""
        if self.kind == "spin":
            return self._number(value)
        if self.kind == "check":
            value = next((v for v, words in _CHECK_VALUES.items() if value.lower() in words), value)
        choices = list(_CHECK_VALUES) if self.kind == "check" else self.all("var")
        if not choices or value in choices:
            return value
        if choice := pick(value, choices):
            return choice
        raise self._refusal(" or ".join(choices), value)

    def _number(self, value: str) -> str:
        bounds = [int(text) for text in self.all("min") + self.all("max") if _WHOLE.fullmatch(text)]
        if len(bounds) != 2:
            return value
        low, high = bounds
        if not _WHOLE.fullmatch(value) or not low <= int(value) <= high:
            raise self._refusal(f"a whole number from {low} to {high}", value)
        return value

    def _refusal(self, wanted: str, value: str) -> ParameterRefused:
        takes = f"takes {printable(wanted[:200])}, not {quote(value)}"
        return ParameterRefused(f"its option {quote(self.name)} {takes}")


class EngineOptions:
    """Those of one process."""

    def __init__(self) -> None:
        self._declared: dict[str, _Declared] = {}  # by name, in lower case
        self._set: dict[str, str] = {}

    def declare(self, line: str) -> None:
        found = _DECLARATION.match(" ".join(line[:_LONGEST_DECLARATION].split()))
        if not found or len(self._declared) >= _MOST_OPTIONS:
            return
        name, kind = found[1], found[2].lower()
        # A string's default may hold any word, such as `max`.
        _, *parts = _FIELD.split(found[3], 1 if kind == "string" else 0)
        fields = [
            (key.lower(), text.strip()) for key, text in zip(parts[::2], parts[1::2], strict=True)
        ]
        self._declared[name.lower()] = _Declared(name, kind, fields)

    def changed_to(self, params: Params) -> str:
        """The lines that set these, and put back any that the last game set."""
        wanted = dict(self._setting(key, value.strip()) for key, value in params.items())
        text = ""
        for option in (self._declared[key] for key in self._set if key not in wanted):
            if option.kind != "button":
                text += option.line("".join(option.all("default")[:1]))
        for key, value in wanted.items():
            # Setting one again can be slow, as when it loads a network.
            if self._set.get(key) != value or self._declared[key].kind == "button":
                text += self._declared[key].line(value)
        self._set = wanted
        return text

    def _setting(self, written: str, value: str) -> tuple[str, str]:
        declared = self._declared
        key = written.lower() if written.lower() in declared else pick(written, declared)
        if key is None:
            names = [printable(option.name[:60]) for option in declared.values()]
            raise ParameterRefused(unknown("UCI option", written, names))
        value = declared[key].checked(value)
        if (key, value) == ("uci_chess960", "true"):
            raise ParameterRefused("UCI_Chess960 must stay off, since Chess960 is not supported")
        return key, value
