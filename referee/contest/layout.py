"""Where a contest keeps things in its folder, and what each match is dealt."""

import re

from referee.base.text import slug
from referee.contest.formats.match import Match, Pairing
from referee.contest.record import ContestRecord
from referee.contest.ruling import StageRound
from referee.runs.series import Series

_ROUND_FOLDER = re.compile(r"([0-9]{1,9})-[^/]+/round-([0-9]{1,9})(/|$)")
_MATCH_FOLDER = re.compile(r"/match-([0-9]{1,9})(/|$)")


def series_of(record: ContestRecord, stage: int, match: Pairing | Match) -> Series:
    """Return a match's games, with their folder and the seed of their deals."""
    settings = record.stages[stage - 1]
    deals = f"stage {stage} round {match.round}"
    position = StageRound(stage, match.round)
    if settings.shares_deals:
        attempt = record.attempt(position)
    else:
        attempt = record.attempt(position, match.number)
        deals += f" match {match.number}"
    deals += f" attempt {attempt}"
    if salt := record.salt(position, match.number, match.players):
        deals += f" salt {salt}"
    shuffle = f"pool of stage {stage} attempt {attempt}"
    # Each round goes on where the last left off, so that every bot plays the deals evenly.
    first_set = (match.round - 1) * -(-settings.games // settings.table)
    if settings.baselines and match.round > 1:  # a regrade
        shuffle, first_set = f"{shuffle} salt {salt}", 0
    return record.settings_of(stage).series(
        record.edition.first_seating(match),
        deals,
        f"{stage}-{slug(settings.name)}/round-{match.round:02d}/match-{match.number:03d}",
        {"stage": settings.name, "round": match.round, "match": match.number},
        shuffle,
        first_set,
    )


def position_of(path: str) -> StageRound | None:
    """Return the round that a path under games/ belongs to."""
    found = _ROUND_FOLDER.match(path)
    return StageRound(int(found[1]), int(found[2])) if found else None


def match_of(path: str) -> int | None:
    """Return the number of the match that a path under games/ belongs to."""
    found = _MATCH_FOLDER.search(path)
    return int(found[1]) if found else None
