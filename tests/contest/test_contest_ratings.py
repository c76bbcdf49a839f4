"""Which games are resampled together, on made-up stages."""

import random
from collections import Counter
from itertools import combinations

import pytest

from referee.contest.rating import RatedStage, rate, samples, sets_that_count
from referee.editions import CURRENT, edition_of
from referee.formats.match import GameResult, Match
from referee.formats.registry import FORMATS
from referee.formats.sets import seating
from referee.formats.standings import Progress
from referee.store.rows import Row

FIRST_EDITION = edition_of("referee-run/1")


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
    return RatedStage(settings, progress.counting, rows)


def games_by_unit(stages, edition=CURRENT):
    """How many games of the bot `a` each resampled unit holds."""
    games = Counter()
    for sample in samples(stages, list(sets_that_count(stages, edition)), edition):
        games[sample.deal] += sample.games * (sample.bot == "a")
    return [round(count, 6) for count in games.values()]


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
@pytest.mark.parametrize("names", ["ab", "abc", "abcd"])
@pytest.mark.parametrize("sets", [6, 24])
def test_a_unit_is_one_whole_set_at_any_size_of_table(format, names, sets):
    assert games_by_unit([stage([names], sets, format)]) == [len(names)] * sets


def test_a_set_stays_whole_when_a_bot_is_struck_out():
    assert games_by_unit([stage(["abcd"], 6, struck={"d"})]) == [4] * 6


def test_pairings_that_share_enough_deals_are_resampled_together():
    def units(sets, format):
        return games_by_unit([stage(["ab", "ac"], sets, format, table=2)])

    assert units(5, "round-robin") == [4] * 5
    assert units(4, "round-robin") == [2] * 8
    assert units(20, "swiss") == [2] * 40


def test_a_repeated_set_counts_once_even_in_a_later_stage():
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
    for sets, units in ((19, [2] * 38), (20, [4] * 20)):
        league = stage(["ab", "ac"], sets, "round-robin", table=2)
        assert games_by_unit([league], FIRST_EDITION) == units


def coverage(tables, sets, trials, edition=CURRENT, **settings):
    """How often equal bots' intervals hold 0, when each deal suits some of them far better."""
    dice, covered = random.Random(1), []
    for _ in range(trials):
        knack = {}

        def rank(players, played_set, knack=knack):
            shared = settings.get("format") == "round-robin"
            deal = played_set[1] if shared else played_set
            merits = [knack.setdefault((name, deal), dice.gauss(0, 3)) for name in players]
            merits = [merit + dice.gauss(0, 1) for merit in merits]
            return [1 + sum(other > merit for other in merits) for merit in merits]

        ratings = rate([stage(tables, sets, rank=rank, **settings)], edition).ratings
        covered += [rating.low <= 0 <= rating.high for rating in ratings]
    return sum(covered) / len(covered)


def test_intervals_cover_the_truth_at_tables_smaller_than_the_stage_s():
    tables = list(combinations("abcde", 4))
    assert 0.89 <= coverage(tables, 8, trials=12, table=6) <= 0.99


def test_intervals_cover_the_truth_when_pairings_share_a_few_deals():
    tables = list(combinations("abcdefgh", 2))
    assert 0.89 <= coverage(tables, 10, trials=8, table=2, format="round-robin") < 1
