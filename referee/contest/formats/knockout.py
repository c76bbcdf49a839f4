"""The knockout formats: single and double elimination."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from referee.base.yaml_node import Node
from referee.contest.formats.bracket import (
    BracketBuilder,
    Feed,
    Slot,
    fill_bracket,
    losers,
    winners,
)
from referee.contest.formats.groups import seed_groups_apart
from referee.contest.formats.interface import Format, Matchup, Size, key
from referee.contest.formats.match import Absence, Decider, Match, sole_best
from referee.contest.formats.standings import Criterion, Performance, Progress, Standing
from referee.runs.sets import whole_sets

# By the number of rounds left to play.
_ROUND_TITLES = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}


@dataclass(frozen=True)
class Knockout(Format):
    """A format in which a bracket pairs the bots, and every match has a winner."""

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
        """Build the empty bracket for two or more entrants, each slot after those that feed it."""

    @property
    def extra_games(self) -> int:
        return 2 * self.extra_sets

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        slots = _cached_slots(self, entrants)
        certain = [slot.round for slot in slots if slot.seats == 2 and not slot.if_needed]
        return max(certain), len(certain)

    def size(self, entrants: int) -> Size:
        possible = sum(slot.seats == 2 for slot in _cached_slots(self, entrants))
        longest = whole_sets(self.games, 2) + self.extra_games
        return super().size(entrants)._replace(most_games=possible * longest)

    def last_round(self, entrants: int) -> int:
        return max((slot.round for slot in _cached_slots(self, entrants)), default=1)

    def seed_entrants(self, advancing: Sequence[Standing]) -> list[str]:
        """Seed by rank. After a group stage, keep the bots of each group apart."""
        if advancing and advancing[0].group:
            return seed_groups_apart(advancing)
        return super().seed_entrants(advancing)

    def bracket(self, progress: Progress) -> list[Slot]:
        slots = _cached_slots(self, len(progress.entrants))
        return fill_bracket(slots, progress.entrants, progress.matches)

    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        slots = [slot for slot in self.bracket(progress) if slot.round == round and slot.seats]
        return [Matchup(slot.players, slot.id) for slot in slots]

    def decide_winner(
        self, match: Match, absences: Sequence[Absence], seeds: Mapping[str, int]
    ) -> Match:
        """Name the winner by the first test that separates the players, or else by seed."""
        tallies = match.tallies
        disqualified = {absence.name for absence in absences if absence.disqualified}
        # A withdrawal after the last game of the match does not undo it.
        gave_walkover = {absence.name for absence in absences if tallies[absence.name].walkovers}
        extended = len(match.results) > whole_sets(self.games, 2)
        tests: dict[Decider, dict[str, float]] = {
            "disqualification": {name: name not in disqualified for name in tallies},
            "walkover": {name: name not in gave_walkover for name in tallies},
            "extra sets" if extended else "points": {n: t.points for n, t in tallies.items()},
            "forfeits": {name: -tally.forfeits for name, tally in tallies.items()},
            "score": {name: tally.rounded_score for name, tally in tallies.items()},
        }
        for decider, values in tests.items():
            if (winner := sole_best(values)) is not None:
                return replace(match, winner=winner, decided_by=decider)
        return replace(match, winner=min(tallies, key=seeds.__getitem__), decided_by="seed")

    def performances(self, progress: Progress) -> dict[str, Performance]:
        """Rank bots by the round in which they went out. Those still in share first place."""
        bracket = self.bracket(progress)
        second_chances = {f.slot for slot in bracket for f in slot.feeds if f.outcome == "loser"}
        out_in_round = dict.fromkeys(progress.entrants, float("inf"))
        won = dict.fromkeys(out_in_round, 0)
        for slot in bracket:
            match = slot.match
            if match is None or match.winner is None or match.is_bye:
                continue
            won[match.winner] += 1
            if slot.side == "third-place":
                # This match is in the final's round, but its players rank below both finalists.
                out_in_round[match.winner] = slot.round - 0.25
                out_in_round[match.loser] = slot.round - 0.5
            elif slot.id not in second_chances:
                out_in_round[match.loser] = slot.round
        return {name: Performance(won[name], (out_in_round[name],)) for name in out_in_round}


@lru_cache(maxsize=16)
def _cached_slots(stage: Knockout, entrants: int) -> list[Slot]:
    return stage.slots(entrants) if entrants > 1 else []


@dataclass(frozen=True)
class SingleElimination(Knockout):
    """A knockout in which one lost match puts a bot out."""

    format = "single-elimination"

    third_place: bool = key(False, Node.flag)

    def slots(self, entrants: int) -> list[Slot]:
        builder = BracketBuilder()
        columns = builder.add_winners_side(entrants, _round_title)
        if self.third_place and entrants >= 4:
            builder.add("T", "third-place", "Third place", losers(columns[-2]))
        return list(builder.slots.values())


def _round_title(column: int, columns: int) -> str:
    to_go = columns - column
    return _ROUND_TITLES.get(to_go, f"Round of {1 << to_go}")


@dataclass(frozen=True)
class DoubleElimination(Knockout):
    """A knockout with a losers' side, so that it takes two lost matches to put a bot out."""

    format = "double-elimination"

    def slots(self, entrants: int) -> list[Slot]:
        builder = BracketBuilder()
        columns = builder.add_winners_side(entrants, _winners_title)
        champions = [*winners(columns[-1]), _add_losers_side(builder, columns)]
        final = builder.add("F1", "final", "Grand final", champions)
        reset = builder.add("F2", "final", "Reset", losers([final]) + winners([final]), column=1)
        builder.slots[reset.id] = replace(reset, if_needed=True)
        return list(builder.slots.values())


def _add_losers_side(builder: BracketBuilder, winners_columns: list[list[Slot]]) -> Feed:
    """Add the losers' side, and return the feed that brings its champion to the final.

    Its columns alternate: the survivors play each other, and then play the bots that have just
    dropped from the winners' side.
    """
    last = 2 * len(winners_columns) - 3
    feeds = losers(winners_columns[0])
    for column in range(last + 1):
        title = "Losers' final" if column == last else f"Losers' round {column + 1}"
        if column % 2 == 0:
            upper, lower = feeds[::2], feeds[1::2]
        else:
            upper, lower = losers(winners_columns[(column + 1) // 2]), feeds
        if column % 4 == 1:
            upper.reverse()  # so that those who drop do not at once meet a bot that they beat
        feeds = winners(builder.add_column("losers", column, title, upper, lower))
    return feeds[0]


def _winners_title(column: int, columns: int) -> str:
    return "Winners' final" if column == columns - 1 else f"Winners' round {column + 1}"
