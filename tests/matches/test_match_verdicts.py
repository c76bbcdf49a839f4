"""What a match says, scored from made-up rows so that every corner is quick to reach."""

import itertools
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from referee.runs.edition import CURRENT, edition_of
from referee.runs.folder.rows import Row
from referee.runs.matches.record import MatchRecord, SprtSettings
from referee.runs.matches.scorer import MatchScorer
from referee.stats.repeats import MOST_IN_A_ROW

STORED = MatchRecord.read(Path(__file__).parent.parent / "editions/half-played-1/match")
FIRST_EDITION = edition_of("referee-run/1")
A, B = STORED.series.players
# A pair is two letters, for the first bot's win, draw or loss, or a forfeit by both.
RANKS = {"W": (1, 2), "D": (1, 1), "L": (2, 1), "F": (1, 1)}


def played(pairs, games=None, sprt=None, deals=None, moves=None, edition=CURRENT):
    """The result. Every pair has a deal of its own, unless `deals` says otherwise."""
    record = replace(
        STORED,
        settings=replace(STORED.settings, edition=edition),
        games=games if games or sprt else 2 * len(pairs),
        sprt=sprt and SprtSettings(*sprt),
    )
    scorer = MatchScorer(record)
    for place, pair in enumerate(pairs):
        for step, letter in zip((1, -1), pair, strict=True):
            failed = letter == "F"
            row = Row(
                id=f"{2 * place + (step < 0) + 1:06d}",
                players=(A, B)[::step],
                ranks=RANKS[letter][::step],
                scores=(0, 0),
                reason="over",
                first=None if failed else 0,
                forfeits=("crash", "crash") if failed else (None, None),
                us=([], []),
                bytes=0,
                deal=deals(place) if deals else place,
                moves=ord(letter) + (moves(place) if moves else 0),
                place={},
            )
            scorer.add(row)
        if scorer.done:
            break
    return scorer.result(Path("out"))


def said(result):
    return " ".join(result.verdict.sentences).replace(A, "A").replace(B, "B")


@pytest.mark.parametrize(
    ("pairs", "text"),
    [
        (["WL"] * 9, "A and B are level: they shared the points in every pair of games."),
        (["DD"] * 9, "A and B are level: they shared the points in every pair of games."),
        (["WW", "LL"], "A and B are level."),
        (["FF"] * 2, "A and B are level: both forfeited every game (counting 8 forfeits)."),
        (["WW"], "A won every game against B, but over 1 deal that could be luck."),
        (["LL"] * 5, "B won every game against A, but over 5 deals that could be luck."),
        (["WW"] * 5 + ["LL"], "A leads B by about 279 Elo, which could be luck."),
        (["WL"] * 999 + ["LD"], "B leads A by less than 1 Elo, which could be luck."),
        (["WW"] * 40 + ["LL"] * 20, "A is stronger than B, by about 120 Elo."),
        (["LD"] * 30, "B is stronger than A, by about 191 Elo."),
        (
            ["LL"] * 50,
            "B is stronger than A: it won every game, and leads by at least 446 Elo.",
        ),
    ],
)
def test_who_is_ahead_and_by_how_much(pairs, text):
    result = played(pairs)
    assert said(result) == text
    open_question = not result.verdict.stronger and "forfeit" not in text
    assert any("--sprt" in line for line in result.verdict.advice) == open_question


@pytest.mark.parametrize(
    ("pair", "bounds", "stronger", "decision"),
    [
        ("LL", (0, 20), B, "accepted H0: A is not 20 Elo stronger than B"),
        ("WW", (0, 20), A, "accepted H1: A is stronger than B"),
        ("WL", (0, 20), None, "accepted H0: A is not 20 Elo stronger than B"),
        ("WL", (-10, 0), None, "accepted H1: A is not 10 Elo weaker than B"),
        ("LL", (-10, 0), B, "accepted H0: A is weaker than B"),
        ("WW", (-5, 5), A, "accepted H1: A is not 5 Elo weaker than B"),
        ("WL", (-5, 5), None, "ruled out both H0 and H1: neither bot is 5 Elo stronger"),
        ("WL", (-9, 1), None, "accepted H1: A is not 9 Elo weaker than B"),
        ("WL", (-1, 9), None, "accepted H0: A is not 9 Elo stronger than B"),
        ("WW", (10, 30), A, "accepted H1: A is more than 10 Elo stronger than B"),
        ("WL", (10, 30), None, "accepted H0: A is not 30 Elo stronger than B"),
        ("LL", (-30, -10), B, "accepted H0: A is more than 10 Elo weaker than B"),
        ("WL", (-30, -10), None, "accepted H1: A is not 30 Elo weaker than B"),
    ],
)
def test_then_what_the_sprt_decided(pair, bounds, stronger, decision):
    result = played([pair] * 1000, sprt=bounds)
    assert result.finished
    assert result.verdict.stronger == stronger
    assert said(result).endswith(f". The SPRT {decision}.")


def test_an_sprt_without_a_verdict_says_why():
    capped, going = (played(["WW", "WL"], games, (0, 10)) for games in (4, 6))
    assert (capped.sprt_stop, going.sprt_stop) == ("cap", None)
    assert said(capped).endswith("reached its cap with no verdict.")
    assert "--games" in capped.verdict.advice[0]
    assert said(going).endswith("has no verdict yet.")


def test_a_symmetric_sprt_seldom_calls_one_of_two_equals_stronger():
    dice = random.Random(1)
    endless = iter(lambda: dice.choice(["WW", "WL", "LL"]), None)
    results = [played(endless, sprt=(-40, 40)) for _ in range(150)]
    assert {result.sprt.verdict for result in results} == {"H0", "H1"}
    assert sum(result.verdict.stronger is not None for result in results) <= 8


def test_the_verdict_and_the_figures_never_disagree():
    kinds = ["LL", "LD", "WL", "WD", "WW"]
    for counts in itertools.product([0, 1, 7], repeat=5):
        pairs = [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
        result = played(pairs, games=2 * len(pairs) or 2)
        json.dumps(result.to_json(), allow_nan=False)
        verdict, lead = result.verdict, result.wins - result.losses
        assert verdict.leader == (None if lead == 0 else A if lead > 0 else B)
        assert len(result.figures) == (3 if pairs else 0)
        if verdict.stronger:
            assert verdict.superiority > 0.975 if lead > 0 else verdict.superiority < 0.025


def test_an_interval_that_leaves_out_0_says_when_the_verdict_does_not_trust_it():
    few, many = played(["WW"] * 12 + ["LL"] * 3, games=60), played(["WW", "WD", "WL"] * 20)
    assert (few.verdict.stronger, many.verdict.stronger) == (None, A)
    assert [result.figures[1].remark for result in (few, many)] == [
        "95% interval: +28.2 to +469.5; too few games to rule out luck",
        "95% interval: +145.8 to +242.6",
    ]


def test_a_rout_shows_its_superiority_and_bounds():
    assert played(["LL"] * 50).figures == [
        ("Score", "0.0%", "95% interval: 0.0% to 7.1%"),
        ("Elo", "At most -446", "with 95% confidence, since it lost every game"),
        ("Superiority", "<0.1%", f"the likelihood that {A} has the higher true Elo"),
    ]
    assert played(["WW"] * 50).figures[1].value == "At least +446"


@pytest.mark.parametrize(("pair", "did"), [("WW", "won"), ("LL", "lost")])
def test_a_short_rout_gives_no_figure_for_elo(pair, did):
    remark = f"it {did} every game, but there were too few games to tell"
    assert played([pair] * 2).figures[1] == ("Elo", "Unknown", remark)


def test_bots_that_never_differ_are_not_sent_to_an_sprt():
    [advice] = played(["WL"] * 20).verdict.advice
    assert "referee rerun" in advice


def test_repeats_count_as_games_but_once_as_evidence():
    result = played(["WW"] * 20, deals=lambda _: 0)
    assert (result.games, result.wins, result.repeats) == (40, 40, 38)
    assert (result.pairs, result.verdict.stronger) == ((0, 0, 0, 0, 1), None)
    assert "38 of the 40 games repeated" in said(result)
    assert "To vary them, give more with --deals" in result.verdict.advice[0]


def test_once_two_sets_on_a_deal_differ_all_count():
    result = played(["WW"] * 18 + ["WL", "WW"], deals=lambda _: 0)
    assert (result.pairs, result.repeats) == ((0, 0, 1, 0, 19), 0)


@pytest.mark.parametrize("pool", [1, 8])
def test_an_sprt_that_gets_only_repeats_stops_with_no_verdict(pool):
    result = played(["WW"] * 1000, sprt=(0, 10), deals=lambda place: place % pool)
    assert (result.finished, result.sprt.verdict, result.sprt_stop) == (True, None, "repeats")
    assert result.games == 2 * (pool + MOST_IN_A_ROW)
    assert said(result).endswith("no verdict, because 100 pairs in a row were repeats.")


def test_bots_that_rarely_vary_get_their_verdict():
    result = played(["WW"] * 999, sprt=(0, 2), deals=lambda _: 0, moves=lambda place: place == 90)
    assert (result.sprt.verdict, result.repeats) == ("H1", 0)


def test_a_game_that_both_forfeit_is_lost_by_both_and_level_as_evidence():
    result = played(["WW", "FF", "WF"])
    assert (result.wins, result.draws, result.losses, result.pairs) == (3, 0, 3, (0, 0, 1, 1, 1))
    assert result.records == {A: (3, 0, 3), B: (0, 0, 6)}
    assert result.standings_rows()[1:] == [(1, A, 3, 3, 0, 3, 3), (2, B, 0, 0, 0, 6, 3)]
    assert (result.moving_first, result.sides[B].moving_first) == ((2, 0, 0), (0, 0, 1))


def test_a_stored_run_is_counted_as_its_release_counted():
    repeated = played(["WW"] * 999, sprt=(0, 10), deals=lambda _: 0, edition=FIRST_EDITION)
    distinct = played(["WW"] * 999, sprt=(0, 10))
    assert (repeated.pairs, repeated.sprt) == (distinct.pairs, distinct.sprt)
    failed = played(["FF"], edition=FIRST_EDITION)
    assert (failed.wins, failed.draws, failed.losses) == (0, 2, 0)
    assert failed.standings_rows()[1] == (1, A, 0, 0, 0, 2, 2)
