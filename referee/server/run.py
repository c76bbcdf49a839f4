"""Serves a season: starts its workers and its web application, and ends them together."""

import socket
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from threading import Event, Thread
from typing import NamedTuple

from referee.base.text import quote
from referee.bots.build import open_sandbox
from referee.engine.processes.cores import games_at_once
from referee.engine.processes.worker import call_in_worker
from referee.errors import InputError
from referee.server.checker import check_uploads
from referee.server.entrants import replace_token
from referee.server.folder import (
    check_deadline,
    existing_store,
    locked_store,
    plan_entrants,
    save_settings,
)
from referee.server.intake import Intake
from referee.server.ladder import open_ladder, run_ladder
from referee.server.reports import Listener, Report
from referee.server.season import Season
from referee.server.sites import make_first_site, update_site
from referee.server.store import Entrant
from referee.server.supervisor import supervise

_JOBS = {"the checker": check_uploads, "play": run_ladder, "the ladder's site": update_site}
_LIBRARIES = ("starlette", "uvicorn", "python_multipart")


class Address(NamedTuple):
    """Where a server listens. The port 0 asks for any that is free."""

    host: str = "127.0.0.1"
    port: int = 8000


def serve_season(
    season: Season,
    address: Address,
    listen: Listener,
    on_start: Callable[[str], None],
    stop: Event | None = None,
) -> None:
    """Serve until a signal comes or `stop` is set. `on_start` is given the server's URL."""
    if not all(map(find_spec, _LIBRARIES)):
        raise InputError(
            "serving needs the extra `server`; in referee's folder, run: pip install '.[server]'"
        )
    from referee.server.pages import Announcement
    from referee.server.web import WebServer, make_application

    def warn(message: str) -> None:
        listen(Report(message, is_warning=True))

    contest, _ = season.read_file(season.ladder)
    games_at_once(season.jobs, contest.limits.cores)
    open_sandbox()
    with _bind(address) as listener, locked_store(season) as store:
        check_deadline(season, store, contest)
        entrants = plan_entrants(season, store, contest)
        playing = store.uploads_that_are("playing")
        for warning in call_in_worker(open_ladder, season, entrants, playing):
            warn(warning)
        save_settings(season, store, contest, entrants)
        make_first_site(season, contest.game)

        intake = Intake(season, store, contest.join_code, warn)
        shown = Announcement(
            contest.name, contest.game.name, contest.deadline, bool(contest.join_code)
        )
        del contest  # and with it the process of a game that is a file
        application = make_application(season, store, intake, shown, warn)
        ending = Event()
        supervisor = Thread(target=supervise, args=(season, _JOBS, listen, ending))

        def begin() -> None:
            listener.listen(socket.SOMAXCONN)
            on_start(_url_of(listener))
            supervisor.start()

        try:
            WebServer(application, begin, stop or Event()).run([listener])
        finally:
            ending.set()
            if supervisor.is_alive():
                supervisor.join()


def _bind(address: Address) -> socket.socket:
    """Take the address before any slow work, but do not yet listen on it."""
    listener = socket.socket(socket.AF_INET6 if ":" in address.host else socket.AF_INET)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.bind((address.host or "127.0.0.1", address.port))
    except (OSError, OverflowError, TypeError) as error:
        listener.close()
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot listen on {quote(address.host)}, port {address.port}: {cause};"
            " choose another --host or --port"
        ) from None
    return listener


def _url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def give_new_link(season: Season, name: str) -> Entrant:
    """Replace an entrant's token, whether or not the season is being served."""
    with closing(existing_store(season)) as store:
        return replace_token(season, store, name)


def refuse_upload(season: Season, id: str) -> None:
    """Refuse an upload that cannot be checked, so that the final need not wait for it."""
    with closing(existing_store(season)) as store, store.alone():
        upload = store.upload(id)
        if upload is None or upload.shown_status != "queued":
            raise InputError(f"{season.out} has no queued upload {quote(id)}")
        reason = "The server could not check it, and the organiser has set it aside."
        store.update_upload(upload._replace(status="refused", reason=reason), upload.status)
