from playing import dealt, events_of, random_turns, table_for


def four_seats():
    return table_for("dendoku", dealt("dendoku", 1, 4) | {"first": 0}, 4)


def test_a_forfeit_ends_a_game_of_two_and_loses_it_whatever_the_score():
    deal = {"first": 1, "hands": [["1-2"], ["1-6", "6-6"]], "opening": "1-6", "boneyard": []}
    table = table_for("dominoes", deal)
    table.forfeit({0: "timeout"})
    assert table.end_text(1, table.result()) == (
        "event 1 open 1-6\nevent 0 forfeit timeout\nend ranks=2,1 scores=-3,-12 reason=forfeit\n"
    )


def test_an_earlier_forfeit_ranks_lower():
    table = four_seats()
    table.play(table.state.legal()[0])
    table.forfeit({1: "crash"})
    table.forfeit({2: "illegal"})
    table.play(table.state.legal()[0])
    table.forfeit({0: "flood"})
    assert table.result() == ([2, 4, 3, 1], [-100] * 4, "forfeit")


def test_the_others_play_on_and_the_seat_is_skipped_in_silence():
    table = four_seats()
    rack = table.state.view(0).splitlines()[0]
    table.forfeit({0: "memory"})
    seats = [turn.seat for turn in random_turns(table, 1)]
    assert seats[:6] == [1, 2, 3, 1, 2, 3]
    assert [event for event in events_of(table) if event[0] == "0"] == ["0 forfeit memory"]
    assert table.state.view(0).splitlines()[0] == rack
    ranks, scores, reason = table.result()
    assert (ranks[0], scores[0], reason) == (4, -100, "finished")


def test_a_forfeiter_ranks_last_even_with_the_best_score():
    table = table_for("dendoku", {"first": 0, "bag": [7, 8, 9, 1, 2, 3]}, 3, rack_size=1)
    for move in ("7@a1", "8@b1", "9@c1", "1@e5", "2@i9"):
        table.play(move)
    table.forfeit({2: "timeout"})
    assert table.result() == ([1, 1, 3], [0, 0, 4], "finished")


def test_bots_that_fail_to_start_share_last_place():
    table = four_seats()
    table.forfeit({0: "crash", 2: "timeout"})
    assert table.state.seat == 1
    table.forfeit({1: "illegal"})
    assert table.result().ranks == [3, 2, 3, 1]


def test_if_none_starts_they_all_tie():
    table = four_seats()
    table.forfeit(dict.fromkeys(range(4), "crash"))
    assert table.result() == ([1] * 4, [-100] * 4, "forfeit")
