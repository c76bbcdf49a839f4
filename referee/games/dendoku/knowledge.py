"""What a seat knows in Dendoku: the tiles that the others may hold, and its view as numbers."""

from copy import deepcopy
from typing import Self

from referee.games import Dice
from referee.games.dendoku.grid import NAMES
from referee.games.dendoku.rules import NUMBERS, DendokuRules
from referee.games.interface import events_told_to

_MOVES = tuple(f"{number}@{name}" for number in NUMBERS for name in NAMES)
_SYMBOLS = b"123456789#"
_ONE_HOT = {symbol: [symbol == other for other in _SYMBOLS] for symbol in _SYMBOLS + b"."}
_COPIES = 9  # of each number, which is also the size of the largest rack
_MOST_LINES = 72


class DendokuKnowledge(DendokuRules):
    """The rules, with what a review and a learner need to know of a seat's view."""

    def redeal_unseen(self, dice: Dice) -> Self:
        """Deal the other racks and the bag. A seat that has passed gets only what did not fit then.

        Such a seat never moves or draws again. The earlier it passed, the fewer tiles suit it, so
        it is served first.
        """
        assert self.seat is not None
        twin = deepcopy(self)
        twin.events = events_told_to(self.seat, self.events)
        seen = self.tiles + self.racks[self.seat]
        left = [number for number in NUMBERS for _ in range(_COPIES - seen.count(number))]
        for seat, numbers in self._stuck_with.items():
            fitting = dice.shuffled(number for number in left if number in numbers)
            twin.racks[seat] = sorted(fitting[: len(self.racks[seat])])
            for number in twin.racks[seat]:
                left.remove(number)
        twin.bag = dice.shuffled(left)
        for seat, rack in enumerate(self.racks):
            if seat != self.seat and seat not in self._stuck_with:
                twin.racks[seat], twin.bag = sorted(twin.bag[: len(rack)]), twin.bag[len(rack) :]
        return twin

    def action_names(self) -> tuple[str, ...]:
        return _MOVES

    def numeric_view(self, seat: int) -> list[float]:
        """The board, the rack and the bag's size. Then each seat's points and rack size.

        The seats are listed round the table, starting with this one.
        """
        numbers: list[float] = []
        for symbol in self.board.replace(b" ", b""):
            numbers += _ONE_HOT[symbol]
        numbers += [self.racks[seat].count(number) / _COPIES for number in NUMBERS]
        numbers.append(len(self.bag) / len(self.tiles))
        most_points = _MOST_LINES * (self._flat_score or 7 + 8 + 9)
        for other in (*range(seat, self.players), *range(seat)):
            numbers += [self.points[other] / most_points, len(self.racks[other]) / _COPIES]
        return numbers
