import pytest
from referee.runs.edition import edition_of
from simulated_stage import field, in_order_of, lines, play, set_up


@pytest.mark.parametrize("table", [3, 4, 5])
def test_a_bye_earns_the_weakest_nothing_and_costs_the_strongest_nothing(table):
    rested = set()
    for size in range(table + 1, 3 * table):
        for order in (field(size), field(size)[::-1]):
            stage = play("swiss", field(size), in_order_of(order), table=table, rounds=4)
            found = lines(stage)
            assert (found[order[0]].points, found[order[-1]].points) == (4, 0)
            rested |= {order.index(m.winner) - size for m in stage.matches if m.is_bye}
    assert -1 in rested


def test_until_a_bot_has_played_a_bye_is_worth_an_average_table():
    stage = play("swiss", "abcd", in_order_of("abcd"), table=3, rounds=1)
    assert {name: line.points for name, line in lines(stage).items()} == {
        "a": 1,
        "b": 0.5,
        "c": 0,
        "d": 0.5,
    }


def test_a_run_of_the_first_edition_still_counts_a_whole_win():
    stage = play("swiss", "abcd", in_order_of("abcd"), table=3, rounds=1)
    stored = edition_of("referee-run/1").stored_stage(set_up("swiss", table=3, rounds=1))
    assert stored.performances(stage._progress())["d"].points == 1
