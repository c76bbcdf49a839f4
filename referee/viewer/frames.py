"""Turns a log into the frames that a page draws, so that no rule is written twice."""

import json
import zlib
from base64 import b64encode
from operator import attrgetter

from referee.base.scores import rounded
from referee.base.text import printable
from referee.engine.replay import walk
from referee.errors import RunError
from referee.games import Game, State
from referee.games.sides import seat_labels, side_names
from referee.logs.model import Log

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode
_shown = attrgetter("seat", "move", "us", "note", "forfeit", "detail", "at", "resigned", "stats")


def packed_frames(log: Log, game: Game, file: str) -> str:
    """The replay as JSON, deflated and in base64. static/frames.js reads it.

    A frame differs little from the one before, so deflate does the work of a diff, for any game.
    """
    frames = []
    for step in walk(log, game, file):
        state = step.state
        turns = [(step.announces(turn), *_shown(turn)) for turn in step.turns]
        movers = step.position.movers or ([] if state.seat is None else [state.seat])
        scores = list(map(rounded, state.scores()))
        scene = state.scene() if game.drawing else None
        pictures = _pictures(state) if scene is None else None
        # Encoded at once, since a scene may hold lists that the next move changes.
        try:
            frames.append(_json((turns, step.events, movers, scores, scene, pictures)))
        except (TypeError, ValueError) as error:
            raise RunError(f"the scene of {game.name} is not JSON-like data: {error}") from None
    names, sides = [printable(name) for name in log.names], step.position.sides
    heading = (seat_labels(names, sides), sides, side_names(names, sides), log.result._asdict())
    text = f"[{_json(heading)},{','.join(frames)}]"
    return b64encode(zlib.compress(text.encode(), 1)).decode()


def _pictures(state: State) -> list[str | None]:
    """The whole picture, then each seat's, or None where that is the same."""
    whole = state.picture(None)
    seen = map(state.picture, range(state.players))
    return [whole, *(None if picture == whole else picture for picture in seen)]
