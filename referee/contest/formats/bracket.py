"""A knockout's bracket: building it, and filling it in as matches finish."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.contest.formats.match import Match

Side = Literal["winners", "losers", "final", "third-place"]


@dataclass(frozen=True)
class Feed:
    """Where one of a slot's two players comes from: a seed, or the `outcome` of another slot."""

    seed: int | None = None
    slot: str | None = None
    outcome: Literal["winner", "loser"] | None = None
    empty: bool = False  # nobody will ever come this way, because of a bye
    player: str | None = None  # once it is known


@dataclass(frozen=True)
class Slot:
    """A place for a match, at `column` and `row` (from 0) of its side of the bracket."""

    id: str
    side: Side
    column: int
    row: int
    round: int
    title: str
    feeds: tuple[Feed, Feed]
    match: Match | None = None  # once its round has been paired
    if_needed: bool = False  # a rematch, played only if the lower player won the first time

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(feed.player for feed in self.feeds if feed.player is not None)

    @property
    def seats(self) -> int:
        """2 for a real match, 1 for a bye, and 0 where two byes meet."""
        return sum(not feed.empty for feed in self.feeds)


def seed_order(size: int) -> list[int]:
    """Seeds down the first column, such that the better two meet, the later they do."""
    order = [1]
    while len(order) < size:
        order = [placed for seed in order for placed in (seed, 2 * len(order) + 1 - seed)]
    return order


def fill_bracket(
    bracket: Iterable[Slot], entrants: Sequence[str], matches: Iterable[Match]
) -> list[Slot]:
    """The bracket with all that is known. A rematch is dropped once it is not needed."""
    by_slot = {match.slot: match for match in matches}
    filled: dict[str, Slot] = {}
    for slot in bracket:
        if slot.if_needed:
            final = filled[slot.feeds[0].slot or ""]
            if final.match and final.match.winner == final.feeds[0].player:
                continue
        first, second = (
            replace(feed, player=_arrival(feed, entrants, filled)) for feed in slot.feeds
        )
        filled[slot.id] = replace(slot, feeds=(first, second), match=by_slot.get(slot.id))
    return list(filled.values())


def _arrival(feed: Feed, entrants: Sequence[str], filled: Mapping[str, Slot]) -> str | None:
    if feed.empty:
        return None
    if feed.slot is None:
        return entrants[(feed.seed or 0) - 1]
    source = filled[feed.slot]
    if source.seats == 1:
        return next(iter(source.players), None)
    if source.match is None or source.match.winner is None:
        return None
    return source.match.winner if feed.outcome == "winner" else source.match.loser


class BracketBuilder:
    def __init__(self) -> None:
        self.slots: dict[str, Slot] = {}

    def winners_side(self, entrants: int, title: Callable[[int, int], str]) -> list[list[Slot]]:
        """Add it, and return its columns. `title` takes a column and how many there are."""
        depth = (entrants - 1).bit_length()
        feeds = [Feed(seed=seed, empty=seed > entrants) for seed in seed_order(1 << depth)]
        columns = []
        for column in range(depth):
            upper, lower = feeds[::2], feeds[1::2]
            columns.append(self.add_column("winners", column, title(column, depth), upper, lower))
            feeds = winners(columns[-1])
        return columns

    def add_column(
        self, side: Side, column: int, title: str, upper: list[Feed], lower: list[Feed]
    ) -> list[Slot]:
        return [
            self.add(f"{side[0].upper()}{column + 1}.{row + 1}", side, title, feeds, column, row)
            for row, feeds in enumerate(zip(upper, lower, strict=True))
        ]

    def add(
        self, id: str, side: Side, title: str, feeds: Sequence[Feed], column: int = 0, row: int = 0
    ) -> Slot:
        round = 1 + max(self.slots[feed.slot].round if feed.slot else 0 for feed in feeds)
        slot = self.slots[id] = Slot(id, side, column, row, round, title, (feeds[0], feeds[1]))
        return slot


def winners(slots: Iterable[Slot]) -> list[Feed]:
    return [Feed(slot=slot.id, outcome="winner", empty=slot.seats == 0) for slot in slots]


def losers(slots: Iterable[Slot]) -> list[Feed]:
    return [Feed(slot=slot.id, outcome="loser", empty=slot.seats < 2) for slot in slots]
