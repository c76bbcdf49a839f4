"""Turns a log into the frames that a replay page draws, so that the page needs no rules."""

import json
import zlib
from base64 import b64encode
from dataclasses import replace
from typing import Any

from referee.base.text import printable
from referee.engine.endings import departures_in, ending_in_words, fault_in_words
from referee.engine.logs.model import Log, Turn
from referee.engine.replay import Step, walk
from referee.engine.seat_view import is_secret_retry, own_forfeit
from referee.engine.spread import OnProgress
from referee.engine.transcript import LoggedPrompts, OutsidePrompts
from referee.errors import RunError
from referee.games import Game, Scene, State
from referee.games.scores import round_score
from referee.games.scoring import score_game
from referee.games.sides import Sides, first_seats, seat_labels, side_names
from referee.runs.folder.beside_logs import NO_EXTRAS, Extras

_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode


def pack_frames(
    log: Log,
    game: Game,
    file: str,
    seat: int | None = None,
    extras: Extras = NO_EXTRAS,
    owner: str | None = None,
    progress: OnProgress | None = None,
) -> tuple[str, Sides]:
    """Return a game's frames for static/frames.js, as deflated JSON in base64, and its sides.

    With a `seat`, they hold only what that seat knew. Without one they hold everything, and
    frames.js makes the same cuts when a reader picks a seat's view. A frame differs little from the
    one before, so deflate does the work of a diff, for any game.

    With a `seat`, or the name of an `owner`, no other seat has its `extras` or the lines that it
    was sent. `progress` is told how many of the turns are done.
    """
    named = enumerate(log.names)
    owners = [number for number, name in named if seat in (None, number) and owner in (None, name)]
    frames, turns = [], []
    is_out, has_extras, is_drawn = False, any(extras), bool(game.drawing)
    lists_moves = is_drawn and game.drawing_lists_moves
    has_scores = seat is None or game.public_scores
    for step in walk(log, game, file):
        turns += step.turns
        if progress:
            progress(len(turns), len(log.turns))
        if step.number == 0 and log.program:
            prompts: LoggedPrompts | OutsidePrompts = OutsidePrompts(log, owners)
        elif step.number == 0:
            # A bot's seed comes from the game's, and a seat's page holds no trace of that.
            prompts = LoggedPrompts(log if seat is None else replace(log, seed=None), step, owners)
        sent = prompts.after(step)
        if lists_moves:
            sent = [(prompt[0], _without_moves(prompt[1])) for prompt in sent]
        if is_out or is_secret_retry(step, seat):
            continue
        taken = [_turn(turn, step.announces(turn), seat) for turn in step.turns]
        for place, turn in enumerate(step.turns) if has_extras else ():
            if turn.seat in owners:
                taken[place] += _extras_of(turn, step.number - len(taken) + 1 + place, extras)
        frame: tuple[Any, ...]
        if seat is not None and (forfeit := own_forfeit(step, seat)):
            # The page shows this over the position before, which is the last that the seat saw.
            frame, is_out = ([taken[step.turns.index(forfeit)]], [], [], [], None, None, []), True
        else:
            frame = taken, *_frame(step, seat, has_scores, is_drawn), sent
        # Encoded at once, since a scene may hold lists that the next move changes.
        try:
            frames.append(_json(frame))
        except (TypeError, ValueError) as error:
            raise RunError(f"the scene of {game.name} is not JSON-like data: {error}") from None
    heading = _heading(log, game, turns, step.position.sides)
    if is_out:
        heading["result"] = None
    text = f"[{_json(heading)},{','.join(frames)}]"
    return b64encode(zlib.compress(text.encode(), 5)).decode(), step.position.sides


def _without_moves(prompt: str) -> str:
    """Empty the `legal` line of a prompt, which is its last line but one."""
    before, _, rest = prompt.rpartition("\nlegal ")
    _, _, go = rest.partition("\n")
    return f"{before}\nlegal\n{go}"


def _heading(log: Log, game: Game, turns: list[Turn], sides: Sides) -> dict[str, Any]:
    """Return what holds for the whole game: the names, the sides and the result."""
    names = [printable(name) for name in log.names]
    by_side, departures = side_names(names, sides), departures_in(turns, sides)
    earned = score_game([log.result.ranks[first] for first in first_seats(sides)], departures)
    program = log.program and log.program.kind
    return {
        "names": seat_labels(names, sides),
        "sides": sides,
        "sideNames": by_side,
        "publicScores": bool(game.public_scores),
        "hasClock": bool(log.limits and log.limits.clock) and program != "runner",
        "program": program,
        "result": {
            "ranks": log.result.ranks,
            "scores": log.result.scores,
            "leaders": [side for side, score in enumerate(earned) if score.result != "loss"],
            "ending": printable(ending_in_words(game, log.result.reason, by_side, departures)),
        },
    }


def _frame(step: Step, seat: int | None, has_scores: bool, is_drawn: bool) -> tuple[Any, ...]:
    """Return what `seat` knew after a step, in the order that `frameFrom` in frames.js reads."""
    position, echoes = step.position, step.echoes()
    state = position.state
    events = [
        (actor, words, secret if seat in (None, actor) else "", place in echoes)
        for place, (actor, words, secret) in enumerate(step.events)
    ]
    movers = position.movers or ([] if (to_move := state.seat) is None else [to_move])
    scores = list(map(round_score, state.scores())) if has_scores else [None] * state.players
    scene = state.scene() if is_drawn else None
    if scene is None:
        pictures = _pictures(state) if seat is None else [state.picture(seat)]
        return events, movers, scores, None, pictures
    return events, movers, scores, _scene_for(seat, scene), None


def _turn(turn: Turn, is_announced: bool, seat: int | None) -> tuple[Any, ...]:
    """Return one turn as `seat` knew it, in the order that `turnFrom` in frames.js reads."""
    fault = turn.forfeit and fault_in_words(turn.forfeit)
    public = is_announced, turn.seat, fault, turn.at, turn.resigned
    if seat in (None, turn.seat):
        detail = turn.detail or (turn.exchange and turn.exchange.error)
        return *public, turn.move, turn.us, turn.note, detail, turn.stats
    return *public, turn.move if is_announced else None, None, None, None, None


def _extras_of(turn: Turn, number: int, extras: Extras) -> tuple[Any, ...]:
    """Return a turn's mistake and where its stderr is, or nothing if it has neither."""
    if turn.forfeit and turn.seat in extras.stderr:
        return None, printable(extras.stderr[turn.seat])
    for mark in extras.marks:
        if mark.turn == number:
            return ((printable(mark.better), round(mark.cost, 3), round(mark.cost95, 3)),)
    return ()


def _scene_for(seat: int | None, scene: Scene) -> Scene:
    """Return the part of a scene that `seat` may see, or all of it for None."""
    if seat is None:
        return scene
    table, seats, _ = scene
    return Scene(table, [own if owner == seat else None for owner, own in enumerate(seats)])


def _pictures(state: State) -> list[str | None]:
    """Return the whole picture, then each seat's, with None for one that is the same."""
    whole = state.picture(None)
    seen = map(state.picture, range(state.players))
    return [whole, *(None if picture == whole else picture for picture in seen)]
