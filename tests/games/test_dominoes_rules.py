import pytest
from playing import TILES, dealt, events_of, position_for

from referee.engine.game_process import find_game
from referee.engine.transcript import Transcript
from referee.games import IllegalMove, ImpossibleDeal


def small(mover, opener, opening, boneyard=""):
    """Seat 1 opens, so seat 0 is first to decide. The rules do not count the tiles."""
    hands = [mover.split(), [opening, *opener.split()]]
    deal = {"first": 1, "hands": hands, "opening": opening, "boneyard": boneyard.split()}
    return position_for("dominoes", deal)


def test_the_opening_is_laid_for_its_owner_and_the_other_seat_moves():
    position = small("3-6 1-2 0-0", "4-4 5-5", "1-6", "2-2")
    assert Transcript(position).turn(0).splitlines() == [
        "event 1 open 1-6",
        "hand 0-0 1-2 3-6",
        "line 1-6",
        "ends 1 6",
        "counts 3 2",
        "boneyard 1",
        "legal 1-2L 3-6R",
        "go 1000 2000",
    ]


@pytest.mark.parametrize(
    ("move", "line"),
    [("1-2L", "1-2 2-4"), ("2-3L", "3-2 2-4"), ("1-4R", "2-4 4-1"), ("4-5R", "2-4 4-5")],
)
def test_a_tile_is_turned_to_match(move, line):
    position = small("1-2 2-3 1-4 4-5", "2-2 4-4", "2-4")
    position.play(move)
    assert f"\nline {line}\nends {line[0]} {line[-1]}\n" in position.state.view(1)


def test_a_tile_that_fits_both_ends_is_listed_twice_even_when_they_are_equal():
    assert small("3-5 0-3", "6-6", "3-3").state.legal() == ["0-3L", "0-3R", "3-5L", "3-5R"]


@pytest.mark.parametrize("typed", ["3-5L", "5-3l", "3-5 L", "5-3  l", " 3-5L "])
def test_other_spellings_are_logged_in_the_usual_one(typed):
    position = small("3-5 0-0", "3-6", "3-4")
    assert position.play(typed) == "3-5L"
    assert events_of(position)[1] == "0 play 3-5L"


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("3-5R", "does not match the 4 on the right"),
        ("0-0L", "does not match the 3 on the left"),
        ("3-6L", "not in the hand"),
        *[(text, "such as 3-5L") for text in ("3-5", "3-7L", "35L", "3-5X", "pass", "draw", "")],
    ],
)
def test_an_illegal_move_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        small("3-5 0-0", "3-6", "3-4").play(move)


def test_a_seat_with_no_move_draws_one_tile_and_loses_the_turn_even_if_it_fits():
    position = small("0-0", "1-2 5-5", "1-6", "3-6 4-4")
    assert events_of(position) == ["1 open 1-6", "0 draw 3-6"]
    assert position.state.seat == 1
    assert Transcript(position).turn(1).startswith("event 1 open 1-6\nevent 0 draw\nhand ")
    assert "event 0 draw 3-6\n" in Transcript(position).end(0)


def test_seats_draw_by_turns_until_one_can_move():
    position = small("0-0", "5-5", "1-6", "2-2 3-3 4-6 4-4 0-2")
    assert events_of(position, 1) == ["0 draw 2-2", "1 draw 3-3", "0 draw 4-6", "1 draw 4-4"]
    assert (position.state.seat, position.state.legal()) == (0, ["4-6R"])


def test_with_the_boneyard_empty_it_passes():
    position = small("0-0", "1-2 5-5", "1-6")
    assert (events_of(position, 1), position.state.seat) == (["0 pass"], 1)


def test_the_last_tile_drawn_can_still_be_played():
    position = small("0-0", "5-5", "1-6", "4-6")
    assert (events_of(position, 1), position.state.seat) == (["0 draw 4-6", "1 pass"], 0)


@pytest.mark.parametrize(("left", "scores"), [("4-4 2-5", [0, -15]), ("0-0", [0, 0])])
def test_going_out_wins_at_once_even_against_a_lone_double_blank(left, scores):
    position = small("1-2", left, "1-6", "3-3")
    position.play("1-2L")
    assert position.result() == ([1, 2], scores, "out")
    assert events_of(position)[-1] == "0 play 1-2L"


@pytest.mark.parametrize(
    ("kept", "ranks", "scores"),
    [("0-3", [1, 2], [-3, -8]), ("5-5", [2, 1], [-10, -8]), ("3-5", [1, 1], [-8, -8])],
)
def test_a_blocked_game_ends_with_no_pass_and_fewer_pips_win(kept, ranks, scores):
    position = small(f"1-2 {kept}", "4-4", "1-6")
    position.play("1-2L")
    assert position.result() == (ranks, scores, "blocked")
    assert events_of(position)[-1] == "0 play 1-2L"


def test_the_boneyard_is_drawn_out_before_a_game_is_blocked():
    position = small("1-2 0-0", "4-4", "1-6", "5-5 3-3")
    position.play("1-2L")
    assert events_of(position, 2) == ["1 draw 5-5", "0 draw 3-3"]
    assert position.result() == ([1, 2], [-6, -18], "blocked")


def test_any_seat_may_open_with_any_tile():
    deals = [dealt("dominoes", seed) for seed in range(2000)]
    assert 900 < sum(deal["first"] for deal in deals) < 1100
    openings = [deal["opening"] for deal in deals]
    assert all(40 < openings.count(tile) < 105 for tile in TILES)


SOUND = {"first": 0, "hands": [TILES[:7], TILES[7:14]], "opening": "0-1", "boneyard": TILES[14:]}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"first": 2}, "seat from 0 to 1"),
        ({"first": True}, "seat from 0 to 1"),
        ({"first": 1}, "0-1 is not in seat 1's hand"),
        ({"opening": "6-6"}, "not in seat 0's hand"),
        ({"opening": "7-7"}, "'7-7' is not a tile"),
        ({"opening": None}, "an empty value is not a tile"),
        ({"hands": [TILES[:7]]}, "two lists"),
        ({"hands": [TILES[:6], TILES[6:14]]}, "7 tiles"),
        ({"boneyard": TILES[15:]}, "14 tiles"),
        ({"boneyard": [*TILES[14:-1], "1-0"]}, "0-1 is dealt more than once and 6-6 never"),
    ],
)
def test_an_impossible_deal_says_why(change, why):
    with pytest.raises(ImpossibleDeal, match=why):
        find_game("dominoes").check_deal(SOUND | change, 2, {})


def test_a_deal_may_write_tiles_either_way_round():
    turned = SOUND | {"opening": "1-0", "boneyard": [tile[::-1] for tile in TILES[14:]]}
    assert find_game("dominoes").check_deal(turned, 2, {}) == SOUND
