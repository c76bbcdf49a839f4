from collections import Counter
from itertools import combinations

import pytest
from simulated_stage import all_drawn, field, in_order_of, lines, names, play, result, shuffled

from referee.contest.formats.round_robin import round_robin, round_robin_size
from referee.contest.formats.standings import crosstable


def test_everyone_meets_once_and_finishes_in_order_of_strength():
    for size in [*range(2, 20), 33, 70]:
        strongest_first = shuffled(field(size), size)
        stage = play("round-robin", field(size), in_order_of(strongest_first), games=1)
        assert [match.players for match in stage.matches] == list(combinations(field(size), 2))
        assert names(stage) == strongest_first
        assert stage.settings.size(size).games == size * (size - 1)


def test_head_to_head_comes_before_total_score():
    winners = {"ab": "b", "ac": "a", "ad": "a", "bc": "c", "bd": "b", "cd": "d"}

    def game(seats, match):
        winner = winners["".join(match.players)]
        return result(seats, [n == winner for n in seats], [99 * (n in "ac") for n in seats])

    stage = play("round-robin", "abcd", game)
    assert names(stage) == ["b", "a", "d", "c"]
    assert lines(stage)["b"].tiebreaks == {"head_to_head": 2, "score": 0}


def test_total_score_leaves_out_games_with_a_forfeit():
    def game(seats, match):
        if seats[0] == "a":
            return result(seats, [1, 0], [500, 0], forfeited="b")
        return result(seats, [1, 0], [3, 1])

    first, second = play("round-robin", "ab", game).standings()
    assert (first.name, first.score, first.forfeits, second.score) == ("b", 3, 1, 1)


def test_bots_that_both_forfeit_get_nothing():
    stage = play("round-robin", "ab", lambda seats, _: result(seats, [0, 0], forfeited="ab"))
    assert [(s.points, s.losses, s.forfeits) for s in stage.standings()] == [(0, 2, 2)] * 2


def test_bots_that_nothing_separates_share_a_rank():
    stage = play("round-robin", "cab", all_drawn)
    assert [(line.rank, line.name) for line in stage.standings()] == [(1, "c"), (1, "a"), (1, "b")]


@pytest.mark.parametrize("table", range(3, 9))
def test_tables_balance_games_and_opponents(table):
    for size in range(2, 71):
        tables = round_robin(field(size), min(table, size))
        assert len(tables) == round_robin_size(size, min(table, size))
        assert {len(set(players)) for players in tables} == {min(table, size)}
        assert len(set(Counter(name for players in tables for name in players).values())) == 1
        met = Counter(pair for players in tables for pair in combinations(players, 2))
        assert len(met) == size * (size - 1) // 2
        assert max(met.values()) - min(met.values()) <= 2, size


@pytest.mark.parametrize(("size", "table"), [(3, 8), (5, 4), (7, 3), (11, 4), (17, 7)])
def test_the_strongest_wins_at_tables(size, table):
    strongest_first = shuffled(field(size), size)
    stage = play("round-robin", field(size), in_order_of(strongest_first), table=table)
    best, *_, worst = stage.standings()
    assert (best.name, best.points) == (strongest_first[0], best.games)
    assert (worst.name, worst.points) == (strongest_first[-1], 0)
    points, games = crosstable(stage.matches)[best.name, worst.name]
    assert points == games > 0
