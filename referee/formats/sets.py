"""Duplicate sets: one deal, played once in each rotation of the seats."""

from collections.abc import Sequence
from math import factorial
from typing import TypeVar

T = TypeVar("T")


def whole_sets(games: int, table: int) -> int:
    """A number of games, rounded up to whole sets."""
    return -(-games // table) * table


def seating(players: Sequence[T], number: int) -> tuple[T, ...]:
    """The seat order of a pairing's game `number`, counted from 0."""
    set_number, rotation = divmod(number, len(players))
    circle = _circle(players, set_number) if len(players) > 2 else players
    return (*circle[rotation:], *circle[:rotation])


def _circle(players: Sequence[T], set_number: int) -> list[T]:
    """Who follows whom. Successive sets go through every circular order before any repeats.

    Odd sets mirror the set before them, so after any even number of sets each player has sat
    just before each opponent as often as just after.
    """
    circle = list(players[:3])
    choices = set_number // 2 % (factorial(len(players) - 1) // 2)
    shift = 0
    for player in players[3:]:
        choices, digit = divmod(choices, len(circle))
        # Carrying earlier digits forward moves every player from one pair of sets to the next.
        shift += digit
        circle.insert(len(circle) - shift % len(circle), player)
    return circle if set_number % 2 == 0 else [circle[0], *circle[:0:-1]]
