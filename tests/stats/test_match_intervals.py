"""A match's figures when its pairs are few, and when some are repeats."""

import itertools

import pytest
from referee.runs.edition import edition_of

from referee.runs.matches.verdict import MatchFacts, verdict_on
from referee.stats import estimate
from referee.stats.elo import stronger
from referee.stats.evidence import FieldSums, PairCounts, Totals


def test_a_short_match_has_agresti_and_coull_s_interval():
    found = PairCounts((1, 0, 0, 0, 4)).estimate()
    assert (found.score, found.score_low, found.score_high) == pytest.approx(
        (0.8, 0.3596, 0.9797), abs=1e-4
    )
    assert found.elo95 == pytest.approx(found.elo_high - found.elo)


def test_a_long_match_and_a_stored_one_have_the_normal_interval():
    assert PairCounts((10, 0, 50, 0, 20)).estimate() == estimate((10, 0, 50, 0, 20))
    stored = edition_of("referee-run/2").no_pairs().plus(1, 0).plus(0.5, 0.5).plus(0.5, 0.5)
    assert stored.estimate() == estimate((0, 0, 2, 0, 1))
    assert stored.swapped().bounded_estimate() == estimate((1, 0, 2, 0, 0))


def test_the_interval_of_a_stronger_bot_has_no_room_for_a_weaker_one():
    for pairs in itertools.product([0, 1, 6, 12], repeat=5):
        found = PairCounts(pairs).bounded_estimate()
        if found.score_low is not None:
            assert found.score_low <= found.score <= found.score_high
            assert found.score_low >= 0.5 or stronger(pairs) != 0


def test_repeats_move_the_score_but_prove_nothing():
    """The first bot wins one pair 36 times over, and loses on 12 other deals."""
    distinct = PairCounts((12, 0, 0, 0, 1))
    shown = distinct._replace(totals=Totals(48, 36, 12))
    found = shown.estimate()
    assert (found.score, round(found.elo)) == (0.75, 191)
    assert (found.score_low, found.score_high) == (distinct.estimate().score_low, 1)
    assert shown.swapped().estimate().score == 0.25
    assert (found.los, shown.llr(0, 10)) == (distinct.estimate().los, distinct.llr(0, 10))
    verdict = verdict_on(MatchFacts("ab", shown, 96, 70, 0, 192, True), None, None)
    assert (verdict.leader, verdict.stronger) == ("a", None)


def test_repeats_move_the_scores_against_a_field():
    distinct = FieldSums().plus(1, 0.5).plus(0, 0.5).plus(0, 0.5)
    found = distinct._replace(totals=Totals(8, 6, 4)).estimate()
    assert (found.score, round(found.elo)) == (0.75, 191)
    assert found.elo_low == distinct.estimate().elo_low < 0
