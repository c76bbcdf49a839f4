"""Who a league calls stronger, and the chance that it gives each bot of being the best."""

from collections import Counter

import numpy as np
import pytest
from test_league_statistics import settled

import referee
from referee.stats.league_fit import Anchor, LeagueFit


def estimates(bots, counts, scored=None, anchor=()):
    return LeagueFit(bots, counts, scored).estimates(Anchor(anchor))


def test_a_lead_has_the_textbook_interval_whatever_the_anchor():
    # The first two know each other well, and the third hardly at all.
    counts = settled([0, 191], 1600) + Counter({((0, 2), (points,)): 2 for points in range(3)})
    for anchor in ((0,), (2,), (0, 1, 2)):
        [lead] = estimates(3, counts, anchor=anchor).leads([1], [0]).each()
        assert lead.elo == pytest.approx(191, abs=1)
        error = 173.7 / (3200 * 0.75 * 0.25) ** 0.5
        assert lead.high - lead.elo == pytest.approx(1.96 * error, rel=0.01)


def test_groups_that_never_met_get_no_verdict():
    apart = Counter({((2, 3), points): sets for (_, points), sets in settled([0, 300]).items()})
    found = estimates(4, settled([0, 300]) + apart)
    assert [lead.low is None for lead in found.leads([1], [0, 2, 3]).each()] == [False, True, True]
    assert found.chances_of_best(range(4)) == pytest.approx([0, 0.5, 0, 0.5], abs=0.03)


def test_repeats_decide_nothing():
    counts = settled([0, 0], 20)
    found = estimates(2, counts, counts + Counter({((0, 1), (2,)): 300}))
    [lead] = found.leads([0], [1]).each()
    assert lead.low < 0 < 300 < lead.elo
    assert found.chances_of_best([0, 1]) == pytest.approx([0.5, 0.5], abs=0.02)


@pytest.mark.parametrize(("points", "chance"), [(0, 1), (2, 0)])
def test_a_perfect_record_in_a_close_field_is_believed(points, chance):
    counts = settled([0] * 10) + Counter({((bot, 10), (points,)): 10 for bot in range(10)})
    assert estimates(11, counts).chances_of_best(range(11))[10] == pytest.approx(chance, abs=0.01)


def test_one_lucky_set_does_not_make_a_newcomer_the_favourite():
    counts = settled(list(range(0, 100, 10))) + Counter({((0, 10), (0,)): 1})
    chances = estimates(11, counts).chances_of_best(range(11))
    assert chances[10] < 0.3 < chances[9]


def test_chances_and_intervals_come_true_as_often_as_they_say():
    random, said, came, held = np.random.default_rng(1), [], [], []
    for _ in range(600):
        elos, counts = random.normal(0, 40, 5), Counter()
        for bot, other in zip(*np.triu_indices(5, 1), strict=True):
            chance = 1 / (1 + 10 ** ((elos[other] - elos[bot]) / 400))
            counts.update(((bot, other), (won,)) for won in random.binomial(2, chance, 15))
        found = estimates(5, counts)
        chances, leads = found.chances_of_best(range(5)), found.leads([0], range(1, 5))
        said.append(max(chances))
        came.append(np.argmax(chances) == elos.argmax())
        held += [*((leads.low <= elos[0] - elos[1:]) & (elos[0] - elos[1:] <= leads.high))[0]]
    assert np.mean(said) == pytest.approx(np.mean(came), abs=0.06)
    assert 0.93 < np.mean(held) < 0.975


def test_sparse_and_lopsided_leagues_still_get_chances():
    random = np.random.default_rng(2)
    for _ in range(150):
        counts = Counter()
        for _ in range(random.integers(1, 40)):
            table = tuple(sorted(random.choice(20, 2, replace=False).tolist()))
            counts[table, (random.choice([0, 0, 0, 1, 2]),)] += random.choice([1, 5, 100_000])
        found = estimates(20, counts)
        assert sum(found.chances_of_best(np.flatnonzero(found.sets))) == pytest.approx(1)


def test_a_result_compares_those_in_play_and_each_version_with_the_one_before():
    referee.league("dominoes", ["mine=random", "heavy", "doubles"], games=40, out="out")
    referee.league("dominoes", ["mine=variety"], games=40, out="out")
    result = referee.league("dominoes", ["late=random"], games=0, out="out")
    data, (first, second, third) = result.to_json(), result.ranks
    pairs = [(each["name"], each["other"]) for each in data["comparisons"]]
    assert pairs == [(first, second), (first, third), (second, third), ("mine", "mine#1")]
    chances = {line["name"]: line["chance_best"] for line in data["ratings"]}
    assert (chances.pop("mine#1"), chances.pop("late")) == (None, None)
    assert sum(chances.values()) == pytest.approx(1)
    lead, reverse = result.compare("heavy", "mine#1"), result.compare("mine#1", "heavy")
    assert (lead.elo, lead.low) == pytest.approx((-reverse.elo, -reverse.high), abs=0.011)
    for name, fault in (("late", "has played no game"), ("hevy", "did you mean 'heavy'")):
        with pytest.raises(referee.InputError, match=fault):
            result.compare(name, "heavy")
