"""The version of the referee's own rules that a run was made by, and is verified and resumed by.

Whatever could change a stored run's seating, ranking, names, hashes or derived files is a member
of `Edition`, which does it today's way. Each older edition overrides it, in a file of its own.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from referee.base.csv_writer import BYTE_ORDER_MARK
from referee.base.text import address
from referee.bots.finding.finder import Finder
from referee.games.scoring import evidence
from referee.stats.evidence import PairCounts
from referee.stats.rated_sets import RatedSet, ratings_of
from referee.stats.rating import Rating
from referee.stats.repeats import Repeats

if TYPE_CHECKING:  # a match starts quicker without them
    from referee.bots.finding.intake import Intake
    from referee.contest.formats.interface import Format
    from referee.contest.formats.match import Match, Pairing

# By the `format` in run.yaml.
_OLDER = {"referee-run/2": "second", "referee-run/1": "first"}


class Edition:
    format = "referee-run/3"
    knows_alias_titles = True  # or else only a roster's column `alias` holds aliases
    lists_left_out = True  # in a contest's standings.csv
    csv_mark = BYTE_ORDER_MARK  # before a file that is not all ASCII
    scores_repeats = True  # in ratings, marks and a match's score; they are never evidence

    def finder(self, asked: Finder) -> Finder:
        """The rules that find a bot's files, main file and recipe."""
        return asked

    def intake(self) -> "Intake":
        """The rules that make entries of the paths that a contest lists."""
        from referee.bots.finding.intake import Intake

        return Intake()

    def entry_folder(self, name: str) -> str:
        """How the name of an entrant's folder in entries/ begins."""
        return address(name)

    def is_unkept_sample(self, digest: str) -> bool:
        """Whether this is the hash of a sample bot that a run may have kept no copy of."""
        return False

    def repeats(self) -> Repeats[Any]:
        return Repeats()

    def no_pairs(self) -> PairCounts:
        """A match's evidence before its first pair. Its class works out the intervals."""
        return PairCounts()

    def match_counts(self, wins: int, draws: int, losses: int, both_lost: int) -> Sequence[int]:
        """A match's wins, draws and losses, where `both_lost` games were forfeited by both."""
        return wins, draws, losses

    def evidence(
        self, ranks: Sequence[int], forfeits: Sequence[object], seat: int, other: int
    ) -> float:
        return evidence(ranks, forfeits, seat, other)

    def rated_set_size(self, stage: "Format", seats: int) -> int:
        """How many games in a row are rated as one set."""
        return seats

    def ratings(self, sets: Sequence[RatedSet], stages: Sequence["Format"]) -> list[Rating]:
        """A contest's ratings and their intervals, best first."""
        return ratings_of(sets)

    def stored_stage(self, stage: "Format") -> "Format":
        """A stage that was read from run.yaml, as this edition plays and ranks it."""
        return stage

    def stage_json(self, stage: "Format") -> dict[str, Any]:
        smaller = {"smaller_tables": list(stage.smaller_tables)} if stage.smaller_tables else {}
        return stage.to_json() | smaller

    def first_seating(self, match: "Pairing | Match") -> tuple[str, ...]:
        return match.circle

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.format)


CURRENT = Edition()
RUN_FORMATS = (CURRENT.format, *_OLDER)


def edition_of(format: str) -> Edition:
    if format == CURRENT.format:
        return CURRENT
    return cast(Edition, import_module(f"{__name__}.{_OLDER[format]}").EDITION)
