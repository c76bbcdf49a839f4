"""Turns a log into the frames that a page draws, so that no rule is written twice."""

import json
import zlib
from base64 import b64encode
from typing import Any

from referee.base.scores import rounded
from referee.base.text import printable
from referee.engine.endings import departures_in, ending_in_words, fault_in_words
from referee.engine.game_process import in_game_process
from referee.engine.logs.model import Log, Turn
from referee.engine.replay import Step, walk
from referee.errors import RunError
from referee.games import Game, Scene, State
from referee.games.scoring import score_game
from referee.games.sides import Sides, first_seats, seat_labels, side_names

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode


@in_game_process
def packed_frames(log: Log, game: Game, file: str, seat: int | None = None) -> str:
    """The replay as JSON, deflated and in base64. static/frames.js reads it.

    With a `seat`, it holds only what that seat knew. frames.js makes the same cuts in a whole one.
    A frame differs little from the one before, so deflate does the work of a diff, for any game.
    """
    frames, turns = [], []
    for step in walk(log, game, file):
        turns += step.turns
        frame = _frame(step, game, seat)
        # Encoded at once, since a scene may hold lists that the next move changes.
        try:
            frames.append(_json(frame))
        except (TypeError, ValueError) as error:
            raise RunError(f"the scene of {game.name} is not JSON-like data: {error}") from None
    text = f"[{_json(_heading(log, game, turns, step.position.sides))},{','.join(frames)}]"
    return b64encode(zlib.compress(text.encode(), 1)).decode()


def _heading(log: Log, game: Game, turns: list[Turn], sides: Sides) -> dict[str, Any]:
    names = [printable(name) for name in log.names]
    by_side, departures = side_names(names, sides), departures_in(turns, sides)
    earned = score_game([log.result.ranks[first] for first in first_seats(sides)], departures)
    return {
        "names": seat_labels(names, sides),
        "sides": sides,
        "sideNames": by_side,
        "publicScores": bool(game.public_scores),
        "result": {
            "ranks": log.result.ranks,
            "scores": log.result.scores,
            "leaders": [side for side, score in enumerate(earned) if score.result != "loss"],
            "ending": printable(ending_in_words(game, log.result.reason, by_side, departures)),
        },
    }


def _frame(step: Step, game: Game, seat: int | None) -> tuple[Any, ...]:
    state, echoes = step.state, step.echoes()
    turns = [_turn(turn, step.announces(turn), seat) for turn in step.turns]
    events = [
        (actor, words, secret if seat in (None, actor) else "", place in echoes)
        for place, (actor, words, secret) in enumerate(step.events)
    ]
    movers = step.position.movers or ([] if state.seat is None else [state.seat])
    has_scores = seat is None or game.public_scores
    scores = list(map(rounded, state.scores())) if has_scores else [None] * state.players
    scene = state.scene() if game.drawing else None
    if scene is None:
        pictures = _pictures(state) if seat is None else [state.picture(seat)]
        return turns, events, movers, scores, None, pictures
    return turns, events, movers, scores, _scene_for(seat, scene), None


def _turn(turn: Turn, is_announced: bool, seat: int | None) -> tuple[Any, ...]:
    fault = turn.forfeit and fault_in_words(turn.forfeit)
    public = is_announced, turn.seat, fault, turn.at, turn.resigned
    if seat in (None, turn.seat):
        return *public, turn.move, turn.us, turn.note, turn.detail, turn.stats
    return *public, turn.move if is_announced else None, None, None, None, None


def _scene_for(seat: int | None, scene: Scene) -> Scene:
    if seat is None:
        return scene
    table, seats, _ = scene
    return Scene(table, [own if owner == seat else None for owner, own in enumerate(seats)])


def _pictures(state: State) -> list[str | None]:
    """The whole picture, then each seat's, or None where that is the same."""
    whole = state.picture(None)
    seen = map(state.picture, range(state.players))
    return [whole, *(None if picture == whole else picture for picture in seen)]
