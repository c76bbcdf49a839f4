"""An OpenSpiel game in progress, as a `State`. All its chance is drawn from the deal's seed."""

from collections import Counter
from copy import copy, deepcopy
from typing import Any, Self

from referee.games import Dice, IllegalMove, SimultaneousState, State
from referee.games.interface import copy_state
from referee.games.openspiel.corrections import has_secret_opening
from referee.games.openspiel.knowledge import Knowledge, plain_lines

_CHANCE_STEPS = 2**48
_NO_ACTION = 0  # what OpenSpiel expects of a player who has nothing to do in a tick


class SpielState(State):
    """An OpenSpiel game in progress that is played in turns. `inner` is OpenSpiel's own state.

    OpenSpiel cannot remove a player, so a seat that has forfeited always takes its first legal
    action.
    """

    def __init__(self, game: Any, seed: str) -> None:
        super().__init__(game.num_players())
        self.inner = game.new_initial_state()
        self._dice = Dice(seed)
        self._has_own_dice = "seed" in game.get_type().parameter_specification
        self._knowledge = Knowledge(game, self.inner)
        self._actions_by_seat: dict[int, dict[str, int]] = {}
        # The seats observe the opening deal only once it is complete, since its steps add nothing.
        if self._is_chance_node() and not has_secret_opening(game):
            while self._is_chance_node():
                self._apply_chance()
            self._knowledge.observe()
        self._advance()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        inner = self.inner.clone()
        return copy_state(
            self,
            memo,
            inner=inner,
            _dice=copy(self._dice),
            _knowledge=self._knowledge.copy_for(inner),
            _actions_by_seat=self._actions_by_seat.copy(),
        )

    def redeal_unseen(self, dice: Dice) -> Self | None:
        """Change the chance that is still to come, if the game hides nothing else."""
        if self._knowledge.has_secrets or self._has_own_dice:
            return None
        twin = deepcopy(self)
        twin._dice = Dice(str(dice.below(2**128)))
        return twin

    def legal(self) -> list[str]:
        return list(self.actions(self.seat))

    def play(self, move: str) -> str:
        self.inner.apply_action(self._take_move(self.seat, self._check_listed(move)))
        self._advance()
        return move

    def skip(self) -> None:
        self.play(self.legal()[0])

    def view(self, seat: int) -> str:
        return self._knowledge.view(seat)

    def scores(self) -> list[float]:
        returns = map(float, self.inner.returns())
        return [int(score) if score.is_integer() else score for score in returns]

    def picture(self, seat: int | None) -> str:
        if seat is None:
            return "\n".join(plain_lines(str(self.inner)))
        return self._knowledge.picture(seat)

    def actions(self, seat: int | None) -> dict[str, int]:
        """A seat's legal moves, each with the number of its OpenSpiel action."""
        assert seat is not None
        if seat not in self._actions_by_seat:
            numbers = self.inner.legal_actions(seat)
            texts = [self.inner.action_to_string(seat, number) for number in numbers]
            self._actions_by_seat[seat] = name_actions(numbers, texts)
        return self._actions_by_seat[seat]

    def _check_listed(self, move: str) -> str:
        if move not in self.actions(self.seat):
            raise IllegalMove("it is not listed")
        return move

    def _take_move(self, seat: int | None, move: str) -> int:
        """Note that a seat makes a move, announce it if moves are public, and return its action."""
        assert seat is not None
        self._knowledge.forget(seat)
        if self._knowledge.moves_are_public:
            self.tell(seat, f"play {move}")
        return self.actions(seat)[move]

    def _advance(self) -> None:
        """Play chance nodes up to the next decision or the end, letting the seats observe each."""
        inner, knowledge = self.inner, self._knowledge
        self._actions_by_seat.clear()
        # With perfect information, a move's event already tells the seats what it led to.
        if knowledge.has_secrets:
            knowledge.observe()
        while self._is_chance_node():
            self._apply_chance()
            knowledge.observe()
        if inner.is_terminal():
            self.finish("finished")
        else:
            self.seat = max(inner.current_player(), 0)  # it is negative at a simultaneous node

    def _is_chance_node(self) -> bool:
        return bool(self.inner.is_chance_node() and not self.inner.is_terminal())

    def _apply_chance(self) -> None:
        self.inner.apply_action(self._pick_outcome(self.inner.chance_outcomes()))

    def _pick_outcome(self, outcomes: list[tuple[int, float]]) -> int:
        """Choose one of a chance node's `(action, probability)` pairs with the deal's dice."""
        left = self._dice.below(_CHANCE_STEPS) / _CHANCE_STEPS
        possible = [(action, chance) for action, chance in outcomes if chance > 0]
        for action, chance in possible:
            if (left := left - chance) < 0:
                return action
        return possible[-1][0]


class SpielTicks(SimultaneousState, SpielState):
    """An OpenSpiel game in progress in which seats move at once.

    No seat observes anything new until all of a tick's moves have been made.
    """

    def movers(self) -> list[int]:
        if self.inner.is_simultaneous_node():
            return [seat for seat in range(self.players) if self.actions(seat)]
        return [self.inner.current_player()]

    def check_move(self, move: str) -> str:
        return self._check_listed(move)

    def play_tick(self, moves: dict[int, str]) -> None:
        chosen = {
            seat: self._take_move(seat, moves.get(seat) or next(iter(self.actions(seat))))
            for seat in self.movers()
        }
        if self.inner.is_simultaneous_node():
            self.inner.apply_actions([chosen.get(seat, _NO_ACTION) for seat in range(self.players)])
        else:
            self.inner.apply_action(*chosen.values())
        self._advance()


def name_actions(numbers: list[int], texts: list[str]) -> dict[str, int]:
    """Name each action by its text, made into one word, and return the numbers by name.

    An action whose name would be empty, or the same as another's, is named by its number.
    """
    names = ["_".join(text.split()) for text in texts]
    if not "".join(names).isprintable():
        names = ["_".join(" ".join(plain_lines(text)).split()) for text in texts]
    while len(actions := dict(zip(names, numbers, strict=True))) < len(names) or "" in actions:
        uses = Counter(names)
        names = [
            name if name and uses[name] == 1 else str(number)
            for name, number in zip(names, numbers, strict=True)
        ]
    return actions
