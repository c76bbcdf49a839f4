"""What the organiser asks of a season, and where its files are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from referee.base.units import MB, parse_memory, show_size
from referee.bots.source import LARGEST_BOT
from referee.contest.file import ContestFile
from referee.contest.run import read_contest_with
from referee.errors import InputError
from referee.runs.options import RunOptions
from referee.runs.record import is_run


class SeasonLimits(NamedTuple):
    """How much the entrants may hand in, and how much the ladder may play."""

    upload_bytes: int = 32 * MB
    uploads_an_hour: int = 20  # for each entrant
    entrant_bytes: int = 2048 * MB  # all of one entrant's uploads, unpacked and built
    ladder_games: int = 250_000


def read_limits(
    upload_size: str | None,
    uploads_per_hour: int | None,
    disk_per_entrant: str | None,
    ladder_games: int | None,
) -> SeasonLimits:
    """Read the flags that set limits. One that is None has its default."""
    given = {
        "--upload-size": _read_size(upload_size),
        "--uploads-per-hour": uploads_per_hour,
        "--disk-per-entrant": _read_size(disk_per_entrant),
        "--ladder-games": ladder_games,
    }
    for flag, value in given.items():
        if value is not None and value < 1:
            raise InputError(f"{flag} must be more than 0; a size is rounded to whole MB")
    limits = SeasonLimits(
        *(new or old for new, old in zip(given.values(), SeasonLimits(), strict=True))
    )
    if limits.upload_bytes > LARGEST_BOT:
        raise InputError(f"--upload-size may be {show_size(LARGEST_BOT)} at most, as a bot may")
    return limits


def _read_size(text: str | None) -> int | None:
    return None if text is None else parse_memory(text) * MB


def deadline_of(contest: ContestFile) -> float | None:
    """Return a contest's deadline as the database keeps it."""
    return contest.deadline.timestamp() if contest.deadline else None


@dataclass(frozen=True)
class Season:
    """A contest file, the folder that its season is kept in, and the organiser's flags."""

    file: Path
    out: Path
    limits: SeasonLimits = SeasonLimits()  # noqa: RUF009
    jobs: int | None = None
    deals: Sequence[str | Path] = ()  # for the ladder, since the file's are kept for the final

    @property
    def ladder(self) -> Path:
        """The folder of the league."""
        return self.out / "ladder"

    @property
    def final(self) -> Path:
        """The folder of the contest."""
        return self.out / "final"

    @property
    def private(self) -> Path:
        """The folder of the server's own files, which only the organiser can open."""
        return self.out / "private"

    @property
    def database(self) -> Path:
        """The file that a `Store` opens."""
        return self.private / "season.db"

    @property
    def roster(self) -> Path:
        """The roster as it was when the server started."""
        return self.private / "roster.csv"

    @property
    def standings(self) -> Path:
        """The ladder's latest ratings, as /api/standings gives them."""
        return self.private / "standings.json"

    @property
    def uploads(self) -> Path:
        """The folder that has a folder for each upload, named by its id."""
        return self.private / "uploads"

    @property
    def final_has_begun(self) -> bool:
        """Whether the final has a record, after which nothing more can be handed in."""
        return is_run(self.final)

    def read_file(self, out: Path) -> tuple[ContestFile, RunOptions]:
        """Read the contest file for the run in `out`. Refuse one that is unsafe to serve."""
        options = RunOptions(out=out, jobs=self.jobs)
        contest, options = read_contest_with(self.file, options, needs_bots=False)
        if contest.sandbox is False:
            raise InputError(f"{self.file}: uploads only run in the sandbox; remove `sandbox`")
        stages = (keys.limits for keys in contest.stage_keys)
        if not all(limits.get("clock", contest.limits.clock) for limits in stages):
            raise InputError(
                f"{self.file}: with no clock, one upload could hold up everyone; remove `clock`"
            )
        if not (contest.roster or contest.join_code):
            raise InputError(
                f"{self.file} does not say who may enter; add `roster: people.csv`, or a"
                " `join_code` that lets anyone who knows it make a team"
            )
        return replace(contest, sandbox=True), options

    def read_for_play(self, out: Path) -> tuple[ContestFile, RunOptions]:
        """Read the contest file, with the roster from which the entrants were given their links."""
        contest, options = self.read_file(out)
        return replace(contest, roster=contest.roster and self.roster), options
