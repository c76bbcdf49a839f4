from collections import Counter
from itertools import combinations

import pytest
from simulated_stage import all_drawn, by_chance, field, in_order_of, lines, play, set_up

from referee.contest.formats.bracket import seed_order
from referee.contest.formats.groups import by_group

KNOCKOUT = set_up("single-elimination")


def grouped(size, groups, game=None, **keys):
    return play("round-robin", field(size), game or by_chance(size), groups=groups, **keys)


def places(stage, eligible=None):
    """The bracket's seeds, each as its group and its place there."""
    advancing, _ = stage.settings.cut(eligible or stage.standings())
    labels = {
        line.name: (group, place)
        for group, own in by_group(advancing).items()
        for place, line in enumerate(own, 1)
    }
    seeds = KNOCKOUT.seed_entrants(advancing)
    assert sorted(seeds) == sorted(labels)
    return [labels[name] for name in seeds]


def test_groups_are_snake_seeded():
    found = lines(grouped(8, 3))
    assert "".join(found[name].group for name in field(8)) == "ABCCBAAB"


@pytest.mark.parametrize("table", [2, 3])
def test_everyone_meets_all_its_group_and_nobody_else(table):
    for groups in range(2, 6):
        for size in range(2 * groups, 24, 3):
            stage = grouped(size, groups, table=table)
            members = [[line.name for line in own] for own in by_group(stage.standings()).values()]
            met = {frozenset(two) for m in stage.matches for two in combinations(m.players, 2)}
            assert met == {frozenset(two) for own in members for two in combinations(own, 2)}
            assert len(members) == groups
            assert max(map(len, members)) - min(map(len, members)) <= 1
            assert stage.settings.size(size).games == sum(len(m.played) for m in stage.matches)


def test_each_group_sends_on_as_many_however_strong_it_is():
    group_a_first = [f"bot{seed:02}" for seed in (1, 4, 5, 8, 2, 3, 6, 7)]
    stage = grouped(8, 2, in_order_of(group_a_first), advance=4)
    advancing, ties = stage.settings.cut(stage.standings())
    assert ([line.name for line in advancing], ties) == (["bot01", "bot02", "bot04", "bot03"], [])


def test_a_tie_at_the_cut_is_told_for_each_group():
    stage = grouped(6, 2, all_drawn, advance=2)
    _, ties = stage.settings.cut(stage.standings())
    assert [tie.in_words[:26] for tie in ties] == [f"Tie at the cut in group {g}:" for g in "AB"]


def test_winners_meet_runners_up_as_in_a_world_cup():
    seeds = places(grouped(32, 8, advance=16))
    order = ["{}{}".format(*seeds[seed - 1]) for seed in seed_order(16)]
    pairs = sorted(map(" ".join, zip(order[::2], order[1::2], strict=True)))
    assert pairs == ["A1 B2", "B1 A2", "C1 D2", "D1 C2", "E1 F2", "F1 E2", "G1 H2", "H1 G2"]


@pytest.mark.parametrize("each", range(2, 9))
def test_group_mates_meet_no_sooner_than_they_must(each):
    for groups in range(2, 13):
        seeds = places(grouped(groups * each, groups, all_drawn))
        assert [place for _, place in seeds] == sorted(place for _, place in seeds)
        rows = seed_order(1 << (len(seeds) - 1).bit_length())
        section = len(rows) >> (each - 1).bit_length()
        seated = Counter((g, rows.index(seed) // section) for seed, (g, _) in enumerate(seeds, 1))
        assert max(seated.values()) == 1


def test_groups_that_are_short_of_bots_still_make_a_bracket():
    for size in range(9, 30):
        stage = grouped(size, 4)
        eligible = [line for line in stage.standings() if line.seed % 5]
        assert len(places(stage, eligible)) == len(eligible)
