"""The page that replays one game, on its own or as part of a site."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from referee.base.text import slug
from referee.engine.replay import dealt
from referee.games import Game
from referee.games.sides import side_names
from referee.logs.model import Log
from referee.viewer.assets import LINKED_POLICY, replay_assets
from referee.viewer.frames import packed_frames
from referee.viewer.render import Link, render


def replay_page(log: Log, game: Game, file: str, *, source: bytes, seat: int | None = None) -> str:
    """One file that needs no other. It offers `source` as the log, or holds only `seat`'s view."""
    assets = replay_assets(game).for_embedding()
    download = Link(
        f"{slug(PurePath(file).stem)}.yaml",
        f"data:application/yaml;base64,{b64encode(source).decode()}",
    )
    return _page(
        log,
        game,
        file,
        embedded=assets,
        policy=assets.embedded_policy(),
        download=download if seat is None else None,
        seat=seat,
        trail=(),
        neighbours=(None, None),
    )


def site_replay_page(
    log: Log,
    game: Game,
    file: str,
    *,
    download: str,
    trail: Sequence[Link],
    neighbours: tuple[str | None, str | None],
) -> str:
    """A page one folder below the site's top, beside its log `download`, on the shared viewer."""
    return _page(
        log,
        game,
        file,
        embedded=None,
        policy=LINKED_POLICY,
        download=Link(download, download),
        seat=None,
        trail=trail,
        neighbours=neighbours,
    )


def _page(log: Log, game: Game, file: str, seat: int | None, **values: Any) -> str:
    frames = packed_frames(log, game, file, seat)
    names = side_names(log.names, dealt(log, game, file).sides)
    return render(
        "replay.html", root="../", names=names, game=game.name, frames=frames, seat=seat, **values
    )
