"""A match's field: the bots that two rivals each play among, instead of meeting each other."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from math import gcd
from typing import Annotated, NamedTuple

from referee.games import Game
from referee.games.catalog import check_player_count
from referee.games.options import Options
from referee.games.sides import table_sizes
from referee.runs.keys import Key


class MatchField(NamedTuple):
    """The size of the table, and the bots that fill the seats beside a rival.

    A bot that has to fill several seats at one table has a name for each, since seats with the same
    name would be partners.
    """

    table: Annotated[int, Key(least=2)]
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

    def is_made_of(self, others: Collection[str]) -> bool:
        """Return whether its names are exactly these, and are as many as its seats need."""
        each = _names_per_bot(len(self.bots), self.table) if self.bots else None
        names = sorted(name for names in self.bots for name in names)
        return {len(names) for names in self.bots} == {each} and names == sorted(others)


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


def _names_per_bot(bots: int, table: int) -> int:
    """Return the most seats that one of this many bots must fill at a table."""
    return -(-(table - 1) // bots)
