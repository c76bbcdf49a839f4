"""The ways of talking to a bot. Each is imported when first needed."""

from functools import cache
from importlib import import_module

from referee.base.text import quote
from referee.engine.bot_settings import Params
from referee.engine.dialects.interface import Dialect
from referee.errors import InputError

# Each dialect's name, which is also its module's, and its class there.
DIALECTS = {
    "native": "Native",
    "uci": "Uci",
    "gtp": "Gtp",
    "aigaming": "Aigaming",
}


@cache
def find_dialect(name: str) -> type[Dialect]:
    """Return the class of one of `DIALECTS`."""
    dialect: type[Dialect] = getattr(import_module(f"{__name__}.{name}"), DIALECTS[name])
    return dialect


def check_params(dialect: str, bot: str, params: Params) -> None:
    """Raise `InputError`, naming the bot, if its dialect cannot send these parameters."""
    try:
        find_dialect(dialect).check_params(params)
    except InputError as error:
        raise InputError(f"for {quote(bot)}, {error}") from None
