"""The table in `repeated_poker`, whose board and showdowns are in no string for its players."""

import json
from collections import deque
from typing import Any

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
