"""A benchmark with no `games`: its error rates, summed exactly, and how a stage follows it."""

import random
from statistics import NormalDist

import numpy as np
import pytest
from simulated_stage import names, result

from referee.contest.formats.benchmark import Benchmark
from referee.contest.formats.interface import Baseline
from referee.contest.formats.match import Absence
from referee.contest.formats.stage import Stage
from referee.stats.intervals import Z95, Z99
from referee.stats.pass_mark import FIRST_LOOK, MOST_GAMES, is_in_doubt, next_look, sequential_share


def looks():
    games = FIRST_LOOK
    while games <= MOST_GAMES:
        yield games
        games = next_look(games)


def is_clear(won, split, sets, mark):
    """The rule as the manual states it, for arrays of the sets won and split."""
    total, squares, count = won + split / 2, won + split / 4, sets + Z95**2
    variance = (squares + Z95**2 / 2) / count - ((total + Z95**2 / 2) / count) ** 2
    return (total / sets - mark) ** 2 > Z99**2 * variance / sets


def exactly(lose, split, win, mark):
    """The chance of a pass and the mean games, for these chances of each outcome of a set."""
    playing, passes, games, stops = np.ones((1, 1)), 0.0, 0.0, set(looks())
    for sets in range(1, MOST_GAMES // 2 + 1):
        before = playing
        playing = np.zeros((sets + 1, sets + 1 if split else 1))  # by sets won and split
        width = before.shape[1]
        playing[:-1, :width] += lose * before
        playing[1:, :width] += win * before
        if split:
            playing[:-1, 1:] += split * before
        if 2 * sets in stops:
            won, halves = np.indices(playing.shape)
            over = is_clear(won, halves, sets, mark) | (2 * sets == MOST_GAMES)
            passes += playing[over & ((won + halves / 2) / sets >= mark)].sum()
            games += 2 * sets * playing[over].sum()
            playing[over] = 0
            if playing.sum() < 1e-9:
                break
    return passes, games


def by_deal(share):
    return 1 - share, 0, share


def independent(share):
    return (1 - share) ** 2, 2 * share * (1 - share), share**2


def test_the_rule_that_is_summed_is_the_one_that_is_played():
    dice = random.Random(1)
    for _ in range(500):
        mark, weights = dice.random(), [dice.random() for _ in range(3)]
        sets = dice.choices((0, 0.5, 1), weights, k=dice.randint(10, 200))
        clear = is_clear(sets.count(1), sets.count(0.5), len(sets), mark)
        assert clear != is_in_doubt(sequential_share(sets), mark)


@pytest.mark.parametrize(
    ("kind", "mark"), [*((by_deal, m) for m in (0.1, 0.3, 0.5, 0.6, 0.75, 0.9)), (independent, 0.6)]
)
def test_five_points_from_the_mark_is_misjudged_at_most_one_time_in_twenty(kind, mark):
    assert exactly(*kind(mark - 0.05), mark)[0] <= 0.05
    assert exactly(*kind(mark + 0.05), mark)[0] >= 0.95


@pytest.mark.parametrize(("kind", "sets_a_toss"), [(by_deal, 1), (independent, 0.5)])
@pytest.mark.parametrize("mark", [0.5, 0.6, 0.75])
def test_twenty_points_away_takes_under_a_quarter_of_a_fixed_test(kind, sets_a_toss, mark):
    variance = sets_a_toss * (mark - 0.05) * (1.05 - mark)
    fixed = 2 * variance * (NormalDist().inv_cdf(0.95) / 0.05) ** 2
    assert max(exactly(*kind(mark + gap), mark)[1] for gap in (-0.2, 0.2)) < fixed / 4


def hold(shares, against, absences=(), deals=MOST_GAMES):
    """Play entrants that win these shares of their games, which follow from the deal."""
    stage, logged = Stage(Benchmark.from_keys({"against": against}), list(shares), absences), {}
    while True:
        stage.catch_up(lambda pairing: logged.get(pairing.number, {}))
        if stage.finished:
            return stage
        for match in stage.current:
            for number in match.due:
                deal = number // 2 % deals
                won = random.Random(2 * deal + number % 2).random() < shares[match.players[0]]
                game = result(match.players, [won, not won])._replace(deal=deal)
                logged.setdefault(match.number, {})[number] = game


def test_a_match_ends_at_the_first_look_that_is_clear_and_ranks_go_by_share():
    stage = hold({"weak": 0.2, "near": 0.5, "fair": 0.62, "best": 1}, (Baseline("x", "x", 0.5),))
    assert names(stage) == ["best", "fair", "near", "weak"]
    for match in stage.matches:
        won = [match.results[number].ranks[0] == 1 for number in range(len(match.results))]
        sets = [(a + b) / 2 for a, b in zip(won[::2], won[1::2], strict=True)]
        clear = (n for n in looks() if not is_in_doubt(sequential_share(sets[: n // 2]), 0.5))
        assert len(won) == next(clear, MOST_GAMES)
    assert len({len(match.results) for match in stage.matches}) > 2


def test_repeats_a_withdrawal_or_the_lack_of_a_mark_end_a_match():
    against = (Baseline("x", "x", 0.5), Baseline("y", "y"))
    stage = hold({"stays": 0.5, "leaves": 0.5}, against, [Absence("leaves", False, 1)], deals=1)
    assert [len(match.results) for match in stage.matches] == [250, 20, 20, 20]
    assert not Benchmark.from_keys({"against": against[1:]}).is_sequential
