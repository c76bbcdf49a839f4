"""From the lines under `bots` to a contest's entries."""

from pathlib import Path

from referee.bots.finder import Finder
from referee.contest.file import ContestFile
from referee.editions import Edition
from referee.runs.entries import Entries, find_entries

__all__ = ["Entries", "gather_entries"]


def gather_entries(
    contest: ContestFile, out: Path | None, edition: Edition, finder: Finder
) -> Entries:
    return find_entries(
        contest.bots,
        contest.game.name,
        contest.path.parent,
        edition=edition,
        finder=finder,
        passed_over=[path for path in (contest.path, contest.roster, out) if path],
    )
