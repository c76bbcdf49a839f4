"""Folds games into a match's result in schedule order, whatever order they finish in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from referee.formats.scoring import Result, evidence, score_game
from referee.matches.record import MatchRecord
from referee.matches.result import Forfeits, MatchResult, MoveTimes, Side, WinsDrawsLosses
from referee.matches.verdict import SprtResult, SprtStop
from referee.stats.repeats import Repeats
from referee.store.rows import Row

_MOST_DISTINCT_TIMES = 5000
_GAMES_PER_ABSORB = 256


def weigh_pair(repeats: Repeats[int], game: Row, swapped: Row) -> Sequence[int]:
    """The first bot's half points in each pair that this one turns into evidence."""
    points = evidence(game.ranks, game.forfeits, 0, 1)
    points += evidence(swapped.ranks, swapped.forfeits, 1, 0)
    return repeats.add(game.deal, (game.moves, swapped.moves), int(2 * points))


class TimeTally:
    """Move times in bounded memory: the mean and longest exact, the p99 to three digits."""

    def __init__(self) -> None:
        self.recent: list[int] = []
        self._counts: Counter[int] = Counter()
        self._total = self._longest = 0

    def absorb(self) -> None:
        self._total += sum(self.recent)
        self._longest = max(self._longest, max(self.recent, default=0))
        self._counts.update(self.recent)
        self.recent.clear()
        if len(self._counts) > _MOST_DISTINCT_TIMES:
            exact, self._counts = self._counts, Counter()
            for us, count in exact.items():
                self._counts[_three_digits(us)] += count

    def summary(self) -> MoveTimes:
        self.absorb()
        moves = self._counts.total()
        slower = 0
        for us in sorted(self._counts, reverse=True):
            slower += self._counts[us]
            if slower > moves // 100:
                p99 = min(_three_digits(us), self._longest)
                mean = round(self._total / moves)
                return MoveTimes(moves, mean / 1000, p99 / 1000, self._longest / 1000)
        return MoveTimes(0, None, None, None)


def _three_digits(number: int) -> int:
    return round(number, 3 - len(str(number)))


class SideTally:
    """One bot's games."""

    def __init__(self) -> None:
        self.times = TimeTally()
        self.forfeits: dict[str, Forfeits] = {}  # by kind
        # By whether it moved first, which is None where nobody moved.
        self.results: dict[bool | None, dict[Result, int]] = defaultdict(lambda: defaultdict(int))

    def add(self, row: Row, seat: int, result: Result) -> None:
        moved_first = None if row.first is None else row.first == seat
        self.results[moved_first][result] += 1
        self.times.recent += row.us[seat]
        if kind := row.forfeits[seat]:
            so_far = self.forfeits.get(kind) or Forfeits(row.players[seat], kind, 0, row.id, seat)
            self.forfeits[kind] = so_far._replace(games=so_far.games + 1)

    def overall(self) -> WinsDrawsLosses:
        return self._total(True, False, None)

    def summary(self) -> Side:
        return Side(self.overall(), self._total(True), self._total(False), self.times.summary())

    def _total(self, *moved_first: bool | None) -> WinsDrawsLosses:
        total: Counter[Result] = Counter()
        for key in moved_first:
            total.update(self.results[key])
        return WinsDrawsLosses(total["win"], total["draw"], total["loss"])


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
        self._sides = {player.name: SideTally() for player in record.players}

    @property
    def done(self) -> bool:
        return self._stop is not None or self.games == self.record.games

    @property
    def tally(self) -> WinsDrawsLosses:
        """The first bot's."""
        first, second = (side.overall() for side in self._sides.values())
        both_lost = first.losses - second.wins
        return WinsDrawsLosses(*self.record.settings.edition.match_counts(*first, both_lost))

    def add(self, row: Row) -> None:
        waiting = self._waiting
        waiting[row.number] = row
        while self.games in waiting and self.games + 1 in waiting and not self.done:
            self._add_pair(waiting.pop(self.games), waiting.pop(self.games + 1))

    def _add_pair(self, game: Row, swapped: Row) -> None:
        for row in (game, swapped):
            for seat, score in enumerate(score_game(row.ranks, row.forfeits)):
                self._sides[row.players[seat]].add(row, seat, score.result)
        for half_points in weigh_pair(self._repeats, game, swapped):
            self.pairs[half_points] += 1
        self.games += 2
        if self.games % _GAMES_PER_ABSORB == 0:
            for side in self._sides.values():
                side.times.absorb()
        if self.sprt:
            self.verdict = self.sprt.update(self.pairs)
            if self.verdict:
                self._stop = "splits" if self.sprt.only_splits else "bound"
            elif self._repeats.exhausted:
                self._stop = "repeats"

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
            sides={name: side.summary() for name, side in self._sides.items()},
            forfeit_kinds=sorted(
                kind for side in self._sides.values() for kind in side.forfeits.values()
            ),
            sprt=sprt,
            sprt_stop=stop,
            finished=self.done,
        )
