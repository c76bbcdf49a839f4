"""When a ladder rests."""

from types import SimpleNamespace

from referee.server.resting import is_in_doubt, lacks_first_games


def line(low, high, games=100, active=True):
    return SimpleNamespace(low=low, high=high, games=games, active=active)


def test_only_a_wide_interval_that_overlaps_another_asks_for_games():
    assert is_in_doubt([line(-50, 50), line(40, 60)])
    assert not is_in_doubt([line(-50, 50), line(51, 300)])
    assert not is_in_doubt([line(-30, 30), line(-20, 40)])
    assert not is_in_doubt([line(-50, 50, games=1000), line(40, 60)])
    assert not is_in_doubt([line(-50, 50, active=False), line(40, 60), line(0, 45)])
    assert is_in_doubt([line(None, None), line(40, 60)])


def test_a_newcomer_is_a_version_in_play_with_few_games():
    assert lacks_first_games([line(0, 1), line(0, 1, games=19)])
    assert not lacks_first_games([line(0, 1, games=20), line(0, 1, games=0, active=False)])
