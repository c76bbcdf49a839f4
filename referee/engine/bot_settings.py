"""What one bot is given that the others are not: parameters, limits of its own, and a seed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.base.seeds import derive
from referee.base.text import quote, unknown
from referee.base.units import show_time
from referee.engine.limits import (
    ADJUDICATION_KEYS,
    WRITTEN_LIMITS,
    Limits,
    limit_fields,
    merge_limits,
)
from referee.engine.time_control import expand_time_control, implied_move_time
from referee.errors import InputError

if TYPE_CHECKING:
    from referee.base.yaml_node import Node

Params = Mapping[str, str]
NO_PARAMS: Params = {}

LONGEST_PARAMS = 8000  # characters, so that they fit in one line to a bot
# In place of a name: every bot.
UNNAMED = ""
# The limits that one bot may have to itself, as people write them.
OWN_LIMITS = ("tc", "move_time", "bank", "increment", "period_moves", "start_time", "memory")
OWN_FIELDS = tuple(WRITTEN_LIMITS[key][0] for key in OWN_LIMITS if key != "tc")
_TIME_PHRASES = {
    "move_ms": "{} a move",
    "bank_ms": "a bank of {}",
    "increment_ms": "an increment of {}",
    "start_ms": "{} to start",
}


class BotSettings(NamedTuple):
    """One bot's parameters, and the limits in which it differs from the other bots."""

    params: Params = NO_PARAMS
    limits: Mapping[str, Any] = {}  # some of `OWN_FIELDS`

    def limits_over(self, shared: Limits) -> Limits:
        """Return the `shared` limits, with this bot's own in their place."""
        return replace(shared, **self.limits) if self.limits else shared

    def over(self, earlier: "BotSettings") -> "BotSettings":
        """Return the `earlier` settings, with these in their place where both have one."""
        return BotSettings({**earlier.params, **self.params}, {**earlier.limits, **self.limits})

    def in_words(self, clock: bool) -> str:
        """Describe the settings, as in `depth=3, 2 s a move`. Times need a `clock`."""
        phrases = [f"{key}={value}" for key, value in self.params.items()]
        for field, phrase in _TIME_PHRASES.items():
            if clock and field in self.limits:
                phrases.append(phrase.format(show_time(self.limits[field])))
        if clock and self.limits.get("period_moves"):
            phrases.append(f"the bank again every {self.limits['period_moves']:,} moves")
        if "memory_mb" in self.limits:
            phrases.append(f"{self.limits['memory_mb']:,} MB")
        return ", ".join(phrases)

    def to_json(self) -> dict[str, Any]:
        """Return the settings as a run stores them, without an empty part."""
        return {key: dict(value) for key, value in self._asdict().items() if value}


NO_SETTINGS = BotSettings()


def seat_settings(
    names: Sequence[str],
    shared: Limits,
    own: Mapping[str, BotSettings],
    more_params: Mapping[str, Params],
) -> tuple[dict[int, Params], dict[int, Limits]]:
    """Return the parameters and the limits of each seat, as a log stores them.

    A seat with no parameters, or with only the `shared` limits, has no entry for those.
    """
    params: dict[int, Params] = {}
    limits: dict[int, Limits] = {}
    for seat, name in enumerate(names if own or more_params else ()):
        settings = own.get(name, NO_SETTINGS)
        if merged := {**settings.params, **more_params.get(name, {})}:
            params[seat] = merged
        if settings.limits and (applied := settings.limits_over(shared)) != shared:
            limits[seat] = applied
    return params, limits


class BotFlags(NamedTuple):
    """Limits and parameters as a user gave them, before the bots' names are known."""

    limits: Mapping[str, Any] = {}  # for every bot, under the keys of `WRITTEN_LIMITS`
    own_limits: Mapping[str, Mapping[str, Any]] = {}  # the same, by name
    params: Mapping[str, Params] = {}  # by name

    def shared(self, base: Limits | None = None) -> Limits:
        """Return the limits for every bot: `base` or the defaults, changed by these flags."""
        return merge_limits(base or Limits(), self.limits)

    def with_chess_clock(self, under: Mapping[str, Any] = {}) -> "BotFlags":
        """Take away the default move time wherever a bank or an increment is given without one.

        `under` has any written limits that the flags go over.
        """
        shared = {**implied_move_time(under, self.limits), **self.limits}
        own = {
            name: {**implied_move_time(under, shared, limits), **limits}
            for name, limits in self.own_limits.items()
        }
        return self._replace(limits=shared, own_limits=own)

    def unnamed_for(self, names: Iterable[str]) -> "BotFlags":
        """Give the parameters that name no bot to each of these. Those that name it win."""
        params = dict(self.params)
        if unnamed := params.pop(UNNAMED, None):
            params |= {name: read_params({**unnamed, **params.get(name, {})}) for name in names}
        return self._replace(params=params)

    def by_bot(self, names: Collection[str], shared: Limits) -> dict[str, BotSettings]:
        """Return the settings of each of these bots. A flag for any other name is an error."""
        params = self.unnamed_for(names).params
        for what, named in (("a parameter", params), ("a limit", self.own_limits)):
            for name in named:
                if name not in names:
                    known = filter(None, names)
                    raise InputError(f"{what} is set for the {unknown('bot', name, known)}")
        settled = {}
        for name in names:
            try:
                limits = limit_fields(self.own_limits.get(name, {}))
                settled[name] = BotSettings(params.get(name, {}), limits)
                settled[name].limits_over(shared)
            except InputError as error:
                raise InputError(f"for {quote(name)}, {error}") from None
        return settled

    def for_one_bot(self, names: Collection[str], shared: Limits) -> BotSettings:
        """Return the settings of a command's only bot, which has any of these names or none."""
        own = BotSettings(self.params.get(UNNAMED, NO_PARAMS))
        for each in self.unnamed_for(()).by_bot(names, shared).values():
            own = each.over(own)
        return own


NO_FLAGS = BotFlags()


def read_bot_flags(limits: Mapping[str, object], params: object = None) -> BotFlags:
    """Read the limits and parameters that a user gave on the command line or in Python.

    Each limit is a value, `NAME=VALUE`, a list of those, or a mapping from names to values.
    `params` has each bot's parameters under its name, and any for every bot under `UNNAMED`.
    """
    shared: dict[str, object] = {}
    own: dict[str, dict[str, object]] = {}
    for key, given in limits.items():
        for name, value in [(UNNAMED, given)] if key in ADJUDICATION_KEYS else named_values(given):
            if name and key not in OWN_LIMITS:
                raise InputError(f"one bot cannot have its own {quote(key)}")
            (own.setdefault(name, {}) if name else shared)[key] = value
    shared = expand_time_control(shared)
    limit_fields(shared)
    by_name = named_values(_require_mapping(params or {}))
    return BotFlags(
        shared,
        {name: expand_time_control(each) for name, each in own.items()},
        {name: read_params(each) for name, each in by_name},
    )


def named_values(given: object) -> list[tuple[str, object]]:
    """Return each bot's name and value in one limit as it was given. The name may be `UNNAMED`."""
    if isinstance(given, Mapping):
        return [(UNNAMED if name is None else str(name), value) for name, value in given.items()]
    if isinstance(given, list | tuple):
        return [pair for item in given for pair in named_values(item)]
    if isinstance(given, str):
        name, _, value = given.rpartition("=")
        return [(name, value)]
    return [(UNNAMED, given)]


def read_params(given: object) -> dict[str, str]:
    """Return one bot's parameters as text. It refuses any that no dialect could carry."""
    params = {}
    for key, value in _require_mapping(given).items():
        if not isinstance(key, str) or not key.strip() or "=" in key or not key.isprintable():
            raise InputError(f"{quote(key)} cannot be the key of a parameter")
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if value is None or isinstance(value, Mapping | list | tuple) or not text.isprintable():
            raise InputError(
                f"the parameter {quote(key)} takes a number or a line of text, not {quote(text)}"
            )
        params[key] = text
    if sum(len(key) + len(text) + 8 for key, text in params.items()) > LONGEST_PARAMS:
        raise InputError(f"one bot's parameters may take at most {LONGEST_PARAMS:,} characters")
    return params


def params_from(node: "Node") -> dict[str, str]:
    """Read one bot's parameters from a file, with each value as it was typed."""
    written = {key: value.text() for key, value in node.pairs().items()}
    try:
        return read_params(written)
    except InputError as error:
        raise node.error(str(error)) from None


def _require_mapping(given: object) -> Mapping[object, object]:
    if not isinstance(given, Mapping):
        raise InputError(f"params takes {{NAME: {{KEY: VALUE}}}}, and found {quote(given)}")
    return given


@lru_cache(maxsize=8)  # each game of a set asks for the same ones
def bot_seed(seed: str, seat: int) -> int:
    """Return the number below 2³¹ that a seat is sent for its own dice."""
    return int(derive(seed, f"seat {seat}")[:8], 16) >> 1
