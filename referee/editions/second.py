"""How runs of the format referee-run/2 differ from today's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from referee.bots.finding.finder import Finder
from referee.editions import Edition
from referee.editions.second_bots import SecondFinder
from referee.stats.elo import Estimate, bounded_estimate, estimate, t_over_z
from referee.stats.evidence import PairCounts
from referee.stats.rated_sets import RatedSet
from referee.stats.rating import Rating

if TYPE_CHECKING:
    from referee.contest.formats.interface import Format

_FEWEST_SHARED_DEALS = 5


class _NormalPairCounts(PairCounts):
    """Even the shortest match has the normal interval."""

    def estimate(self) -> Estimate:
        return estimate(self.pairs)

    def bounded_estimate(self) -> Estimate:
        return bounded_estimate(self.pairs)


class SecondEdition(Edition):
    format = "referee-run/2"
    knows_alias_titles = False
    scores_repeats = False

    def finder(self, asked: Finder) -> Finder:
        return SecondFinder(**vars(asked))

    def no_pairs(self) -> PairCounts:
        return _NormalPairCounts()

    def ratings(self, sets: Sequence[RatedSet], stages: Sequence["Format"]) -> list[Rating]:
        """Repeats are left out, and the intervals come from a bootstrap."""
        from referee.editions.second_ratings import bootstrapped  # it loads numpy

        distinct = [each for each in sets if not each.is_repeat]
        shapes = {}
        for index, stage in enumerate(stages):
            deals = len({each.number for each in distinct if each.stage == index})
            if stage.shares_deals and (shape := self.shared_deal_shape(stage, deals)):
                shapes[index] = shape
        return bootstrapped(distinct, shapes)

    def shared_deal_shape(self, stage: "Format", deals: int) -> float | None:
        """The gamma shape of the weights of a stage's deals, or None to weigh its sets apart.

        Weights of shape a give a mean the variance v / (deals · a + 1), where v is the deals' own,
        so this shape widens an interval to Student's t.
        """
        if deals < _FEWEST_SHARED_DEALS:
            return None
        return ((deals - 1) / t_over_z(deals - 1) ** 2 - 1) / deals


EDITION = SecondEdition()
