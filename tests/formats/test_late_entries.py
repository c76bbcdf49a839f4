from collections import Counter

import pytest
from simulated_stage import by_chance, field, in_order_of, lines, names, play, real

from referee.contest.formats.match import Absence, LateEntry

LATE = [LateEntry("late", 1), LateEntry("later", 1)]


def rivals(stage, name):
    tables = (match.players for match in stage.matches if name in match.players)
    return Counter(other for players in tables for other in players if other != name)


@pytest.mark.parametrize(
    ("format", "keys"),
    [
        ("round-robin", {}),
        ("round-robin", {"table": 3}),
        ("round-robin", {"table": 4, "groups": 2}),
        ("round-robin", {"groups": 2}),
        ("gauntlet", {}),
        ("benchmark", {}),
    ],
)
def test_late_entries_move_no_earlier_match(format, keys):
    for size in range(4, 20):
        logged = {}
        before = play(format, field(size), by_chance(size), logged=logged, **keys)
        for count in (1, 2):
            after = play(
                format, field(size), by_chance(0), logged=logged, late=LATE[:count], **keys
            )
            added = after.matches[len(before.matches) :]
            assert after.matches[: len(before.matches)] == before.matches
            assert added
            assert all(LATE[count - 1].name in match.players for match in added)
            assert len(set(rivals(after, LATE[count - 1].name).values())) == 1
            before = after


def test_each_goes_to_the_smallest_group_and_meets_all_of_it():
    stage = play("round-robin", field(7), by_chance(1), groups=3, late=LATE)
    assert [lines(stage)[name].group for name in ("late", "later")] == ["B", "C"]
    assert set(rivals(stage, "late")) == {"bot02", "bot05"}
    late = [LateEntry("late", 1, {"bot03"})]
    assert (
        lines(play("round-robin", field(6), by_chance(1), groups=3, late=late))["late"].group == "C"
    )


def test_extra_tables_do_not_lift_a_late_entry_over_its_betters():
    order = [*field(16)[:3], "late", *field(16)[3:]]
    stage = play("round-robin", field(16), in_order_of(order), table=4, late=LATE[:1])
    found = lines(stage)
    assert found["late"].game_points > found["bot01"].game_points
    assert names(stage)[0] == "bot01"


def test_it_wins_by_walkover_against_a_bot_that_had_left():
    stage = play("round-robin", "ab", in_order_of("abc"), late=[LateEntry("c", 1, {"a"})])
    assert [(m.winner, m.decided_by) for m in stage.matches[1:]] == [
        ("c", "walkover"),
        ("b", "points"),
    ]


def test_its_tables_are_seated_without_a_bot_that_had_left():
    gone = [Absence("a", False, 1, {})]
    late = [LateEntry("e", 1, {"a"})]
    stage = play("round-robin", "abcd", by_chance(1), gone, table=3, late=late)
    assert set(rivals(stage, "e")) == set("bcd")


@pytest.mark.parametrize("table", [2, 3])
def test_it_plays_the_next_swiss_round_and_earlier_ones_stand(table):
    for size in range(4, 20):
        logged, keys = {}, {"table": table, "rounds": 3}
        before = play("swiss", field(size), by_chance(size), logged=logged, stop_at=3, **keys)
        late = [LateEntry("late", 3)]
        after = play("swiss", field(size), by_chance(0), logged=logged, late=late, **keys)
        assert [m for m in after.matches if m.round < 3] == [
            m for m in before.matches if m.round < 3
        ]
        assert [match.round for match in real(after) if "late" in match.players] == [3]
