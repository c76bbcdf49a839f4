"""A match's field: the bots that two rivals each play among, instead of meeting each other."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from math import gcd
from typing import Any, NamedTuple

from referee.base.yamlnode import Node
from referee.games import Game, Options
from referee.games.catalog import check_player_count, running
from referee.games.sides import table_sizes


class MatchField(NamedTuple):
    """The size of the table, and the bots that fill the seats beside a rival.

    A bot that has to fill several seats at one table has a name for each, since seats with the same
    name would be partners.
    """

    table: int
    bots: tuple[tuple[str, ...], ...]  # each one's names

    @property
    def originals(self) -> dict[str, str]:
        """A map from each name to the first name of the same bot."""
        return {name: names[0] for names in self.bots for name in names}

    def field_opponents(self) -> tuple[tuple[str, ...], ...]:
        """Return the rivals' opponents for each set in turn, up to where the cycle repeats."""
        bots, seats = len(self.bots), self.table - 1
        return tuple(
            tuple(self.bots[(turn * seats + seat) % bots][seat // bots] for seat in range(seats))
            for turn in range(bots // gcd(bots, seats))
        )

    def in_words(self) -> str:
        """Describe the field for a message, as in "a, b, at a table of 3"."""
        return f"{', '.join(names[0] for names in self.bots)}, at a table of {self.table}"

    def to_json(self) -> dict[str, Any]:
        """Return the field as run.yaml stores it."""
        return {"table": self.table, "bots": [list(names) for names in self.bots]}


def set_size(field: MatchField | None) -> int:
    """Return the number of games on one deal, in which each rival plays from every seat.

    Head to head, the two rivals do that in the same two games.
    """
    return 2 * field.table if field else 2


def table_for(game: Game, options: Options, asked: int | None, others: int) -> int:
    """Choose and check the table size for a field of `others` bots.

    Unless a size is `asked` for, it is the smallest that seats them all with a rival, or else the
    largest that the game allows.
    """
    with running(game):
        sizes = [size for size in table_sizes(game, options) if size > 1] or [2]
    usual = next((size for size in sizes if size > others), sizes[-1])
    table = usual if asked is None else asked
    check_player_count(game, table, options)
    return table


def make_field(bots: Sequence[str], table: int, taken: Collection[str]) -> MatchField:
    """Make a field, naming a bot's extra seats `BOT-2` and so on, but no name that is `taken`."""
    copies, used = _names_per_bot(len(bots), table), set(taken)

    def names(bot: str) -> Iterator[str]:
        yield bot
        for _ in range(copies - 1):
            used.add(name := next(n for i in count(2) if (n := f"{bot}-{i}") not in used))
            yield name

    return MatchField(table, tuple(tuple(names(bot)) for bot in bots))


def read_field(found: Mapping[str, Node], others: Collection[str]) -> MatchField | None:
    """Read the field from run.yaml, if it has one. `others` are the entries that aren't rivals."""
    if "field" not in found:
        return None
    given = found["field"].fields(MatchField._fields)
    bots = tuple(tuple(name.text() for name in names.items()) for names in given["bots"].items())
    table = given["table"].integer(2)
    fills_it = bots and all(len(names) == _names_per_bot(len(bots), table) for names in bots)
    if not fills_it or sorted(name for names in bots for name in names) != sorted(others):
        raise given["bots"].expected("the other entries, with a name for each seat")
    return MatchField(table, bots)


def _names_per_bot(bots: int, table: int) -> int:
    """Return the most seats that one of this many bots must fill at a table."""
    return -(-(table - 1) // bots)
