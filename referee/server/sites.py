"""The worker that keeps the ladder's site up to date."""

import time

from referee.engine.processes.channel import Channel
from referee.games import Game
from referee.output.site.build import Site
from referee.output.site.report import INDEX
from referee.server.reports import SECONDS_BETWEEN_LOOKS, Reporter
from referee.server.season import Season
from referee.server.standings import stamp_of_standings

_SECONDS_FOR_REPLAYS = 2.0  # in one update
_PAUSE_PER_SECOND_SPENT = 4


def make_first_site(season: Season, game: Game) -> None:
    """Write the site of a new ladder, so that the rules and the kit are there from the start."""
    site = Site(season.ladder, game)
    if not (site.folder / INDEX).exists():
        site.update(seconds=0)


def update_site(channel: Channel, season: Season) -> None:
    """Write the site whenever the standings have changed, using a fifth of one core at most."""
    reporter, game = Reporter(channel), season.read_file(season.ladder)[0].game
    site, shown = Site(season.ladder, game), None
    while True:
        start, stamp = time.monotonic(), stamp_of_standings(season)
        if stamp != shown:
            built = site.update(seconds=_SECONDS_FOR_REPLAYS)
            for fault in built.faults:
                reporter.warn(f"{fault}; that game has no replay")
            shown = None if site.is_behind else stamp
        time.sleep(SECONDS_BETWEEN_LOOKS + _PAUSE_PER_SECOND_SPENT * (time.monotonic() - start))
