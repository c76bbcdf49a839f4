"""Remembers which replays a site has, so that the next report writes only those that are new."""

import json
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from referee.base.files import write_whole
from referee.games import Game
from referee.games.catalog import module_file, origin_of
from referee.output.site.render import Link
from referee.output.site.replays import Job

# Beside the site and not in it, since it is of no use to a reader.
INDEX_FILE = ".site-replays"


def stamp_of(job: Job, out: Path) -> int:
    """A number that changes with a replay's log or links."""
    try:
        log = os.stat(f"{out}/{job.log}")
    except OSError:
        return 0
    own = f"{log.st_mtime_ns} {log.st_size} {job.neighbours[0]!a} {job.neighbours[1]!a}"
    return crc32(own.encode(), _trail_stamp(job.trail))


@lru_cache(maxsize=16)
def _trail_stamp(trail: tuple[Link, ...]) -> int:
    return crc32(ascii(trail).encode())


def read_index(out: Path, site: Path, game: Game, news: str) -> dict[str, int]:
    """The stamps of the replays in the site, if it is as the last update left it, at `news`."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        origin, stamps = json.loads((out / INDEX_FILE).read_bytes())
        files = {f"replays/{name}" for name in os.listdir(site / "replays")}
        if origin == _origin(game, news):
            return {
                path: stamp
                for path, stamp in stamps.items()
                if path in files and f"{path[:-4]}yaml" in files
            }
    return {}


def drop_index(out: Path) -> None:
    """Before replays are written, so that an update that is killed leaves no false index."""
    (out / INDEX_FILE).unlink(missing_ok=True)


def write_index(out: Path, game: Game, news: str, stamps: dict[str, int]) -> None:
    write_whole(out / INDEX_FILE, json.dumps([_origin(game, news), stamps]))


def _origin(game: Game, news: str) -> list[object]:
    """It changes when the game's code or the viewer's is edited or installed again."""
    viewer, rules = Path(__file__).parent, module_file(game)
    code = [*viewer.glob("*.py"), *viewer.glob("templates/*"), rules]
    if "." in origin_of(game).module or rules.name == "__init__.py":
        code += rules.parent.glob("*.py")
    return [news, str(rules), max(path.stat().st_mtime_ns for path in code)]
