"""The ways of talking to a bot. Each is imported when first needed."""

from functools import cache
from importlib import import_module

from referee.dialects.interface import Dialect

# Each dialect's name, which is also its module's, and its class there.
DIALECTS = {
    "native": "Native",
}


@cache
def find_dialect(name: str) -> type[Dialect]:
    dialect: type[Dialect] = getattr(import_module(f"{__name__}.{name}"), DIALECTS[name])
    return dialect
