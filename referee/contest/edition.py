"""The rules of an edition that only contests have."""

from collections.abc import Sequence
from typing import Any

from referee.contest.formats.interface import Format
from referee.contest.formats.match import Match, Pairing
from referee.runs.edition import Edition
from referee.stats.rating import RatedSet, Rating, rate_sets


class ContestEdition(Edition):
    """Today's way of seating, ranking and rating a contest. Older editions override it."""

    knows_alias_titles = True  # or else only a roster's column `alias` holds aliases
    lists_left_out = True  # in standings.csv

    def rated_set_size(self, stage: Format, seats: int) -> int:
        """Return how many games in a row are rated as one set."""
        return seats

    def ratings(self, sets: Sequence[RatedSet], stages: Sequence[Format]) -> list[Rating]:
        """Return a contest's ratings and their intervals, best first."""
        return rate_sets(sets)

    def stored_stage(self, stage: Format) -> Format:
        """Return a stage that was read from run.yaml, as this edition plays and ranks it."""
        return stage

    def stage_json(self, stage: Format) -> dict[str, Any]:
        """Return a stage as run.yaml has it."""
        smaller = {"smaller_tables": list(stage.smaller_tables)} if stage.smaller_tables else {}
        return stage.to_json() | smaller

    def first_seating(self, match: Pairing | Match) -> tuple[str, ...]:
        """Return the bots in the seats of a match's first game."""
        return match.circle


CURRENT = ContestEdition()


def for_contest(edition: Edition) -> ContestEdition:
    """Return an edition with its rules for contests, which every older one has already."""
    return edition if isinstance(edition, ContestEdition) else CURRENT
