"""Each Dominoes sample's idea, on a position where it matters."""

import random
from itertools import combinations

import pytest
from sampling import decide, events_in, load, random_game, view_in

OPENING = """event 1 open 1-6
hand 0-0 0-6 1-1 1-2 2-5 5-5 5-6
line 1-6
legal 0-6R 1-1L 1-2L 5-6R"""

# The opponent could play on neither 2 nor 3, and then laid the tile that it drew.
AFTER_A_MISS = """event 1 open 2-4
event 0 play 3-4R
event 1 draw
event 0 play 3-5R
event 1 play 2-6L
hand 0-0 0-1 1-1 2-5 4-5
line 6-2 2-4 4-3 3-5
legal 2-5R 4-5R"""


def test_heavy_sheds_the_most_pips():
    assert decide("dominoes", "heavy", OPENING)[0] == "5-6R"


def test_doubles_sheds_a_light_double_before_a_heavy_tile():
    assert decide("dominoes", "doubles", OPENING) == ("1-1L", "sheds a double")


def test_variety_keeps_its_only_tile_of_a_number():
    turn = "hand 0-1 0-2 1-2 5-6\nline 1-6\nlegal 0-1L 1-2L 5-6R"
    assert decide("dominoes", "variety", turn) == ("1-2L", "keeps 5 of the 7 numbers")


def test_blocker_offers_an_end_that_the_opponent_missed():
    move, note = decide("dominoes", "blocker", AFTER_A_MISS)
    assert move == "2-5R"
    assert "offers 2" in note


def test_blocker_trusts_a_miss_less_with_each_draw():
    memory = load("dominoes", "blocker").Memory("0")
    for event in events_in("event 0 open 2-3\nevent 1 draw\nevent 0 play 3-5R\nevent 1 draw"):
        memory.observe(*event)
    assert memory.might_show == [9, 9, 1, 2, 9, 1, 9]


def test_guesser_leaves_the_number_that_it_holds_most_of():
    turn = """event 1 open 1-2
hand 0-0 0-3 1-3 1-6 3-3 3-4 3-5
line 1-2
legal 1-3L 1-6L"""
    assert decide("dominoes", "guesser", turn)[0] == "1-3L"


def test_guesser_agrees_with_counting_every_possible_hand():
    guesser = load("dominoes", "guesser")
    unseen = {(low, high) for low, high in guesser.TILES if (low + high) % 2}
    old = guesser.misfits(unseen, (2, 3))
    hands = [(*pair, new) for pair in combinations(old, 2) for new in unseen - set(pair)]
    replies = sum(any(6 in tile for tile in hand) for hand in hands)
    assert guesser.reply_chance([old, old, unseen], (6, 6)) == pytest.approx(replies / len(hands))


def test_expert_plays_out_to_either_ending():
    expert = load("dominoes", "expert")
    ours, theirs = (
        (expert.TILE["1-2"] | expert.TILE["2-2"]),
        expert.TILE["0-0"] | expert.TILE["5-6"],
    )
    # With ends 1 and 2, the double goes first and 1-2 goes out.
    assert expert.play_out(expert.parse_move("2-2R", 1, 2), ours, theirs, []) == 1
    # Laying 1-2 over the 2 blocks the game, and 4 pips beat 11, tie 4, and lose to 3.
    blocking = expert.parse_move("1-2R", 1, 2)
    results = [expert.play_out(blocking, ours, expert.TILE[t], []) for t in ("5-6", "0-4", "0-3")]
    assert results == [1, 0.5, 0]


def test_expert_offers_an_end_that_the_opponent_missed():
    assert decide("dominoes", "expert", AFTER_A_MISS)[0] == "2-5R"


@pytest.mark.parametrize("seed", range(40))
def test_expert_rules_out_no_true_hand_and_imagines_no_false_one(seed):
    expert = load("dominoes", "expert")
    memory, missed, drawn_since = expert.Memory("0"), 0, 0
    for position, sent in random_game("dominoes", str(seed)):
        if position.state.seat != 0:
            continue
        turn = sent.turn(0)
        for seat, kind, details in events_in(turn):
            if seat == "1" and kind in ("draw", "pass"):
                missed, drawn_since = expert.FITTING[memory.left][memory.right], kind == "draw"
            memory.observe(seat, kind, details)
        view = view_in(turn)
        seen = sum(expert.TILE[word] for word in view["hand"] + view["line"])
        truth = sum(expert.TILE[word] for word in view_in(position.state.view(1))["hand"])
        # The possibilities are nested, so counting is enough to show that the true hand fits them.
        assert len(memory.hidden) == truth.bit_count()
        for older, (maybe, _) in enumerate(memory.hidden):
            assert (truth & maybe).bit_count() > older
        for hand in memory.imagine(expert.EVERY_TILE - seen, 10, random.Random(seed)):
            assert hand.bit_count() == truth.bit_count()
            assert not hand & seen
            assert (hand & missed).bit_count() <= drawn_since
