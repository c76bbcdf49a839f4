import pytest
from referee.runs.edition import edition_of
from simulated_stage import by_chance, field, in_order_of, lines, names, play, real, set_up

from referee.contest.formats import FORMATS
from referee.contest.formats.match import Absence

ORDER = in_order_of("abcdefgh")


def withdrawn(name, round, played=None):
    return [Absence(name, False, round, played)]


def disqualified(name, round, played=None):
    return [Absence(name, True, round, played)]


def test_games_before_a_withdrawal_stand_and_the_rest_are_walkovers():
    stage = play("round-robin", "abc", ORDER, withdrawn("a", 1, {1: {0, 1, 2}}), games=4)
    assert [(match.points, match.played) for match in stage.matches[:2]] == [
        ([3, 1], [0, 1, 2]),
        ([0, 4], []),
    ]
    line = lines(stage)["a"]
    assert (line.points, line.walkovers, line.forfeits, line.status) == (3, 5, 0, "withdrawn")


def test_a_game_from_before_the_withdrawal_is_still_due_if_its_log_is_gone():
    stage = play("round-robin", "ab", ORDER, withdrawn("a", 1, {1: {1}}), stop_at=1)
    assert stage.matches[0].due == (1,)


def test_swiss_stops_pairing_a_withdrawn_bot():
    stage = play("swiss", "abcdef", ORDER, withdrawn("a", 2, {}), rounds=3)
    own = [match for match in stage.matches if "a" in match.players]
    assert [(match.round, match.decided_by) for match in own] == [(1, "points"), (2, "walkover")]


def test_a_withdrawn_bot_loses_an_unfinished_knockout_match_even_when_ahead():
    stage = play("single-elimination", "ab", ORDER, withdrawn("a", 1, {1: range(5)}), games=6)
    assert (stage.matches[0].winner, stage.matches[0].decided_by) == ("b", "walkover")


def test_a_finished_knockout_match_stands_after_a_withdrawal():
    stage = play("single-elimination", "abcd", ORDER, withdrawn("a", 1, {1: {0, 1}}))
    assert [match.winner for match in stage.matches] == ["a", "b", "b"]


def test_a_disqualified_bots_games_stop_counting():
    stage = play("round-robin", "abc", ORDER, disqualified("b", 1, {1: {0, 1}, 3: {0, 1}}))
    assert [(line.name, line.points, line.games) for line in stage.standings()] == [
        ("a", 2, 2),
        ("c", 0, 2),
        ("b", 0, 0),
    ]


def test_in_a_swiss_its_opponents_have_had_a_bye():
    stage = play("swiss", "abcd", ORDER, disqualified("a", 1, {1: {0, 1}}), rounds=1)
    assert [(s.name, s.points) for s in stage.standings()] == list(
        zip("bcda", [1, 1, 0, 0], strict=True)
    )


def test_at_a_table_the_others_are_compared_without_it():
    stage = play("round-robin", "abc", ORDER, disqualified("a", 1, {1: range(3)}), table=3)
    assert [(line.name, line.wins) for line in stage.standings()] == [("b", 3), ("c", 0), ("a", 0)]


def test_tables_are_seated_without_a_bot_that_left_beforehand():
    stage = play("round-robin", "abcde", ORDER, withdrawn("a", 1), table=3)
    assert [len(match.played) for match in stage.matches] == [3] * 4


@pytest.mark.parametrize("table", [2, 3])
@pytest.mark.parametrize("format", FORMATS)
def test_a_ruling_after_the_end_needs_no_new_game_and_changes_no_pairing(format, table):
    table = table if format in ("round-robin", "swiss") else 2
    for size in range(2, 14):
        logged = {}
        before = play(format, field(size), by_chance(size), logged=logged, table=table)
        champion = names(before)[0]
        played = {m.number: m.played for m in before.matches if m.round == before.round}
        ruling = disqualified(champion, before.round, played)
        after = play(format, field(size), None, ruling, logged, table=table)
        assert names(after)[-1] == champion
        for old, new in zip(real(before), real(after), strict=False):
            assert (old.players, old.played) == (new.players, new.played)


@pytest.mark.parametrize("format", FORMATS)
def test_a_stage_ends_when_everyone_has_left(format):
    everyone = [Absence(name, False, 1) for name in "abcde"]
    assert sorted(names(play(format, "abcde", None, everyone))) == list("abcde")


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
@pytest.mark.parametrize(("smaller", "seated"), [((2, 3), {3}), ((2,), {2}), ((), set())])
def test_those_left_sit_at_the_largest_table_that_the_game_allows(format, smaller, seated):
    stage = play(format, "abcd", ORDER, withdrawn("a", 1), table=4, smaller_tables=smaller)
    assert {len(match.players) for match in real(stage)} == seated
    assert stage.too_few == (not seated)


@pytest.mark.parametrize(("rounds", "too_few"), [(2, False), (3, True)])
def test_a_swiss_ends_early_when_those_left_cannot_fill_a_table(rounds, too_few):
    gone = withdrawn("a", 2, {1: range(3)})
    stage = play("swiss", "abc", ORDER, gone, table=3, smaller_tables=(), rounds=rounds)
    assert (stage.round, stage.too_few, names(stage)) == (2, too_few, list("abc"))


def test_a_run_of_the_first_edition_still_seats_whoever_is_left():
    stored = edition_of("referee-run/1").stored_stage(set_up("swiss", table=4, smaller_tables=()))
    assert [stored.table_for(left) for left in (1, 2, 3, 4)] == [None, 2, 3, 4]
