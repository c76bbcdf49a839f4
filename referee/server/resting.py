"""Decides when a ladder has played enough, so that more games would tell it little."""

from collections.abc import Sequence
from itertools import chain

from referee.runs.leagues.record import LeagueRecord
from referee.runs.leagues.result import LeagueRating

FIRST_GAMES = 20  # which every version plays, and by which it is seeded in the final
_CLOSE_ENOUGH = 30  # Elo, on either side of a rating
_MOST_GAMES = 1000  # of one version, after which it asks for no more
_MOST_GAMES_A_BOT = 500  # since the last version joined


def lacks_first_games(ratings: Sequence[LeagueRating]) -> bool:
    """Return whether a version in play is still a newcomer."""
    return any(line.active and line.games < FIRST_GAMES for line in ratings)


def is_in_doubt(ratings: Sequence[LeagueRating]) -> bool:
    """Return whether a version in play has a wide interval that overlaps another's."""
    playing = [line for line in ratings if line.active]

    def wants_games(line: LeagueRating) -> bool:
        if (low := line.low) is None or (high := line.high) is None:
            return True
        return high - low > 2 * _CLOSE_ENOUGH and any(
            other.low is None or other.high is None or (other.low < high and low < other.high)
            for other in playing
            if other is not line
        )

    return any(line.games < _MOST_GAMES and wants_games(line) for line in playing)


def has_had_its_share(record: LeagueRecord) -> bool:
    """Return whether the ladder has played all that it may for its present bots."""
    newest = max(record.versions[place].joined for place in record.active)
    sets = sum(len(pairing.sets) for pairing in chain(*record.rounds[newest:]))
    return sets * record.table >= _MOST_GAMES_A_BOT * len(record.active)
