"""The bots that two rivals each play among, in place of meeting each other."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from math import gcd
from typing import Any, NamedTuple

from referee.base.yamlnode import Node
from referee.games import Game, Options
from referee.games.catalog import check_player_count
from referee.games.sides import table_sizes


class MatchField(NamedTuple):
    """A bot that may fill several seats of one table has a name for each, or they'd be partners."""

    table: int
    bots: tuple[tuple[str, ...], ...]  # each one's names

    @property
    def originals(self) -> dict[str, str]:
        """For each name, the first name of its bot."""
        return {name: names[0] for names in self.bots for name in names}

    def companies(self) -> tuple[tuple[str, ...], ...]:
        """The others at the table in each set, until they come round again."""
        bots, seats = len(self.bots), self.table - 1
        return tuple(
            tuple(self.bots[(turn * seats + seat) % bots][seat // bots] for seat in range(seats))
            for turn in range(bots // gcd(bots, seats))
        )

    def in_words(self) -> str:
        return f"{', '.join(names[0] for names in self.bots)}, at a table of {self.table}"

    def to_json(self) -> dict[str, Any]:
        return {"table": self.table, "bots": [list(names) for names in self.bots]}


def set_size(field: MatchField | None) -> int:
    """The games on one deal: each rival's from every seat, which head to head are the same two."""
    return 2 * field.table if field else 2


def table_for(game: Game, options: Options, asked: int | None, others: int) -> int:
    """By default the smallest table that seats all the others, or else the largest."""
    sizes = [size for size in table_sizes(game, options) if size > 1] or [2]
    usual = next((size for size in sizes if size > others), sizes[-1])
    table = usual if asked is None else asked
    check_player_count(game, table, options)
    return table


def field_of(bots: Sequence[str], table: int, taken: Collection[str]) -> MatchField:
    """`taken` holds every name that the run has."""
    copies, used = _copies(len(bots), table), set(taken)

    def names(bot: str) -> Iterator[str]:
        yield bot
        for _ in range(copies - 1):
            used.add(name := next(n for i in count(2) if (n := f"{bot}-{i}") not in used))
            yield name

    return MatchField(table, tuple(tuple(names(bot)) for bot in bots))


def read_field(found: Mapping[str, Node], others: Collection[str]) -> MatchField | None:
    """From run.yaml, whose entries that are not rivals are the `others`."""
    if "field" not in found:
        return None
    given = found["field"].fields(MatchField._fields)
    bots = tuple(tuple(name.text() for name in names.items()) for names in given["bots"].items())
    table = given["table"].integer(2)
    fills_it = bots and all(len(names) == _copies(len(bots), table) for names in bots)
    if not fills_it or sorted(name for names in bots for name in names) != sorted(others):
        raise given["bots"].expected("the other entries, with a name for each seat")
    return MatchField(table, bots)


def _copies(bots: int, table: int) -> int:
    return -(-(table - 1) // bots)
