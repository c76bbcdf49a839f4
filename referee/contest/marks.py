"""A benchmark's marks: each entrant's share of the points against a baseline, and who passed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.base.text import plural
from referee.contest.edition import ContestEdition
from referee.contest.formats.benchmark import share_of_set
from referee.contest.formats.interface import Baseline
from referee.contest.formats.standings import latest_matches
from referee.contest.rating import StageGames, played_sets
from referee.runs.sets import whole_sets
from referee.stats.intervals import Z95, Z99, Share, estimate_share
from referee.stats.pass_mark import is_in_doubt, sequential_share

# Marks count as fair when only scores within this distance of the pass mark are in doubt.
FAIR_MARGIN = 0.05
_MOST_NAMED = 8


@dataclass(frozen=True)
class Marks:
    """Every entrant's result against one baseline.

    An entrant that has not played a whole set has no share.
    """

    baseline: Baseline
    games: int  # in each match, or the most if it is sequential
    shares: Mapping[str, Share]
    sets: Mapping[str, int]  # how many each entrant played, not counting repeats
    repeating: set[str]  # the entrants for which at least half of the sets were repeats
    played: Mapping[str, int]  # how many games each entrant played
    is_sequential: bool = False

    @property
    def confidence(self) -> str:
        """How wide the intervals are."""
        return "99%" if self.is_sequential else "95%"

    def passed(self, name: str) -> bool | None:
        """Whether an entrant reached the pass mark, or None if there is no pass mark."""
        mark = self.baseline.mark
        return None if mark is None else name in self.shares and self.shares[name].score >= mark

    def is_in_doubt(self, name: str) -> bool:
        """Whether the pass mark lies inside an entrant's interval. A mark of 0 never does."""
        mark, share = self.baseline.mark, self.shares.get(name)
        return bool(mark and share and is_in_doubt(share, mark))

    @property
    def in_doubt(self) -> list[str]:
        """The entrants whose pass or failure may be down to luck."""
        return [name for name in self.shares if self.is_in_doubt(name)]

    @property
    def fair_games(self) -> int | None:
        """How many games a match needs for only scores near the pass mark to be in doubt.

        It is None if nobody is in doubt, or if more games would only be repeats.
        """
        shares = [self.shares[name] for name in self.in_doubt if name not in self.repeating]
        if not shares:
            return None
        margin = FAIR_MARGIN * (Z95 / Z99 if self.is_sequential else 1)
        return max(self.games, 2 * max(share.sets_for(margin) for share in shares))

    @property
    def note(self) -> str | None:
        """A warning that names the entrants in doubt and says what would help, if there are any."""
        if not (names := self.in_doubt):
            return None
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED:,} more"]
        return (
            f"The pass mark against {self.baseline.name} lies inside the {self.confidence}"
            f" interval of {plural(len(self.in_doubt), 'bot')} ({', '.join(names)}), so luck may"
            f" have decided who passed. {self._advice()}"
        )

    def _advice(self) -> str:
        margin = f"{100 * FAIR_MARGIN:.0f} percentage points of the mark"
        if (games := self.fair_games) is None:
            return "More games would not help, as they repeat each other; give it more deals."
        if self.is_sequential:
            return (
                f"Play stops at {self.games:,} games. Until the next stage begins, you can raise"
                " max_games and resume."
            )
        if games == self.games:
            return f"There are enough games: only scores within {margin} are in doubt."
        return (
            f"About {games:,} games a match, not {self.games:,}, would make the marks fair:"
            f" only scores within {margin} would be in doubt."
        )

    def to_json(self) -> dict[str, Any]:
        """Return the marks as an item of a stage's `yardsticks` in `--json`."""
        scores = [
            {
                "name": name,
                "score": share.score,
                "low": share.low,
                "high": share.high,
                "sets": self.sets[name],
                "games": self.played[name],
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


def marks_of(stage: StageGames, edition: ContestEdition) -> list[Marks]:
    """Work out the marks against each of a stage's baselines."""
    if not stage.settings.baselines:
        return []
    distinct: dict[tuple[int, int], list[float]] = defaultdict(list)
    repeats: dict[tuple[int, int], list[float]] = defaultdict(list)
    settings, stage = stage.settings, stage._replace(matches=latest_matches(stage.matches))
    estimate = sequential_share if settings.is_sequential else estimate_share
    matches = {(match.round, match.number): match for match in stage.matches}
    for each in played_sets([stage], edition):
        name, games = matches[each.match].players[0], each.games
        if len(games) == 2 and (edition.scores_repeats or not each.is_repeat):
            shares = repeats if each.is_repeat else distinct
            shares[each.match].append(share_of_set(name, games))
    found = []
    for baseline in settings.baselines:
        own = {
            match.players[0]: (distinct[place], repeats[place], len(match.played))
            for place, match in matches.items()
            if match.players[1] == baseline.bot and place in distinct
        }
        found.append(
            Marks(
                baseline,
                whole_sets(settings.games, 2) + settings.extra_games,
                {name: estimate(sets, again) for name, (sets, again, _) in own.items()},
                {name: len(sets) for name, (sets, _, _) in own.items()},
                {name for name, (sets, _, played) in own.items() if 2 * len(sets) <= played // 2},
                {name: played for name, (_, _, played) in own.items()},
                settings.is_sequential,
            )
        )
    return found
