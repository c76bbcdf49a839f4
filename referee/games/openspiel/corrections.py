"""Corrects the few OpenSpiel games whose strings tell a player too much, or too little.

A corrected string keeps its form, since bots parse it.
"""

import json
import re
from collections import deque
from collections.abc import Callable
from typing import Any

# Gives one player's string for the current state, as `observation_string` does.
Reader = Callable[[int], str]

_NO_LEDUC_CARD = "-10000"  # as OpenSpiel writes a card that is not dealt yet
# A seat may have no turn for a few hands, as when all fold to its big blind, and must still hear
# of them.
_HANDS_KEPT = 10


def hide_leaks(game: Any, read: Reader) -> Reader:
    """Wrap `read` so that it hides any secret that this game, or one that it wraps, gives away."""
    name = str(game)
    for leaky, hide in _LEAKS.items():
        if leaky in name:
            return lambda seat: hide(read(seat), seat)
    return read


def has_secret_opening(game: Any) -> bool:
    """Whether it is a secret where the deal ends and play begins.

    In `restricted_nash_response`, chance may be making one player's moves, unknown to the others.
    """
    return "rnr_" in str(game)


def _hide_number_of_tries(text: str, seat: int) -> str:
    """Remove Dark Hex's count of all moves, which shows how many stones the rival has found."""
    return re.sub(r"(?m)^[0-9]+\n", "", text)


def _hide_drawn_cards(text: str, seat: int) -> str:
    """Hide the card that another player drew, which Go Fish writes as a request to player -3."""
    return re.sub(r"asked -3 for [0-9]+", "asked -3 for -1", text)


def _hide_unshown_cards(text: str, seat: int) -> str:
    """Hide the cards that reached no showdown, which repeated Leduc poker shows between hands."""
    found = re.search(r"(?m)^Cards \(.*\): \S+ (.*\S)", text)
    if not found:
        return text
    cards = found[1].split()
    left = _players_still_in(len(cards), re.findall(r"sequence: (.*)", text))
    shown = {seat, *left} if len(left) > 1 else {seat}
    known = [card if owner in shown else _NO_LEDUC_CARD for owner, card in enumerate(cards)]
    return text[: found.start(1)] + " ".join(known) + text[found.end(1) :]


def _players_still_in(players: int, rounds: list[str]) -> list[int]:
    """The players who have not folded, given the bets of each round."""
    left = list(range(players))
    for bets in rounds:
        waiting = deque(left)
        for bet in bets.split():
            player = waiting.popleft()
            if not bet.startswith("Fold"):
                waiting.append(player)
        left = sorted(waiting)
    return left


_LEAKS = {
    "dark_hex": _hide_number_of_tries,
    "go_fish": _hide_drawn_cards,
    "repeated_leduc_poker": _hide_unshown_cards,
}


class PokerTable:
    """Describes the board and showdowns of `repeated_poker`, which its own strings leave out.

    It follows a game from the start, and records only what everyone at the table can see.
    """

    def __init__(self, inner: Any) -> None:
        self._inner = inner
        self._finished: deque[str] = deque(maxlen=_HANDS_KEPT)
        self._hand = 0
        self._players = self._players_with_chips()

    def take_history(self, other: "PokerTable") -> None:
        """Take over what another table has recorded, in order to follow a clone of its game."""
        self._finished = other._finished.copy()
        self._hand, self._players = other._hand, other._players

    def observe(self) -> None:
        """Record a hand that has just ended. Call it at every step: OpenSpiel keeps only one."""
        if not self._inner.is_chance_node():
            return
        whole = self._inner.to_struct()
        if whole.hand_number != self._hand:
            hand = json.loads(whole.prev_universal_poker_json)
            self._finished.append(self._line(hand) + f"[Shown: {self._showdown(hand)}]")
            self._hand, self._players = whole.hand_number, self._players_with_chips()

    def text(self, seat: int) -> str:
        """A line for each of the last hands, then one for this hand. Every seat gets the same."""
        hand = json.loads(self._inner.to_struct().current_universal_poker_json)
        return "\n".join([*self._finished, self._line(hand)])

    def _players_with_chips(self) -> list[int]:
        """The players who still have chips, in the order in which a hand lists them."""
        places = map(self._inner.player_to_seat, range(self._inner.num_players()))
        return [player for player, place in enumerate(places) if place >= 0]

    def _line(self, hand: dict[str, Any]) -> str:
        board, bets = hand["board_cards"], hand["betting_history"]
        return f"[Hand {self._hand}][Public: {board}][Sequences: {bets}]"

    def _showdown(self, hand: dict[str, Any]) -> str:
        """The cards that a finished hand showed, or "" if all players but one folded.

        A player can fold only after paying less than another. So those who stayed in either paid
        the most, or paid all they had.
        """
        paid, stacks = hand["player_contributions"], hand["starting_stacks"]
        shown = [
            f"{player}={hand['player_hands'][place]}"
            for place, player in enumerate(self._players)
            if paid[place] in (max(paid), stacks[place])
        ]
        return " ".join(shown) if len(shown) > 1 else ""
