"""Seeds and dice. All chance comes from hashes of a seed, so it repeats on every Python version."""

import os
import struct
from collections.abc import Iterable, Sequence
from hashlib import sha256, shake_256
from typing import TypeVar

from referee.base.text import well_formed

T = TypeVar("T")


def new_seed() -> str:
    """Return a random seed of 128 bits, in hexadecimal."""
    return os.urandom(16).hex()


def seed_or_new(seed: str | int | None) -> str:
    """Return the seed that a user gave as text, or a random one if they gave none."""
    return new_seed() if seed is None else well_formed(str(seed))


def derive(seed: str, purpose: str) -> str:
    """Derive a 128-bit seed for one purpose, which tells nothing about `seed` or any sibling."""
    return sha256(f"{purpose}\n{seed}".encode()).hexdigest()[:32]


class Dice:
    """Random choices that follow from a seed, and that cannot be predicted without it."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._throws = 0

    def _throw(self, size: int) -> bytes:
        self._throws += 1
        return shake_256(f"dice {self._throws}\n{self._seed}".encode()).digest(size)

    def below(self, limit: int) -> int:
        """Return a whole number from 0 up to, but not including, `limit`."""
        return int.from_bytes(self._throw(32)) % limit

    def choice(self, items: Sequence[T]) -> T:
        """Return one of `items`, each as likely as any other."""
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return a new list of `items` in a random order."""
        pile = list(items)
        keys = struct.unpack(f"<{len(pile)}Q", self._throw(8 * len(pile)))
        return [pile[place] for place in sorted(range(len(pile)), key=keys.__getitem__)]
