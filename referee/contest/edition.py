"""The rules of an edition that only contests have."""

from collections.abc import Sequence
from typing import Any

from referee.contest.formats.interface import Format
from referee.contest.formats.match import Match, Pairing
from referee.contest.roster.owners import PeopleIndex
from referee.contest.roster.people import Roster
from referee.contest.roster.titles import Titles
from referee.runs.edition import Edition
from referee.stats.rating import RatedSet, Rating, rate_sets


class ContestEdition(Edition):
    """Today's way of seating, ranking and rating a contest. Older editions override it."""

    lists_left_out = True  # in standings.csv
    roster_titles = Titles()
    trusts_guesses = False  # whether an entry that is only guessed to be somebody's is theirs
    scores_baseline_forfeits = False  # or else such a game stops the contest, and does not count
    has_gradebook = True  # and, in grades.csv, the columns that follow the marks

    def people_index(self, roster: Roster) -> PeopleIndex:
        """Return the rules that find whose an entry is."""
        return PeopleIndex(roster)

    def asked_stage(self, stage: Format) -> Format:
        """Return a stage that was read from a contest file, with this edition's defaults."""
        return stage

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
