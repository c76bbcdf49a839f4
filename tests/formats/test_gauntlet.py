from simulated_stage import in_order_of, lines, names, play, result


def test_it_is_the_first_bot_against_each_other():
    stage = play("gauntlet", "abcd", in_order_of("cabd"))
    assert [(match.players, match.winner) for match in stage.matches] == [
        (("a", "b"), "a"),
        (("a", "c"), "c"),
        (("a", "d"), "a"),
    ]
    assert [(s.name, s.points, s.share) for s in stage.standings()[:2]] == [
        ("c", 2, 1),
        ("a", 4, 2 / 3),
    ]


def test_a_first_bot_that_loses_every_match_is_last_though_it_has_the_most_points():
    def game(seats, match):
        winner = "a" if next(turns) % 3 == 0 else match.players[1]
        return result(seats, [name == winner for name in seats])

    turns = iter(range(100))
    stage = play("gauntlet", "abcde", game, games=6)
    assert names(stage)[-1] == "a"
    assert (lines(stage)["a"].points, lines(stage)["b"].points) == (8, 4)


def test_playing_more_games_wins_no_tie_break():
    stage = play("gauntlet", "abcd", lambda seats, _: result(seats, [0, 0], [7, 7]))
    assert [(s.rank, s.tiebreaks) for s in stage.standings()] == [
        (1, {"head_to_head": 0.5, "score": 7})
    ] * 4
