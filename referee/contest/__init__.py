"""A whole competition from one file. docs/contests.md is the organiser's guide."""

from referee.contest.result import ContestResult
from referee.contest.schedule import read_contest

__all__ = ["ContestResult", "read_contest"]
