"""The server's own pages, and the folders of pages that it serves."""

from datetime import UTC, datetime, tzinfo
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from referee.base.units import show_size
from referee.output.site.assets import season_assets
from referee.output.site.build import SITE_FOLDER
from referee.output.site.render import render
from referee.output.site.report import INDEX
from referee.server.intake import Intake, Refusal
from referee.server.private_pages import PrivatePages
from referee.server.season import Season
from referee.server.standings import Standings, read_standings, stamp_of_standings
from referee.server.store import Entrant, Store

_LEADERS = 10  # on the first page


class Announcement(NamedTuple):
    """What the pages say of the contest."""

    title: str
    game: str
    deadline: datetime | None
    takes_teams: bool  # it has a join code

    @property
    def zone(self) -> tzinfo | None:
        """The zone that times are shown in, until a page's script makes them local."""
        return self.deadline.tzinfo if self.deadline else UTC


class Pages:
    """Answers browsers."""

    def __init__(self, season: Season, store: Store, intake: Intake, contest: Announcement) -> None:
        self._season, self._store, self._intake, self._contest = season, store, intake, contest
        self._private = PrivatePages(season)
        self._standings: tuple[object, Standings] | None = None  # with the stamp of their file

    def routes(self) -> list[Route]:
        """Return each address with what answers it."""
        return [
            Route("/", self.home),
            Route("/ladder/{path:path}", self.ladder),
            Route("/final/{path:path}", self.final),
            Route("/entrant/{key}/", self.entrant),
            Route("/entrant/{key}/games/{path:path}", self.own_games),
            Route("/entrant/{key}/final/{path:path}", self.own_final),
            Route("/{last}", self.add_slash),
            Route("/entrant/{last}", self.add_slash),
        ]

    def home(self, request: Request) -> Response:
        """The first page: the deadline, the leaders, and how to enter."""
        leaders = list(self._read_standings().playing.values())[:_LEADERS]
        return self._page("season_home.html", request, root="", leaders=leaders)

    def entrant(self, request: Request) -> Response:
        """An entrant's private page, where they hand in."""
        entrant = self._owner(request)
        return self._page(
            "season_entrant.html",
            request,
            root="../../",
            entrant=entrant,
            line=self._read_standings().playing.get(entrant.name),
            uploads=[
                (upload, datetime.fromtimestamp(upload.time, self._contest.zone))
                for upload in self._store.uploads_by(entrant)
            ],
            has_own_final=self._private.of_final(entrant) is not None,
        )

    def _page(self, template: str, request: Request, **values: Any) -> Response:
        """Fill a template. With `?live`, give only the parts that change, for the page's script."""
        is_whole, limits = "live" not in request.query_params, self._season.limits
        text = render(
            template,
            season_assets(),
            frame="season.html" if is_whole else "season_live.html",
            contest=self._contest,
            standings=self._read_standings(),
            is_closed=self._intake.is_closed,
            has_final=(self._season.final / SITE_FOLDER / INDEX).is_file(),
            limits=limits,
            largest=show_size(limits.upload_bytes),
            **values,
        )
        return HTMLResponse(text)

    def _read_standings(self) -> Standings:
        stamp = stamp_of_standings(self._season)
        if self._standings is None or self._standings[0] != stamp:
            self._standings = stamp, read_standings(self._season)
        return self._standings[1]

    def _owner(self, request: Request) -> Entrant:
        if entrant := self._store.entrant_with(request.path_params["key"]):
            return entrant
        advice = "This link is wrong, or has been replaced. Ask the organiser for yours."
        raise Refusal(HTTPStatus.NOT_FOUND, advice)

    async def ladder(self, request: Request) -> Response:
        """A file of the ladder's site."""
        return await _file_in(self._season.ladder / SITE_FOLDER, request)

    async def final(self, request: Request) -> Response:
        """A file of the final's site, which exists only once the organiser has made it."""
        return await _file_in(self._season.final / SITE_FOLDER, request)

    async def own_games(self, request: Request) -> Response:
        """A file of an entrant's own games in the ladder, with their stderr."""
        is_first_page = request.path_params["path"] in ("", INDEX)
        folder = await self._private.of_ladder(self._owner(request), renew=is_first_page)
        return await _file_in(folder, request)

    async def own_final(self, request: Request) -> Response:
        """A file of an entrant's private pages of the final, if the organiser has made those."""
        return await _file_in(self._private.of_final(self._owner(request)), request)

    def add_slash(self, request: Request) -> Response:
        """Lead to a folder's address. It is relative, so that it holds behind a proxy too."""
        last = request.path_params["last"]
        if last in ("ladder", "final") or self._store.entrant_with(last):
            return RedirectResponse(f"{last}/")
        raise _not_found()


async def _file_in(folder: Path | None, request: Request) -> Response:
    parts = (request.path_params["path"] or INDEX).split("/")
    if folder is None or any(part.startswith(".") or not part.isprintable() for part in parts):
        raise _not_found()
    files = StaticFiles(directory=folder, check_dir=False)
    response = await files.get_response("/".join(parts), request.scope)
    # Starlette measures the file now and opens it later. An update of the site may replace the
    # file in between, so the page is sent without a length.
    del response.headers["content-length"]
    return response


def _not_found() -> Refusal:
    return Refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
