"""Plays a game at random, to find what a starter says of it: one real turn, and the view's keys."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from referee.engine.game_process import in_game_process
from referee.engine.position import Position
from referee.engine.transcript import Transcript
from referee.games import Dice, Game
from referee.games.options import Options

_SEED = "starter"
_MOVES_BEFORE = 4  # enough for the example to have events and a position
# One long game finds the keys of later phases, and many short ones the roles that are dealt.
_LONG_GAME_TURNS = 200
_SHORT_GAMES = 24
_SHORT_GAME_ROUNDS = 2


class Example(NamedTuple):
    """One turn as a bot is sent it, and the keys that each seat found in any of its views."""

    start: str
    turn: list[str]
    view: list[str]
    move: str
    keys_by_seat: Mapping[int, Sequence[str]]


@in_game_process
def play_example(game: Game, options: Options, tables: Sequence[int]) -> Example:
    """Play some games, always the same, with each of these numbers of bots. The first is shown."""
    dice = Dice(_SEED)
    position = _begin(game, dice, tables[0], options)
    sent = Transcript(position, _SEED)
    shown = sent.starts[0].strip(), [""], [""], ""
    for _ in range(_MOVES_BEFORE + 1):
        if (seat := position.state.seat) is None:
            break
        turn = sent.turn(seat).splitlines()
        view = position.state.view(seat).splitlines()
        move = dice.choice(position.state.legal())
        shown = sent.starts[seat].strip(), turn, view, move
        position.play(move)
    return Example(*shown, _find_keys(game, options, tables))


def count_keys(view: Iterable[str]) -> Counter[str]:
    """Count how many of a view's lines begin with each key."""
    return Counter(line.split(None, 1)[0] for line in view if line.strip())


def _begin(game: Game, dice: Dice, players: int, options: Options) -> Position:
    return Position(game, game.deal(dice, players, options), players, options)


def _find_keys(game: Game, options: Options, tables: Sequence[int]) -> dict[int, list[str]]:
    """Return the keys of each seat that was asked to move, in the order that they first came."""
    dice = Dice(_SEED)
    found: dict[int, Counter[str]] = {}
    for number, players in enumerate(islice(cycle(tables), 1 + _SHORT_GAMES)):
        position = _begin(game, dice, players, options)
        state = position.state
        for _ in range(_SHORT_GAME_ROUNDS * state.players if number else _LONG_GAME_TURNS):
            if (seat := state.seat) is None:
                break
            found.setdefault(seat, Counter()).update(count_keys(state.view(seat).splitlines()))
            position.play(dice.choice(state.legal()))
    return {seat: list(found[seat]) for seat in sorted(found)}
