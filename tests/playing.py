"""Games played straight through the rules, with no bot process."""

import random

from support import ROOT

from referee.engine.game_process import find_game
from referee.engine.logs.model import Log, Player, Turn
from referee.engine.position import Position
from referee.games import Dice
from referee.games.options import settle_options

FIVES = ROOT / "docs" / "examples" / "fives" / "fives.py"
FORTS = ROOT / "docs" / "examples" / "forts" / "forts.py"
SAMPLE_LOGS = ROOT / "tests" / "logs" / "format-1"
TILES = [f"{low}-{high}" for low in range(7) for high in range(low, 7)]


def position_for(name, deal, players=2, **options):
    game = find_game(name)
    return Position(game, deal, players, settle_options(game.options, options))


def dealt(name, seed, players=2, **options):
    game = find_game(name)
    return game.deal(Dice(str(seed)), players, settle_options(game.options, options))


def random_turns(position, seed, forfeit_chance=0.0):
    """Play to the end, yielding each turn once it is taken."""
    dice = random.Random(seed)
    while (seat := position.state.seat) is not None:
        if dice.random() < forfeit_chance:
            position.forfeit_turn("timeout")
            yield Turn(seat, forfeit="timeout", detail="too slow")
        else:
            yield Turn(
                seat, position.play(dice.choice(position.state.legal())), dice.randrange(10**6)
            )


def random_log(name, seed=1, players=2, forfeit_chance=0.0, unstarted=(), **options):
    deal = dealt(name, seed, players, **options)
    position = position_for(name, deal, players, **options)
    turns = [Turn(seat, forfeit="crash", detail="exited", at="start") for seat in unstarted]
    if unstarted:
        position.forfeit(dict.fromkeys(unstarted, "crash"))
    turns += random_turns(position, seed, forfeit_chance)
    seated = [Player(f"bot{seat}") for seat in range(players)]
    game = position.game
    return Log(
        game.name, seated, deal, turns, position.result(), game.rules, position.options, str(seed)
    )


def events_of(position, since=0):
    """The events as words, secrets included."""
    events = position.state.events[since:]
    return [f"{seat} {words} {secret}".strip() for seat, words, secret in events]
