"""A quick run of the simulations in benchmarks/, which count how often 95% intervals hold."""

import sys
from unittest.mock import patch

import pytest
from support import ROOT

from referee.runs.edition import edition_of

with patch.object(sys, "path", [*sys.path, str(ROOT / "benchmarks")]):
    import contest_intervals
    import other_intervals
    from contest_intervals import CONTESTS, Coverage
    from simulated import LUCKS

SECOND_EDITION = edition_of("referee-run/2")


@pytest.mark.parametrize("contest", [name for name, (size, _) in CONTESTS.items() if size <= 16])
def test_a_short_contests_intervals_hold_and_are_not_much_too_wide(contest):
    found = Coverage.of_all(
        [
            contest_intervals.coverage(contest, 3, span, luck, intervals=12)
            for span in (0, 800)
            for luck in LUCKS.values()
        ]
    )
    assert found.held >= 0.93
    assert found.given >= 0.8
    assert found.excess < 2.3


@pytest.mark.parametrize("contest", ["round robin", "swiss", "single elimination"])
def test_a_long_contests_intervals_are_about_as_wide_as_they_need_to_be(contest):
    found = contest_intervals.coverage(contest, 15, 0, LUCKS["suits all"], intervals=160)
    assert 0.85 < found.excess < 1.25


@pytest.mark.parametrize("contest", ["round robin", "swiss"])
def test_intervals_hold_where_most_games_are_never_upset(contest):
    assert contest_intervals.coverage(contest, 2, 2400, LUCKS["fresh"], 160).held >= 0.93


def test_those_that_survive_a_single_deal_get_no_interval():
    assert (
        contest_intervals.coverage("groups, swiss, knockout", 1, 0, LUCKS["fresh"], 32).given == 0
    )


def test_the_simulation_sees_intervals_that_are_too_narrow():
    case = "round robin", 2, 0, LUCKS["suits all"], 80
    assert contest_intervals.coverage(*case, SECOND_EDITION).held < 0.85
    assert contest_intervals.coverage(*case).held >= 0.95


@pytest.mark.parametrize("kind", other_intervals.SIMULATIONS)
def test_the_other_intervals_hold_after_a_few_sets(kind):
    found = Coverage.of_all(
        [other_intervals.coverage(kind, 6, span, LUCKS["suits all"], 120) for span in (0, 200)]
    )
    assert found.held >= 0.94
    assert found.given >= 0.8
