"""Duplicate sets: one deal, played once in each rotation of the seats."""

from collections import Counter
from collections.abc import Sequence
from math import factorial
from typing import TypeVar

T = TypeVar("T")
_FEWEST_CIRCLES_TRIED = 6  # all that a table of four has
_MOST_CIRCLES_TRIED = 120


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


class Neighbours:
    """Who has followed whom, so that short matches do not all begin in the same order.

    Only a match's first set counts, so raising `games` changes no seat.
    """

    def __init__(self) -> None:
        self._followed: Counter[tuple[str, str]] = Counter()
        self._matches: Counter[str] = Counter()

    def seat(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """The order for a new match's first game, which is then counted."""
        if len(players) <= 2:
            return players
        circle = self._freshest(sorted(players))
        self._followed.update(_followings(circle))
        self._matches.update(players)
        return tuple(circle)

    def _freshest(self, players: list[str]) -> list[str]:
        best, least = players, self._repeats(players)
        for number in range(1, min(_MOST_CIRCLES_TRIED, factorial(len(players) - 1))):
            stuck, _ = least
            if number >= _FEWEST_CIRCLES_TRIED and not stuck:
                break
            circle = _circle(players, number)
            if (repeats := self._repeats(circle)) < least:
                best, least = circle, repeats
        return best

    def _repeats(self, circle: Sequence[str]) -> tuple[int, int]:
        """How many bots would again follow the only rival they ever have, and all repeats."""
        counts = {bot: self._followed[bot, rival] for bot, rival in _followings(circle)}
        stuck = sum(count == self._matches[bot] > 0 for bot, count in counts.items())
        return stuck, sum(counts.values())


def _followings(circle: Sequence[str]) -> list[tuple[str, str]]:
    return [(bot, circle[seat - 1]) for seat, bot in enumerate(circle)]
