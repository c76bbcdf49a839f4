"""Single and double elimination brackets, and filling them in as matches finish."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.formats.match import Match
from referee.formats.settings import DOUBLE_ELIMINATION, StageSettings
from referee.formats.standings import Merit

Side = Literal["winners", "losers", "final", "third-place"]
GRAND_FINAL, RESET, THIRD_PLACE = "F1", "F2", "T"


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


def empty_bracket(settings: StageSettings, entrants: int) -> list[Slot]:
    """Every slot, each after those that feed it."""
    return _Builder().build(settings, entrants) if entrants > 1 else []


def filled_bracket(
    bracket: Iterable[Slot], entrants: Sequence[str], matches: Iterable[Match]
) -> list[Slot]:
    """The bracket with all that is known. The reset is dropped once it is not needed."""
    by_slot = {match.slot: match for match in matches}
    filled: dict[str, Slot] = {}
    for slot in bracket:
        if slot.id == RESET:
            final = filled[GRAND_FINAL]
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
    return source.match.winner if feed.outcome == "winner" else _loser(source.match)


def _loser(match: Match) -> str:
    return next(name for name in match.players if name != match.winner)


def knockout_merits(bracket: Sequence[Slot], entrants: Iterable[str]) -> dict[str, Merit]:
    """The later a bot goes out, the higher it ranks. Those still in share the top."""
    second_chances = {f.slot for slot in bracket for f in slot.feeds if f.outcome == "loser"}
    lasted = dict.fromkeys(entrants, float("inf"))
    won = dict.fromkeys(lasted, 0)
    for slot in bracket:
        match = slot.match
        if match is None or match.winner is None or match.is_bye:
            continue
        won[match.winner] += 1
        if slot.id == THIRD_PLACE:
            # It is played beside the final, but both of its players rank below the finalists.
            lasted[match.winner], lasted[_loser(match)] = slot.round - 0.25, slot.round - 0.5
        elif slot.id not in second_chances:
            lasted[_loser(match)] = slot.round
    return {name: Merit((lasted[name],), won[name], {}) for name in lasted}


class _Builder:
    def __init__(self) -> None:
        self.slots: dict[str, Slot] = {}

    def build(self, settings: StageSettings, entrants: int) -> list[Slot]:
        double = settings.format == DOUBLE_ELIMINATION
        depth = (entrants - 1).bit_length()
        feeds = [Feed(seed=seed, empty=seed > entrants) for seed in seed_order(1 << depth)]
        columns = []
        for column in range(depth):
            title = _winners_title(column, depth, double)
            columns.append(self._column("winners", column, title, feeds[::2], feeds[1::2]))
            feeds = _winners(columns[-1])
        if double:
            final = self._add(GRAND_FINAL, "final", "Grand final", [*feeds, self._losers(columns)])
            self._add(RESET, "final", "Reset", _losers([final]) + _winners([final]), column=1)
        elif settings.third_place and entrants >= 4:
            self._add(THIRD_PLACE, "third-place", "Third place", _losers(columns[-2]))
        return list(self.slots.values())

    def _losers(self, winners_columns: list[list[Slot]]) -> Feed:
        """Add the losers' side, and return where its champion comes from."""
        last = 2 * len(winners_columns) - 3
        feeds = _losers(winners_columns[0])
        for column in range(last + 1):
            title = "Losers' final" if column == last else f"Losers' round {column + 1}"
            if column % 2 == 0:
                feeds = _winners(self._column("losers", column, title, feeds[::2], feeds[1::2]))
                continue
            dropping = _losers(winners_columns[(column + 1) // 2])
            if column % 4 == 1:
                dropping.reverse()  # away from the bots that they have just beaten
            feeds = _winners(self._column("losers", column, title, dropping, feeds))
        return feeds[0]

    def _column(
        self, side: Side, column: int, title: str, upper: list[Feed], lower: list[Feed]
    ) -> list[Slot]:
        return [
            self._add(f"{side[0].upper()}{column + 1}.{row + 1}", side, title, feeds, column, row)
            for row, feeds in enumerate(zip(upper, lower, strict=True))
        ]

    def _add(
        self, id: str, side: Side, title: str, feeds: Sequence[Feed], column: int = 0, row: int = 0
    ) -> Slot:
        round = 1 + max(self.slots[feed.slot].round if feed.slot else 0 for feed in feeds)
        slot = self.slots[id] = Slot(id, side, column, row, round, title, (feeds[0], feeds[1]))
        return slot


def _winners(slots: Iterable[Slot]) -> list[Feed]:
    return [Feed(slot=slot.id, outcome="winner", empty=slot.seats == 0) for slot in slots]


def _losers(slots: Iterable[Slot]) -> list[Feed]:
    return [Feed(slot=slot.id, outcome="loser", empty=slot.seats < 2) for slot in slots]


def _winners_title(column: int, depth: int, double: bool) -> str:
    if double:
        return "Winners' final" if column == depth - 1 else f"Winners' round {column + 1}"
    names = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}
    return names.get(depth - column, f"Round of {1 << (depth - column)}")
