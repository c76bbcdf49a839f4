import pytest

from referee.games.scoring import evidence, score_game


@pytest.mark.parametrize(
    ("ranks", "forfeits", "expected"),
    [
        ([1, 2], [None, None], [(1, "win"), (0, "loss")]),
        ([1, 1], [None, None], [(0.5, "draw"), (0.5, "draw")]),
        ([2, 1], ["timeout", None], [(0, "loss"), (1, "win")]),
        ([1, 1], ["crash", "crash"], [(0, "loss"), (0, "loss")]),
        ([2, 1, 3], [None] * 3, [(0.5, "loss"), (1, "win"), (0, "loss")]),
        ([1, 1, 3], [None] * 3, [(0.75, "draw"), (0.75, "draw"), (0, "loss")]),
        ([2, 1, 2], [True, False, True], [(0, "loss"), (1, "win"), (0, "loss")]),
    ],
)
def test_each_seat_gets_its_points_and_result(ranks, forfeits, expected):
    assert list(score_game(ranks, forfeits)) == expected


def test_as_evidence_two_seats_that_forfeit_are_level():
    game = [4, 2, 3, 1], ["crash", None, "timeout", None]
    assert [evidence(*game, 1, other) for other in (0, 3)] == [1, 0]
    assert evidence(*game, 0, 2) == evidence(*game, 2, 0) == 0.5
