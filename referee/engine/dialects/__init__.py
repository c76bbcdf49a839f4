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
    dialect: type[Dialect] = getattr(import_module(f"{__name__}.{name}"), DIALECTS[name])
    return dialect


def check_params(dialect: str, bot: str, params: Params) -> None:
    try:
        find_dialect(dialect).check_params(params)
    except InputError as error:
        raise InputError(f"for {quote(bot)}, {error}") from None
