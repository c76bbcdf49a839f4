import pytest
from sampling import decide

import referee


def turn(*rows):
    return "".join(f"row {row}\n" for row in rows) + "legal N E S W"


@pytest.mark.parametrize("name", ["dodger", "territory"])
def test_takes_the_only_free_square(name):
    assert decide("lightcycles", name, turn("#0#", "..1"))[0] == "S"
    assert decide("lightcycles", name, turn("1.#", ".#0")) == ("N", "boxed in")


def test_territory_leaves_a_dead_end_alone():
    assert decide("lightcycles", "territory", turn("..0.....#1.")) == (
        "E",
        "walled off, with room for 4",
    )


def test_territory_takes_its_share_of_what_both_can_reach():
    assert decide("lightcycles", "territory", turn("1..........0...")) == ("W", "territory +0")


def test_territory_beats_dodger():
    result = referee.match("lightcycles", ["territory", "dodger"], games=20, seed=1, clock=False)
    assert result.score >= 0.9 and not result.forfeit_kinds


def test_both_play_at_a_table_of_four():
    log = referee.play("lightcycles", ["territory", "dodger"] * 2, deal="rooms", clock=False)
    assert log.result.reason == "finished" and not any(turn.forfeit for turn in log.turns)
