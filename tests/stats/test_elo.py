import dataclasses
import itertools
import math
import random

import pytest

from referee.stats import estimate
from referee.stats.elo import Estimate, bounded_estimate, stronger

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
        figures = [
            *dataclasses.astuple(estimate(pairs)),
            *dataclasses.astuple(bounded_estimate(pairs)),
        ]
        assert all(figure is None or math.isfinite(figure) for figure in figures), pairs


def test_pairs_that_all_ended_alike_still_bound_the_lead():
    won, lost = bounded_estimate([0, 0, 0, 0, 50]), bounded_estimate([50, 0, 0, 0, 0])
    # The Clopper–Pearson interval of 50 successes in 50 starts at 0.9289.
    assert (won.score_low, won.score_high) == (pytest.approx(0.9289, abs=1e-4), 1)
    assert (won.elo, won.elo_high, round(won.elo_low), round(lost.elo_high)) == (
        None,
        None,
        446,
        -446,
    )
    assert lost.los < 1e-9 < 0.999 < won.los
    assert bounded_estimate([0, 0, 0, 0, 1]).los == 0.75
    assert bounded_estimate([0, 0, 9, 0, 0]).los == 0.5
    assert bounded_estimate([3, 0, 41, 0, 56]) == estimate([3, 0, 41, 0, 56])


@pytest.mark.parametrize("size", [6, 10, 30, 300])
def test_one_of_two_equals_is_called_stronger_about_5_times_in_100_at_most(size):
    dice = random.Random(size)
    matches = (dice.choices([0, 2, 4], [4, 2, 4], k=size) for _ in range(2000))
    calls = [stronger([*map(drawn.count, range(5))]) is not None for drawn in matches]
    assert 0 < sum(calls) / len(calls) < 0.065


def test_a_match_that_may_have_stopped_on_a_streak_needs_more():
    assert stronger([180, 0, 590, 0, 230]) == 0
    assert stronger([180, 0, 590, 0, 230], planned=False) is None
    assert stronger([240, 0, 590, 0, 170], planned=False) == 1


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
