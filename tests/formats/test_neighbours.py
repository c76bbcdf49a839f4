from collections import defaultdict

import pytest
from simulated_stage import by_chance, field, play, real


def followed(stage):
    """For each bot, the rival before it in each of its matches."""
    rivals = defaultdict(list)
    for match in real(stage):
        seats = match.results[0].players
        for seat, name in enumerate(seats):
            rivals[name].append(seats[seat - 1])
    return rivals


@pytest.mark.parametrize("table", range(3, 7))
@pytest.mark.parametrize(
    ("format", "keys"), [("swiss", {"rounds": 2}), ("swiss", {"rounds": 3}), ("round-robin", {})]
)
def test_with_one_set_a_match_no_bot_always_follows_the_same_rival(format, keys, table):
    checked = 0
    for size in range(table, 4 * table):
        stage = play(format, field(size), by_chance(size), table=table, games=1, **keys)
        for name, rivals in followed(stage).items():
            if len(rivals) > 1:
                assert len(set(rivals)) > 1, (size, name)
                checked += 1
    assert checked


def test_six_meetings_of_four_bots_use_every_circle():
    stage = play("swiss", "abcd", by_chance(1), table=4, games=1, rounds=6)
    assert len({match.circle for match in stage.matches}) == 6


def test_raising_the_games_changes_no_seat():
    short, long = (play("round-robin", "abcdef", by_chance(1), table=4, games=n) for n in (4, 12))
    assert [match.circle for match in short.matches] == [match.circle for match in long.matches]
