"""An OpenSpiel game in progress. A seat is shown only what OpenSpiel says that it observes."""

import re
from collections import Counter
from typing import Any

import pyspiel

from referee.base.text import printable
from referee.games import Dice, IllegalMove, SimultaneousState, State

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_CHANCE_STEPS = 2**48
_NO_ACTION = 0  # what OpenSpiel expects of a player who has nothing to do in a tick


class SpielState(State):
    """Turn by turn. OpenSpiel cannot drop a player, so one who is out takes its first action."""

    def __init__(self, game: Any, seed: str) -> None:
        super().__init__(game.num_players())
        kind = game.get_type()
        self.inner = game.new_initial_state()
        self._dice = Dice(seed)
        self._observe = (
            self.inner.observation_string
            if kind.provides_observation_string
            else self.inner.information_state_string
            if kind.provides_information_state_string
            else lambda seat: ""
        )
        self._moves_are_public = has_perfect_information(game)
        self._actions_by_seat: dict[int, dict[str, int]] = {}
        self._settle()

    def legal(self) -> list[str]:
        return list(self.actions(self.seat))

    def play(self, move: str) -> str:
        self.inner.apply_action(self._announced(self.seat, self._listed(move)))
        self._settle()
        return move

    def skip(self) -> None:
        self.play(self.legal()[0])

    def view(self, seat: int) -> str:
        return "\n".join(f"obs {line}".rstrip() for line in _lines(self._observe(seat)) or [""])

    def scores(self) -> list[float]:
        returns = map(float, self.inner.returns())
        return [int(score) if score.is_integer() else score for score in returns]

    def picture(self, seat: int | None) -> str:
        return "\n".join(_lines(str(self.inner) if seat is None else self._observe(seat)))

    def actions(self, seat: int | None) -> dict[str, int]:
        """A seat's legal actions, by the move that names each."""
        assert seat is not None
        if seat not in self._actions_by_seat:
            numbers = self.inner.legal_actions(seat)
            texts = [self.inner.action_to_string(seat, number) for number in numbers]
            self._actions_by_seat[seat] = named_actions(numbers, texts)
        return self._actions_by_seat[seat]

    def _listed(self, move: str) -> str:
        if move not in self.actions(self.seat):
            raise IllegalMove("it is not listed")
        return move

    def _announced(self, seat: int | None, move: str) -> int:
        assert seat is not None
        if self._moves_are_public:
            self.tell(seat, f"play {move}")
        return self.actions(seat)[move]

    def _settle(self) -> None:
        """Go on through chance to the next decision."""
        inner = self.inner
        self._actions_by_seat.clear()
        while inner.is_chance_node() and not inner.is_terminal():
            inner.apply_action(self._drawn(inner.chance_outcomes()))
        if inner.is_terminal():
            self.finish("finished")
        else:
            self.seat = max(inner.current_player(), 0)

    def _drawn(self, outcomes: list[tuple[int, float]]) -> int:
        left = self._dice.below(_CHANCE_STEPS) / _CHANCE_STEPS
        possible = [(action, chance) for action, chance in outcomes if chance > 0]
        for action, chance in possible:
            if (left := left - chance) < 0:
                return action
        return possible[-1][0]


class SpielTicks(SimultaneousState, SpielState):
    def movers(self) -> list[int]:
        if self.inner.is_simultaneous_node():
            return [seat for seat in range(self.players) if self.actions(seat)]
        return [self.inner.current_player()]

    def check_move(self, move: str) -> str:
        return self._listed(move)

    def play_tick(self, moves: dict[int, str]) -> None:
        chosen = {
            seat: self._announced(seat, moves.get(seat) or next(iter(self.actions(seat))))
            for seat in self.movers()
        }
        if self.inner.is_simultaneous_node():
            self.inner.apply_actions([chosen.get(seat, _NO_ACTION) for seat in range(self.players)])
        else:
            self.inner.apply_action(*chosen.values())
        self._settle()


def has_perfect_information(game: Any) -> bool:
    # Laser tag still claims it when its players see only what is near.
    is_declared = game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    return bool(is_declared and game.get_parameters().get("fully_obs", True))


def named_actions(numbers: list[int], texts: list[str]) -> dict[str, int]:
    """Each goes by its text as one word, or by its number where two would collide."""
    names = ["_".join(text.split()) for text in texts]
    if not "".join(names).isprintable():
        names = ["_".join(" ".join(_lines(text)).split()) for text in texts]
    while len(actions := dict(zip(names, numbers, strict=True))) < len(names) or "" in actions:
        uses = Counter(names)
        names = [
            name if name and uses[name] == 1 else str(number)
            for name, number in zip(names, numbers, strict=True)
        ]
    return actions


def _lines(text: str) -> list[str]:
    return [printable(line) for line in _COLOUR_CODE.sub("", text).expandtabs().splitlines()]
