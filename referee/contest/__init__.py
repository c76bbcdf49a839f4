"""A whole competition from one file. docs/contests.md is the organiser's guide."""

from referee.contest.fold import read_contest
from referee.contest.result import ContestResult

__all__ = ["ContestResult", "read_contest"]
