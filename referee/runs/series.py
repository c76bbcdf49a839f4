"""A series is the games of one pairing: what each is called, who sits where, and its deal."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from referee.base.seeds import Dice, derive
from referee.engine.bot_settings import Params
from referee.engine.limits import Limits
from referee.games import Game
from referee.games.interface import Deal
from referee.games.options import Value
from referee.runs.deals.pool import DealOrder
from referee.runs.sets import seating

GAMES_PER_FOLDER = 1000
_ID = re.compile(r"(?:([^/]+)/)*([0-9]{6}|[1-9][0-9]{6,18})")


class Series(NamedTuple):
    """Plain data from which any game of one pairing can be set up, given its number from 0.

    Two series with the same `seed` and `deals` play the same deals.
    """

    players: tuple[str, ...]
    seed: str
    folder: str = ""  # under games/
    place: Mapping[str, str | int] = {}  # stage, round and match
    options: Mapping[str, Value] = {}
    limits: Limits = Limits()
    deals: DealOrder | None = None  # None if each set is dealt from its seed
    params: Mapping[str, Params] = {}  # by player, over the entrant's own
    set_params: Mapping[int, Mapping[str, Params]] = {}  # by set from 0, in place of `params`
    # In a match against a field, the groups of opponents that the sets take in turn. The first two
    # players then never meet: each seating is played with one of them, and then with the other.
    field_opponents: tuple[tuple[str, ...], ...] = ()

    @property
    def table(self) -> int:
        """The number of bots in each game."""
        return len(self.field_opponents[0]) + 1 if self.field_opponents else len(self.players)

    @property
    def set_size(self) -> int:
        """The number of games that are played on each deal."""
        return 2 * self.table if self.field_opponents else len(self.players)

    def game_id(self, number: int) -> str:
        """Return a game's id, which is its log's path under games/, without `.yaml`."""
        folder = f"{self.folder}/" if self.folder else ""
        if number >= GAMES_PER_FOLDER:
            folder += f"{number // GAMES_PER_FOLDER:03d}/"
        return f"{folder}{number + 1:06d}"

    def seats(self, number: int) -> tuple[str, ...]:
        """Return a game's players in seat order."""
        if not self.field_opponents:
            return seating(self.players, number)
        cycle, group = divmod(number // self.set_size, len(self.field_opponents))
        # Each group of opponents counts its own sets, so that it sits in every circular order.
        game = cycle * self.table + number // 2 % self.table
        return seating((self.players[number % 2], *self.field_opponents[group]), game)

    def params_of(self, number: int) -> Mapping[str, Params]:
        """Return the parameters that the series adds in this game, by player."""
        return self.set_params.get(number // self.set_size, self.params)

    def set_number(self, number: int) -> int:
        """Return the number of a game's set, counted from 1."""
        return number // self.set_size + 1

    def deal_seed(self, number: int) -> str:
        """Return the seed of a game's set."""
        return derive(self.seed, f"set {self.set_number(number)}")

    def deal(self, number: int, game: Game) -> Deal:
        """Return a game's deal: from the pool if there is one, or else from its set's seed."""
        if self.deals:
            return self.deals.pool[self.deal_index(number)].deal
        return game.deal(Dice(self.deal_seed(number)), self.table, self.options)

    def deal_index(self, number: int) -> int:
        """Return the index of a game's deal in the pool. The series must have a pool."""
        assert self.deals
        return self.deals.index(self.set_number(number) - 1)

    def deal_name(self, number: int) -> str:
        """Return the name of a game's deal in the pool, or "" if there is no pool."""
        return self.deals.pool.name(self.deal_index(number)) if self.deals else ""

    def deal_indexes(self, numbers: range) -> set[int]:
        """Return the indexes in the pool of these games' deals. With no pool there are none."""
        return self.deals.indexes(self._sets(numbers)) if self.deals else set()

    def cut_to(self, numbers: range) -> "Series":
        """Return a copy with only the deals and parameters of these games, to send to a worker."""
        sets = self._sets(numbers)
        needed = {index: self.set_params[index] for index in sets if index in self.set_params}
        return self._replace(deals=self.deals and self.deals.cut_to(sets), set_params=needed)

    def _sets(self, numbers: range) -> range:
        """Return the indexes, from 0, of the sets that these games belong to."""
        size = self.set_size
        return range(numbers.start // size, -(-numbers.stop // size)) if numbers else range(0)

    def place_of(self, number: int) -> dict[str, str | int]:
        """Return a game's place in the run, for its log: the series' place, and the set."""
        return {**self.place, "set": self.set_number(number)}


def game_number(game_id: str) -> int | None:
    """Return the number, from 0, in a game's id, or None if no series would give that id."""
    if (found := _ID.fullmatch(game_id)) is None:
        return None
    number = int(found[2]) - 1
    in_place = number < GAMES_PER_FOLDER or found[1] == f"{number // GAMES_PER_FOLDER:03d}"
    return number if number >= 0 and in_place else None


def series_folder(game_id: str) -> str:
    """Return the `folder` of the series that has a game with this id."""
    folder, _, number = game_id.rpartition("/")
    return folder.rpartition("/")[0] if int(number) > GAMES_PER_FOLDER else folder


def consecutive_ranges(numbers: Collection[int]) -> list[range]:
    """Group whole numbers into ranges of consecutive ones, in ascending order."""
    if isinstance(numbers, range):
        return [numbers] if numbers else []
    found: list[range] = []
    for number in sorted(numbers):
        start = found.pop().start if found and found[-1].stop == number else number
        found.append(range(start, number + 1))
    return found
