"""A game in progress. It adds ticks, forfeits and ranks, which every game shares, to its rules."""

from collections.abc import Sequence
from math import isfinite
from typing import Any, cast

from referee.engine.bot_settings import NO_PARAMS, Params, bot_seed
from referee.engine.dialects.interface import Start
from referee.engine.limits import Clock, Limits
from referee.engine.logs.model import RESIGN, Result, Stats, Turn
from referee.errors import broken_game
from referee.games import Game, IllegalMove, SimultaneousState
from referee.games.interface import Deal
from referee.games.options import Options
from referee.games.scores import round_score
from referee.games.sides import first_seats, has_teams, sides_of

_MOST_SKIPS = 100_000


class Position:
    """A game in progress: the rules' state, and who has forfeited. `players` counts sides.

    If `limits` has rules of adjudication, call `adjudicate` after each `play`.
    """

    def __init__(
        self, game: Game, deal: Deal, players: int, options: Options, limits: Limits | None = None
    ) -> None:
        self.game = game
        self.deal = deal
        self.options = options
        self.state = game.start(deal, players, options)
        self.sides = sides_of(game, players, options)
        self._has_teams = has_teams(self.sides)
        if self._has_teams and self.state.players != len(self.sides):
            problem = (
                f"has `sides` for {len(self.sides)} seats, and a State of {self.state.players}"
            )
            raise broken_game(game.name, problem)
        self.resigned: set[int] = set()
        self.tick: int | None = None  # the one being played, from 1, if moves are simultaneous
        self.movers: list[int] = []  # the seats of that tick, in the order of asking
        self._held_moves: dict[int, str] = {}
        self._held_forfeits: dict[int, str] = {}
        self._forfeit_order: dict[int, int] = {}
        self._submit = self.state.play
        if isinstance(self.state, SimultaneousState):
            self._submit = self.state.check_move
            self.tick = 1
            self._open_tick(self.state)
        self.adjudicator = None
        self._is_drawn = False  # by adjudication
        if limits and limits.adjudicates:
            from referee.engine.adjudicator import Adjudicator  # it loads the rules of chess

            self.adjudicator = Adjudicator(limits, self.state)

    def start_for(
        self,
        seat: int,
        seed: str,
        turns: Sequence[Turn],
        params: Params = NO_PARAMS,
        clocks: Sequence[Clock] = (),
    ) -> Start:
        """Return what a seat is given as the game begins. `seed` is the game's, not the seat's."""
        own_seed = bot_seed(seed, seat)
        name, sides = self.game.name, self.sides if self._has_teams else ()
        return Start(
            name, self.options, self.deal, seat, own_seed, self.state, turns, sides, params, clocks
        )

    def play(self, move: str) -> str:
        """Make a move, or resign, for the seat to move, and return the move as the rules spell it.

        Raises `IllegalMove`. In a tick, the move is held until every seat has answered.
        """
        state = self.state
        try:
            move = self._submit(move)
        except IllegalMove:
            if move != RESIGN:
                raise
            self.resigned.add(cast(int, state.seat))
            self.forfeit_turn(RESIGN)
            return move
        if self.tick:
            self._held_moves[state.seat] = move  # type: ignore[index]
            self._ask_next()
        elif self._forfeit_order:
            self._skip_forfeited()
        return move

    def adjudicate(self, seat: int, stats: Stats | None) -> None:
        """Take the figures of the move just played, and carry out any verdict that is now due.

        An ending by the game's own rules comes first, and a tick is never cut short.
        """
        assert self.adjudicator
        self.adjudicator.note(seat, stats)
        if self.state.seat is None or self._held_moves or self._held_forfeits:
            return
        if (verdict := self.adjudicator.verdict()) and verdict.losers:
            self.forfeit(dict.fromkeys(verdict.losers, RESIGN), verdict.reason)
        elif verdict:
            self._is_drawn, self.movers = True, []
            self.state.finish(verdict.reason)

    def try_move(self, seat: int, move: str) -> str:
        """Judge a move for any seat that is to move, and return it as the rules spell it.

        This spoils the position, so throw it away afterwards.
        """
        self.state.seat = seat
        try:
            return self.state.play(move)
        except IllegalMove:
            if move != RESIGN:
                raise
            return move

    def forfeit_turn(self, kind: str) -> None:
        """Forfeit the seat to move. In a tick, that is held until every seat has answered."""
        seat = cast(int, self.state.seat)
        if self.tick:
            self._held_forfeits[seat] = kind
            self._ask_next()
        else:
            self.forfeit({seat: kind})

    def forfeit(self, seats: dict[int, str], reason: str = "forfeit") -> None:
        """Take seats out now, between turns or ticks, each for its kind of fault."""
        self._take_out(seats)
        if self._too_few_left():
            self.state.finish(reason)
        if isinstance(self.state, SimultaneousState):
            self._open_tick(self.state)
        else:
            self._skip_forfeited()

    def _take_out(self, seats: dict[int, str]) -> None:
        """Remove seats and their partners from the game. Those removed together share a rank."""
        state, order = self.state, len(self._forfeit_order)
        for seat, kind in (seats | self._partners_of(seats)).items():
            self._forfeit_order[seat] = order
            state.forfeited.add(seat)
            state.tell(seat, f"forfeit {kind}")

    def _partners_of(self, seats: dict[int, str]) -> dict[int, str]:
        kinds = {self.sides[seat]: kind for seat, kind in seats.items()}
        others = ((seat, side) for seat, side in enumerate(self.sides) if seat not in seats)
        return {seat: kinds[side] for seat, side in others if side in kinds}

    def _too_few_left(self) -> bool:
        out = self.state.forfeited
        return len({side for seat, side in enumerate(self.sides) if seat not in out}) < 2

    def _open_tick(self, state: SimultaneousState) -> None:
        """Give the turn to the first mover of the next tick, and play any tick that has none."""
        for _ in range(_MOST_SKIPS):
            if state.seat is None:
                self.movers = []
                return
            self.movers = movers = sorted({*state.movers()} - state.forfeited)
            if movers:
                state.seat = movers[0]
                return
            self._play_tick(state, {})
        raise broken_game(self.game.name, "has no `movers` left, and does not call `finish`")

    def _ask_next(self) -> None:
        """Give the turn to the tick's next mover, or play the tick once all have answered."""
        answered = len(self._held_moves) + len(self._held_forfeits)
        if answered < len(self.movers):
            self.state.seat = self.movers[answered]
            return
        state: SimultaneousState = self.state  # type: ignore[assignment]
        moves, self._held_moves = self._held_moves, {}
        if self._held_forfeits:
            self._play_tick_with_forfeits(state, moves)
        else:
            self._play_tick(state, moves)
        self.tick += 1  # type: ignore[operator]
        self._open_tick(state)

    def _play_tick(self, state: SimultaneousState, moves: dict[int, str]) -> None:
        try:
            state.play_tick(moves)
        except IllegalMove as error:  # or it would be blamed on whoever was asked last
            problem = f"refused a move in `play_tick` ({error}), which only `check_move` may do"
            raise broken_game(self.game.name, problem) from None

    def _play_tick_with_forfeits(self, state: SimultaneousState, moves: dict[int, str]) -> None:
        self._take_out(self._held_forfeits)
        self._held_forfeits = {}
        moves = {seat: move for seat, move in moves.items() if seat not in state.forfeited}
        if moves or not self._too_few_left():
            self._play_tick(state, moves)
        if self._too_few_left():
            state.finish("forfeit")

    def _skip_forfeited(self) -> None:
        for _ in range(_MOST_SKIPS):
            if self.state.seat not in self._forfeit_order:
                return
            self.state.skip()
        raise broken_game(self.game.name, "has a `skip` that never leaves the seats that forfeited")

    def result(self) -> Result:
        """Rank the seats of a finished game.

        Those that forfeited come last, the earliest lowest.
        """
        state, order = self.state, self._forfeit_order
        scores, performances = list(state.scores()), list(state.standing())
        if {*map(type, scores)} != {int}:
            scores = list(map(round_score, scores))
            if not all(map(isfinite, scores)):
                raise broken_game(self.game.name, f"gave the scores {scores}")
            performances = [
                round_score(merit) if isinstance(merit, float) else merit for merit in performances
            ]
        if self._is_drawn:
            performances = [0] * len(scores)
        if order:
            performances = [
                (False, order[seat]) if seat in order else (True, merit)
                for seat, merit in enumerate(performances)
            ]
        by_side = performances
        if self._has_teams:
            self._by_side("scores", scores)
            by_side = self._by_side("standing", performances)
        best_first = sorted(by_side, reverse=True)
        ranks = [best_first.index(merit) + 1 for merit in performances]
        return Result(ranks, scores, state.reason)

    def _by_side(self, method: str, by_seat: list[Any]) -> list[Any]:
        """Reduce values by seat to values by side. The game is broken if partners differ."""
        by_side = [by_seat[seat] for seat in first_seats(self.sides)]
        if by_seat != [by_side[side] for side in self.sides]:
            problem = f"must give partners the same `{method}`, not {by_seat!r:.60}"
            raise broken_game(self.game.name, problem)
        return by_side
