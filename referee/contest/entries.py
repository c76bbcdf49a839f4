"""From the lines under `bots` to a contest's entries."""

from pathlib import Path

from referee.bots.finder import Finder
from referee.contest.file import ContestFile
from referee.runs.entries import Entries, find_entries
from referee.store.settings import edition_in


def gather_entries(contest: ContestFile, out: Path | None, finder: Finder) -> Entries:
    return find_entries(
        contest.bots,
        contest.game.name,
        contest.path.parent,
        edition=edition_in(out),
        finder=finder,
        passed_over=[path for path in (contest.path, contest.roster, out) if path],
    )
