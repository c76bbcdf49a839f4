"""Takes secrets out of the few OpenSpiel strings that show them to the wrong player.

An observation keeps its form, since bots parse it.
"""

import json
import re
from collections import deque
from collections.abc import Callable
from typing import Any

# A player's string of a state, such as `observation_string`.
Reader = Callable[[int], str]

_NO_LEDUC_CARD = "-10000"  # as OpenSpiel writes a card that is not dealt yet


def without_leaks(game: Any, read: Reader) -> Reader:
    """`read`, with whatever it gives away in this game, or in one that it wraps, taken out."""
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
    """Dark Hex counts both players' moves, so it tells how many stones the rival has found."""
    return re.sub(r"(?m)^[0-9]+\n", "", text)


def _hide_drawn_cards(text: str, seat: int) -> str:
    """Go Fish writes another's draw as asking player -3 for the very card that was drawn."""
    return re.sub(r"asked -3 for [0-9]+", "asked -3 for -1", text)


def _hide_unshown_cards(text: str, seat: int) -> str:
    """Between hands, repeated Leduc poker turns up every card, even those that were folded."""
    found = re.search(r"(?m)^Cards \(.*\): \S+ (.*\S)", text)
    if not found:
        return text
    cards = found[1].split()
    left = _not_folded(len(cards), re.findall(r"sequence: (.*)", text))
    shown = {seat, *left} if len(left) > 1 else {seat}
    known = [card if owner in shown else _NO_LEDUC_CARD for owner, card in enumerate(cards)]
    return text[: found.start(1)] + " ".join(known) + text[found.end(1) :]


def _not_folded(players: int, rounds: list[str]) -> list[int]:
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


_HANDS_KEPT = 10  # a seat can sit out a hand or two, as when all fold to its big blind


class PokerTable:
    """Follows a game from its start, and writes down what everyone at the table can see."""

    def __init__(self, inner: Any) -> None:
        self._inner = inner
        self._finished: deque[str] = deque(maxlen=_HANDS_KEPT)
        self._hand = 0
        self._players = self._seated()

    def look(self) -> None:
        """Note a hand that has just ended. OpenSpiel keeps only the last, so call it each step."""
        if not self._inner.is_chance_node():
            return
        whole = self._inner.to_struct()
        if whole.hand_number != self._hand:
            hand = json.loads(whole.prev_universal_poker_json)
            self._finished.append(self._line(hand) + f"[Shown: {self._showdown(hand)}]")
            self._hand, self._players = whole.hand_number, self._seated()

    def text(self, seat: int) -> str:
        """A line for each of the last hands, then one for this hand. Every seat gets the same."""
        hand = json.loads(self._inner.to_struct().current_universal_poker_json)
        return "\n".join([*self._finished, self._line(hand)])

    def _seated(self) -> list[int]:
        """Those with chips left, in the order in which a hand lists them."""
        places = map(self._inner.player_to_seat, range(self._inner.num_players()))
        return [player for player, place in enumerate(places) if place >= 0]

    def _line(self, hand: dict[str, Any]) -> str:
        board, bets = hand["board_cards"], hand["betting_history"]
        return f"[Hand {self._hand}][Public: {board}][Sequences: {bets}]"

    def _showdown(self, hand: dict[str, Any]) -> str:
        """A player may fold only when behind, so those still in are level or all in."""
        paid, stacks = hand["player_contributions"], hand["starting_stacks"]
        shown = [
            f"{player}={hand['player_hands'][place]}"
            for place, player in enumerate(self._players)
            if paid[place] in (max(paid), stacks[place])
        ]
        return " ".join(shown) if len(shown) > 1 else ""
