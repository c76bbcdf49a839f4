"""An entrant's own games and stderr. They are written when asked for, since most never are."""

import asyncio
import time
from pathlib import Path

from referee.engine.processes.worker import call_in_worker
from referee.output.site.bundle import write_entrant_pages
from referee.output.site.private_links import find_secret_folder
from referee.server.season import Season
from referee.server.standings import read_standings, stamp_of_standings
from referee.server.store import Entrant

_PAUSE_PER_SECOND_SPENT = 10  # before one entrant's pages are written again


class PrivatePages:
    """Finds each entrant's private pages, and writes those of the ladder, one entrant at a time."""

    def __init__(self, season: Season) -> None:
        self._season = season
        self._turn = asyncio.Lock()
        # By entrant: the stamp of the standings that they show, and when they may be renewed.
        self._written: dict[int | None, tuple[object, float]] = {}

    async def of_ladder(self, entrant: Entrant, renew: bool) -> Path:
        """Return the folder of an entrant's pages. With `renew`, bring it up to date first."""
        folder = self._season.private / "pages" / str(entrant.number)
        if renew and self._is_stale(entrant):
            async with self._turn:
                if self._is_stale(entrant):
                    await self._write(entrant, folder)
        return folder

    def _is_stale(self, entrant: Entrant) -> bool:
        stamp, due = self._written.get(entrant.number, (None, 0))
        return stamp != stamp_of_standings(self._season) and time.monotonic() >= due

    async def _write(self, entrant: Entrant, folder: Path) -> None:
        start, stamp = time.monotonic(), stamp_of_standings(self._season)
        await asyncio.to_thread(call_in_worker, _write, self._season, entrant.name, folder)
        end = time.monotonic()
        self._written[entrant.number] = stamp, end + _PAUSE_PER_SECOND_SPENT * (end - start)

    def of_final(self, entrant: Entrant) -> Path | None:
        """Return the folder that `report --all-entrants` has made for an entrant, if it has."""
        return find_secret_folder(self._season.final, entrant.name)


def _write(season: Season, name: str, folder: Path) -> None:
    game, ratings = season.read_file(season.ladder)[0].game, read_standings(season).ratings
    write_entrant_pages(season.ladder, name, folder, game, ratings=ratings)
