"""Plays a stage with a function in place of bots."""

import random

from referee.contest.formats import FORMATS
from referee.contest.formats.interface import Baseline
from referee.contest.formats.match import GameResult
from referee.contest.formats.stage import Stage
from referee.runs.sets import seating


def field(size):
    return [f"bot{number:02}" for number in range(1, size + 1)]


def result(seats, performances, scores=None, forfeited=()):
    ranks = tuple(1 + sum(other > merit for other in performances) for merit in performances)
    lost = tuple(name in forfeited for name in seats)
    return GameResult(seats, ranks, lost, tuple(scores or performances))


def in_order_of(strongest_first):
    strength = {name: -place for place, name in enumerate(strongest_first)}
    return lambda seats, match: result(seats, [strength[name] for name in seats])


def by_chance(seed):
    dice = random.Random(seed)
    return lambda seats, match: result(seats, [dice.randrange(6) for _ in seats])


def all_drawn(seats, match):
    return result(seats, [0] * len(seats))


def shuffled(names, seed):
    return random.Random(seed).sample(names, len(names))


def set_up(format, games=2, table=2, **keys):
    """For a game that takes any number of players, unless `smaller_tables` is given."""
    keys.setdefault("smaller_tables", tuple(range(2, table)))
    if format == "benchmark":
        keys.setdefault("against", (Baseline("x", "x", 0.5), Baseline("y", "y")))
    return FORMATS[format]("test", games, table, **keys)


def play(format, entrants, game, absences=(), logged=None, stop_at=None, late=(), **settings):
    """`logged` holds the games by (round, match), and may come from an earlier call."""
    logged = {} if logged is None else logged
    stage = Stage(set_up(format, **settings), entrants, absences, late=late)
    while True:
        stage.catch_up(lambda pairing: logged.get(pairing[:2], {}))
        if stage.finished or stage.round == stop_at:
            return stage
        for match in stage.current:
            games = logged.setdefault((match.round, match.number), {})
            for number in match.due:
                games[number] = game(seating(match.circle, number), match)


def real(stage):
    return [match for match in stage.matches if not match.is_bye]


def names(stage):
    return [line.name for line in stage.standings()]


def lines(stage):
    return {line.name: line for line in stage.standings()}
