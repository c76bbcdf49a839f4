"""The games of one pairing: what each is called, who sits where, and what is dealt."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.base.seeds import derive
from referee.formats.sets import seating

GAMES_PER_FOLDER = 1000


class Series(NamedTuple):
    """Games count from 0. Series with the same `seed` play the same deals."""

    players: tuple[str, ...]
    seed: str
    folder: str = ""  # under games/
    place: Mapping[str, str | int] = {}  # stage, round and match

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
    digits = game_id.rpartition("/")[2]
    if not (digits.isascii() and digits.isdigit() and digits == f"{int(digits):06d}"):
        return None
    number = int(digits) - 1
    beside = f"{number // GAMES_PER_FOLDER:03d}/{digits}"
    in_place = number < GAMES_PER_FOLDER or game_id == beside or game_id.endswith("/" + beside)
    return number if number >= 0 and in_place else None


class GameSet:
    """Ids of games, at a bit each, so a long run is resumed in little memory."""

    def __init__(self) -> None:
        self._masks: dict[tuple[str, int], int] = {}

    def add(self, game_id: str) -> None:
        folder, bit = self._locate(game_id)
        self._masks[folder] = self._masks.get(folder, 0) | bit

    def __contains__(self, game_id: str) -> bool:
        folder, bit = self._locate(game_id)
        return bool(self._masks.get(folder, 0) & bit)

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self._masks.values())

    @staticmethod
    def _locate(game_id: str) -> tuple[tuple[str, int], int]:
        folder, _, digits = game_id.rpartition("/")
        block, place = divmod(int(digits) - 1, GAMES_PER_FOLDER)
        return (folder, block), 1 << place
