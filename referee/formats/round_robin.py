"""Everyone meets everyone, in one round."""

from dataclasses import dataclass
from math import comb

from referee.formats.interface import Format, Lineup
from referee.formats.match import tidy
from referee.formats.round_robin_tables import round_robin, round_robin_size
from referee.formats.standings import GAME_POINTS, Criterion, Merit, Progress, among_equals

MOST_PAIRINGS = 1_000_000


@dataclass(frozen=True)
class RoundRobin(Format):
    format = "round-robin"
    picture = "crosstable"
    criteria = (
        GAME_POINTS,
        Criterion("head_to_head", "Head to head", "H2H", "points in the games among those level"),
        Criterion("score", "Total score", "Score", "total score"),
    )
    head_to_head = False
    shares_deals = True

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        return 1, round_robin_size(entrants, table)

    def pair(self, progress: Progress, round: int) -> list[Lineup]:
        # An empty seat would cost a whole table its games, so tables are seated without it.
        field = progress.present if self.table > 2 else progress.entrants
        table = self.table_for(len(field))
        if round > 1 or table is None:
            return []
        return [Lineup(players) for players in round_robin(field, table)]

    def merits(self, progress: Progress) -> dict[str, Merit]:
        return points_merits(progress)

    def refusal(self, entrants: int) -> str | None:
        too_many = comb(entrants, 2) > MOST_PAIRINGS
        return "too many to all meet; make it a swiss" if too_many else None


def points_merits(progress: Progress) -> dict[str, Merit]:
    points = {name: tidy(total.points) for name, total in progress.totals.items()}
    gained, _ = among_equals(progress.counting, points)
    return {
        name: Merit(points[name], (points[name], gained[name], total.score))
        for name, total in progress.totals.items()
    }
