"""The page that replays one game, on its own or as part of a site."""

from base64 import b64encode
from pathlib import Path, PurePath

from referee.base.text import slug
from referee.engine.logs.model import Log
from referee.engine.spread import OnProgress
from referee.games import Game
from referee.games.sides import side_names
from referee.output.site.assets import Assets, replay_assets
from referee.output.site.frames import pack_frames
from referee.output.site.render import Link, render
from referee.runs.folder.beside_logs import Extras, find_extras


def replay_page(
    log: Log,
    game: Game,
    file: str,
    *,
    source: bytes,
    seat: int | None = None,
    progress: OnProgress | None = None,
) -> str:
    """Return a replay page that needs no other file.

    It offers `source` for download as the log. With a `seat`, it holds only that seat's view, and
    no log.
    """
    assets = replay_assets(game).for_embedding()
    download = Link(
        f"{slug(PurePath(file).stem)}.yaml",
        f"data:application/yaml;base64,{b64encode(source).decode()}",
    )
    extras = find_extras(Path(file), log)
    offered = download if seat is None else None
    return render_replay(log, game, file, extras, offered, seat, assets, progress=progress)


def render_replay(
    log: Log,
    game: Game,
    file: str,
    extras: Extras,
    download: Link | None,
    seat: int | None = None,
    embedded: Assets | None = None,
    trail: tuple[Link, ...] = (),
    neighbours: tuple[str | None, str | None] = (None, None),
    owner: str | None = None,
    progress: OnProgress | None = None,
) -> str:
    """Return a replay page.

    With nothing `embedded`, the page must lie one folder below the top of a site, whose assets it
    links to. `trail` is its breadcrumbs, and `neighbours` the previous and next replays.
    With an `owner`, the page is that bot's, and has the lines and `extras` of no other.
    """
    frames, sides = pack_frames(log, game, file, seat, extras, owner, progress)
    return render(
        "replay.html",
        embedded,
        frames=frames,
        names=side_names(log.names, sides),
        root="../",
        game=game.name,
        download=download,
        seat=seat,
        trail=trail,
        neighbours=neighbours,
    )
