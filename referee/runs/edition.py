"""The edition of referee's own rules that a run was made by, and is verified and resumed by.

`Edition` does everything today's way. The package `referee.editions` overrides it for each older
format of run.yaml, and holds all the code that only those formats need.
"""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from referee.base.csv_writer import BYTE_ORDER_MARK
from referee.base.text import address
from referee.bots.copies.snapshot import Snapshot
from referee.bots.finding.finder import Finder
from referee.bots.source import Source
from referee.games import Game
from referee.games.scoring import evidence
from referee.stats.evidence import PairCounts
from referee.stats.repeats import Repeats

if TYPE_CHECKING:  # a match starts quicker without it
    from referee.bots.finding.intake import Intake

# The module of each older format. It is imported only when such a run is opened.
_OLDER = {"referee-run/2": "referee.editions.second", "referee-run/1": "referee.editions.first"}


class Edition:
    """The rules that could change a stored run's names, hashes, verdict or CSV files."""

    format = "referee-run/3"
    csv_mark = BYTE_ORDER_MARK  # before a file that is not all ASCII
    scores_repeats = True  # whether a repeated game counts in scores and ratings
    notes_published_deals = True  # whether a report that shows a secret deal leaves a mark
    has_chess_clock = True  # whether in chess a bank or an increment replaces the move time
    tunes_with_shared_params = True  # whether a `--set` with no name reaches a tuning's opponents

    def finder(self, asked: Finder) -> Finder:
        """Return the rules that find a bot's files, main file and recipe."""
        return asked

    def game_hash(self, game: Game) -> str | None:
        """Return the hash by which a resume recognises a game that is a file."""
        from referee.bots.game_files import game_hash

        return game_hash(game)

    def intake(self) -> "Intake":
        """Return the rules that make entries of the paths that a contest or league lists."""
        from referee.bots.finding.intake import Intake

        return Intake()

    def entry_folder(self, name: str) -> str:
        """Return how the name of an entrant's folder in entries/ begins."""
        return address(name)

    def undo_writes(
        self, source: Source, snapshot: Snapshot, digest: str, out: Path
    ) -> Source | None:
        """Return a bot as it joined the run, if only the run itself has changed its folder."""
        return None

    def is_unkept_sample(self, digest: str) -> bool:
        """Return whether this is the hash of a sample bot that a run may have kept no copy of."""
        return False

    def repeats(self) -> Repeats[Any]:
        """Return a new counter of the sets that a match or contest has played before."""
        return Repeats()

    def no_pairs(self) -> PairCounts:
        """Return a match's evidence before its first pair. Its class works out the intervals."""
        return PairCounts()

    def match_counts(self, wins: int, draws: int, losses: int, both_lost: int) -> Sequence[int]:
        """Return a match's wins, draws and losses, where both bots forfeited `both_lost` games."""
        return wins, draws, losses

    def evidence(
        self, ranks: Sequence[int], forfeits: Sequence[object], seat: int, other: int
    ) -> float:
        """Return what one game shows of `seat`'s strength against `other`: 1, ½ or 0."""
        return evidence(ranks, forfeits, seat, other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Edition) and self.format == other.format

    def __hash__(self) -> int:
        return hash(self.format)


CURRENT = Edition()
RUN_FORMATS = (CURRENT.format, *_OLDER)


def edition_of(format: str) -> Edition:
    """Return the edition for the `format` in a run.yaml."""
    if format == CURRENT.format:
        return CURRENT
    return cast(Edition, import_module(_OLDER[format]).EDITION)
