"""Arranges a knockout's matches in columns of equal cells, which figures.css joins with lines."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from referee.contest.formats.bracket import Feed, Slot
from referee.contest.formats.match import Match

# The overview's compact bracket shows columns up to this tall, and taller ones only while in play.
_OVERVIEW_ROWS = {"winners": 8, "losers": 4}
_MOST_ROWS_IN_PLAY = 32
_MOST_COLUMNS = 8


class CardLine(NamedTuple):
    """One of a card's two lines: a bot's name, or else the match that will supply the bot."""

    name: str | None
    awaited: str


class Card(NamedTuple):
    """One match of a bracket, played or still to come."""

    id: str
    seats: list[CardLine]
    match: Match | None
    fed: bool  # a line comes in from the left
    if_needed: bool


class Column(NamedTuple):
    """One round of a bracket."""

    title: str
    cards: list[Card | None]  # None where byes leave nothing to play
    lines: str  # how its winners go on: "merge", "straight" or "none"


class Tier(NamedTuple):
    """Columns that are drawn side by side, under one heading."""

    title: str
    columns: list[Column]


def sides(bracket: Sequence[Slot], *, compact: bool = False) -> list[Tier]:
    """Lay out the winners' side with the final, then any losers' side or match for third place.

    A `compact` bracket leaves out the early rounds that are too tall for the overview page.
    """
    slots = {slot.id: slot for slot in bracket}

    def columns(*wanted: str) -> list[list[Slot]]:
        chosen = (slot for slot in bracket if slot.side in wanted)
        found = [list(column) for _, column in groupby(chosen, lambda s: (s.side, s.column))]
        found = [column for column in found if any(slot.seats == 2 for slot in column)]
        return list(dropwhile(_is_too_tall_for_overview, found)) if compact else found

    winners = _join_columns(columns("winners", "final"), slots)
    if losers := _join_columns(columns("losers"), slots):
        return [
            *_split_into_tiers("Winners’ bracket", winners),
            *_split_into_tiers("Losers’ bracket", losers),
        ]
    third = _join_columns(columns("third-place"), slots)
    tiers = _split_into_tiers("", winners)
    under_the_final = [Column("", [], "none")] * (len(tiers[-1].columns) - 1) + third
    return [*tiers, Tier("", under_the_final)] if third else tiers


def _split_into_tiers(title: str, columns: list[Column]) -> list[Tier]:
    """Put the later half of the columns under the earlier, if one row leaves no room for names."""
    if len(columns) <= _MOST_COLUMNS:
        return [Tier(title, columns)]
    half = len(columns) // 2
    return [Tier(title, columns[:half]), *_split_into_tiers("Continued", columns[half:])]


def _is_too_tall_for_overview(column: list[Slot]) -> bool:
    in_play = any(slot.match and slot.match.due for slot in column)
    return len(column) > (_MOST_ROWS_IN_PLAY if in_play else _OVERVIEW_ROWS.get(column[0].side, 1))


def _join_columns(columns: list[list[Slot]], slots: Mapping[str, Slot]) -> list[Column]:
    """Make the cards of each column, and work out the lines that lead to the next."""
    joined = []
    drawn: set[str] = set()
    for column, following in zip(columns, [*columns[1:], []], strict=False):
        cards = [_card(slot, slots, drawn) if slot.seats == 2 else None for slot in column]
        drawn = {card.id for card in cards if card}
        lines = "none" if not following else "merge" if len(following) < len(column) else "straight"
        joined.append(Column(column[0].title, cards, lines))
    return joined


def _card(slot: Slot, slots: Mapping[str, Slot], drawn_before: set[str]) -> Card:
    return Card(
        slot.id,
        [_seat(feed, slots) for feed in slot.feeds],
        slot.match,
        fed=any(feed.slot in drawn_before for feed in slot.feeds),
        if_needed=slot.if_needed and not slot.players,
    )


def _seat(feed: Feed, slots: Mapping[str, Slot]) -> CardLine:
    """Make the line of a card for the bot that `feed` supplies."""
    origin = feed
    # A bye is not drawn, so name the match behind it.
    while origin.slot and slots[origin.slot].seats == 1:
        origin = next(earlier for earlier in slots[origin.slot].feeds if not earlier.empty)
    awaited = f"{str(origin.outcome).title()} of {origin.slot}" if origin.slot else ""
    return CardLine(feed.player, awaited)
