"""What a seat knows in Dominoes: the tiles that its rival may hold, and its view as numbers.

A seat that draws or passes holds no tile with the number at either end. That says nothing of the
tiles that it draws later. So each hidden tile has its own set of numbers that it cannot have.
"""

from bisect import bisect
from collections import Counter
from copy import deepcopy
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple, Self

from referee.games import Dice
from referee.games.dominoes.rules import NUMBERS, TILES, DominoesRules
from referee.games.interface import Event, events_told_to

_HAND_SIZE = 7
_MOST_HELD = 21
_MOVES = tuple(tile + side for tile in TILES for side in "LR")

# For each tile in a hidden hand, the numbers that it cannot have. The longest set comes first, and
# each includes those after it.
_HiddenHand = tuple[frozenset[str], ...]


class _Guesses(NamedTuple):
    """All that a seat can work out about the tiles that it cannot see."""

    events: list[Event]  # as it was told them
    unseen: list[str]
    hands: list[_HiddenHand]  # each way in which the rival's hand may be limited
    deals: list[int]  # running totals of how many deals lead to each of those


class DominoesKnowledge(DominoesRules):
    """The rules, with what a review and a learner need."""

    def redeal_unseen(self, dice: Dice) -> Self:
        """Deal the rival's hand and the boneyard. Every deal that fits the events is as likely."""
        assert self.seat is not None
        hand = tuple(self.hands[self.seat])
        events, left, hands, deals = _guess(self.seat, hand, tuple(self.events))
        rival: list[str] = []
        for lacking, tiles in groupby(hands[bisect(deals, dice.below(deals[-1]))]):
            rival += dice.shuffled(filter(lacking.isdisjoint, left))[: len(list(tiles))]
            left = [tile for tile in left if tile not in rival]
        twin = deepcopy(self)
        twin.hands[1 - self.seat], twin.boneyard = sorted(rival), dice.shuffled(left)
        twin.events = events.copy()
        return twin

    def action_names(self) -> tuple[str, ...]:
        return _MOVES

    def numeric_view(self, seat: int) -> list[float]:
        """The hand, the tiles laid, the two ends, and the sizes of both hands and the boneyard."""
        hand, line = self.hands[seat], self.line
        return [
            *[tile in hand for tile in TILES],
            *[tile in line or tile[::-1] in line for tile in TILES],
            *[number == end for end in (line[0], line[-1]) for number in NUMBERS],
            *[len(pile) / _MOST_HELD for pile in (hand, self.hands[1 - seat], self.boneyard)],
        ]


@lru_cache(maxsize=16)  # a review redeals one position hundreds of times
def _guess(seat: int, hand: tuple[str, ...], events: tuple[Event, ...]) -> _Guesses:
    """Follow the public events, and count the deals behind each hand that the rival may have.

    Nobody knows whether a tile that the rival lays is one that it has just drawn, so every answer
    is followed.
    """
    ways: Counter[_HiddenHand] = Counter({(frozenset(),) * _HAND_SIZE: 1})
    ends: dict[str, str] = {}
    seen = set(hand)
    for actor, words, _ in events:
        kind, _, move = words.partition(" ")
        if kind in ("open", "play"):
            tile, side = move[:3], move[3:]
            seen.add(tile)
            if side:
                ends[side] = tile[2] if tile[0] == ends[side] else tile[0]
            else:
                ends = {"L": tile[0], "R": tile[2]}
            if actor != seat:
                ways = _after_laying(ways, tile)
        elif kind in ("draw", "pass") and actor != seat:
            ways = _after_missing(ways, frozenset(ends.values()), kind == "draw")
    unseen = [tile for tile in TILES if tile not in seen]
    deals = accumulate(count * _ways_to_fill(held, unseen) for held, count in ways.items())
    return _Guesses(events_told_to(seat, events), unseen, list(ways), list(deals))


def _after_laying(ways: Counter[_HiddenHand], tile: str) -> Counter[_HiddenHand]:
    after: Counter[_HiddenHand] = Counter()
    for held, count in ways.items():
        for place, lacking in enumerate(held):
            if lacking.isdisjoint(tile):
                after[held[:place] + held[place + 1 :]] += count
    return after


def _after_missing(
    ways: Counter[_HiddenHand], ends: frozenset[str], drew: bool
) -> Counter[_HiddenHand]:
    after: Counter[_HiddenHand] = Counter()
    for held, count in ways.items():
        after[tuple(lacking | ends for lacking in held) + (frozenset(),) * drew] += count
    return after


def _ways_to_fill(held: _HiddenHand, unseen: list[str]) -> int:
    """Count the ways to choose a different unseen tile for each place in a hidden hand."""
    ways = 1
    for taken, lacking in enumerate(held):
        ways *= max(0, sum(map(lacking.isdisjoint, unseen)) - taken)
    return ways
