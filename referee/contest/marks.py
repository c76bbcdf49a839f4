"""What a benchmark's games say of each entrant against each baseline, and how surely."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.base.text import plural
from referee.contest.formats.interface import Baseline
from referee.contest.rating import RatedStage, played_sets
from referee.editions import Edition
from referee.games.scoring import score_game
from referee.runs.sets import whole_sets
from referee.stats.share import Share, share_of

# Marks are fair when every score that is this far from the pass mark has its interval clear of it.
FAIR_MARGIN = 0.05
_MOST_NAMED = 8


@dataclass(frozen=True)
class Marks:
    """Against one baseline. An entrant that has not played a whole set has no share."""

    baseline: Baseline
    games: int  # in each match
    shares: Mapping[str, Share]
    sets: Mapping[str, int]  # without repeats
    repeating: set[str]  # the entrants of whose sets most were repeats

    def passed(self, name: str) -> bool | None:
        """None if there is no pass mark."""
        mark = self.baseline.mark
        return None if mark is None else name in self.shares and self.shares[name].score >= mark

    def is_in_doubt(self, name: str) -> bool:
        """Whether the pass mark lies inside its interval. Nobody can miss a mark of 0."""
        mark, share = self.baseline.mark, self.shares.get(name)
        return bool(mark and share and share.low <= mark <= share.high)

    @property
    def in_doubt(self) -> list[str]:
        return [name for name in self.shares if self.is_in_doubt(name)]

    @property
    def fair_games(self) -> int | None:
        """For a match. None if no pass is in doubt, or if more games would only be repeats."""
        shares = [self.shares[name] for name in self.in_doubt if name not in self.repeating]
        if not shares:
            return None
        return max(self.games, 2 * max(share.sets_for(FAIR_MARGIN) for share in shares))

    @property
    def note(self) -> str | None:
        if not (names := self.in_doubt):
            return None
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED:,} more"]
        return (
            f"The pass mark against {self.baseline.name} lies inside the 95% interval of"
            f" {plural(len(self.in_doubt), 'bot')} ({', '.join(names)}), so luck may have"
            f" decided who passed. {self._advice()}"
        )

    def _advice(self) -> str:
        margin = f"{100 * FAIR_MARGIN:.0f} percentage points of the mark"
        if (games := self.fair_games) is None:
            return "More games would not help, as they repeat each other; give it more deals."
        if games == self.games:
            return f"There are enough games: only scores within {margin} are in doubt."
        return (
            f"About {games:,} games a match, not {self.games:,}, would make the marks fair:"
            f" only scores within {margin} would be in doubt."
        )

    def to_json(self) -> dict[str, Any]:
        scores = [
            {
                "name": name,
                "score": share.score,
                "low": share.low,
                "high": share.high,
                "sets": self.sets[name],
                "passed": self.passed(name),
                "in_doubt": self.is_in_doubt(name),
            }
            for name, share in self.shares.items()
        ]
        return {
            "name": self.baseline.name,
            "bot": self.baseline.bot,
            "mark": self.baseline.mark,
            "fair_games": self.fair_games,
            "scores": scores,
        }


def marks_of(stage: RatedStage, edition: Edition) -> list[Marks]:
    """For each of the stage's baselines."""
    if not stage.settings.baselines:
        return []
    distinct: dict[tuple[int, int], list[float]] = defaultdict(list)
    repeats: dict[tuple[int, int], list[float]] = defaultdict(list)
    matches = {(match.round, match.number): match for match in stage.matches}
    for each in played_sets([stage], edition):
        name, games = matches[each.match].players[0], each.games
        if len(games) == 2 and (edition.scores_repeats or not each.is_repeat):
            earned = (score_game(g.ranks, g.forfeited)[g.players.index(name)] for g in games)
            shares = repeats if each.is_repeat else distinct
            shares[each.match].append(sum(seat.points for seat in earned) / 2)
    found = []
    for baseline in stage.settings.baselines:
        own = {
            match.players[0]: (distinct[place], repeats[place], len(match.played) // 2)
            for place, match in matches.items()
            if match.players[1] == baseline.bot and place in distinct
        }
        found.append(
            Marks(
                baseline,
                whole_sets(stage.settings.games, 2),
                {name: share_of(sets, again) for name, (sets, again, _) in own.items()},
                {name: len(sets) for name, (sets, _, _) in own.items()},
                {name for name, (sets, _, played) in own.items() if 2 * len(sets) <= played},
            )
        )
    return found
