"""Gives what each seat of a game is sent, with no bot running."""

from collections.abc import Iterable

from referee.engine.dialects.native import Native
from referee.engine.limits import Clock, Limits
from referee.engine.logs.model import Log
from referee.engine.outside.logged_clocks import times_allowed
from referee.engine.position import Position
from referee.engine.replay import Step
from referee.engine.seat_view import coming_turns


class Transcript:
    """The text for every seat of `position`, as that is played. The clocks stay full."""

    def __init__(self, position: Position, seed: str = "") -> None:
        self._position = position
        self._clock = Clock(Limits())
        self._dialects = [Native() for _ in range(position.state.players)]
        self.starts = [
            "".join(dialect.start(position.start_for(seat, seed, ()), self._clock))
            for seat, dialect in enumerate(self._dialects)
        ]

    def turn(self, seat: int) -> str:
        """Return what the seat would be sent to ask for its move now."""
        return self._dialects[seat].turn(self._clock)

    def end(self, seat: int) -> str:
        """Return what the seat would be sent now that the game is over."""
        return self._dialects[seat].end(self._position.result())


class LoggedPrompts:
    """The lines that asked some seats of a logged game for each move, with the logged clocks.

    `start` is the first step of a walk through the log. Give `after` every step, in order.
    """

    def __init__(self, log: Log, start: Step, seats: Iterable[int]) -> None:
        self._log = log
        self._clocks = {seat: Clock(log.limits_of(seat)) for seat in seats}
        self._dialects = {seat: Native() for seat in self._clocks}
        self._starts = {}
        for seat, dialect in self._dialects.items():
            given = start.position.start_for(seat, log.seed or "", (), log.params.get(seat, {}))
            # An option that the game has gained since was not sent.
            sent = {name: value for name, value in given.options.items() if name in log.options}
            text = "".join(dialect.start(given._replace(options=sent), self._clocks[seat]))
            if log.seed is None:
                text = text.replace(f" seed={given.seed}", " seed=…", 1)
            self._starts[seat] = text

    def after(self, step: Step) -> list[tuple[int, str]]:
        """Return each of the seats that was asked to move after this step, with its lines."""
        prompts = []
        for number, turn in coming_turns(step, self._log):
            if clock := self._clocks.get(seat := turn.seat):
                if number >= self._log.from_turn:
                    text = self._starts.pop(seat, "") + self._dialects[seat].turn(clock)
                    prompts.append((seat, text))
                clock.charge_move(turn.us or 0)
        return prompts


class OutsidePrompts:
    """What `LoggedPrompts` is, for an outside game. Its log holds the very lines that were sent."""

    def __init__(self, log: Log, seats: Iterable[int]) -> None:
        self._turns, self._seats = log.turns, set(seats)
        self._times = times_allowed(log)

    def after(self, step: Step) -> list[tuple[int, str, tuple[float, float]]]:
        """Return the seat that was asked after this step, with its lines, move time and bank."""
        coming = self._turns[step.number : step.number + 1]
        return [
            (turn.seat, turn.sent, self._times[step.number])
            for turn in coming
            if turn.seat in self._seats and turn.sent is not None
        ]
