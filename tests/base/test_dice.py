from collections import Counter

from referee.base.seeds import Dice, derive, new_seed
from referee.engine.bot_settings import bot_seed


def test_every_order_is_as_likely():
    dice = Dice("fair")
    orders = Counter("".join(dice.shuffled("abcd")) for _ in range(12_000))
    assert len(orders) == 24
    # The 99.9th centile of chi-squared with 23 degrees of freedom.
    assert sum((count - 500) ** 2 / 500 for count in orders.values()) < 49.7


def test_shuffling_leaves_its_input_alone():
    cards = list(range(20))
    shuffled = Dice("x").shuffled(cards)
    assert shuffled != cards == sorted(shuffled)
    assert Dice("x").shuffled([]) == []


def test_seeds_differ_by_purpose_and_seat():
    assert len({derive(seed, purpose) for seed in "ab" for purpose in "ab"}) == 4
    assert len({bot_seed("a", seat) for seat in range(8)}) == 8
    assert len(bytes.fromhex(new_seed())) == 16
    assert new_seed() != new_seed()
