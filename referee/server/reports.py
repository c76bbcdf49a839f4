"""How a season's workers tell the organiser what is happening."""

from collections.abc import Callable
from typing import NamedTuple

from referee.engine.processes.channel import Channel
from referee.runs.options import Observer

SECONDS_BETWEEN_LOOKS = 0.2  # at the database
SECONDS_BETWEEN_TRIES = 5.0  # of work that has failed


class Report(NamedTuple):
    """One message for the organiser."""

    text: str
    is_warning: bool = False


Listener = Callable[[Report], None]


class Reporter(Observer):
    """Sends a worker's news and warnings to the server's own process."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def say(self, message: str) -> None:
        """Pass on news."""
        self._channel.send(Report(message))

    def warn(self, message: str) -> None:
        self._channel.send(Report(message, is_warning=True))
