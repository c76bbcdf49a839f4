"""Plays a season's final: the contest file's stages, among the ladder's bots."""

import shlex
from typing import Any

from referee.contest.from_league import with_league
from referee.contest.record import ContestRecord
from referee.contest.run import ContestRequest, hold_contest
from referee.errors import InputError
from referee.runs.options import Observer
from referee.runs.record import RunRecord
from referee.runs.schedule import Schedule
from referee.server.reports import Reporter
from referee.server.season import Season, deadline_of
from referee.server.store import Store


def play_final(season: Season, store: Store, reporter: Reporter) -> None:
    """Play or resume the final, by the contest file as it is now. Nothing of it is published."""
    contest, options = season.read_for_play(season.final)
    if deadline_of(contest) != store.deadline:
        raise InputError(
            f"the deadline in {season.file} has changed, so the final waits;"
            " start the server again to use the new one"
        )
    contest = with_league(contest, season.ladder)
    result = hold_contest(ContestRequest(season.file), contest, options, _Announcer(reporter))
    publish = shlex.join(["referee", "report", str(season.final)])
    reporter.say(
        f"The final has been played. Its digest is {result.digest}.\n"
        f"Publish it with `{publish}`, or add --until STAGE/ROUND to reveal it round by round."
    )


class _Announcer(Observer):
    """Tells the organiser that the final has begun, and nothing of how it goes."""

    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter

    def started(self, schedule: Schedule[Any], stored: RunRecord | None) -> None:
        record: ContestRecord = schedule.record
        if not schedule.finished:
            self._reporter.say(f"The final is being played. Seed hash: {record.seed_hash}")

    def warn(self, message: str) -> None:
        self._reporter.warn(message)
