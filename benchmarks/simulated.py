"""Made-up bots of known strength, and contests among them in the real formats, with no process."""

import math
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from referee.contest.formats.interface import Format
from referee.contest.formats.match import GameResult, Match, Pairing
from referee.contest.formats.stage import Stage
from referee.contest.rating import StageGames
from referee.runs.folder.rows import Row
from referee.runs.sets import Neighbours, seating
from referee.stats.elo import ELO_PER_LOGIT


class Luck(NamedTuple):
    """Where the chance in a game comes from. The shares are of a performance's variance."""

    seat: float = 0  # the deal favours a seat
    knack: float = 0  # the deal suits a bot, against every rival
    with_knack: float = 1  # the share of the bots that deals suit
    repeating: float = 0  # the share of the bots that have no chance of their own
    pool: int | None = None  # how many deals the game has, if they are few


LUCKS = {
    "fresh": Luck(),
    "seat": Luck(seat=0.9),
    "suits all": Luck(knack=0.6),
    "suits one": Luck(knack=0.9, with_knack=0.01),
    "all repeat": Luck(repeating=1, pool=1),
    "half repeat": Luck(repeating=0.5, pool=3),
}


class Bots:
    """Each performance is a rating plus Gumbel noise, so that every duel follows Bradley–Terry."""

    def __init__(self, names: Sequence[str], span: float, luck: Luck, dice: random.Random) -> None:
        """The true ratings are evenly spread over `span`, in a random order."""
        elos = [span * (place / (len(names) - 1) - 0.5) for place in range(len(names))]
        self.elos = dict(zip(names, dice.sample(elos, len(elos)), strict=True))
        self._luck, self._dice = luck, dice
        self._suited = set(dice.sample(names, math.ceil(luck.with_knack * len(names))))
        self._repeating = set(dice.sample(names, math.ceil(luck.repeating * len(names))))
        self._drawn: dict[object, float] = defaultdict(partial(dice.gauss, 0, 1))
        self._deals: dict[object, int] = {}

    def deal(self, source: object, set_number: int) -> int:
        """The checksum of a set's deal. Sets of one source and number have the same."""
        if self._luck.pool:
            return set_number % self._luck.pool
        return self._deals.setdefault((source, set_number), len(self._deals))

    def play(self, players: tuple[str, ...], number: int, deal: int) -> Row:
        """A series' game of this number."""
        repeats = self._repeating.issuperset(players)
        shown = [self._performance(players, seat, deal, repeats) for seat in range(len(players))]
        ranks = tuple([1 + sum(other > own for other in shown) for own in shown])
        moves, nothing = 0 if repeats else self._dice.getrandbits(31), (0,) * len(players)
        faults, times = (None,) * len(players), ((),) * len(players)
        return Row(
            f"{number + 1:06d}", players, ranks, nothing, "", 0, faults, times, 0, deal, moves, {}
        )

    def _performance(self, players: tuple[str, ...], seat: int, deal: int, repeats: bool) -> float:
        name, luck = players[seat], self._luck
        knack = luck.knack * (name in self._suited)
        own = self._drawn[players, seat, deal] if repeats else self._dice.gauss(0, 1)
        normal = math.sqrt(1 - luck.seat - knack) * own
        if luck.seat:
            normal += math.sqrt(luck.seat) * self._drawn[seat, deal]
        if knack:
            normal += math.sqrt(knack) * self._drawn[name, deal]
        uniform = math.erfc(-normal / math.sqrt(2)) / 2
        return self.elos[name] / ELO_PER_LOGIT - math.log(-math.log(uniform))


def hold(stages: Sequence[Format], entrants: Sequence[str], bots: Bots) -> list[StageGames]:
    """Plays a contest, and gives its stages as the ratings take them."""
    held, neighbours = list[StageGames](), Neighbours()
    for settings, following in zip_longest(stages, stages[1:]):
        stage = Stage(settings, entrants, neighbours=neighbours)
        rows: dict[tuple[int, int], list[Row]] = defaultdict(list)
        while not stage.finished:
            for match in stage.current:
                rows[match.round, match.number] += _due_games(match, settings, len(held), bots)
            stage.catch_up(partial(_results, rows))
        held.append(StageGames(settings, stage.counting_matches(), rows))
        if following:
            entrants = following.seeded(settings.cut(stage.standings())[0])
    return held


def _due_games(match: Match, settings: Format, stage: int, bots: Bots) -> list[Row]:
    source = stage if settings.shares_deals else (stage, match.round, match.number)
    size = len(match.players)
    return [
        bots.play(seating(match.circle, number), number, bots.deal(source, number // size))
        for number in match.due
    ]


def _results(rows: Mapping[tuple[int, int], list[Row]], pairing: Pairing) -> dict[int, GameResult]:
    return {
        number: GameResult(row.players, row.ranks, (False,) * len(row.ranks), row.scores)
        for number, row in enumerate(rows[pairing.round, pairing.number])
    }
