"""The fit and the choice of tables, on counts alone."""

from collections import Counter

import numpy as np
import pytest
from referee.runs.edition import CURRENT, edition_of
from referee.runs.leagues.scorer import LeagueScorer

from referee.runs.folder.rows import Row
from referee.stats.league_fit import Anchor, LeagueFit
from referee.stats.league_pairing import choose_tables, round_size


def settled(elos, sets=200):
    """Every pair's sets, ending as often each way as the model expects."""
    counts = Counter()
    for other in range(len(elos)):
        for bot in range(other):
            chance = 1 / (1 + 10 ** ((elos[other] - elos[bot]) / 400))
            shares = ((1 - chance) ** 2, 2 * chance * (1 - chance), chance**2)
            for points, share in enumerate(shares):
                counts[(bot, other), (points,)] = round(sets * share)
    return +counts


def games_by_bot(tables):
    return Counter(bot for table in tables.elements() for bot in table)


def test_two_bots_get_the_textbook_interval():
    low, high = LeagueFit(2, settled([0, 191], 1600)).ratings(Anchor((0,), 0))
    assert low.elo == pytest.approx(0)
    assert high.elo == pytest.approx(191, abs=1)
    error = 173.7 / (3200 * 0.75 * 0.25) ** 0.5
    assert high.high - high.elo == pytest.approx(1.96 * error, rel=0.01)


def test_a_new_anchor_moves_no_rating_and_leaves_out_a_bot_that_always_loses():
    fit = LeagueFit(5, settled([-2000, 0, 100, 200]))
    anchor = fit.anchor_among(range(5), Anchor((0, 1), 50))
    before, after = fit.ratings(Anchor((0, 1), 50)), fit.ratings(anchor)
    assert list(anchor.bots) == fit.anchored(Anchor()) == [1, 2, 3]
    assert [r.elo for r in after[:4]] == pytest.approx([r.elo for r in before[:4]], abs=0.02)
    assert after[2].high - after[2].low < (before[2].high - before[2].low) / 3
    assert after[4] is None


def test_a_newcomer_plays_first_and_then_meets_its_equals():
    elos = [0, 300, 600, 900, 1200]
    assert games_by_bot(choose_tables(LeagueFit(6, settled(elos)), range(6), 2, 8, {}))[5] == 8
    counts = settled(elos) + Counter({((4, 5), (1,)): 40, ((3, 5), (0,)): 7, ((3, 5), (1,)): 3})
    met = games_by_bot(choose_tables(LeagueFit(6, counts), range(6), 2, 32, {}))
    assert met[5] >= 24
    assert met[4] > met[2]
    assert met[0] == 0


def test_a_bot_that_always_loses_does_not_take_up_the_league():
    met = games_by_bot(
        choose_tables(LeagueFit(5, settled([-3000, 0, 0, 0, 0])), range(5), 2, 500, {})
    )
    assert sum(met.values()) == 1000
    assert met[0] < 300


def test_bots_that_only_repeat_their_games_give_way():
    fit = LeagueFit(3, settled([0, 0, 0], 8))
    assert choose_tables(fit, range(3), 2, 9, {})[0, 1] == 3
    assert choose_tables(fit, range(3), 2, 9, {(0, 1): 0.9})[0, 1] == 0


def test_intervals_hold_among_equals_although_results_choose_the_pairings():
    random, misses = np.random.default_rng(1), []
    for _ in range(12):
        counts = Counter()
        while (sets := counts.total()) < 400:
            size = round_size(sets, 20, 2)
            for table in choose_tables(LeagueFit(20, counts), range(20), 2, size, {}).elements():
                counts[table, (random.binomial(2, 0.5),)] += 1
        misses += [not r.low <= 0 <= r.high for r in LeagueFit(20, counts).ratings(Anchor())]
    assert 0.01 < np.mean(misses) < 0.1


def fit_with_repeats(edition):
    """The first bot wins one set 30 times over, and loses on five other deals."""
    scorer = LeagueScorer(edition)
    for deal in [0] * 30 + [1, 2, 3, 4, 5]:
        ranks = (2, 1) if deal else (1, 2)
        rest = (0, 0), "", 0, (None, None), (), 0, deal, 0, {}
        rows = [Row("1", ("a", "b")[::step], ranks[::step], *rest) for step in (1, -1)]
        scorer.add_set((0, 1), ("a", "b"), rows)
    return LeagueFit(2, scorer.evidence, scorer.scored)


def test_repeats_count_in_a_rating_but_narrow_no_interval():
    fit = fit_with_repeats(CURRENT)
    rating = fit.ratings(Anchor())[0]
    stored = fit_with_repeats(edition_of("referee-run/2")).ratings(Anchor())[0]
    assert (round(rating.elo), round(stored.elo)) == (152, -125)
    assert rating.low == stored.low
    assert rating.high - rating.elo == pytest.approx(stored.high - stored.elo, abs=0.02)


def test_a_new_anchor_moves_no_rating_that_counts_repeats():
    counts = settled([0, 100, 200])
    fit = LeagueFit(3, counts, counts + Counter({((0, 1), (2,)): 300}))
    before, after = fit.ratings(Anchor()), fit.ratings(fit.anchor_among([1, 2], Anchor()))
    assert [r.elo for r in after] == pytest.approx([r.elo for r in before], abs=0.02)
