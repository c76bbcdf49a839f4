"""A league: a standing table that bots join and leave, and whose games all keep counting."""

from referee.runs.leagues.result import LeagueRating, LeagueResult

__all__ = ["LeagueRating", "LeagueResult"]
