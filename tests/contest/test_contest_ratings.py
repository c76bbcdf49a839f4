"""Which games count, and which share their luck, on made-up stages."""

import random
from collections import Counter
from itertools import combinations

import pytest

from referee.contest.edition import CURRENT
from referee.contest.formats import FORMATS
from referee.contest.formats.benchmark import Benchmark
from referee.contest.formats.interface import Baseline
from referee.contest.formats.match import GameResult, Match
from referee.contest.formats.standings import Progress
from referee.contest.marks import marks_of
from referee.contest.rating import StageGames, played_sets, rate, rated_set
from referee.runs.edition import edition_of
from referee.runs.folder.rows import Row
from referee.runs.sets import seating

FIRST_EDITION = edition_of("referee-run/1")
SECOND_EDITION = edition_of("referee-run/2")


def by_name(players, _):
    return [sorted(players).index(name) + 1 for name in players]


def stage(tables, sets, format="swiss", table=4, rank=by_name, deal=None, struck=()):
    """`rank` is given a game's seats and its set. Each set has its own deal, unless `deal`."""
    matches, rows = [], {}
    for place, names in enumerate(tables, 1):
        results, rows[1, place] = {}, []
        for number in range(sets * len(names)):
            players, set_number = seating(names, number), number // len(names)
            ranks, nothing = tuple(rank(players, (names, set_number))), (0,) * len(names)
            results[number] = GameResult(players, ranks, nothing, nothing)
            dealt = set_number if deal is None else deal
            row = (players, ranks, nothing, "over", 0, nothing, (), 0, dealt, hash(ranks), {})
            rows[1, place].append(Row(f"{number + 1:06d}", *row))
        matches.append(
            Match(1, place, tuple(names), None, tuple(names), results, (), {}, None, None)
        )
    settings = FORMATS[format]("stage", games=sets * table, table=table)
    progress = Progress((), matches, dict.fromkeys(struck, "disqualified"))
    return StageGames(settings, progress.counting, rows)


def games_by_unit(stages, edition=CURRENT):
    """How many games of the bot `a` each unit of luck holds, without repeats."""
    games = Counter()
    for played in played_sets(stages, edition):
        each = rated_set(played, stages[played.stage].settings, edition)
        if not each.is_repeat:
            games[each.luck] += sum(met for bot, _, _, met in each.duels if bot == "a")
    return [round(count, 6) for count in games.values()]


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
@pytest.mark.parametrize("names", ["ab", "abc", "abcd"])
@pytest.mark.parametrize("sets", [6, 24])
def test_a_unit_is_one_whole_set_at_any_size_of_table(format, names, sets):
    assert games_by_unit([stage([names], sets, format)]) == [len(names)] * sets


def test_a_set_stays_whole_when_a_bot_is_struck_out():
    assert games_by_unit([stage(["abcd"], 6, struck={"d"})]) == [4] * 6


def test_pairings_that_share_a_deal_share_its_luck():
    def units(sets, format):
        return games_by_unit([stage(["ab", "ac"], sets, format, table=2)])

    assert units(5, "round-robin") == [4] * 5
    assert units(2, "round-robin") == [4] * 2
    assert units(20, "swiss") == [2] * 40


def test_a_repeated_set_is_evidence_once_even_in_a_later_stage():
    stages = [stage([names], 30, table=2, deal=0) for names in ("ab", "ba")]
    assert games_by_unit(stages) == [2]
    assert (rate(stages, CURRENT).repeats, rate(stages, FIRST_EDITION).repeats) == (118, 0)
    assert games_by_unit(stages, FIRST_EDITION) == [2] * 60
    # Three bots can sit in two circles.
    assert games_by_unit([stage(["abc"], 30, deal=0)]) == [3, 3]


def test_all_sets_on_a_deal_count_once_two_differ():
    def once_drawn(players, played_set):
        return [1, 1] if played_set[1] == 7 else by_name(players, played_set)

    assert games_by_unit([stage(["ab"], 30, table=2, rank=once_drawn, deal=0)]) == [2] * 30


def test_a_stored_run_keeps_the_units_of_its_release():
    assert games_by_unit([stage(["abc"], 6)], FIRST_EDITION) == [4, 4, 4, 4, 2]
    short, long = (stage(["ab"], sets, "round-robin", table=2).settings for sets in (19, 20))
    assert [FIRST_EDITION.shared_deal_shape(each, 20) for each in (short, long)] == [None, 1]
    assert SECOND_EDITION.shared_deal_shape(short, 4) is None
    assert SECOND_EDITION.shared_deal_shape(short, 10) == pytest.approx(0.572, abs=0.001)


def test_a_match_that_was_dealt_afresh_shares_no_luck_with_the_others():
    league = stage(["ab", "ac"], 3, "round-robin", table=2)
    league.rows[1, 2][:] = [row._replace(deal=row.deal + 100) for row in league.rows[1, 2]]
    assert games_by_unit([league]) == [2] * 6


def one_varies(table):
    """A round robin on one deal, in which only the games of `d` ever differ."""
    dice = random.Random(table)

    def rank(players, _):
        strength = {"a": 3, "b": 2, "c": 1, "e": 0, "d": dice.choice([-1, -1, 4])}
        if "d" in players:
            strength["a"] = dice.choice([3, -2])
        return [1 + sum(strength[other] > strength[name] for other in players) for name in players]

    tables = list(combinations("abcde", table))
    return stage(tables, 10, "round-robin", table, rank, deal=0)


def by_points(league):
    points = Counter()
    for match in league.matches:
        for players, ranks, *_ in match.results.values():
            points.update({name: len(ranks) - ranks[seat] for seat, name in enumerate(players)})
    return [name for name, _ in points.most_common()]


@pytest.mark.parametrize("table", [2, 3])
def test_ratings_follow_the_points_of_a_round_robin_with_repeats(table):
    league = one_varies(table)
    rated = rate([league], CURRENT)
    assert rated.repeats > 0
    assert [rating.name for rating in rated.ratings] == by_points(league)
    assert all(rating.low <= rating.elo <= rating.high for rating in rated.ratings)
    stored = rate([league], SECOND_EDITION).ratings
    assert [rating.name for rating in stored] != by_points(league)


def test_repeats_narrow_no_interval():
    tables = list(combinations("abcd", 2))
    few, many = (
        rate([stage(tables, sets, "round-robin", table=2, deal=0)], CURRENT).ratings
        for sets in (2, 50)
    )
    assert many[0].elo > few[0].elo + 200
    for before, after in zip(few, many, strict=True):
        assert after.low <= before.low < before.high <= after.high


def test_a_bot_that_has_had_one_deal_has_no_interval():
    tables = list(combinations("abcd", 2))
    shared, apart = (
        rate([stage(tables, 1, format, table=2)], CURRENT).ratings
        for format in ("round-robin", "swiss")
    )
    assert {(rating.low, rating.high) for rating in shared} == {(None, None)}
    assert all(rating.low < rating.elo < rating.high for rating in apart)


def test_a_mark_is_the_share_of_all_the_points():
    """The entrant wins the same set nine times, and then loses on another deal."""

    def rank(players, played_set):
        return by_name(players, None)[:: -1 if played_set[1] == 9 else 1]

    played = stage(["ab"], 10, table=2, rank=rank, deal=0)
    played.rows[1, 1][-2:] = [row._replace(deal=1) for row in played.rows[1, 1][-2:]]
    played = played._replace(settings=Benchmark("", against=(Baseline("b", "b", 0.6),)))
    [marks], [stored] = marks_of(played, CURRENT), marks_of(played, SECOND_EDITION)
    assert (marks.shares["a"].score, marks.passed("a"), marks.sets) == (0.9, True, {"a": 2})
    assert (stored.shares["a"].score, stored.passed("a")) == (0.5, False)
    assert (marks.shares["a"].low, marks.shares["a"].high) == (stored.shares["a"].low, 1)


def coverage(tables, sets, repetitions, edition=CURRENT, **settings):
    """How often equal bots' intervals hold 0, when each deal suits some of them far better."""
    dice, covered = random.Random(1), []
    for _ in range(repetitions):
        knack = {}

        def rank(players, played_set, knack=knack):
            shared = settings.get("format") == "round-robin"
            deal = played_set[1] if shared else played_set
            strengths = [knack.setdefault((name, deal), dice.gauss(0, 3)) for name in players]
            strengths = [strength + dice.gauss(0, 1) for strength in strengths]
            return [1 + sum(other > strength for other in strengths) for strength in strengths]

        ratings = rate([stage(tables, sets, rank=rank, **settings)], edition).ratings
        covered += [rating.low <= 0 <= rating.high for rating in ratings]
    return sum(covered) / len(covered)


def test_intervals_cover_the_truth_at_tables_smaller_than_the_stage_s():
    tables = list(combinations("abcde", 4))
    assert 0.89 <= coverage(tables, 8, repetitions=12, table=6) < 1


def test_intervals_cover_the_truth_when_pairings_share_a_few_deals():
    tables = list(combinations("abcdefgh", 2))
    assert 0.89 <= coverage(tables, 10, repetitions=20, table=2, format="round-robin") < 1
