from collections import Counter
from itertools import combinations

import pytest
from referee.contest.formats.swiss_pairing import History, swiss_pairs
from simulated_stage import (
    by_chance,
    field,
    in_order_of,
    lines,
    names,
    play,
    real,
    result,
    shuffled,
)

# Small fields are the hard ones to pair, and a round is added past each power of two.
SIZES = [*range(2, 25), 31, 32, 33, 47, 64, 65]


def most_repeats(stage):
    """The most times that any pair met, or that any bot had a bye."""
    return max(Counter(frozenset(match.players) for match in stage.matches).values())


def assert_everyone_is_seated_once_a_round(stage):
    for round in range(1, stage.round + 1):
        seated = [name for match in stage.matches if match.round == round for name in match.players]
        assert sorted(seated) == sorted(stage.entrants)


def test_no_rematch_and_no_second_bye():
    for size in SIZES:
        stage = play("swiss", field(size), by_chance(size), rounds=min(size - 1, 6))
        assert_everyone_is_seated_once_a_round(stage)
        assert most_repeats(stage) == 1
        assert len(real(stage)) == stage.settings.size(size).matches


@pytest.mark.parametrize("size", range(3, 17))
def test_looks_ahead_so_that_even_a_full_cycle_has_no_rematch(size):
    for seed in range(4):
        stage = play("swiss", field(size), by_chance(seed), rounds=size - 1 + size % 2)
        assert most_repeats(stage) == 1


def test_goes_on_when_rematches_cannot_be_avoided():
    stage = play("swiss", field(3), by_chance(0), rounds=6)
    assert_everyone_is_seated_once_a_round(stage)
    assert most_repeats(stage) == 2


def test_the_strongest_wins_alone_in_the_default_number_of_rounds():
    for seed, size in enumerate([*SIZES, *[3, 5, 6, 7] * 20]):
        strongest_first = shuffled(field(size), seed)
        first, second, *_ = play("swiss", field(size), in_order_of(strongest_first)).standings()
        assert first.name == strongest_first[0]
        assert first.points > second.points


def test_top_half_meets_bottom_half_and_the_last_seed_rests():
    stage = play("swiss", "abcdefg", in_order_of("abcdefg"), rounds=2)
    assert ["".join(match.players) for match in stage.matches] == [
        *("ad", "be", "cf", "g"),
        *("ac", "bg", "de", "f"),
    ]


def test_match_points_then_buchholz_then_sonneborn_berger():
    stage = play("swiss", "abcde", in_order_of("abcde"), rounds=2)
    assert ["".join(m.players) for m in stage.matches] == ["ac", "bd", "e", "ab", "ec", "d"]
    assert [(s.name, s.points, *s.tiebreaks.values()) for s in stage.standings()] == [
        ("a", 2, 2, 2, 4),
        ("b", 1, 3, 1, 2),
        ("c", 1, 3, 1, 2),
        ("d", 1, 1, 0, 0),
        ("e", 1, 1, 0, 0),
    ]


def test_two_bots_that_forfeit_every_game_do_not_draw():
    stage = play("swiss", "ab", lambda seats, _: result(seats, [0, 0], forfeited="ab"))
    assert [line.points for line in stage.standings()] == [0, 0]


def test_a_large_field_is_paired_within_its_score_groups():
    stage = play("swiss", field(513), in_order_of(shuffled(field(513), 1)), rounds=4)
    assert_everyone_is_seated_once_a_round(stage)
    assert most_repeats(stage) == 1
    assert Counter(line.points for line in stage.standings())[4] in (32, 33)


def test_looks_beyond_nearby_ranks_to_avoid_a_rematch():
    ranked = field(140)
    history = History((ranked[0], other) for other in ranked[1:-1])
    pairs = swiss_pairs(ranked, dict.fromkeys(ranked, 0), history, rounds_after=0)
    assert pairs[0] == (ranked[0], ranked[-1])


@pytest.mark.parametrize("table", range(3, 9))
def test_tables_take_any_field_and_share_out_the_byes(table):
    for size in range(2, 71, 3):
        stage = play("swiss", field(size), by_chance(size), table=table, rounds=3)
        assert_everyone_is_seated_once_a_round(stage)
        assert {len(match.players) for match in real(stage)} == {min(table, size)}
        assert len(real(stage)) == stage.settings.size(size).matches
        byes = Counter(match.winner for match in stage.matches if match.is_bye)
        assert max(byes[n] for n in field(size)) - min(byes[n] for n in field(size)) <= 1


@pytest.mark.parametrize(("size", "table"), [(18, 3), (40, 4), (70, 5)])
def test_tables_bring_new_opponents(size, table):
    strongest_first = shuffled(field(size), size)
    stage = play("swiss", field(size), in_order_of(strongest_first), table=table, rounds=4)
    met = Counter(pair for m in stage.matches for pair in combinations(sorted(m.players), 2))
    assert max(met.values()) == 1
    assert lines(stage)[strongest_first[0]].points == 4
    assert strongest_first[0] in names(stage)[:3]
