"""A game's rules together with the rules of forfeit, which are the same for every game."""

from collections.abc import Sequence

from referee.base.seeds import bot_seed
from referee.dialects.interface import Start
from referee.errors import broken_game
from referee.games import Deal, Game, Options
from referee.logs.model import Result, Turn

_MOST_SKIPS = 100_000


class Position:
    """A game in progress: the rules' state, and who has forfeited."""

    def __init__(self, game: Game, deal: Deal, players: int, options: Options) -> None:
        self.game = game
        self.deal = deal
        self.options = options
        self.state = game.start(deal, players, options)
        self._forfeit_order: dict[int, int] = {}

    def start_for(self, seat: int, seed: str, turns: Sequence[Turn]) -> Start:
        own_seed = bot_seed(seed, seat)
        return Start(self.game.name, self.options, self.deal, seat, own_seed, self.state, turns)

    def play(self, move: str) -> str:
        move = self.state.play(move)
        if self._forfeit_order:
            self._skip_forfeited()
        return move

    def forfeit(self, seats: dict[int, str]) -> None:
        """Take seats out, each for its kind of fault. Those taken out together share a rank."""
        state, order = self.state, len(self._forfeit_order)
        for seat, kind in seats.items():
            self._forfeit_order[seat] = order
            state.forfeited.add(seat)
            state.tell(seat, f"forfeit {kind}")
        if state.players - len(state.forfeited) < 2:
            state.finish("forfeit")
        self._skip_forfeited()

    def _skip_forfeited(self) -> None:
        for _ in range(_MOST_SKIPS):
            if self.state.seat not in self._forfeit_order:
                return
            self.state.skip()
        raise broken_game(self.game.name, "has a `skip` that never leaves the seats that forfeited")

    def result(self) -> Result:
        state, order = self.state, self._forfeit_order
        merits = state.standing()
        if order:
            merits = [
                (False, order[seat]) if seat in order else (True, merit)
                for seat, merit in enumerate(merits)
            ]
        best_first = sorted(merits, reverse=True)
        ranks = [best_first.index(merit) + 1 for merit in merits]
        return Result(ranks, list(state.scores()), state.reason)
