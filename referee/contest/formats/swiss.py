"""The Swiss format. `swiss_pairing.py` chooses who meets in each round."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations

from referee.contest.formats.interface import Format, Matchup, key
from referee.contest.formats.match import Match
from referee.contest.formats.standings import Criterion, Performance, Progress
from referee.contest.formats.swiss_pairing import History, swiss_pairs, swiss_tables
from referee.runs.tally import round_points


@dataclass(frozen=True)
class Swiss(Format):
    """A fixed number of rounds, in each of which bots with similar points meet."""

    format = "swiss"
    picture = "rounds"
    points = Criterion("points", "Match points", "Points", "match points")
    criteria = (
        points,
        Criterion("buchholz", "Buchholz", "Buchholz", "Buchholz (the opponents' match points)"),
        Criterion(
            "sonneborn_berger",
            "Sonneborn–Berger",
            "S-B",
            "Sonneborn-Berger (the match points of opponents beaten, and half for a draw)",
        ),
        Criterion("game_points", "Game points", "Game pts", "game points"),
    )
    head_to_head = False

    rounds: int | None = key(None, lambda node: node.integer(1, 1000))

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        rounds = self._rounds(entrants)
        return rounds, rounds * (entrants // table)

    def pair(self, progress: Progress, round: int) -> list[Matchup]:
        rounds_after = self._rounds(len(progress.entrants)) - round
        table = self.table_for(len(progress.present))
        if rounds_after < 0 or table is None:
            return []
        points = {line.name: line.points for line in self.standings(progress) if not line.status}
        history = History(match.players for match in progress.matches)
        for entry in progress.late:
            history.byes[entry.name] += entry.round - 1  # the rounds that it missed count as byes
        if self.table > 2:
            tables = swiss_tables(list(points), points, history, table)
        else:
            tables = swiss_pairs(list(points), points, history, rounds_after)
        return [Matchup(players) for players in tables]

    def performances(self, progress: Progress) -> dict[str, Performance]:
        points, buchholz, berger = (dict.fromkeys(progress.entrants, 0.0) for _ in range(3))
        meetings = []
        byes: Counter[str] = Counter()
        tables: Counter[str] = Counter()
        for match in progress.counting:
            if match.due:
                continue
            if match.is_bye:
                byes.update(match.players)
                continue
            tables.update(match.players)
            weight = 1 / (len(match.players) - 1)
            for bot, other, result in _pairwise_results(match):
                points[bot] += weight * result
                meetings.append((bot, other, weight, result))
        for bot, count in byes.items():
            points[bot] += count * self.bye_points(points[bot], tables[bot])
        for bot, other, weight, result in meetings:
            buchholz[bot] += weight * points[other]
            berger[bot] += weight * result * points[other]
        performances = {}
        for name, total in progress.totals.items():
            values = points[name], buchholz[name], berger[name], total.points
            performances[name] = Performance(points[name], tuple(map(round_points, values)))
        return performances

    def match_points(self, match: Match) -> Mapping[str, float]:
        if self.table == 2 or match.due or match.is_bye:
            return {}
        earned = dict.fromkeys(match.players, 0.0)
        for bot, _, result in _pairwise_results(match):
            earned[bot] += result / (len(match.players) - 1)
        return earned

    def bye_points(self, points: float, tables: int) -> float:
        """Return what a bye is worth to a bot that has `points` from `tables` matches.

        Head to head it is a win. Beating a whole table is rare, so at larger tables it is the bot's
        average so far.
        """
        if self.table == 2:
            return 1
        return points / tables if tables else 0.5

    def _rounds(self, entrants: int) -> int:
        """Return the number of rounds. The default is enough to leave only one bot unbeaten."""
        return self.rounds or max(1, (entrants - 1).bit_length())


def _pairwise_results(match: Match) -> Iterator[tuple[str, str, float]]:
    """Yield (bot, opponent, result), where more game points is 1, as many ½, and fewer 0."""
    earned = zip(match.players, match.points, strict=True)
    for (bot, own), (other, theirs) in permutations(earned, 2):
        # Two bots that forfeit every game have not earned a draw.
        drawn = own == theirs > 0
        yield bot, other, 0.5 if drawn else own > theirs
