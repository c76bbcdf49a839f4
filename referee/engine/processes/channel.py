"""Messages between the referee's own processes. Bots never hold these pipes."""

import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from referee.base.files import write_all


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self.incoming = incoming
        self.outgoing = outgoing

    def send(self, message: object) -> None:
        """Raises EOFError if the other side has gone, as `receive` does."""
        data = pickle.dumps(message)
        try:
            write_all(self.outgoing, len(data).to_bytes(8) + data)
        except BrokenPipeError:
            raise EOFError from None

    def receive(self) -> Any:
        return pickle.loads(self._exactly(int.from_bytes(self._exactly(8))))

    def __iter__(self) -> Iterator[Any]:
        """Each message, until the other side has gone."""
        with suppress(EOFError):
            while True:
                yield self.receive()

    def _exactly(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (piece := os.read(self.incoming, min(size - len(data), 1 << 16))):
                raise EOFError
            data += piece
        return data
