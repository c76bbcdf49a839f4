import dataclasses
import itertools
import math
import random

import pytest

from referee.stats import Estimate, estimate, pairs_to_tell, stronger

# Computed with fishtest's statistics module: pairs, Elo, half the interval, LOS.
FISHTEST = [
    ([120, 2350, 5100, 2520, 135], 3.398, 2.555, 0.99543),
    ([180, 0, 590, 0, 230], 17.386, 13.788, 0.99337),
    ([230, 0, 590, 0, 180], -17.386, 13.788, 0.00663),
    ([40, 1, 130, 2, 75], 50.078, 29.565, 0.99963),
    ([900, 11, 3100, 9, 905], 0.282, 5.883, 0.53745),
    ([3, 0, 41, 0, 56], 205.032, 53.414, 1.0),
]


@pytest.mark.parametrize(("pairs", "elo", "elo95", "los"), FISHTEST)
def test_agrees_with_fishtest(pairs, elo, elo95, los):
    found = estimate(pairs)
    assert (found.elo, found.elo95, found.los) == pytest.approx((elo, elo95, los), abs=0.001)


def test_figures_that_the_games_cannot_support_are_none():
    assert estimate([0, 0, 0, 0, 0]) == Estimate()
    assert estimate([0, 0, 0, 0, 9]) == Estimate(score=1.0)
    assert estimate([9, 0, 0, 0, 0]) == Estimate(score=0.0)
    assert estimate([0, 0, 9, 0, 0]) == Estimate(score=0.5, elo=0.0)
    nearly_perfect = estimate([0, 0, 1, 0, 9])
    assert nearly_perfect.score_high == 1.0
    assert nearly_perfect.elo_high is None
    assert nearly_perfect.elo95 is None
    assert nearly_perfect.elo_low > 0


def test_no_counts_give_nan_or_infinity():
    for pairs in itertools.product([0, 1, 7, 10**9], repeat=5):
        figures = [*dataclasses.astuple(estimate(pairs)), pairs_to_tell(pairs)]
        assert all(figure is None or math.isfinite(figure) for figure in figures), pairs


def test_pairs_to_tell_is_where_the_interval_clears_a_level_score():
    pairs = [19, 0, 60, 0, 21]
    factor = pairs_to_tell(pairs) / 100
    assert stronger([count * math.floor(factor) for count in pairs]) is None
    assert stronger([count * math.ceil(factor) for count in pairs]) == 0
    assert estimate([count * math.floor(factor) for count in pairs]).score_low < 0.5
    assert estimate([count * math.ceil(factor) for count in pairs]).score_low > 0.5
    assert pairs_to_tell([5, 0, 9, 0, 5]) is None


def test_a_handful_of_decisive_pairs_proves_nothing():
    assert stronger([0, 0, 0, 0, 5]) is None
    assert stronger([0, 0, 995, 0, 5]) is None
    assert stronger([0, 0, 0, 0, 6]) == 0
    assert stronger([6, 0, 0, 0, 0]) == 1


@pytest.mark.parametrize("pairs", [[1, 2, 3], [1, 2, 3, 4, -5], [1, 2, 3, 4, math.nan]])
def test_refuses_what_is_not_five_counts(pairs):
    with pytest.raises(ValueError, match="five counts"):
        estimate(pairs)


def test_the_interval_covers_the_truth_95_times_in_100():
    dice = random.Random(1)
    shares, true_score, trials = [0.17, 0.01, 0.58, 0.01, 0.23], 0.53, 2000
    covered = 0
    for _ in range(trials):
        drawn = dice.choices(range(5), shares, k=300)
        found = estimate([drawn.count(outcome) for outcome in range(5)])
        covered += found.score_low <= true_score <= found.score_high
    assert covered / trials == pytest.approx(0.95, abs=0.015)
