"""The games of one pairing: what each is called, who sits where, and what is dealt."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from referee.base.bot_settings import Params
from referee.base.seeds import derive
from referee.formats.sets import seating

GAMES_PER_FOLDER = 1000
_ID = re.compile(r"(?:([^/]+)/)*([0-9]{6}|[1-9][0-9]{6,18})")
_BITS = {f"{place:03d}": 1 << place for place in range(1000)}


class Series(NamedTuple):
    """Games count from 0. Series with the same `seed` play the same deals."""

    players: tuple[str, ...]
    seed: str
    folder: str = ""  # under games/
    place: Mapping[str, str | int] = {}  # stage, round and match
    params: Mapping[str, Params] = {}  # by player, over the entrant's own

    def game_id(self, number: int) -> str:
        """The log's path under games/, without `.yaml`."""
        folder = f"{self.folder}/" if self.folder else ""
        if number >= GAMES_PER_FOLDER:
            folder += f"{number // GAMES_PER_FOLDER:03d}/"
        return f"{folder}{number + 1:06d}"

    def seats(self, number: int) -> tuple[str, ...]:
        return seating(self.players, number)

    def set_number(self, number: int) -> int:
        return number // len(self.players) + 1

    def deal_seed(self, number: int) -> str:
        return derive(self.seed, f"set {self.set_number(number)}")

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
