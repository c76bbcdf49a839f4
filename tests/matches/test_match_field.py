"""`match --field`: two bots that never meet, each among the same others."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from support import run, run_json

import referee
from referee.runs.edition import CURRENT
from referee.runs.folder.rows import Row
from referee.runs.matches.field import make_field
from referee.runs.matches.record import MatchRecord, SprtSettings
from referee.runs.matches.scorer import MatchScorer
from referee.runs.record import Entrant
from referee.stats.evidence import FieldSums
from referee.stats.sprt import Sprt

STORED = MatchRecord.read(Path(__file__).parent.parent / "editions/half-played-1/match")


def record_of(bots, table, **more):
    field = make_field(bots, table, ["new", "old", *bots])
    entrants = [Entrant(name, "hash") for name in ("new", "old", *field.originals)]
    settings = replace(STORED.settings, edition=CURRENT)
    return replace(STORED, settings=settings, entrants=entrants, field=field, **more)


def score_made_up_games(record, rank_of, deal_of=lambda number: number):
    """`rank_of` gives the rank of whichever rival plays a game."""
    scorer, series, number = MatchScorer(record), record.series, 0
    while not scorer.done:
        seats, rank = series.seats(number), rank_of(number)
        others = iter(place for place in range(1, len(seats) + 1) if place != rank)
        ranks = [rank if name in ("new", "old") else next(others) for name in seats]
        deal, none = deal_of(series.set_number(number)), [None] * len(seats)
        moves = hash(tuple(ranks)) + [name[0] for name in seats].index("a")
        times = [[] for _ in seats]
        scorer.add(
            Row(series.game_id(number), seats, ranks, ranks, "", 0, none, times, 0, deal, moves, {})
        )
        number += 1
    return scorer.result(Path("out"))


@pytest.mark.parametrize(("bots", "table"), [("a", 2), ("a", 4), ("ab", 4), ("abc", 3), ("abc", 4)])
def test_both_take_every_seat_among_the_same_others_who_share_the_turns(bots, table):
    record = record_of(bots, table)
    series, turns = record.series, Counter()
    for first in range(0, 6 * series.set_size, series.set_size):
        games = [series.seats(first + number) for number in range(series.set_size)]
        assert sorted(seats.index("new") for seats in games[::2]) == list(range(table))
        for with_new, with_old in zip(games[::2], games[1::2], strict=True):
            assert len(set(with_new)) == table
            assert [name.replace("new", "old") for name in with_new] == list(with_old)
        turns.update(record.field.originals[name] for name in games[0] if name != "new")
    assert set(turns) == set(bots) and len(set(turns.values())) == 1


def test_bots_that_repeat_themselves_on_one_deal_prove_nothing():
    record = record_of("a", 4, games=None, sprt=SprtSettings(0, 10))
    result = score_made_up_games(record, lambda number: 2 + number % 2, deal_of=lambda _: 7)
    assert (result.sprt_stop, result.verdict.stronger) == ("repeats", None)
    assert result.repeats == result.games - 8


@pytest.mark.parametrize(
    ("ranks", "bounds", "stop", "said"),
    [
        ((1, 1), (0, 10), "field", "choose a stronger field"),
        ((2, 2), (0, 10), "bound", "accepted H0"),
        ((2, 2), (-5, 5), "splits", "ruled out both"),
        ((1, 2), (0, 10), "bound", "new is stronger than old: new won every game"),
        ((3, 2), (0, 10), "bound", "old is stronger than new"),
    ],
)
def test_an_sprt_ends_when_every_deal_ends_alike(ranks, bounds, stop, said):
    record = record_of("ab", 3, games=60_000, sprt=SprtSettings(*bounds))
    result = score_made_up_games(record, lambda number: ranks[number % 2])
    assert result.sprt_stop == stop
    assert said in " ".join(result.verdict.sentences + result.verdict.advice)
    assert json.dumps(result.to_json(), allow_nan=False) and result.figures


def test_the_interval_and_the_sprt_keep_their_rates():
    dice, repetitions = random.Random(1), 400

    def deal():  # two equals at 70%, whose luck is partly the deal's
        luck = dice.uniform(0.4, 1)
        return [sum(dice.random() < luck for _ in range(3)) / 3 for _ in range(2)]

    covered = false_gains = 0
    for _ in range(repetitions):
        sums, test = FieldSums(), Sprt(0, 60)
        for _ in range(60):
            sums = sums.plus(*deal())
        covered += sums.estimate().elo_low < 0 < sums.estimate().elo_high
        sums = FieldSums()
        while not (verdict := sums.decide(test)):
            sums = sums.plus(*deal())
        false_gains += verdict == "H1"
    assert 0.92 < covered / repetitions < 0.98
    assert 0.015 < false_gains / repetitions < 0.075


def test_a_real_match_has_the_figures_of_its_logs_and_resumes_verifies_and_reports(tmp_path):
    words = ["match", "dendoku", "new=random", "old=random", "--field", "random", "--table", 3]
    words += ["--out", tmp_path, "--set", "random:mood=calm"]
    assert "Field         random, at a table of 3" in run(*words, "--games", 7, "--seed", 1).stdout
    found = run_json(*words, "--games", 24)
    points = Counter()
    for log in map(referee.load_log, (tmp_path / "games").glob("*.yaml")):
        (name,) = {"new", "old"}.intersection(log.names)
        rank = log.result.ranks[log.names.index(name)]
        points[name] += (sum((r > rank) + (r == rank) / 2 for r in log.result.ranks) - 0.5) / 24
        assert list(log.params.values()) == [{"mood": "calm"}] * 2
    new, old = (400 * math.log10(points[name] / (1 - points[name])) for name in ("new", "old"))
    assert (found["score"], found["elo"]) == pytest.approx((points["new"], new - old))
    assert (found["games"], found["pairs"]) == (24, None)
    assert found["wins"] + found["draws"] + found["losses"] == 12
    run("verify", tmp_path)
    assert "at a table of 3" in referee.report(tmp_path).read_text()
    refused = run(*words, "--field", "greedy", expect=2)
    assert "the field was random, at a table of 3" in refused.stderr


def test_a_table_with_no_field_gets_a_hint():
    refused = run("match", "dendoku", "greedy", "random", "--table", 3, expect=2)
    assert "--field BOT" in refused.stderr
