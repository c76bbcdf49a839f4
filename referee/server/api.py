"""The requests under /api/, which protocols/season.md describes."""

from collections import Counter
from http import HTTPStatus
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.server.intake import Intake, Refusal
from referee.server.request_body import LimitedBody
from referee.server.season import Season
from referee.server.store import Entrant, Store, Upload, key_of

_FORM_BYTES = 16 << 10  # that a request may have besides its file
_MOST_AT_ONCE = 4  # uploads on their way from one entrant


class Api:
    """Answers programs: `referee submit`, curl, and the scripts of the server's own pages."""

    def __init__(self, season: Season, store: Store, intake: Intake) -> None:
        self._season, self._store, self._intake = season, store, intake
        self._arriving: Counter[int | None] = Counter()  # uploads, by entrant

    def routes(self) -> list[Route]:
        """Return each address with what answers it."""
        return [
            Route("/api/submissions", self.hand_in, methods=["POST"]),
            Route("/api/submissions/{id}", self.submission),
            Route("/api/entrant", self.entrant),
            Route("/api/teams", self.join, methods=["POST"]),
            Route("/api/standings", self.standings),
        ]

    def _sender(self, request: Request) -> Entrant:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        entrant = self._store.entrant_with(key_of(token.strip()))
        if scheme.lower() != "bearer" or entrant is None:
            refusal = Refusal(HTTPStatus.UNAUTHORIZED, "The token is wrong, or has been replaced.")
            refusal.headers["WWW-Authenticate"] = "Bearer"
            raise refusal
        return entrant

    async def hand_in(self, request: Request) -> Response:
        """Take an upload, and answer once it is safely stored."""
        most = self._season.limits.upload_bytes + _FORM_BYTES
        body = LimitedBody(request, most, self._intake.too_large())
        try:
            entrant = await run_in_threadpool(self._sender, request)
            await run_in_threadpool(self._intake.check_may_upload, entrant)
            body.check_length()
            upload = await self._receive(entrant, body.request)
        except Refusal:
            await body.discard_rest()
            raise
        return JSONResponse({"id": upload.id}, HTTPStatus.ACCEPTED)

    async def _receive(self, entrant: Entrant, request: Request) -> Upload:
        if self._arriving[entrant.number] >= _MOST_AT_ONCE:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "Wait for your other uploads to arrive.", 5)
        self._arriving[entrant.number] += 1
        try:
            async with request.form(max_files=1, max_fields=16) as form:
                if not isinstance(file := form.get("file"), UploadFile):
                    advice = "Send the bot as the multipart field `file`, as curl -F file=@bot.py."
                    raise Refusal(HTTPStatus.BAD_REQUEST, advice)
                return await run_in_threadpool(
                    self._intake.add_upload, entrant, file.filename or "", file.file, file.size or 0
                )
        finally:
            self._arriving[entrant.number] -= 1

    def submission(self, request: Request) -> Response:
        """Say what has become of one of the sender's uploads."""
        entrant, upload = self._sender(request), self._store.upload(request.path_params["id"])
        if upload is None or upload.entrant != entrant.number:
            raise Refusal(HTTPStatus.NOT_FOUND, "You have no such submission.")
        return JSONResponse(_describe(upload))

    def entrant(self, request: Request) -> Response:
        """Say whose the token is, and what they have handed in."""
        entrant = self._sender(request)
        return JSONResponse(
            {
                "name": entrant.name,
                "path": entrant.link,
                "open": not self._intake.is_closed,
                "largest_upload": self._season.limits.upload_bytes,
                "submissions": list(map(_describe, self._store.uploads_by(entrant))),
            }
        )

    async def join(self, request: Request) -> Response:
        """Make a team for somebody who knows the join code."""
        malformed = Refusal(HTTPStatus.BAD_REQUEST, 'Send JSON, as {"name": NAME, "code": CODE}.')
        try:
            fields = await LimitedBody(request, _FORM_BYTES, malformed).request.json()
        except (ValueError, RecursionError):
            raise malformed from None
        match fields:
            case {"name": str(name), "code": str(code)}:
                address = request.client.host if request.client else ""
                team = await run_in_threadpool(self._intake.add_team, name, code, address)
                answer = {"name": team.name, "token": team.token, "path": team.link}
                return JSONResponse(answer, HTTPStatus.CREATED)
        raise malformed

    def standings(self, request: Request) -> Response:
        """Give the ladder's ratings."""
        return Response(self._season.standings.read_bytes(), media_type="application/json")


def _describe(upload: Upload) -> dict[str, Any]:
    return {
        "id": upload.id,
        "file": upload.file,
        "status": upload.shown_status,
        "reason": upload.reason or None,
        "output": upload.output or None,
    }
