"""What each seat of a game would be sent on our wire, with no bot to send it to."""

from referee.engine.dialects.native import Native
from referee.engine.limits import Clock, Limits
from referee.engine.position import Position


class Transcript:
    """Follows `position` as it is played. The clocks stay full."""

    def __init__(self, position: Position, seed: str = "") -> None:
        self._position = position
        self._clock = Clock(Limits())
        self._dialects = [Native() for _ in range(position.state.players)]
        self.starts = [
            "".join(dialect.start(position.start_for(seat, seed, ()), self._clock))
            for seat, dialect in enumerate(self._dialects)
        ]

    def turn(self, seat: int) -> str:
        return self._dialects[seat].turn(self._clock)

    def end(self, seat: int) -> str:
        return self._dialects[seat].end(self._position.result())
