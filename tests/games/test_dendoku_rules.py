from collections import Counter

import pytest
from playing import dealt, events_of, position_for

from referee.engine.game_process import find_game
from referee.engine.transcript import Transcript
from referee.errors import InputError
from referee.games import IllegalMove, ImpossibleDeal


def small(bag, players=2, first=0, **options):
    """A game with only these tiles. The rules do not count them."""
    deal = {"first": first, "bag": [int(digit) for digit in bag.replace(" ", "")]}
    return position_for("dendoku", deal, players, **options)


def after(moves, more="", players=2, **options):
    """Racks of one, dealt so that the seats can make these moves in turn and then hold `more`."""
    moves = moves.split()
    position = small("".join(move[0] for move in moves) + more, players, rack_size=1, **options)
    for move in moves:
        seen = len(position.state.events)
        position.play(move)
    return position, events_of(position, seen)


def test_whole_racks_are_taken_from_the_first_seat_on():
    position = small("54321 66777 98989 12", players=3, first=2)
    assert position.state.seat == 2
    racks = [position.state.view(seat).splitlines()[0] for seat in range(3)]
    assert racks == ["rack 6 6 7 7 7", "rack 8 8 9 9 9", "rack 1 2 3 4 5"]
    position.play("3@b1")
    assert Transcript(position).turn(0).splitlines()[:7] == [
        "event 2 play 3@b1 0",
        "event 2 draw",
        "rack 6 6 7 7 7",
        "board .3......." + " ........." * 8,
        "points 0 0 0",
        "counts 5 5 5",
        "bag 1",
    ]
    assert events_of(position)[-1] == "2 draw 1"


def test_moves_are_listed_by_number_row_and_column_and_once_each():
    legal = small("727 111", rack_size=3).state.legal()
    assert legal == [
        f"{n}@{column}{row}" for n in "27" for row in range(1, 10) for column in "abcdefghi"
    ]


@pytest.mark.parametrize("typed", ["5@e3", "5@E3", "5 e3", " 5  E3 "])
def test_other_spellings_are_logged_in_the_usual_one(typed):
    assert small("55", rack_size=1).play(typed) == "5@e3"


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("5@a3", "row 3 has one at e3"),
        ("5@e9", "column e has one at e3"),
        ("5@d1", "its section has one at e3"),
        ("5@e3", "e3 already holds a 5"),
        ("4@a1", "no 4 on the rack"),
        *[(text, "such as 5@e3") for text in ("0@a1", "5@j1", "5@a0", "5@a10", "5e3", "pass", "")],
    ],
)
def test_an_illegal_move_says_why(move, why):
    position, _ = after("5@e3", "55")
    with pytest.raises(IllegalMove, match=why):
        position.play(move)


@pytest.mark.parametrize(
    ("moves", "options", "gain"),
    [
        ("1@a1 2@b1 9@c1", {}, 12),
        ("4@h7 8@h9 5@h8", {}, 17),
        ("1@d4 2@e5 4@f6", {}, 7),
        ("1@f4 2@e5 5@d6", {}, 8),
        ("1@b1 2@c1 3@d1", {}, 0),
        ("1@b2 2@c3 3@d4", {}, 0),
        ("1@b1 2@c2 3@a3", {}, 0),
        ("1@d4 2@e5 4@f6", {"diagonals": False}, 0),
        ("1@a1 2@b1 9@c1", {"diagonals": False}, 12),
        ("1@a1 2@b1 9@c1", {"line_score": 7}, 7),
        ("1@a1 2@b1 9@c1", {"line_score": 0}, 0),
        ("1@a1 2@b1 3@c1 4@a2 6@c2 7@a3 8@b3 9@c3 5@b2", {}, 60),
        ("1@a1 2@b1 3@c1 4@a2 6@c2 7@a3 8@b3 9@c3 5@b2", {"line_score": 10}, 40),
        ("1@a1 2@b1 3@c1 4@a2 6@c2 7@a3 8@b3 9@c3 5@b2", {"diagonals": False}, 30),
    ],
)
def test_a_move_scores_the_lines_that_it_completes_within_a_section(moves, options, gain):
    _, events = after(moves, "11", **options)
    assert events[0] == f"0 play {moves.split()[-1]} {gain}"


ROW_WITHOUT_A1 = "2@b1 3@c1 4@d1 5@e1 6@f1 7@g1 8@h1 9@i1"


def test_a_square_that_no_number_fits_gets_a_blocker_which_never_scores():
    position, events = after(f"{ROW_WITHOUT_A1} 1@a2", "456")
    assert events == ["0 play 1@a2 0", "0 block a1", "0 draw 5"]
    assert "board #23456789 1........ " in position.state.view(0)
    with pytest.raises(IllegalMove, match="a1 already holds a blocker"):
        position.play("4@a1")
    position.play("4@a3")
    assert events_of(position)[-2] == "1 play 4@a3 0"


def test_blockers_are_announced_by_row_and_then_column():
    _, events = after("1@a1 2@b1 3@c1 4@a2 5@b2 6@c2 7@a3 8@e3 9@h3", "11")
    assert events[1:-1] == ["0 block b3", "0 block c3"]
    _, events = after("1@a1 2@b1 3@a2 4@c2 5@b2 6@b3 8@f1 9@c8 8@a5 9@e3 7@c3", "11")
    assert events[1:-1] == ["0 block c1", "0 block a3"]


ALL_THE_ONES = "1@a1 1@d2 1@g3 1@b4 1@e5 1@h6 1@c7 1@f8 1@i9"


def test_seats_with_no_move_pass_and_keep_their_tiles():
    position, events = after(ALL_THE_ONES, "1127", players=3)
    assert events == ["2 play 1@i9 0", "2 draw 2", "0 pass", "1 pass"]
    assert position.state.seat == 2
    assert position.state.view(0).startswith("rack 1\n")


def test_a_seat_with_no_tiles_passes():
    position = small("124 3", rack_size=3)
    for move in ("1@a1", "3@e5", "2@i9"):
        position.play(move)
    assert events_of(position)[-2:] == ["0 play 2@i9 0", "1 pass"]


@pytest.mark.parametrize(
    ("options", "score"), [({}, -20), ({"penalty": 0}, 0), ({"penalty": 7}, -7)]
)
def test_it_ends_when_nobody_can_move_even_with_tiles_in_the_bag(options, score):
    position, events = after(ALL_THE_ONES, "11 234", **options)
    assert events == ["0 play 1@i9 0", "0 draw 1"]
    assert position.result() == ([1, 1], [score, score], "finished")
    assert position.state.view(0).endswith("bag 3")


def test_equal_scores_go_to_fewer_tiles_and_then_share_a_rank():
    position, _ = after(ALL_THE_ONES, "1", players=3, penalty=0)
    assert position.result() == ([3, 1, 1], [0, 0, 0], "finished")


def test_a_higher_score_beats_fewer_tiles():
    position, _ = after(f"7@a9 8@b9 9@c9 {ALL_THE_ONES}", "1")
    assert position.result() == ([1, 2], [4, 0], "finished")


@pytest.mark.parametrize(
    "option", [{"rack_size": 0}, {"rack_size": 10}, {"penalty": -1}, {"penalty": 1001}]
)
def test_options_keep_to_their_ranges(option):
    with pytest.raises(InputError, match=next(iter(option))):
        small("12", **option)


def test_the_longest_line_fits_in_4096_bytes():
    text = Transcript(small("123456789" * 9, players=8, rack_size=9)).turn(0)
    assert 3600 < max(map(len, text.encode().splitlines())) <= 4096


def test_each_seat_is_as_likely_to_start():
    firsts = Counter(dealt("dendoku", seed, 5)["first"] for seed in range(2000))
    assert sorted(firsts) == [0, 1, 2, 3, 4]
    assert all(330 < count < 470 for count in firsts.values())


BAG = [*range(1, 10)] * 9


@pytest.mark.parametrize(
    ("deal", "why"),
    [
        ({"first": 3, "bag": BAG}, "seat from 0 to 2"),
        ({"first": 0, "bag": BAG[1:]}, "81 numbers"),
        ({"first": 0, "bag": [2, *BAG[1:]]}, "nine 1s, not 8"),
        ({"first": 0, "bag": [True, *BAG[1:]]}, "nine 1s, not 8"),
        ({"first": 0, "bags": BAG}, "did you mean 'bag'"),
        ({"bag": BAG}, "first is missing"),
    ],
)
def test_an_impossible_deal_says_why(deal, why):
    with pytest.raises(ImpossibleDeal, match=why):
        find_game("dendoku").check_deal(deal, 3, {})
