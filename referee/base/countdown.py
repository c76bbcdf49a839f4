"""A time limit that a sleeping laptop or a stopped process does not use up."""

from time import monotonic

# Whoever looks at a clock many times a second, and then not for this long, was not running.
STANDSTILL_SECONDS = 0.5


class Countdown:
    """Ask it often: no gap between two questions counts for more than `STANDSTILL_SECONDS`."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._asked = monotonic()

    def expired(self) -> bool:
        before, self._asked = self._asked, monotonic()
        self._left -= min(self._asked - before, STANDSTILL_SECONDS)
        return self._left < 0
