"""Reads the body of a request, within limits of size and time."""

import asyncio
from contextlib import suppress
from http import HTTPStatus

from starlette.requests import ClientDisconnect, Request
from starlette.types import Message

from referee.base.units import MB
from referee.server.intake import Refusal

_SECONDS_OF_SILENCE = 60
_MOST_TO_DISCARD = 512 * MB


class LimitedBody:
    """A request whose body raises `too_large` once it is over `most` bytes, or if it stalls."""

    def __init__(self, request: Request, most: int, too_large: Refusal) -> None:
        self._source, self._most, self._too_large = request, most, too_large
        self._size = 0
        self._has_ended = False
        self.request = Request(request.scope, self._receive)

    def check_length(self) -> None:
        """Refuse a body that is announced as too large, before reading any of it."""
        if int(self._source.headers.get("content-length", 0)) > self._most:
            raise self._too_large

    async def _receive(self) -> Message:
        try:
            message = await asyncio.wait_for(self._source.receive(), _SECONDS_OF_SILENCE)
        except TimeoutError:
            self._has_ended = True
            raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled. Try again.") from None
        self._size += len(message.get("body", b""))
        self._has_ended = not message.get("more_body")
        if self._size > self._most:
            raise self._too_large
        return message

    async def discard_rest(self) -> None:
        """Read what is left, since most clients cannot hear an answer until they have sent all."""
        asks_first = "expect" in self._source.headers and not self._size
        self._most = _MOST_TO_DISCARD
        with suppress(Refusal, ClientDisconnect):
            self.check_length()
            while not (asks_first or self._has_ended):
                await self._receive()
