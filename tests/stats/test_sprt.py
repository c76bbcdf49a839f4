import itertools
import math
import random

import pytest

from referee.errors import InputError
from referee.stats import llr
from referee.stats.elo import normalised_elo, score_from_elo
from referee.stats.sprt import Sprt

# Computed with fishtest's statistics module.
FISHTEST = [
    ([120, 2350, 5100, 2520, 135], 0, 5, 2.641313),
    ([180, 0, 590, 0, 230], 0, 10, 2.504254),
    ([230, 0, 590, 0, 180], 0, 10, -4.505227),
    ([40, 1, 130, 2, 75], 0, 20, 3.52541),
    ([900, 11, 3100, 9, 905], -5, 5, 0.313132),
    ([3, 0, 41, 0, 56], 0, 30, 7.32734),
    ([0, 0, 60, 0, 0], 0, 10, -1.743827),
    ([0, 0, 0, 0, 25], 0, 20, 1.397826),
    ([25, 0, 0, 0, 0], 0, 20, -1.480636),
]


def counts_so_far(outcomes):
    pairs = [0] * 5
    for outcome in outcomes:
        pairs[outcome] += 1
        yield pairs


def outcomes_at(elo, dice):
    lead = score_from_elo(elo) - 0.5
    shares = [0.2 - lead, 0.01, 0.58, 0.01, 0.2 + lead]
    while True:
        yield from dice.choices(range(5), shares, k=100)


def run(test, outcomes):
    for pairs in counts_so_far(outcomes):
        if verdict := test.update(pairs):
            return verdict, sum(pairs)
    return None


@pytest.mark.parametrize(("pairs", "elo0", "elo1", "expected"), FISHTEST)
def test_agrees_with_fishtest(pairs, elo0, elo1, expected):
    assert llr(pairs, elo0, elo1) == pytest.approx(expected, abs=1e-5)


def test_is_finite_at_the_extremes():
    assert llr([0, 0, 0, 0, 0], 0, 10) == 0
    for pairs in itertools.product([0, 1, 10**9], repeat=5):
        assert math.isfinite(llr(pairs, 0, 5))
        assert math.isfinite(llr(pairs, -2000, 2000))


@pytest.mark.parametrize("seed", range(12))
def test_stops_exactly_where_the_exact_ratio_crosses_a_bound(seed):
    dice = random.Random(seed)
    elo0, elo1 = dice.choice([(0, 40), (-30, 30), (-100, 0)])
    test = Sprt(elo0, elo1, alpha=0.1, beta=0.02)
    for pairs in counts_so_far(outcomes_at(dice.uniform(-50, 50), dice)):
        exact = llr(pairs, elo0, elo1)
        verdict = test.update(pairs)
        assert verdict == ("H1" if exact >= test.upper else "H0" if exact <= test.lower else None)
        if verdict:
            break
    assert test.llr == exact


@pytest.mark.parametrize(
    ("outcome", "bounds", "verdict"),
    [
        (4, (0, 10), "H1"),
        (0, (0, 10), "H0"),
        (2, (0, 10), "H0"),
        (2, (-10, 0), "H1"),
        (2, (-5, 1), "H1"),
        (2, (-5, 5), "H0"),
        (4, (-5, 5), "H1"),
    ],
)
def test_ends_when_every_pair_is_alike(outcome, bounds, verdict):
    assert run(Sprt(*bounds), [outcome] * 1000)[0] == verdict


@pytest.mark.parametrize(("true_elo", "wrong"), [(0, "H1"), (30, "H0")])
def test_errs_about_5_times_in_100(true_elo, wrong):
    dice = random.Random(true_elo)
    verdicts = [run(Sprt(0, 30), outcomes_at(true_elo, dice))[0] for _ in range(600)]
    assert verdicts.count(wrong) / len(verdicts) == pytest.approx(0.05, abs=0.025)


@pytest.mark.parametrize(
    "arguments", [(5, 5), (10, 0), (0, math.inf), (math.nan, 1), (0, 5, 0), (0, 5, 0.05, 0.5)]
)
def test_refuses_a_test_that_makes_no_sense(arguments):
    with pytest.raises(InputError, match="such as"):
        Sprt(*arguments)


# Computed with fastchess's `SPRT::getLLR`, under its normalised model.
FASTCHESS = [
    ([120, 2350, 5100, 2520, 135], 0, 2, 1.806416),
    ([9, 7, 44, 11, 29], 0, 5, 0.667946),
    ([900, 11, 3100, 9, 905], -1.75, 0.25, 0.176113),
    ([0, 3, 41, 9, 0], 0, 10, 0.469602),
    ([25, 0, 0, 0, 0], 0, 20, -2.115596),
]


@pytest.mark.parametrize(("pairs", "elo0", "elo1", "expected"), FASTCHESS)
def test_the_normalised_ratio_is_fastchesss(pairs, elo0, elo1, expected):
    assert llr(pairs, elo0, elo1, "normalized") == pytest.approx(expected, abs=2e-3)


def test_normalised_elo_is_fastchesss():
    assert normalised_elo([9, 7, 44, 11, 29]) == pytest.approx((88.07, 48.15), abs=0.005)
    assert normalised_elo([0, 0, 9, 0, 0]) is None


@pytest.mark.parametrize("bounds", [(0, 30), (-30, 30), (0, 600)])
def test_a_normalised_test_stops_where_its_exact_ratio_crosses_a_bound(bounds):
    dice, test, pairs = random.Random(3), Sprt(*bounds, model="Normalised"), [0] * 5
    while test.lower < test.llr < test.upper:
        assert test.update(pairs) is None
        pairs[dice.choices(range(5), [1, 5, 10, 7, 2])[0]] += 1
        verdict = test.update(pairs)
    assert verdict == ("H1" if test.llr > 0 else "H0")


def test_a_normalised_test_of_identical_bots_ends():
    test = Sprt(-50, 50, model="normalized")
    splits = next(count for count in range(1, 999) if test.update([0, 0, count, 0, 0]))
    assert test.only_splits
    assert llr([0, 0, splits, 0, 0], 0, 50, "normalized") == pytest.approx(test.lower, abs=0.5)
