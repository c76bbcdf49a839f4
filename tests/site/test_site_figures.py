"""The geometry of brackets and curves."""

from itertools import pairwise

import pytest

from referee.contest.formats.knockout import DoubleElimination, SingleElimination
from referee.output.site.bracket import sides
from referee.output.site.charts import MOST_POINTS, Axis, elo_curve, sample_history, sprt_curve
from referee.output.site.render import ordinal, points, signed
from referee.stats import estimate
from referee.stats.evidence import PairCounts
from referee.stats.sprt import Sprt


@pytest.mark.parametrize(
    "settings", [SingleElimination("cup", third_place=True), DoubleElimination("cup")]
)
def test_each_match_is_drawn_once_and_each_line_leads_to_the_winner_s_next(settings):
    for entrants in (*range(2, 71), 300):
        slots = {slot.id: slot for slot in settings.slots(entrants)}
        columns = [column for side in sides(list(slots.values())) for column in side.columns]
        cards = [card for column in columns for card in column.cards if card]
        drawn = [card.id for card in cards]
        assert sorted(drawn) == sorted(id for id, slot in slots.items() if slot.seats == 2)
        awaited = {seat.awaited.split()[-1] for c in cards for seat in c.seats if seat.awaited}
        assert awaited <= set(drawn)
        for column, following in pairwise(columns):
            for row, card in enumerate(column.cards):
                if card and column.lines != "none":
                    target = following.cards[row // 2 if column.lines == "merge" else row]
                    assert target.fed
                    assert card.id in [feed.slot for feed in slots[target.id].feeds]


def test_the_overview_of_a_huge_bracket_is_small():
    bracket = DoubleElimination("cup").slots(10_000)
    compact = sides(bracket, compact=True)
    assert sum(len(column.cards) for side in compact for column in side.columns) < 40


def pair_history(half_points):
    return sample_history(PairCounts(), [(half / 4, 1 - half / 4) for half in half_points], 2)


def test_the_curves_end_on_the_match_s_own_figures():
    history = pair_history([4, 2, 0, 3, 2, 4, 1] * 1001)
    assert len(history) <= MOST_POINTS
    assert history[-1] == (14014, PairCounts((1001, 1001, 2002, 1001, 2002)))
    curve = elo_curve(history)
    assert curve.end == (100, curve.y.down(estimate(history[-1][1].pairs).elo))
    assert 0 < curve.end[1] < 100


@pytest.mark.parametrize("outcomes", [[], [4] * 30, [0] * 30, [2] * 30, [3]])
def test_a_one_sided_or_empty_match_draws_without_error(outcomes):
    history = pair_history(outcomes)
    for curve in filter(None, (elo_curve(history), sprt_curve(history, Sprt(0, 10)))):
        assert all(0 <= place <= 100 for place in curve.end)


@pytest.mark.parametrize("values", [[], [0], [0.2], [-431, 97], [1e6]])
def test_an_axis_holds_zero_and_its_values_in_a_few_ticks(values):
    axis = Axis.spanning(values)
    assert all(0 <= axis.across(value) <= 100 for value in (0, *values))
    assert 2 <= len(axis.ticks) <= 7


def test_numbers_read_as_people_write_them():
    assert [points(n) for n in (0, 0.5, 1200.75, 1 / 3, -7)] == ["0", "½", "1,200¾", "0.33", "−7"]
    assert [signed(n) for n in (-0.2, 12.4, -1500)] == ["0", "+12", "−1,500"]
    assert [ordinal(n) for n in (1, 2, 13, 23, 111)] == ["1st", "2nd", "13th", "23rd", "111th"]
