import random
import tracemalloc
from collections import defaultdict

import pytest

from referee.stats.repeats import MOST_IN_A_ROW, Repeats


@pytest.mark.parametrize("seed", range(10))
def test_sets_on_a_deal_count_once_until_two_differ(seed):
    dice, repeats = random.Random(seed), Repeats()
    deals = [dice.getrandbits(32) for _ in range(20)] + [0, 256, 512, 1 << 40]
    played, counted = defaultdict(list), []
    for number in range(300):
        deal, moves = dice.choice(deals), (7, dice.random() < 0.05)
        played[deal].append((moves, number))
        counted += repeats.add(deal, moves, number)
        expected = [
            number
            for sets in played.values()
            for _, number in (sets if len(dict(sets)) > 1 else sets[:1])
        ]
        assert sorted(counted) == sorted(expected)
    assert len(played) < len(counted) < 300


@pytest.mark.parametrize("pool", [1, 7, 500])
def test_a_pool_is_exhausted_only_after_a_long_run_of_repeats(pool):
    repeats = Repeats()
    for number in range(pool + MOST_IN_A_ROW):
        assert not repeats.exhausted
        repeats.add(number % pool, (1, 2), 0)
    assert repeats.exhausted


def test_repeats_are_never_exhausted_once_a_deal_has_varied():
    repeats = Repeats()
    for number in range(2000):
        repeats.add(number % 500, (1, number == 500), 0)
        assert not repeats.exhausted


def test_a_deal_takes_under_30_bytes():
    dice, repeats = random.Random(1), Repeats()
    tracemalloc.start()
    for _ in range(50_000):
        repeats.add(dice.getrandbits(32), (dice.getrandbits(32), 0), 2)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 50_000 < used < 30 * 50_000
