"""What the elimination formats share: every match has a winner, and a bracket pairs them."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from referee.contest.formats.bracket import Slot, fill_bracket
from referee.contest.formats.groups import seed_groups_apart
from referee.contest.formats.interface import Format, Matchup, Size, key
from referee.contest.formats.match import Absence, Decider, Match, sole_best
from referee.contest.formats.standings import Criterion, Performance, Progress, Standing
from referee.runs.sets import whole_sets


@dataclass(frozen=True)
class Knockout(Format):
    picture = "bracket"
    criteria = (Criterion("round", "Round", "Round", "the round reached"),)
    points = Criterion("points", "Matches won", "Won", "matches won")
    deciders: ClassVar[Mapping[str, str]] = {
        "extra sets": "in extra sets",
        "forfeits": "on fewer forfeits",
        "score": "on total score",
        "seed": "as the higher seed",
        "walkover": "by walkover",
        "disqualification": "by disqualification",
    }

    extra_sets: int = key(10, lambda node: node.integer(0, 1000))

    @abstractmethod
    def slots(self, entrants: int) -> list[Slot]:
        """The empty bracket for two or more, each slot after those that feed it."""

    @property
    def extra_games(self) -> int:
        return 2 * self.extra_sets

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        slots = _slots(self, entrants)
        certain = [slot.round for slot in slots if slot.seats == 2 and not slot.if_needed]
        return max(certain), len(certain)

    def size(self, entrants: int) -> Size:
        possible = sum(slot.seats == 2 for slot in _slots(self, entrants))
        longest = whole_sets(self.games, 2) + self.extra_games
        return super().size(entrants)._replace(most_games=possible * longest)

    def last_round(self, entrants: int) -> int:
        return max((slot.round for slot in _slots(self, entrants)), default=1)

    def seeded(self, field: Sequence[Standing]) -> list[str]:
        return seed_groups_apart(field) if field and field[0].group else super().seeded(field)

    def bracket(self, progress: Progress) -> list[Slot]:
        slots = _slots(self, len(progress.entrants))
        return fill_bracket(slots, progress.entrants, progress.matches)

    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        slots = [slot for slot in self.bracket(progress) if slot.round == round and slot.seats]
        return [Matchup(slot.players, slot.id) for slot in slots]

    def settle(self, match: Match, absences: Sequence[Absence], seeds: Mapping[str, int]) -> Match:
        tallies = match.tallies
        banned = {absence.name for absence in absences if absence.disqualified}
        # A withdrawal after the last game of the match does not undo it.
        walked = {absence.name for absence in absences if tallies[absence.name].walkovers}
        extended = len(match.results) > whole_sets(self.games, 2)
        tests: dict[Decider, dict[str, float]] = {
            "disqualification": {name: name not in banned for name in tallies},
            "walkover": {name: name not in walked for name in tallies},
            "extra sets" if extended else "points": {n: t.points for n, t in tallies.items()},
            "forfeits": {name: -tally.forfeits for name, tally in tallies.items()},
            "score": {name: tally.tidy_score for name, tally in tallies.items()},
        }
        for decider, values in tests.items():
            if (winner := sole_best(values)) is not None:
                return replace(match, winner=winner, decided_by=decider)
        return replace(match, winner=min(tallies, key=seeds.__getitem__), decided_by="seed")

    def performances(self, progress: Progress) -> dict[str, Performance]:
        """The later a bot goes out, the higher it ranks. Those still in share the top."""
        bracket = self.bracket(progress)
        second_chances = {f.slot for slot in bracket for f in slot.feeds if f.outcome == "loser"}
        lasted = dict.fromkeys(progress.entrants, float("inf"))
        won = dict.fromkeys(lasted, 0)
        for slot in bracket:
            match = slot.match
            if match is None or match.winner is None or match.is_bye:
                continue
            won[match.winner] += 1
            if slot.side == "third-place":
                # It is played beside the final, but both of its players rank below the finalists.
                lasted[match.winner] = slot.round - 0.25
                lasted[match.loser] = slot.round - 0.5
            elif slot.id not in second_chances:
                lasted[match.loser] = slot.round
        return {name: Performance(won[name], (lasted[name],)) for name in lasted}


@lru_cache(maxsize=16)
def _slots(stage: Knockout, entrants: int) -> list[Slot]:
    return stage.slots(entrants) if entrants > 1 else []
