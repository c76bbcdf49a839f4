"""The ways of talking to a bot, by the name that its `Command` carries."""

from referee.dialects.interface import Dialect
from referee.dialects.native import Native

DIALECTS: dict[str, type[Dialect]] = {
    "native": Native,
}
