"""Keeps the score of a match as its games finish, and decides when its SPRT stops.

Games are counted a whole set at a time, in the order of the schedule, so the result does not depend
on the order in which they finish.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import fsum
from pathlib import Path
from zlib import crc32

from referee.games.scoring import Result, score_game
from referee.runs.deals.results import DealTallies
from referee.runs.edition import Edition
from referee.runs.folder.rows import Row
from referee.runs.matches.bot_stats import StatTally, TimeTally
from referee.runs.matches.record import MatchRecord
from referee.runs.matches.result import BotFigures, MatchResult, WinsDrawsLosses
from referee.runs.matches.verdict import SprtResult, SprtStop
from referee.runs.result import Forfeits, count_forfeits
from referee.stats.evidence import FieldSums, SetEvidence, Totals
from referee.stats.repeats import MOST_IN_A_ROW, Repeats
from referee.stats.sprt import Sprt

_COMPACT_EVERY_GAMES = 256

MeanPoints = tuple[float, float]  # each rival's mean points over one set


class SetScorer:
    """Scores a match's sets in order, and picks out those that count as evidence."""

    def __init__(self, record: MatchRecord) -> None:
        self._edition = record.settings.edition
        self.repeats: Repeats[MeanPoints] = self._edition.repeats()
        self.no_evidence: SetEvidence = FieldSums() if record.field else self._edition.no_pairs()
        self.totals = Totals()
        self._rivals = [player.name for player in record.players]
        self._originals = record.field.originals if record.field else None

    def score_set(self, games: Sequence[Row]) -> Sequence[MeanPoints]:
        """Score the next set, and return the points of each set that now becomes evidence.

        That is usually just this set. A repeat gives none. The first set to differ on a deal also
        brings in the earlier repeats on that deal.
        """
        deal = games[0].deal
        if self._originals:
            # Other opponents or seats bring other moves, which does not show that the bots vary.
            # So the same deal at a different table counts as a different deal.
            table = [self._originals.get(name, "") for name in games[0].players]
            deal ^= crc32(repr(table).encode()) << 31
        points = mean_points(games, self._rivals, self._edition)
        self.totals = self.totals.plus(*points)
        return self.repeats.add(deal, tuple([game.moves for game in games]), points)


def mean_points(games: Sequence[Row], rivals: Sequence[str], edition: Edition) -> MeanPoints:
    """Return each rival's mean points over one set.

    The set is a pair of games between the rivals, or each one's games against a field.
    """
    if len(games) == 2:
        game, swapped = games
        points = edition.evidence(game.ranks, game.departures, 0, 1)
        points += edition.evidence(swapped.ranks, swapped.departures, 1, 0)
        return _intern_points(points / 2, 1 - points / 2)
    totals = [0.0, 0.0]
    for number, game in enumerate(games):
        side = game.players.index(rivals[number % 2])
        totals[number % 2] += score_game(game.ranks, game.departures)[side].points
    return _intern_points(2 * totals[0] / len(games), 2 * totals[1] / len(games))


@lru_cache(maxsize=4096)
def _intern_points(first: float, second: float) -> MeanPoints:
    """Return one shared tuple for equal points, to save memory: `Repeats` keeps one a set."""
    return first, second


# How a game ended: the players, the side that moved first, the ranks and the forfeits.
_Ending = tuple[tuple[str, ...], int | None, tuple[int, ...], tuple[str | None, ...]]


def _results_of(name: str, endings: Mapping[_Ending, int]) -> list[WinsDrawsLosses]:
    """Count a bot's results three ways: in all games, moving first, and moving second."""
    results: list[Counter[Result]] = [Counter(), Counter(), Counter()]
    overall, moving_first, moving_second = results
    for (players, first, ranks, forfeits), games in endings.items():
        if name not in players:
            continue
        seat = players.index(name)
        result = score_game(ranks, forfeits)[seat].result
        overall[result] += games
        if first is not None:
            (moving_first if first == seat else moving_second)[result] += games
    return [WinsDrawsLosses(found["win"], found["draw"], found["loss"]) for found in results]


class MatchScorer:
    """The running score of a match. Give it rows in any order, and ask for the `result`."""

    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.games = 0
        self._set_scorer = SetScorer(record)
        self._distinct = self._set_scorer.no_evidence  # the evidence, without repeats
        self.sprt = record.sprt.start() if record.sprt else None
        self.verdict: str | None = None  # the SPRT's: "H0" or "H1"
        self._stop: SprtStop | None = None  # why the SPRT ended before its cap
        self._waiting: dict[int, Row] = {}  # games that cannot be counted yet, by number
        # Games end in few ways, so each way is scored once and not for every game.
        self._endings: dict[_Ending, int] = defaultdict(int)
        self._times = {player.name: TimeTally() for player in record.entrants}
        self._stats = {player.name: StatTally() for player in record.entrants}
        self._forfeits: dict[tuple[str, str], Forfeits] = {}  # by bot and kind
        self._first_deals: set[int] = set()  # up to two checksums, to tell whether deals differ
        self._series = record.series
        self._set_size = self._series.set_size
        self._next_set = range(self._set_size)
        self._by_deal = DealTallies(record.settings.deals) if record.settings.deals else None

    @property
    def done(self) -> bool:
        """Whether the match has all its games, or its SPRT has stopped."""
        return self._stop is not None or self.games >= (self.record.games or sys.maxsize)

    @property
    def evidence(self) -> SetEvidence:
        """The statistics of the sets so far. Repeats move the score and Elo, but prove nothing."""
        distinct, totals = self._distinct, self._set_scorer.totals
        if totals.sets > distinct.sets > 0 and self.record.settings.edition.scores_repeats:
            return distinct._replace(totals=totals)
        return distinct

    @property
    def tally(self) -> WinsDrawsLosses:
        """The first bot's wins, draws and losses."""
        first, second = (_results_of(name, self._endings)[0] for name, _ in self.record.players)
        if self.record.field:
            return first
        both_lost = first.losses - second.wins
        return WinsDrawsLosses(*self.record.settings.edition.match_counts(*first, both_lost))

    def add(self, row: Row) -> None:
        """Take a finished game. It counts once its own set and all earlier sets are complete."""
        waiting, size = self._waiting, self._set_size
        waiting[row.number] = row
        while not self.done and all(map(waiting.__contains__, self._next_set)):
            games = list(map(waiting.pop, self._next_set))
            self._next_set = range(self.games + size, self.games + 2 * size)
            self._add_set(games)

    def _add_set(self, games: Sequence[Row]) -> None:
        for game in games:
            self._add_game(game)
        for points in self._set_scorer.score_set(games):
            self._distinct = self._distinct.plus(*points)
        self.games += len(games)
        if self.games % _COMPACT_EVERY_GAMES == 0:
            for times in self._times.values():
                times.compact()
        if self.sprt:
            self.verdict = self._distinct.decide(self.sprt)
            self._stop = self._reason_to_stop(self.sprt)

    def _reason_to_stop(self, test: Sprt) -> SprtStop | None:
        """Return why the SPRT should stop now, or None if it should go on."""
        evidence = self._distinct
        if self.verdict:
            return "splits" if evidence.refutes_both(test) else "bound"
        if (
            evidence.sets >= MOST_IN_A_ROW
            and isinstance(evidence, FieldSums)
            and evidence.is_one_sided
        ):
            return "field"
        return "repeats" if self._set_scorer.repeats.exhausted else None

    def _add_game(self, row: Row) -> None:
        if len(self._first_deals) < 2:
            self._first_deals.add(row.deal)
        if self._by_deal:
            index = self._series.deal_index(row.number)
            self._by_deal.add(index, row.players, row.ranks, row.departures)
        self._endings[tuple(row.players), row.first, tuple(row.ranks), tuple(row.departures)] += 1
        for seat, name in enumerate(row.players):
            self._times[name].recent += row.us[seat]
            if row.stats:
                self._stats[name].add(row.stats[seat])
        if any(row.forfeits):
            count_forfeits(row, self._forfeits)

    def _figures_of(self, name: str) -> BotFigures:
        overall, moving_first, moving_second = _results_of(name, self._endings)
        times, stats = self._times[name].summary(), self._stats[name].summary()
        points = fsum(
            games * score_game(ranks, forfeits)[players.index(name)].points
            for (players, _, ranks, forfeits), games in self._endings.items()
            if name in players
        )
        return BotFigures(overall, moving_first, moving_second, times, stats, round(points, 6))

    def result(self, out: Path) -> MatchResult:
        """Return the match's result so far. `out` is its run folder."""
        sprt, stop = None, None
        if test := self.sprt:
            settings = (test.elo0, test.elo1, test.alpha, test.beta)
            ratio = self.evidence.llr(test.elo0, test.elo1, test.model)
            sprt = SprtResult(*settings, ratio, test.lower, test.upper, self.verdict, test.model)
            stop = self._stop or ("cap" if self.done else None)
        return MatchResult(
            self.record,
            out,
            self.evidence,
            self.games,
            *self.tally,
            sides={name: self._figures_of(name) for name, _ in self.record.players},
            forfeit_kinds=sorted(self._forfeits.values()),
            sprt=sprt,
            sprt_stop=stop,
            finished=self.done,
            deal_tallies=self._by_deal,
            only_deal=min(self._first_deals) if len(self._first_deals) == 1 else None,
        )
