"""The kinds of run, each with the schedule that reads its folder."""

from importlib import import_module
from pathlib import Path
from typing import Any, cast

from referee.runs.record import run_kind
from referee.runs.schedule import Schedule

SCHEDULES = {
    "match": ("referee.runs.matches.schedule", "MatchSchedule"),
    "contest": ("referee.contest.schedule", "ContestSchedule"),
    "league": ("referee.runs.leagues.schedule", "LeagueSchedule"),
    "tuning": ("referee.runs.tuning.schedule", "TuningSchedule"),
}


def schedule_type(out: Path) -> type[Schedule[Any]]:
    module, name = SCHEDULES[run_kind(out, SCHEDULES)]
    return cast("type[Schedule[Any]]", getattr(import_module(module), name))
