"""Who sits where in a set: one deal, played once in each rotation of the seats.

Rotating the seats cancels the luck of the deal. With three or more players it also matters who
follows whom, so that order, the circle, changes from set to set.
"""

from collections import Counter
from collections.abc import Sequence
from math import factorial
from typing import TypeVar

T = TypeVar("T")
_FEWEST_CIRCLES_TRIED = 6  # all that a table of four has
_MOST_CIRCLES_TRIED = 120


def whole_sets(games: int, table: int) -> int:
    """Round a number of games up to a whole number of sets."""
    return -(-games // table) * table


def seating(players: Sequence[T], number: int) -> tuple[T, ...]:
    """Return the players in seat order for a series' game `number`, counted from 0."""
    set_number, rotation = divmod(number, len(players))
    circle = _circle(players, set_number) if len(players) > 2 else players
    return (*circle[rotation:], *circle[:rotation])


def _circle(players: Sequence[T], set_number: int) -> list[T]:
    """Return the order round the table for a set. Every order comes up before any repeats.

    Odd sets mirror the set before them, so after any even number of sets each player has sat just
    before each opponent as often as just after.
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
    """Remembers who has followed whom, so that short matches do not all begin in one order.

    Only a match's first set is remembered, so raising `games` later changes no seat.
    """

    def __init__(self) -> None:
        self._followed: Counter[tuple[str, str]] = Counter()
        self._matches: Counter[str] = Counter()

    def seat(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """Choose the seat order for a new match's first game, and remember it."""
        if len(players) <= 2:
            return players
        circle = self._least_repeated_circle(sorted(players))
        self._followed.update(_neighbour_pairs(circle))
        self._matches.update(players)
        return tuple(circle)

    def _least_repeated_circle(self, players: list[str]) -> list[str]:
        """Try some circles, and return the one that least repeats who has followed whom."""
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
        """Measure how much a circle repeats earlier ones. Less is better.

        The first number counts the bots that would again follow the only rival that they have ever
        followed. The second counts all the repeats.
        """
        counts = {bot: self._followed[bot, rival] for bot, rival in _neighbour_pairs(circle)}
        stuck = sum(count == self._matches[bot] > 0 for bot, count in counts.items())
        return stuck, sum(counts.values())


def _neighbour_pairs(circle: Sequence[str]) -> list[tuple[str, str]]:
    """Pair each bot with the one that it follows."""
    return [(bot, circle[seat - 1]) for seat, bot in enumerate(circle)]
