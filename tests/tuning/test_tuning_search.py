"""The search and its schedule, on simulated results."""

import random
import statistics
from pathlib import Path

from referee.engine.limits import Limits
from referee.runs.folder.rows import Row
from referee.runs.record import Entrant, RunSettings
from referee.runs.tuning.parameter import read_parameters
from referee.runs.tuning.record import OWN_NAMES, TuningRecord
from referee.runs.tuning.schedule import TuningSchedule
from referee.runs.tuning.search import Search, TrialResult
from referee.stats.elo import score_from_elo


def searched(ranges, elo, trials, seed):
    search, dice = Search(read_parameters(ranges), trials, str(seed)), random.Random(seed)

    def result(trial):
        lead = elo(**trial.first) - elo(**trial.second)
        return TrialResult(sum(dice.random() < score_from_elo(lead) for _ in "ab") - 1, lead == 0)

    while search.rounds:
        search.learn([result(trial) for trial in search.rounds[min(search.rounds)].trials])
    return search


def test_it_climbs_to_a_peak_an_edge_a_whole_number_and_a_switch():
    def elo(inner, edge, whole, switch):
        return -4 * (inner - 7) ** 2 + 60 * edge - 15 * (whole - 5) ** 2 + 40 * switch

    ranges = ["inner=2.0:0:10", "edge=0.2:0:1", "whole=2:1:8", "switch=0:0:1"]
    ends = [searched(ranges, elo, 2000, seed).best() for seed in range(5)]
    assert statistics.median(elo(7, 1, 5, 1) - elo(**best) for best in ends) < 25  # from 323


def test_a_parameter_that_matters_only_beside_another_is_not_called_ignored():
    search = searched(["on=0:0:1", "x=0.1:0:1"], lambda on, x: on * (50 + 200 * x), 1000, 1)
    assert search.best()["on"] == 1 and search.best()["x"] > 0.8


def test_stored_runs_depend_on_these_very_values():
    search = searched(["a=0.4:0:1", "n=3:1:9"], lambda a, n: 400 * (n > 4) + 400 * (a > 0.6), 80, 1)
    assert [guess.centre.hex() for guess in search.guesses] == [
        "0x1.f599b662dc907p-1",
        "0x1.dc8c646666ee9p-1",
    ]


def test_a_round_falls_due_while_the_one_before_is_still_in_play():
    record = TuningRecord(
        settings=RunSettings(
            kind="tuning",
            game="game",
            rules=1,
            options={},
            seed="seed",
            limits=Limits(),
            sandbox=False,
        ),
        entrants=[Entrant(name, "hash") for name in OWN_NAMES],
        bot="bot",
        parameters=read_parameters(["x=1:0:9"]),
        games=64,
        confirm_games=2,
    )
    schedule = TuningSchedule(Path("out"), record)
    first, _ = schedule.due()
    opened = ()
    for number in reversed(first.numbers):
        assert not opened
        game = first.series.game_id(number), first.series.seats(number), [1, 2], [1, 0]
        opened = schedule.add(Row(*game, "", 0, [None, None], [[], []], 0, 0, number, {}))
    assert [due.series.place["round"] for due in opened] == [3]
    assert [due.series.place["round"] for due in schedule.due()] == [2, 3]
