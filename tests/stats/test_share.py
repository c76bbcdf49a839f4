from math import comb

import pytest
from referee.stats.intervals import estimate_share


def test_wins_and_losses_give_the_agresti_coull_interval():
    share = estimate_share([1] * 15 + [0] * 35)
    assert share[:3] == pytest.approx((0.3, 0.1903, 0.4383), abs=1e-4)


@pytest.mark.parametrize("value", [0, 0.25, 0.5, 1])
@pytest.mark.parametrize("sets", [1, 10, 10_000])
def test_sets_that_all_end_alike_still_have_an_interval(value, sets):
    score, low, high, _ = estimate_share([value] * sets)
    assert 0 <= low <= score == value <= high <= 1
    assert low < high


@pytest.mark.parametrize("sets", [3, 10, 40])
def test_it_holds_the_true_share_at_least_91_times_in_100(sets):
    for split in (0, 0.5, 0.9):
        for percent in range(2, 100, 4):
            won, lost = (1 - split) * percent / 100, (1 - split) * (1 - percent / 100)
            held = 0
            for wins in range(sets + 1):
                for splits in range(sets - wins + 1):
                    losses = sets - wins - splits
                    share = estimate_share([1] * wins + [0.5] * splits + [0] * losses)
                    if share.low <= won + split / 2 <= share.high:
                        ways = comb(sets, wins) * comb(sets - wins, splits)
                        held += ways * won**wins * split**splits * lost**losses
            assert held > 0.91


def test_the_advised_number_of_sets_gives_that_margin():
    sets = [1, 0.5, 0.5, 0] * 25
    needed = estimate_share(sets).sets_for(0.05)
    share = estimate_share((sets * 10)[:needed])
    assert (share.high - share.low) / 2 == pytest.approx(0.05, abs=0.002)
