"""An OpenSpiel game in progress: its moves, its chance and its ticks."""

from collections import Counter
from typing import Any

from referee.games import Dice, IllegalMove, SimultaneousState, State
from referee.games.openspiel.corrections import has_secret_opening
from referee.games.openspiel.knowledge import Knowledge, plain_lines

_CHANCE_STEPS = 2**48
_NO_ACTION = 0  # what OpenSpiel expects of a player who has nothing to do in a tick


class SpielState(State):
    """Turn by turn. OpenSpiel cannot drop a player, so one who is out takes its first action."""

    def __init__(self, game: Any, seed: str) -> None:
        super().__init__(game.num_players())
        self.inner = game.new_initial_state()
        self._dice = Dice(seed)
        self._knowledge = Knowledge(game, self.inner)
        self._actions_by_seat: dict[int, dict[str, int]] = {}
        # The seats look only at the end of the deal, since its steps add up to that.
        if self._is_up_to_chance() and not has_secret_opening(game):
            while self._is_up_to_chance():
                self._draw()
            self._knowledge.look()
        self._settle()

    def legal(self) -> list[str]:
        return list(self.actions(self.seat))

    def play(self, move: str) -> str:
        self.inner.apply_action(self._taken(self.seat, self._listed(move)))
        self._settle()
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
        """A seat's legal actions, by the move that names each."""
        assert seat is not None
        if seat not in self._actions_by_seat:
            numbers = self.inner.legal_actions(seat)
            texts = [self.inner.action_to_string(seat, number) for number in numbers]
            self._actions_by_seat[seat] = name_actions(numbers, texts)
        return self._actions_by_seat[seat]

    def _listed(self, move: str) -> str:
        if move not in self.actions(self.seat):
            raise IllegalMove("it is not listed")
        return move

    def _taken(self, seat: int | None, move: str) -> int:
        """The action of a move that is being made. It is announced if moves are public."""
        assert seat is not None
        self._knowledge.forget(seat)
        if self._knowledge.moves_are_public:
            self.tell(seat, f"play {move}")
        return self.actions(seat)[move]

    def _settle(self) -> None:
        """Go on through chance to the next decision, and let the seats observe each step."""
        inner, knowledge = self.inner, self._knowledge
        self._actions_by_seat.clear()
        # Without secrets, what a move leads to follows from its event.
        if knowledge.has_secrets:
            knowledge.look()
        while self._is_up_to_chance():
            self._draw()
            knowledge.look()
        if inner.is_terminal():
            self.finish("finished")
        else:
            self.seat = max(inner.current_player(), 0)

    def _is_up_to_chance(self) -> bool:
        return bool(self.inner.is_chance_node() and not self.inner.is_terminal())

    def _draw(self) -> None:
        self.inner.apply_action(self._drawn(self.inner.chance_outcomes()))

    def _drawn(self, outcomes: list[tuple[int, float]]) -> int:
        left = self._dice.below(_CHANCE_STEPS) / _CHANCE_STEPS
        possible = [(action, chance) for action, chance in outcomes if chance > 0]
        for action, chance in possible:
            if (left := left - chance) < 0:
                return action
        return possible[-1][0]


class SpielTicks(SimultaneousState, SpielState):
    """Tick by tick. No seat observes anything new until all of a tick's moves are made."""

    def movers(self) -> list[int]:
        if self.inner.is_simultaneous_node():
            return [seat for seat in range(self.players) if self.actions(seat)]
        return [self.inner.current_player()]

    def check_move(self, move: str) -> str:
        return self._listed(move)

    def play_tick(self, moves: dict[int, str]) -> None:
        chosen = {
            seat: self._taken(seat, moves.get(seat) or next(iter(self.actions(seat))))
            for seat in self.movers()
        }
        if self.inner.is_simultaneous_node():
            self.inner.apply_actions([chosen.get(seat, _NO_ACTION) for seat in range(self.players)])
        else:
            self.inner.apply_action(*chosen.values())
        self._settle()


def name_actions(numbers: list[int], texts: list[str]) -> dict[str, int]:
    """Each goes by its text as one word, or by its number where two would collide."""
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
