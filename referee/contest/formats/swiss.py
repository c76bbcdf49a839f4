"""A fixed number of rounds, in each of which like scores meet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from referee.contest.formats.interface import Format, Matchup, key
from referee.contest.formats.match import Match
from referee.contest.formats.standings import Criterion, Performance, Progress
from referee.contest.formats.swiss_pairing import History, swiss_pairs, swiss_tables
from referee.runs.tally import round_points


@dataclass(frozen=True)
class Swiss(Format):
    format = "swiss"
    picture = "rounds"
    points = Criterion("points", "Points", "Points", "match points")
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
            history.byes[entry.name] += entry.round - 1  # it has sat out enough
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
            for bot, other, result in _results(match):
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

    def bye_points(self, points: float, tables: int) -> float:
        """A win is rare at a larger table, so there a bye is worth what the bot earns at one."""
        if self.table == 2:
            return 1
        return points / tables if tables else 0.5

    def _rounds(self, entrants: int) -> int:
        """By default, enough to leave one bot unbeaten."""
        return self.rounds or max(1, (entrants - 1).bit_length())


def _results(match: Match) -> Iterator[tuple[str, str, float]]:
    """Each bot's result against each opponent, by their game points."""
    earned = zip(match.players, match.points, strict=True)
    for (bot, own), (other, theirs) in permutations(earned, 2):
        # Two bots that forfeit every game have not earned a draw.
        drawn = own == theirs > 0
        yield bot, other, 0.5 if drawn else own > theirs
