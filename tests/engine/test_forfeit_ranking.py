from playing import dealt, events_of, position_for, random_turns

from referee.engine.transcript import Transcript


def four_seats():
    return position_for("dendoku", dealt("dendoku", 1, 4) | {"first": 0}, 4)


def test_a_forfeit_ends_a_game_of_two_and_loses_it_whatever_the_score():
    deal = {"first": 1, "hands": [["1-2"], ["1-6", "6-6"]], "opening": "1-6", "boneyard": []}
    position = position_for("dominoes", deal)
    position.forfeit({0: "timeout"})
    assert Transcript(position).end(1) == (
        "event 1 open 1-6\nevent 0 forfeit timeout\nend ranks=2,1 scores=-3,-12 reason=forfeit\n"
    )


def test_an_earlier_forfeit_ranks_lower():
    position = four_seats()
    position.play(position.state.legal()[0])
    position.forfeit({1: "crash"})
    position.forfeit({2: "illegal"})
    position.play(position.state.legal()[0])
    position.forfeit({0: "flood"})
    assert position.result() == ([2, 4, 3, 1], [-100] * 4, "forfeit")


def test_the_others_play_on_and_the_seat_is_skipped_in_silence():
    position = four_seats()
    rack = position.state.view(0).splitlines()[0]
    position.forfeit({0: "memory"})
    seats = [turn.seat for turn in random_turns(position, 1)]
    assert seats[:6] == [1, 2, 3, 1, 2, 3]
    assert [event for event in events_of(position) if event[0] == "0"] == ["0 forfeit memory"]
    assert position.state.view(0).splitlines()[0] == rack
    ranks, scores, reason = position.result()
    assert (ranks[0], scores[0], reason) == (4, -100, "finished")


def test_a_forfeiter_ranks_last_even_with_the_best_score():
    position = position_for("dendoku", {"first": 0, "bag": [7, 8, 9, 1, 2, 3]}, 3, rack_size=1)
    for move in ("7@a1", "8@b1", "9@c1", "1@e5", "2@i9"):
        position.play(move)
    position.forfeit({2: "timeout"})
    assert position.result() == ([1, 1, 3], [0, 0, 4], "finished")


def test_bots_that_fail_to_start_share_last_place():
    position = four_seats()
    position.forfeit({0: "crash", 2: "timeout"})
    assert position.state.seat == 1
    position.forfeit({1: "illegal"})
    assert position.result().ranks == [3, 2, 3, 1]


def test_if_none_starts_they_all_tie():
    position = four_seats()
    position.forfeit(dict.fromkeys(range(4), "crash"))
    assert position.result() == ([1] * 4, [-100] * 4, "forfeit")
