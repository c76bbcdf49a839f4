"""The gauntlet format, which tests one bot against a list of opponents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from referee.contest.formats.interface import Format, Matchup
from referee.contest.formats.standings import (
    Criterion,
    Performance,
    Progress,
    head_to_head_results,
    mean,
)
from referee.runs.tally import round_points


@dataclass(frozen=True)
class Gauntlet(Format):
    """The first bot meets each of the others.

    It plays more games than they do, so bots are ranked by their share of the points.
    """

    format = "gauntlet"
    criteria: ClassVar[tuple[Criterion, ...]] = (
        Criterion("share", "Share", "Share", "share of the points", is_share=True),
        Criterion("head_to_head", "Head to head", "H2H", "points a game among those level"),
        Criterion("score", "Mean score", "Mean score", "mean score"),
    )
    shares_deals = True
    names_champion = False  # the others never meet

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        return 1, entrants - 1

    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        others = progress.entrants[1:] if round == 1 else ()
        return [Matchup((progress.entrants[0], other)) for other in others]

    def performances(self, progress: Progress) -> dict[str, Performance]:
        totals = progress.totals
        shares = {name: mean(total.points, total.games) for name, total in totals.items()}
        gained, games = head_to_head_results(progress.counting, shares)
        performances = {}
        for name, total in totals.items():
            head_to_head = mean(gained[name], games[name])
            score = mean(total.score, total.scored_games)
            performances[name] = Performance(
                total.points, (shares[name], round_points(head_to_head), round_points(score))
            )
        return performances

    def required_entrants(self, entrants: Sequence[str]) -> Sequence[str]:
        return entrants[:1]

    def note(self, entrants: Sequence[str]) -> str | None:
        if len(entrants) <= 2:
            return None
        return f"{entrants[0]} plays every match, so ranks go by share of the points."
