"""Arranges a knockout's slots in columns of equal cells, which figures.css joins with lines."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from referee.contest.formats.bracket import Feed, Slot
from referee.contest.formats.match import Match

# A glance shows columns up to this tall, and taller ones only while they are in play.
_GLANCE_ROWS = {"winners": 8, "losers": 4}
_MOST_ROWS_IN_PLAY = 32
_MOST_COLUMNS = 8


class CardLine(NamedTuple):
    """Half of a card: a bot, or the words for where one will come from."""

    name: str | None
    awaited: str


class Card(NamedTuple):
    id: str
    seats: list[CardLine]
    match: Match | None
    fed: bool  # a line comes in from the left
    if_needed: bool


class Column(NamedTuple):
    title: str
    cards: list[Card | None]  # None where byes leave nothing to play
    lines: str  # how its winners go on: "merge", "straight" or "none"


class Tier(NamedTuple):
    title: str
    columns: list[Column]


def sides(bracket: Sequence[Slot], *, glance: bool = False) -> list[Tier]:
    """The winners' side with the final, then any losers' side or match for third place."""
    slots = {slot.id: slot for slot in bracket}

    def columns(*wanted: str) -> list[list[Slot]]:
        chosen = (slot for slot in bracket if slot.side in wanted)
        found = [list(column) for _, column in groupby(chosen, lambda s: (s.side, s.column))]
        found = [column for column in found if any(slot.seats == 2 for slot in column)]
        return list(dropwhile(_is_too_tall_for_a_glance, found)) if glance else found

    winners = _joined(columns("winners", "final"), slots)
    if losers := _joined(columns("losers"), slots):
        return [*_in_tiers("Winners’ bracket", winners), *_in_tiers("Losers’ bracket", losers)]
    third = _joined(columns("third-place"), slots)
    tiers = _in_tiers("", winners)
    under_the_final = [Column("", [], "none")] * (len(tiers[-1].columns) - 1) + third
    return [*tiers, Tier("", under_the_final)] if third else tiers


def _in_tiers(title: str, columns: list[Column]) -> list[Tier]:
    """Too many columns leave no room for names, so the later half goes under the earlier."""
    if len(columns) <= _MOST_COLUMNS:
        return [Tier(title, columns)]
    half = len(columns) // 2
    return [Tier(title, columns[:half]), *_in_tiers("Continued", columns[half:])]


def _is_too_tall_for_a_glance(column: list[Slot]) -> bool:
    in_play = any(slot.match and slot.match.due for slot in column)
    return len(column) > (_MOST_ROWS_IN_PLAY if in_play else _GLANCE_ROWS.get(column[0].side, 1))


def _joined(columns: list[list[Slot]], slots: Mapping[str, Slot]) -> list[Column]:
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
    origin = feed
    # A bye is not drawn, so name the match behind it.
    while origin.slot and slots[origin.slot].seats == 1:
        origin = next(earlier for earlier in slots[origin.slot].feeds if not earlier.empty)
    awaited = f"{str(origin.outcome).title()} of {origin.slot}" if origin.slot else ""
    return CardLine(feed.player, awaited)
