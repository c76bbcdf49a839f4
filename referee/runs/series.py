"""The games of one pairing: what each is called, who sits where, and what is dealt."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from referee.base.seeds import Dice, derive
from referee.engine.bot_settings import Params
from referee.engine.limits import Limits
from referee.games import Deal, Game
from referee.games.options import Value
from referee.runs.deals.pool import DealOrder
from referee.runs.sets import seating

GAMES_PER_FOLDER = 1000
_ID = re.compile(r"(?:([^/]+)/)*([0-9]{6}|[1-9][0-9]{6,18})")
_BITS = {f"{place:03d}": 1 << place for place in range(1000)}


class Series(NamedTuple):
    """Games count from 0. Series with the same `seed` and `deals` play the same deals."""

    players: tuple[str, ...]
    seed: str
    folder: str = ""  # under games/
    place: Mapping[str, str | int] = {}  # stage, round and match
    options: Mapping[str, Value] = {}
    limits: Limits = Limits()
    deals: DealOrder | None = None  # with none, each set's seed deals
    params: Mapping[str, Params] = {}  # by player, over the entrant's own
    set_params: Mapping[int, Mapping[str, Params]] = {}  # by set from 0, in place of `params`
    # With a field, the others at each set's table, in turn. The first two players then never meet:
    # each seating is played with one, and then with the other.
    companies: tuple[tuple[str, ...], ...] = ()

    @property
    def table(self) -> int:
        return len(self.companies[0]) + 1 if self.companies else len(self.players)

    @property
    def set_size(self) -> int:
        return 2 * self.table if self.companies else len(self.players)

    def game_id(self, number: int) -> str:
        """The log's path under games/, without `.yaml`."""
        folder = f"{self.folder}/" if self.folder else ""
        if number >= GAMES_PER_FOLDER:
            folder += f"{number // GAMES_PER_FOLDER:03d}/"
        return f"{folder}{number + 1:06d}"

    def seats(self, number: int) -> tuple[str, ...]:
        if not self.companies:
            return seating(self.players, number)
        round_of_turns, turn = divmod(number // self.set_size, len(self.companies))
        # Each company goes through the circular orders by itself, so that it meets them all.
        game = round_of_turns * self.table + number // 2 % self.table
        return seating((self.players[number % 2], *self.companies[turn]), game)

    def params_of(self, number: int) -> Mapping[str, Params]:
        return self.set_params.get(number // self.set_size, self.params)

    def set_number(self, number: int) -> int:
        return number // self.set_size + 1

    def deal_seed(self, number: int) -> str:
        return derive(self.seed, f"set {self.set_number(number)}")

    def deal(self, number: int, game: Game) -> Deal:
        if self.deals:
            return self.deals.pool[self.deal_index(number)].deal
        return game.deal(Dice(self.deal_seed(number)), self.table, self.options)

    def deal_index(self, number: int) -> int:
        """The place of a game's deal in the pool."""
        assert self.deals
        return self.deals.index(self.set_number(number) - 1)

    def deal_name(self, number: int) -> str:
        return self.deals.pool.name(self.deal_index(number)) if self.deals else ""

    def deal_indexes(self, numbers: range) -> set[int]:
        """The places in the pool, if there is one, of these games' deals."""
        return self.deals.indexes(self._sets(numbers)) if self.deals else set()

    def cut_to(self, numbers: range) -> "Series":
        """Without what these games do not need, to be sent to a worker."""
        sets = self._sets(numbers)
        needed = {index: self.set_params[index] for index in sets if index in self.set_params}
        return self._replace(deals=self.deals and self.deals.cut_to(sets), set_params=needed)

    def _sets(self, numbers: range) -> range:
        size = self.set_size
        return range(numbers.start // size, -(-numbers.stop // size)) if numbers else range(0)

    def place_of(self, number: int) -> dict[str, str | int]:
        return {**self.place, "set": self.set_number(number)}


def game_number(game_id: str) -> int | None:
    """The number in a game's id, or None if no series would give a game that id."""
    if (found := _ID.fullmatch(game_id)) is None:
        return None
    number = int(found[2]) - 1
    in_place = number < GAMES_PER_FOLDER or found[1] == f"{number // GAMES_PER_FOLDER:03d}"
    return number if number >= 0 and in_place else None


def series_folder(game_id: str) -> str:
    """The `folder` of the series that has a game with this id."""
    folder, _, number = game_id.rpartition("/")
    return folder.rpartition("/")[0] if int(number) > GAMES_PER_FOLDER else folder


def stretches(numbers: Collection[int]) -> list[range]:
    """Whole numbers as runs of consecutive ones."""
    if isinstance(numbers, range):
        return [numbers] if numbers else []
    found: list[range] = []
    for number in sorted(numbers):
        start = found.pop().start if found and found[-1].stop == number else number
        found.append(range(start, number + 1))
    return found


class GameSet:
    """Ids of games, at a bit each, so a long run is resumed in little memory."""

    def __init__(self) -> None:
        self._masks: dict[str, int] = {}  # by all of an id but its last three digits

    def add(self, game_id: str) -> None:
        start = game_id[:-3]
        self._masks[start] = self._masks.get(start, 0) | _BITS[game_id[-3:]]

    def __contains__(self, game_id: str) -> bool:
        return bool(self._masks.get(game_id[:-3], 0) & _BITS.get(game_id[-3:], 0))

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self._masks.values())
