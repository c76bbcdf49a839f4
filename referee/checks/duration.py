"""Estimates how long a contest will take, from games that each bot plays against itself."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from time import perf_counter

from referee.contest.record import ContestRecord
from referee.contest.schedule import ContestSchedule
from referee.engine.bot_settings import BotSettings
from referee.engine.processes.child import Command
from referee.engine.processes.worker import call_in_worker
from referee.games import Game
from referee.games.catalog import reference_to
from referee.runs.series import Series
from referee.runs.workers.batches import Batch, BatchRunner
from referee.runs.workers.games import Setup

_MOST_GAMES = 3
_ENOUGH_SECONDS = 0.2


def seconds_a_game(
    game: Game, record: ContestRecord, command: Command, own: BotSettings
) -> list[float]:
    """Measure a bot's games for each stage. Stages with the same conditions share a measurement."""
    measured: dict[object, float] = {}
    seconds = []
    for number, stage in enumerate(record.stages, 1):
        settings = record.settings_of(number).with_defaults(game)
        key = stage.table, tuple(settings.options.items()), settings.limits, settings.deals
        if key not in measured:
            names = tuple(f"bot {seat}" for seat in range(stage.table))
            setup = Setup(
                reference_to(game),
                settings.options,
                settings.limits,
                hashes={},
                commands=dict.fromkeys(names, command),
                own=dict.fromkeys(names, own),
            )
            series = settings.series(names, "dry run", shuffle="dry run")
            measured[key] = call_in_worker(_time_games, setup, series.cut_to(range(_MOST_GAMES)))
        seconds.append(measured[key])
    return seconds


def _time_games(setup: Setup, series: Series) -> float:
    runner, times = BatchRunner(setup), list[float]()
    while len(times) < _MOST_GAMES and sum(times) < _ENOUGH_SECONDS:
        began = perf_counter()
        runner.play_batch(Batch(series, range(len(times), len(times) + 1)), lambda _: None)
        times.append(perf_counter() - began)
    runner.launcher.close()
    # A new worker's first game is slower than those that follow.
    return fmean(times[1:] or times)


def seconds_left(
    schedule: ContestSchedule,
    by_bot: Mapping[str, Sequence[float]],
    at_once: Sequence[int],
    most: bool = False,
) -> float:
    """Estimate how long the games that are left will take.

    Nobody knows who will reach a later stage, so each stage has the mean of the whole field.
    With `most`, every match of a sequential benchmark goes on to its last game.
    """
    record, total = schedule.record, 0.0
    for index, stage in enumerate(schedule.result().stages):
        sides = (record.playing, [each.bot for each in stage.settings.baselines])
        timed = ([by_bot[name][index] for name in side if name in by_bot] for side in sides)
        means = [fmean(seconds) for seconds in timed if seconds]
        planned = (
            stage.size.most_games if most and stage.settings.is_sequential else stage.size.games
        )
        games = planned - sum(len(match.games) for match in stage.matches)
        if means and games > 0 and not stage.finished:
            rounds = 1 if stage.settings.shares_deals else stage.size.rounds
            sets_a_round = stage.size.games / rounds / stage.settings.table
            total += games * fmean(means) / min(at_once[index], max(sets_a_round, 1))
    return total
