"""The web application, and the server that runs it. No bot or game ever runs in this process."""

import socket
from collections.abc import Callable
from http import HTTPStatus
from threading import Event

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from referee.errors import RefereeError, explain
from referee.server.api import Api
from referee.server.intake import Intake, Refusal
from referee.server.pages import Announcement, Pages
from referee.server.season import Season
from referee.server.store import Store

_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Cache-Control": "private, no-cache",
}
_SECONDS_TO_FINISH = 5


def make_application(
    season: Season, store: Store, intake: Intake, contest: Announcement, warn: Callable[[str], None]
) -> Starlette:
    """Return the application that answers every request."""

    def answer_error(request: Request, error: Exception) -> Response:
        if isinstance(error, Refusal):
            return _say(request, error.status, error.message, error.headers)
        if isinstance(error, HTTPException):
            return _say(request, error.status_code, error.detail, dict(error.headers or {}))
        if not isinstance(error, ClientDisconnect):
            warn(f"a request failed: {explain(error)}")  # without its address, which may be private
        message = "The server could not do that. Try again, or tell the organiser."
        return _say(request, HTTPStatus.INTERNAL_SERVER_ERROR, message, {})

    routes = [*Api(season, store, intake).routes(), *Pages(season, store, intake, contest).routes()]
    errors = (Refusal, HTTPException, ClientDisconnect, RefereeError, OSError)
    application = Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, answer_error))
    application.router.redirect_slashes = False
    return application


def _say(request: Request, status: int, message: str, headers: dict[str, str]) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    return PlainTextResponse(message, status, headers)


class WebServer(uvicorn.Server):
    """Serves an application until a signal comes or `stop` is set. It keeps no log of requests.

    The server first installs its own signal handlers, and then calls `begin`. So Ctrl-C cannot
    raise KeyboardInterrupt in the middle of `begin`, such as while it starts a thread.
    """

    def __init__(self, application: Starlette, begin: Callable[[], None], stop: Event) -> None:
        settings = uvicorn.Config(
            application,
            access_log=False,
            log_config=None,
            log_level="error",
            server_header=False,
            headers=list(_HEADERS.items()),
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(settings)
        self._begin, self._stop = begin, stop

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Call `begin`, and then accept connections."""
        self._begin()
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        """Return whether to stop. It is asked ten times a second."""
        return await super().on_tick(counter) or self._stop.is_set()
