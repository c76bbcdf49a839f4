"""How a contest tells its caller what is going on."""

from collections.abc import Sequence

from referee.contest.fold import ContestFold
from referee.contest.record import Ruling


class Observer:
    """This one ignores it all."""

    def building(self, done: int, total: int) -> None:
        """Called before each entry's build is waited for."""

    def checking(self, done: int, total: int) -> None:
        """Called before each entry of a dry run is checked."""

    def started(self, fold: ContestFold, rulings: Sequence[Ruling]) -> None:
        """The folder has its record, with these new rulings, and its games are folded in."""

    def paired(self, fold: ContestFold) -> None:
        """More games are due: a round, or its extra sets."""

    def played(self) -> None:
        """Called after every game."""

    def warn(self, message: str) -> None:
        """Something is wrong that the contest can go on with."""
