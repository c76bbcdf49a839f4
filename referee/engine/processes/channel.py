"""Messages between the referee's own processes. Bots never hold these pipes."""

import io
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from referee.base.files import write_all

_KNOWN_PACKAGES = {"referee", *sys.stdlib_module_names}
# Each with what converts to it. `str` of an enum's member may give its name, and not its text.
_PLAIN_TYPES: dict[type, Callable[[Any], object]] = {
    str: str.__str__,
    int: int,
    float: float,
    tuple: tuple,
    list: list,
    dict: dict,
}


class _Pickler(pickle.Pickler):
    """Sends a game's own kind of string, number or container, such as an enum, as a plain one.

    The process that receives it has not loaded the game, and must not.
    """

    def reducer_override(self, value: Any) -> Any:
        """Say how to make the plain value, or leave the value to `pickle`."""
        if type(value).__module__.partition(".")[0] not in _KNOWN_PACKAGES:
            for plain, convert in _PLAIN_TYPES.items():
                if isinstance(value, plain):
                    return plain, (convert(value),)
        return NotImplemented


class Channel:
    """Sends and receives Python values over a pair of pipes."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self.incoming = incoming
        self.outgoing = outgoing

    def send(self, message: object) -> None:
        """Send one message. Raises EOFError if the other side has gone."""
        _Pickler(buffer := io.BytesIO()).dump(message)
        data = buffer.getvalue()
        try:
            write_all(self.outgoing, len(data).to_bytes(8) + data)
        except BrokenPipeError:
            raise EOFError from None

    def receive(self) -> Any:
        """Wait for one message. Raises EOFError if the other side has gone."""
        return pickle.loads(self._read_exactly(int.from_bytes(self._read_exactly(8))))

    def __iter__(self) -> Iterator[Any]:
        """Yield each message, until the other side has gone."""
        with suppress(EOFError):
            while True:
                yield self.receive()

    def _read_exactly(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (piece := os.read(self.incoming, min(size - len(data), 1 << 16))):
                raise EOFError
            data += piece
        return data
