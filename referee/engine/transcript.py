"""Writes what each seat of a game would be sent in the native dialect, with no bot running."""

from referee.engine.dialects.native import Native
from referee.engine.limits import Clock, Limits
from referee.engine.position import Position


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
