import pytest
from simulated_stage import all_drawn, field, in_order_of, play, result


def cut(format, entrants, game, advance):
    stage = play(format, entrants, game, advance=advance)
    advancing, ties = stage.settings.cut(stage.standings())
    return [line.name for line in advancing], next(iter(ties), None)


@pytest.mark.parametrize("advance", [None, 2, 4, 9])
def test_a_clear_cut_is_no_tie(advance):
    assert cut("round-robin", "abcd", in_order_of("dcba"), advance) == (
        list("dcba")[:advance],
        None,
    )


def test_a_tie_names_all_who_are_level_and_the_tie_break_that_decided():
    def game(seats, match):
        scores = [{"b": 1, "c": 3, "d": 2}.get(name, 0) for name in seats]
        return result(seats, [name == "a" for name in seats], scores)

    advancing, tie = cut("round-robin", "abcd", game, 2)
    assert advancing == ["a", "c"]
    assert tie.to_json() == {
        "level": ["c", "d", "b"],
        "advancing": ["c"],
        "decided_by": "score",
        "reason": "Tie at the cut: c, d and b are level on game points;"
        " c advances ahead of d on total score.",
    }


@pytest.mark.parametrize("format", ["round-robin", "gauntlet", "swiss"])
def test_where_no_tie_break_helps_the_seeding_decides(format):
    advancing, tie = cut(format, field(12), all_drawn, 3)
    assert (advancing, tie.level, tie.decided_by.key) == (field(3), field(12), "seed")
    assert "bot08 and 4 more are level" in tie.in_words


def test_beaten_semi_finalists_are_level():
    _, tie = cut("single-elimination", "abcd", in_order_of("abcd"), 3)
    assert (tie.advancing, tie.eliminated, tie.decided_by.key) == (["c"], ["d"], "seed")
