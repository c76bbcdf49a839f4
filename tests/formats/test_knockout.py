from collections import Counter

import pytest
from simulated_stage import (
    all_drawn,
    by_chance,
    field,
    in_order_of,
    names,
    play,
    real,
    result,
    shuffled,
)

from referee.contest.formats.bracket import seed_order

SINGLE, DOUBLE = "single-elimination", "double-elimination"
SIZES = range(2, 71)


def defeats(stage):
    return Counter(name for match in real(stage) for name in match.players if name != match.winner)


def test_standard_seeding():
    assert seed_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_one_loss_puts_a_bot_out_of_single_elimination():
    for size in SIZES:
        stage = play(SINGLE, field(size), by_chance(size))
        assert len(real(stage)) == size - 1 == stage.settings.size(size).matches
        assert defeats(stage) == dict.fromkeys(names(stage)[1:], 1)


def test_two_losses_put_a_bot_out_of_double_elimination():
    resets = 0
    for size in SIZES:
        stage = play(DOUBLE, field(size), by_chance(size))
        champion, *others = names(stage)
        lost = defeats(stage)
        reset = stage.matches[-1].slot == "F2"
        resets += reset
        assert [lost[name] for name in others] == [2] * (size - 1)
        assert lost[champion] == reset
        assert len(real(stage)) == 2 * size - 2 + reset
        assert stage.settings.size(size)[1:3] == (stage.round - reset, 2 * size - 2)
        seated = Counter((match.round, name) for match in stage.matches for name in match.players)
        assert set(seated.values()) == {1}
    assert 0 < resets < len(SIZES)


@pytest.mark.parametrize("format", [SINGLE, DOUBLE])
def test_byes_go_to_the_top_seeds_and_the_top_two_meet_last(format):
    for size in SIZES:
        entrants = field(size)
        stage = play(format, entrants, in_order_of(entrants))
        byes = [match.winner for match in stage.matches if match.is_bye and match.round == 1]
        assert sorted(byes) == entrants[: (1 << (size - 1).bit_length()) - size]
        meeting = next(slot for slot in stage.bracket() if set(slot.players) == set(entrants[:2]))
        assert meeting.title in ("Final", "Winners' final")


@pytest.mark.parametrize(("format", "places"), [(SINGLE, 1), (DOUBLE, 2)])
def test_the_strongest_win_from_any_seeding(format, places):
    for size in SIZES:
        strongest_first = shuffled(field(size), size)
        stage = play(format, field(size), in_order_of(strongest_first))
        assert names(stage)[:places] == strongest_first[:places]


@pytest.mark.parametrize(
    ("format", "keys", "ranks"),
    [
        (SINGLE, {}, [1, 2, 3, 3, 5, 5, 5, 5]),
        (SINGLE, {"third_place": True}, [1, 2, 3, 4, 5, 5, 5, 5]),
        (SINGLE, {"third_place": True}, [1, 2, 3]),
        (DOUBLE, {}, [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_bots_that_go_out_together_share_a_rank(format, keys, ranks):
    entrants = field(len(ranks))
    stage = play(format, entrants, in_order_of(entrants), **keys)
    assert [(line.name, line.rank) for line in stage.standings()] == list(
        zip(entrants, ranks, strict=True)
    )


def test_the_grand_final_is_played_again_if_the_losers_champion_wins_it():
    def game(seats, match):
        return in_order_of("ba" if match.slot == "F1" else "ab")(seats, match)

    stage = play(DOUBLE, "ab", game)
    assert [(m.slot, m.winner) for m in stage.matches] == [("W1.1", "a"), ("F1", "b"), ("F2", "a")]
    assert names(stage) == ["a", "b"]


@pytest.mark.parametrize("size", [8, 16, 32, 64])
def test_the_first_drop_into_the_losers_side_is_never_a_rematch(size):
    for seed in range(5):
        early = [m for m in real(play(DOUBLE, field(size), by_chance(seed))) if m.round <= 3]
        assert len({frozenset(match.players) for match in early}) == len(early)


def test_a_bracket_shows_the_slots_still_to_come():
    slots = {slot.id: slot for slot in play(DOUBLE, "abc", all_drawn, stop_at=1).bracket()}
    assert list(slots) == ["W1.1", "W1.2", "W2.1", "L1.1", "L2.1", "F1", "F2"]
    assert [feed.player for feed in slots["W2.1"].feeds] == ["a", None]
    assert [(feed.slot, feed.outcome) for feed in slots["L2.1"].feeds] == [
        ("W2.1", "loser"),
        ("L1.1", "winner"),
    ]
    assert (slots["L1.1"].seats, slots["L1.1"].match) == (1, None)


def decide(game, **settings):
    (match,) = play(SINGLE, "ab", game, **settings).matches
    return match.winner, match.decided_by, len(match.results)


def test_a_tie_gets_extra_sets_until_one_is_won():
    def game(seats, match):
        return (in_order_of("ba") if len(match.results) == 4 else all_drawn)(seats, match)

    assert decide(game) == ("b", "extra sets", 6)


def test_then_fewer_forfeits_then_score_then_seed():
    def first_seat_wins(seats, match, forfeited=()):
        return result(seats, [1, 0], [{"a": 5, "b": 9}[name] for name in seats], forfeited)

    def b_loses_by_forfeit(seats, match):
        return first_seat_wins(seats, match, {"b"} & {seats[1]})

    assert decide(b_loses_by_forfeit, extra_sets=1) == ("a", "forfeits", 4)
    assert decide(first_seat_wins, extra_sets=0) == ("b", "score", 2)
    assert decide(all_drawn) == ("a", "seed", 22)


def test_bots_that_always_draw_finish_in_seeding_order():
    assert names(play(DOUBLE, field(4), all_drawn)) == field(4)
