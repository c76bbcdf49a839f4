"""How runs of the format referee-run/2 differ from today's."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from referee.bots.copies.snapshot import Snapshot
from referee.bots.finding.finder import Finder
from referee.bots.source import Source
from referee.contest.edition import ContestEdition
from referee.contest.formats.benchmark import Benchmark
from referee.contest.formats.interface import Format
from referee.contest.roster.owners import PeopleIndex
from referee.contest.roster.people import Roster
from referee.editions.second_bots import SecondFinder, without_its_writes
from referee.editions.second_roster import SECOND_TITLES, SecondPeopleIndex
from referee.games import Game
from referee.games.catalog import module_file
from referee.stats.elo import Estimate, bounded_estimate, estimate
from referee.stats.evidence import PairCounts
from referee.stats.intervals import t_over_z
from referee.stats.rating import RatedSet, Rating

_FEWEST_SHARED_DEALS = 5


class _NormalPairCounts(PairCounts):
    """A match's evidence, with the normal interval however short the match is."""

    def estimate(self) -> Estimate:
        return estimate(self.pairs)

    def bounded_estimate(self) -> Estimate:
        return bounded_estimate(self.pairs)


class SecondEdition(ContestEdition):
    """The rules of referee 0.2."""

    format = "referee-run/2"
    scores_repeats = False
    notes_published_deals = False
    roster_titles = SECOND_TITLES
    trusts_guesses = True
    scores_baseline_forfeits = True
    has_gradebook = False
    has_chess_clock = False
    tunes_with_shared_params = False

    def people_index(self, roster: Roster) -> PeopleIndex:
        return SecondPeopleIndex(roster)

    def asked_stage(self, stage: Format) -> Format:
        """Give a benchmark with no `games` the 20 that any other stage has."""
        if not stage.is_sequential:
            return stage
        return replace(Benchmark(**vars(stage)), games=Benchmark.games, max_games=None)

    def finder(self, asked: Finder) -> Finder:
        return SecondFinder(**vars(asked))

    def game_hash(self, game: Game) -> str:
        return sha256(module_file(game).read_bytes()).hexdigest()

    def undo_writes(
        self, source: Source, snapshot: Snapshot, digest: str, out: Path
    ) -> Source | None:
        return without_its_writes(source, snapshot, digest, out)

    def no_pairs(self) -> PairCounts:
        return _NormalPairCounts()

    def ratings(self, sets: Sequence[RatedSet], stages: Sequence[Format]) -> list[Rating]:
        """Rate the bots without repeated games, with intervals from a bootstrap."""
        from referee.editions.second_ratings import bootstrapped  # it loads numpy

        distinct = [each for each in sets if not each.is_repeat]
        shapes = {}
        for index, stage in enumerate(stages):
            deals = len({each.number for each in distinct if each.stage == index})
            if stage.shares_deals and (shape := self.shared_deal_shape(stage, deals)):
                shapes[index] = shape
        return bootstrapped(distinct, shapes)

    def shared_deal_shape(self, stage: Format, deals: int) -> float | None:
        """Return the gamma shape for the weights of a stage's deals, or None to weigh sets apart.

        Weights of shape a give a mean the variance v / (deals · a + 1), where v is the deals' own,
        so this shape widens an interval to Student's t.
        """
        if deals < _FEWEST_SHARED_DEALS:
            return None
        return ((deals - 1) / t_over_z(deals - 1) ** 2 - 1) / deals


EDITION = SecondEdition()
