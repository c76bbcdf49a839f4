"""`--set` and the limit flags, which every command that plays takes together."""

from collections.abc import Callable, Collection, Iterable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from referee.base.text import quote
from referee.cli.shared import note
from referee.engine.bot_settings import OWN_LIMITS, UNNAMED, BotFlags, named_values, read_bot_flags
from referee.errors import InputError

Handler = Callable[..., None]
SetParams = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="[NAME:]KEY=VALUE",
        help="Give a parameter to every bot, or only to the bot called NAME. Can be repeated.",
    ),
]


def _limit(flag: str, kind: str, help: str) -> Any:
    return Option(flag, metavar=f"[NAME=]{kind}", help=help)


def _read_flags(
    set_params: SetParams = None,
    tc: Annotated[
        list[str] | None,
        _limit(
            "--tc",
            "CONTROL",
            "Set the clock as in chess. 8+0.08 is 8 seconds for the game, plus 0.08 after"
            " each move. 40/60 is 60 seconds for every 40 moves.",
        ),
    ] = None,
    move_time: Annotated[
        list[str] | None,
        _limit(
            "--move-time",
            "TIME",
            "The time for each move. Start the value with NAME= to set it for one bot."
            " Default: 1s, but none in chess if you give --bank or --increment.",
        ),
    ] = None,
    bank: Annotated[
        list[str] | None,
        _limit(
            "--bank",
            "TIME",
            "A reserve for the whole game, which a bot uses when a move takes longer than the"
            " move time. Default: 2s.",
        ),
    ] = None,
    increment: Annotated[
        list[str] | None,
        _limit(
            "--increment", "TIME", "Time that is added to the bank after each move. Default: none."
        ),
    ] = None,
    start_time: Annotated[
        list[str] | None,
        _limit(
            "--start-time",
            "TIME",
            "The time that a bot has to start and say that it is ready. Default: 10s.",
        ),
    ] = None,
    memory: Annotated[
        list[str] | None,
        _limit("--memory", "SIZE", "The most memory that a bot may use. Default: 1GB."),
    ] = None,
    no_clock: Annotated[
        bool, Option("--no-clock", help="Turn off the time limits, for example to use a debugger.")
    ] = False,
    cores: Annotated[
        list[int] | None,
        Option("--cores", metavar="N", help="How many cores each game gets. Default: 1."),
    ] = None,
) -> BotFlags:
    typed = {
        "tc": tc,
        "move_time": move_time,
        "bank": bank,
        "increment": increment,
        "start_time": start_time,
        "memory": memory,
        "cores": cores,
    }
    limits: dict[str, object] = {key: _by_name(key, given) for key, given in typed.items() if given}
    if no_clock:
        limits["clock"] = False
    return read_bot_flags(limits, params_by_name(set_params))


def with_bot_flags(command: Handler) -> Handler:
    """Put all these flags in the place of a command's argument `flags`, which is given them."""
    return with_group(command, "flags", _read_flags)


def with_group(
    command: Handler, argument: str, read: Callable[..., object], without: Collection[str] = ()
) -> Handler:
    """Put the flags that `read` takes in the place of `argument`, which is given its result.

    The command does not get those that are named in `without`.
    """
    own, flags = signature(command).parameters, signature(read).parameters
    added = {name: flag for name, flag in flags.items() if name not in without}

    @wraps(command)
    def with_flags(**given: Any) -> None:
        given[argument] = read(**{name: given.pop(name) for name in added})
        command(**given)

    parameters: list[Parameter] = []
    for name, parameter in own.items():
        parameters += added.values() if name == argument else [parameter]
    # Typer passes every argument by name, so their order is only that of the help.
    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in parameters]
    with_flags.__dict__["__signature__"] = signature(command).replace(parameters=parameters)
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags


def params_by_name(typed: Iterable[str] | None) -> dict[str, dict[str, str]]:
    """Read the values of --set, by the bot's name and then by key."""
    params: dict[str, dict[str, str]] = {}
    for text in typed or ():
        left, equals, value = text.partition("=")
        name, _, key = left.rpartition(":")
        if not equals or not key:
            raise InputError(f"--set takes [NAME:]KEY=VALUE, as in new:depth=3, not {quote(text)}")
        if key in params.setdefault(name, {}):
            note(f"warning: --set gives {quote(left)} twice; the last, {quote(value)}, counts")
        params[name][key] = value
    return params


def _by_name(key: str, typed: object) -> dict[str, object]:
    flag = "--" + key.replace("_", "-")
    values: dict[str, object] = {}
    for name, value in named_values(typed):
        if name in values:
            bots = "all the bots" if name == UNNAMED else quote(name)
            could_name = name == UNNAMED and key in OWN_LIMITS
            advice = f". For one bot, write {flag} NAME={value}" if could_name else ""
            note(f"warning: {flag} is given twice for {bots}; the last, {value}, counts{advice}")
        values[name] = value
    return values
