"""Folds games into a match's result in schedule order, whatever order they finish in."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from referee.formats.scoring import Result, evidence, score_game
from referee.matches.bot_stats import StatTally
from referee.matches.record import MatchRecord
from referee.matches.result import BotFigures, MatchResult, MoveTimes, WinsDrawsLosses
from referee.matches.verdict import SprtResult, SprtStop
from referee.runs.by_deal import DealTallies
from referee.runs.forfeits import Forfeits, count_forfeits
from referee.stats.repeats import Repeats
from referee.store.rows import Row

_MOST_DISTINCT_TIMES = 5000
_GAMES_PER_ABSORB = 256


def weigh_pair(repeats: Repeats[int], game: Row, swapped: Row) -> Sequence[int]:
    """The first bot's half points in each pair that this one turns into evidence."""
    points = evidence(game.ranks, game.departures, 0, 1)
    points += evidence(swapped.ranks, swapped.departures, 1, 0)
    return repeats.add(game.deal, (game.moves, swapped.moves), int(2 * points))


class TimeTally:
    """Move times in bounded memory: the mean and longest exact, the p99 to three digits."""

    def __init__(self) -> None:
        self.recent: list[int] = []
        self._exact: Counter[int] = Counter()
        self._rounded: Counter[int] = Counter()
        self._total = self._longest = 0

    def absorb(self) -> None:
        self._exact.update(self.recent)
        self.recent.clear()
        if len(self._exact) > _MOST_DISTINCT_TIMES:
            self._round_off()

    def _round_off(self) -> None:
        for us, count in self._exact.items():
            self._total += us * count
            self._longest = max(self._longest, us)
            self._rounded[_three_digits(us)] += count
        self._exact.clear()

    def summary(self) -> MoveTimes:
        self.absorb()
        self._round_off()
        moves = self._rounded.total()
        slower = 0
        for us in sorted(self._rounded, reverse=True):
            slower += self._rounded[us]
            if slower > moves // 100:
                p99 = min(us, self._longest)
                mean = round(self._total / moves)
                return MoveTimes(moves, mean / 1000, p99 / 1000, self._longest / 1000)
        return MoveTimes(0, None, None, None)


def _three_digits(number: int) -> int:
    return round(number, 3 - len(str(number)))


# The players, the seat that moved first, the ranks and the forfeits.
_Ending = tuple[tuple[str, ...], int | None, tuple[int, ...], tuple[str | None, ...]]


def _results_of(name: str, endings: Mapping[_Ending, int]) -> list[WinsDrawsLosses]:
    """A bot's results in all games, moving first and moving second."""
    results: list[Counter[Result]] = [Counter(), Counter(), Counter()]
    overall, moving_first, moving_second = results
    for (players, first, ranks, forfeits), games in endings.items():
        seat = players.index(name)
        result = score_game(ranks, forfeits)[seat].result
        overall[result] += games
        if first is not None:
            (moving_first if first == seat else moving_second)[result] += games
    return [WinsDrawsLosses(found["win"], found["draw"], found["loss"]) for found in results]


class MatchFold:
    def __init__(self, record: MatchRecord) -> None:
        self.record = record
        self.games = 0
        self.pairs = [0] * 5  # the evidence, so without repeats
        self.sprt = record.sprt.start() if record.sprt else None
        self.verdict: str | None = None  # the SPRT's
        self._stop: SprtStop | None = None  # why the SPRT ended before its cap
        self._waiting: dict[int, Row] = {}  # for an earlier game, or for the rest of their pair
        self._repeats: Repeats[int] = record.settings.edition.repeats()
        # Games end in few ways, so each way is scored once and not for every game.
        self._endings: dict[_Ending, int] = defaultdict(int)
        self._times = {player.name: TimeTally() for player in record.players}
        self._stats = {player.name: StatTally() for player in record.players}
        self._forfeits: dict[tuple[str, str], Forfeits] = {}  # by bot and kind
        self._series = record.series
        self._by_deal = DealTallies(record.settings.deals) if record.settings.deals else None

    @property
    def done(self) -> bool:
        return self._stop is not None or self.games == self.record.games

    @property
    def tally(self) -> WinsDrawsLosses:
        """The first bot's."""
        first, second = (_results_of(name, self._endings)[0] for name in self._times)
        both_lost = first.losses - second.wins
        return WinsDrawsLosses(*self.record.settings.edition.match_counts(*first, both_lost))

    def add(self, row: Row) -> None:
        waiting = self._waiting
        waiting[row.number] = row
        while self.games in waiting and self.games + 1 in waiting and not self.done:
            self._add_pair(waiting.pop(self.games), waiting.pop(self.games + 1))

    def _add_pair(self, game: Row, swapped: Row) -> None:
        self._add_game(game)
        self._add_game(swapped)
        for half_points in weigh_pair(self._repeats, game, swapped):
            self.pairs[half_points] += 1
        self.games += 2
        if self.games % _GAMES_PER_ABSORB == 0:
            for times in self._times.values():
                times.absorb()
        if self.sprt:
            self.verdict = self.sprt.update(self.pairs)
            if self.verdict:
                self._stop = "splits" if self.sprt.only_splits else "bound"
            elif self._repeats.exhausted:
                self._stop = "repeats"

    def _add_game(self, row: Row) -> None:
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

    def _side(self, name: str) -> BotFigures:
        overall, moving_first, moving_second = _results_of(name, self._endings)
        times, stats = self._times[name].summary(), self._stats[name].summary()
        return BotFigures(overall, moving_first, moving_second, times, stats)

    def result(self, out: Path) -> MatchResult:
        sprt, stop = None, None
        if test := self.sprt:
            settings = (test.elo0, test.elo1, test.alpha, test.beta)
            sprt = SprtResult(*settings, test.llr, test.lower, test.upper, self.verdict)
            stop = self._stop or ("cap" if self.done else None)
        return MatchResult(
            self.record,
            out,
            tuple(self.pairs),
            *self.tally,
            sides={name: self._side(name) for name in self._times},
            forfeit_kinds=sorted(self._forfeits.values()),
            sprt=sprt,
            sprt_stop=stop,
            finished=self.done,
            deal_tallies=self._by_deal,
        )
