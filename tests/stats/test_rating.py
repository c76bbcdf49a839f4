import itertools
import math
import random
import subprocess
import sys

import pytest

from referee.stats import ratings
from referee.stats.elo import score_from_elo
from referee.stats.rating import Sample, ratings_with_intervals

# Maximum-likelihood fits computed with choix 0.4.1.
CHOIX = [
    (
        "ab 191 11 198, ac 266 10 124, ad 482 11 107, bc 278 13 109, bd 152 6 42, cd 258 9 133",
        [94.53, 99.94, -43.14, -151.34],
    ),
    (
        "ab 512 18 70, ac 456 23 121, ad 328 13 59, ae 429 15 156",
        [200.11, -127.57, -18.91, -83.15, 29.53],
    ),
    (
        "ab 62 5 133, bc 162 3 35, cd 85 13 302, de 125 6 69, ef 94 9 97, ad 137 8 255",
        [-22.41, 113.94, -136.0, 79.72, -20.23, -15.02],
    ),
]


def rows(text):
    return [[*pair, *map(int, counts)] for pair, *counts in map(str.split, text.split(","))]


@pytest.mark.parametrize(("table", "expected"), CHOIX)
def test_agrees_with_choix(table, expected):
    assert ratings(rows(table), prior=0) == pytest.approx(
        dict(zip("abcdef", expected, strict=False)), abs=0.01
    )


@pytest.mark.parametrize("prior", [0, 1])
def test_unbeaten_and_winless_bots_are_finite_and_in_order(prior):
    found = ratings(rows("ab 50 0 0, bc 30 0 20, cd 50 0 0"), prior=prior)
    assert all(map(math.isfinite, found.values()))
    assert found["a"] > found["b"] > found["c"] > found["d"]
    assert sum(found.values()) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("prior", [0, 1])
def test_groups_that_never_met_are_each_centred(prior):
    found = ratings(rows("ab 300 0 100, cd 100 0 100, ef 0 0 0"), prior=prior)
    assert found == pytest.approx(dict(a=95.4, b=-95.4, c=0, d=0, e=0, f=0), abs=0.5)  # noqa: C408


def test_the_order_and_direction_of_rows_do_not_matter():
    assert ratings(rows("ab 3 1 2, bc 5 0 1, ab 4 0 0")) == pytest.approx(
        ratings(rows("cb 1 0 5, ba 2 1 7"))
    )


def test_nothing_to_rate_and_bad_rows():
    assert ratings([]) == {}
    with pytest.raises(ValueError, match="a row is"):
        ratings([["a", "b", 1, 2]])
    with pytest.raises(ValueError, match="prior"):
        ratings(rows("ab 1 1 1"), prior=-1)


def test_recovers_thousands_of_sparsely_linked_bots():
    dice = random.Random(2)
    truth = [dice.gauss(0, 200) for _ in range(3000)]
    table = []
    for bot in list(range(3000)) * 4:
        other = dice.randrange(3000)
        wins = 100 * score_from_elo(truth[bot] - truth[other])
        table.append([bot, other, wins, 0, 100 - wins])
    found, mean = ratings(table, prior=0), sum(truth) / len(truth)
    assert [found[bot] + mean for bot in range(3000)] == pytest.approx(truth, abs=0.05)


def round_robin(truth, deals, dice):
    for deal, (bot, other) in itertools.product(range(deals), itertools.combinations(truth, 2)):
        chance = score_from_elo(truth[bot] - truth[other])
        yield Sample(deal, bot, other, (dice.random() < chance) + (dice.random() < chance), 2)


def test_intervals_cover_the_truth_about_95_times_in_100():
    dice = random.Random(3)
    truth = {f"bot{number}": 25 * (number - 7.5) for number in range(16)}
    covered = [
        rating.low <= truth[rating.name] <= rating.high
        for seed in range(12)
        for rating in ratings_with_intervals(round_robin(truth, 40, dice), seed=seed)
    ]
    assert 0.90 <= sum(covered) / len(covered) <= 0.99


def test_intervals_repeat_and_need_two_deals():
    samples = list(round_robin({"a": 100, "b": 0}, 30, random.Random(4)))
    assert ratings_with_intervals(samples) == ratings_with_intervals(samples)
    assert {(rating.low, rating.high) for rating in ratings_with_intervals(samples[:1])} == {
        (None, None)
    }


def test_an_unbeaten_bot_gets_a_wide_interval():
    best, _ = ratings_with_intervals(Sample(deal, "a", "b", 2, 2) for deal in range(20))
    assert 0 < best.low < best.elo < best.high - 100


def test_importing_stats_does_not_load_numpy():
    code = "import sys, referee.stats; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
