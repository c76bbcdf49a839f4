"""A time limit that a sleeping laptop or a stopped process does not use up."""

from time import monotonic

# Callers look many times a second, so a gap this long means that the process was not running.
STANDSTILL_SECONDS = 0.5


class Countdown:
    """A time limit that counts only the time in which this process was running.

    Ask it often, since no gap between two questions counts for more than `STANDSTILL_SECONDS`.
    """

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._asked = monotonic()

    def expired(self) -> bool:
        """Whether the time has run out."""
        before, self._asked = self._asked, monotonic()
        self._left -= min(self._asked - before, STANDSTILL_SECONDS)
        return self._left < 0
