"""The ladder's latest ratings, which its worker stores so that nobody else need work them out."""

import json
from typing import NamedTuple

from referee.base.files import write_whole
from referee.runs.leagues.result import LeagueRating, LeagueResult
from referee.server.season import Season


class Standings(NamedTuple):
    """What /api/standings gives."""

    game: str
    table: int
    games: int
    ratings: list[LeagueRating]  # best first

    @property
    def playing(self) -> dict[str, LeagueRating]:
        """The versions in play, by name, best first."""
        return {line.bot: line for line in self.ratings if line.active}

    @property
    def ranked(self) -> int:
        """The number of versions that have a rank."""
        return sum(line.rank is not None for line in self.ratings)


def write_standings(season: Season, result: LeagueResult) -> None:
    """Store a ladder's standings, unless they are the same as before."""
    standings = Standings(result.game, result.table, result.games, result.ratings)
    text = json.dumps(standings._asdict() | {"ratings": [r._asdict() for r in result.ratings]})
    if not (season.standings.exists() and season.standings.read_bytes() == text.encode()):
        write_whole(season.standings, text)


def read_standings(season: Season) -> Standings:
    """Return the standings that were last stored."""
    found = json.loads(season.standings.read_bytes())
    return Standings(**found | {"ratings": [LeagueRating(**line) for line in found["ratings"]]})


def stamp_of_standings(season: Season) -> object:
    """Return something that changes whenever the standings do."""
    file = season.standings.stat()
    return file.st_ino, file.st_mtime_ns
