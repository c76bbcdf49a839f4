"""The page that replays one game, on its own or as part of a site."""

from base64 import b64encode
from pathlib import PurePath

from referee.base.text import slug
from referee.engine.logs.model import Log
from referee.engine.replay import start_position
from referee.games import Game
from referee.games.sides import side_names
from referee.output.site.assets import Assets, replay_assets
from referee.output.site.frames import packed_frames
from referee.output.site.render import Link, render


def replay_page(log: Log, game: Game, file: str, *, source: bytes, seat: int | None = None) -> str:
    """One file that needs no other. It offers `source` as the log, or holds only `seat`'s view."""
    assets = replay_assets(game).for_embedding()
    download = Link(
        f"{slug(PurePath(file).stem)}.yaml",
        f"data:application/yaml;base64,{b64encode(source).decode()}",
    )
    return render_replay(log, game, file, download if seat is None else None, seat, assets)


def render_replay(
    log: Log,
    game: Game,
    file: str,
    download: Link | None,
    seat: int | None = None,
    embedded: Assets | None = None,
    trail: tuple[Link, ...] = (),
    neighbours: tuple[str | None, str | None] = (None, None),
) -> str:
    """With nothing `embedded`, it lies one folder below a site's top, on the shared viewer."""
    return render(
        "replay.html",
        embedded,
        frames=packed_frames(log, game, file, seat),
        names=side_names(log.names, start_position(log, game, file).sides),
        root="../",
        game=game.name,
        download=download,
        seat=seat,
        trail=trail,
        neighbours=neighbours,
    )
