"""Checks the optional methods of a `State` that reviews and learners use."""

import json
from collections.abc import Iterator
from numbers import Real
from typing import Any

from referee.base.seeds import derive
from referee.base.text import quote
from referee.checks.game.random_game import Broken, RandomGame, legal_moves, play_listed
from referee.engine.loop import LONGEST_GAME
from referee.engine.position import Position
from referee.engine.position_copy import PositionCopy
from referee.games import Dice, State
from referee.games.catalog import openspiel_version
from referee.games.interface import events_told_to

# Each step, with the methods of a `State` that call for it.
STEPS = {
    "copies": ("__deepcopy__", "redeal_unseen"),
    "redeals": ("redeal_unseen",),
    "playouts": ("promising_moves", "playout_moves", "forecast_points"),
    "numbers": ("action_names", "numeric_view"),
}
_TURNS_FOLLOWED = 8
_REDEALS_TRIED = 30


def steps_for(state: State) -> set[str]:
    """Name the steps that apply to a game, which are those whose methods it has written."""
    kind = state.__class__  # `type` would give the class of a wrapper
    return {
        step
        for step, methods in STEPS.items()
        if any(getattr(kind, name, None) is not getattr(State, name, None) for name in methods)
    }


def _some_positions(sample: RandomGame) -> Iterator[tuple[Position, int]]:
    """Yield a game's first position and ever fewer later ones, each with its seat to move."""
    position, dice = sample.position(), Dice(derive(sample.seed, "copies"))
    for number, seat in enumerate(sample.positions(position, [])):
        if dice.below(1 + number // 3) == 0:
            yield position, seat


def _snapshot(state: State) -> dict[str, object]:
    """Describe all that a state shows."""
    shown: dict[str, object] = {
        "seat": state.seat,
        "picture": state.picture(None),
        "events": state.events.copy(),
        "scores": list(state.scores()),
        "scene": json.dumps(state.scene()),
    }
    return shown if state.seat is None else shown | _known_to_mover(state)


def _known_to_mover(state: State) -> dict[str, object]:
    """Describe what the seat to move can see."""
    seat, scene = state.seat, state.scene()
    assert seat is not None
    return {
        "seat": seat,
        "view": state.view(seat),
        "legal moves": list(state.legal()),
        "own picture": state.picture(seat),
        "own events": events_told_to(seat, state.events),
        "own scene": json.dumps(scene and [scene.table, scene.seats[seat]]),
    }


def _difference(one: dict[str, object], other: dict[str, object]) -> str | None:
    return next((name for name, value in one.items() if value != other.get(name)), None)


def _play_on(position: Position, turns: int = _TURNS_FOLLOWED) -> dict[str, object]:
    """Make a few moves that depend only on the position, and describe where they lead."""
    dice = Dice("play on")
    for _ in range(turns):
        if position.state.seat is None:
            break
        play_listed(position, dice.choice(legal_moves(position)))
    return _snapshot(position.state)


def check_copies(sample: RandomGame) -> None:
    """Check that a copy is like its original, and that playing it leaves the original alone."""
    for position, _ in _some_positions(sample):
        before, twin = _snapshot(position.state), PositionCopy(position)
        if part := _difference(before, _snapshot(twin.state)):
            raise Broken(f"a copy of the state differs in its {part}")
        after = _play_on(twin)
        part = _difference(before, _snapshot(position.state))
        if part := part or _difference(after, _play_on(PositionCopy(position))):
            raise Broken(f"playing a copy changed the original's {part}; copy all that can change")


def check_redeals(sample: RandomGame) -> None:
    """Check that a redeal keeps what the seat to move knows, and depends on nothing else."""
    for position, seat in _some_positions(sample):
        state, seed = position.state, derive(sample.seed, f"redeal {sample.turn}")
        before, known = _snapshot(state), _known_to_mover(state)
        if (redealt := state.redeal_unseen(Dice(seed))) is None:
            continue
        if not isinstance(redealt, State):
            raise Broken("`redeal_unseen` should return a State, or None")
        if part := _difference(before, _snapshot(state)):
            raise Broken(f"`redeal_unseen` changed the original's {part}; change only a copy")
        if part := _difference(known, _known_to_mover(redealt)):
            raise Broken(f"`redeal_unseen` changed the {part} of seat {seat}, which is to move")
        # The seat cannot tell these two apart, so the same dice must make the same of both.
        twins = [each.redeal_unseen(Dice("again")) for each in (state, redealt)]
        one, other = (PositionCopy(position, twin) for twin in twins)
        part = _difference(_snapshot(one.state), _snapshot(other.state))
        if part := part or _difference(_play_on(one), _play_on(other)):
            raise Broken(
                f"the {part} after `redeal_unseen` depends on what seat {seat} cannot see;"
                " sort the unseen items before shuffling them, and use only the given dice"
            )
        if state.numeric_view(seat) != redealt.numeric_view(seat):
            raise Broken(f"`numeric_view` shows seat {seat} something that a redeal changes")
        if sample.turn == 1:
            _check_something_changes(position)


def _check_something_changes(position: Position) -> None:
    """Check that some redeal of the first position changes it, or what follows from it."""
    game, state = position.game, position.state
    # OpenSpiel's games all count as hiding their deal, even if they show it at once.
    if not (game.hidden_information and position.deal) or openspiel_version(game):
        return

    def outcome(twin: State | None) -> object:
        copy = PositionCopy(position, twin)
        return _snapshot(copy.state), _play_on(copy, LONGEST_GAME)

    real = outcome(None)
    if all(outcome(state.redeal_unseen(Dice(str(n)))) == real for n in range(_REDEALS_TRIED)):
        raise Broken("`redeal_unseen` changes nothing, although the game has `hidden_information`")


def check_playouts(sample: RandomGame) -> None:
    """Check the methods that guide a review's playouts."""
    for position, _ in _some_positions(sample):
        state, legal = position.state, set(legal_moves(position))
        before = _snapshot(state)
        for method in ("promising_moves", "playout_moves"):
            moves = getattr(state, method)()
            if not isinstance(moves, list | tuple) or not moves or not legal.issuperset(moves):
                raise Broken(f"`{method}` should list some legal moves, not {quote(repr(moves))}")
        for turns in (0, 1, 1000):
            points = state.forecast_points(turns)
            if points is not None and _shape_of(points) != (state.players,):
                raise Broken("`forecast_points` should give each seat a number from 0 to 1")
        if part := _difference(before, _snapshot(state)):
            raise Broken(f"a guide for playouts changed the state's {part}")


def check_numbers(sample: RandomGame) -> None:
    """Check that the actions cover every legal move, and that numeric views have one shape."""
    game, players, options = sample.game, sample.players, sample.options
    first = game.start(game.deal(Dice(""), players, options), players, options)
    names, example = first.action_names(), first.numeric_view(0)
    actions, shape = set(names or ()), _shape_of(example)
    if len(actions) < len(names or ()):
        raise Broken("`action_names` lists a move twice")
    for position, _ in _some_positions(sample):
        state = position.state
        if state.action_names() != names:
            raise Broken("`action_names` should be the same in every game with these options")
        if names and (missing := set(legal_moves(position)) - actions):
            raise Broken(f"`action_names` lacks the legal move {quote(min(missing))}")
        for seat in range(state.players) if example is not None else ():
            if shape is None or _shape_of(state.numeric_view(seat)) != shape:
                raise Broken("`numeric_view` should always be numbers from 0 to 1, in one shape")


def _shape_of(numbers: Any) -> tuple[int, ...] | None:
    """Return the shape of nested lists of numbers from 0 to 1, or None for anything else."""
    if not isinstance(numbers, list | tuple) or not numbers:
        return None
    if not isinstance(numbers[0], list | tuple):
        fits = all(issubclass(kind, Real) for kind in set(map(type, numbers)))
        return (len(numbers),) if fits and all(0 <= number <= 1 for number in numbers) else None
    inner, *others = set(map(_shape_of, numbers))
    return None if others or inner is None else (len(numbers), *inner)
