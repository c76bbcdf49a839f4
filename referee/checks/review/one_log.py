"""Reviews the moves of one logged game, or refuses a game that playouts cannot judge fairly."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from referee.checks.review.playouts import Verdict, judge_move
from referee.engine.logs.model import Log, Turn
from referee.engine.position import Position
from referee.engine.position_copy import redeal
from referee.engine.replay import Step, walk
from referee.engine.seat_view import coming_turns
from referee.errors import InputError, broken_game
from referee.games import Dice, Game
from referee.games.outside import require_listed_moves


class Choice(NamedTuple):
    """A turn at which a seat had more than one legal move, with the verdict on its move."""

    turn: int
    seat: int
    move: str
    verdict: Verdict


def check_listed_moves(game: Game) -> None:
    """Raise `InputError` for a game whose moves cannot be listed."""
    require_listed_moves(game, "a review")
    if game.legal_is_examples:
        raise InputError(
            f"{game.name} cannot be reviewed: it does not list all its legal moves,"
            " so there is no way to try the others"
        )


def review_turns(
    log: Log, game: Game, file: str, turns: Collection[int], playouts: int
) -> list[Choice]:
    """Judge a log by the rules, and then judge the moves at the turns with these numbers."""
    spelt = _checked_turns(log, game, file)
    choices = []
    moves_made: Counter[int] = Counter()
    for step in walk(log, game, file):
        for number, _ in coming_turns(step, log):
            turn = spelt[number - 1]
            moves_made[turn.seat] += 1
            if number in turns and turn.move and not turn.resigned and step.state.legal()[1:]:
                verdict = _judge(step.position, turn.move, moves_made[turn.seat], playouts)
                choices.append(Choice(number, turn.seat, turn.move, verdict))
    return choices


def _judge(position: Position, move: str, own_turn: int, playouts: int) -> Verdict:
    """Judge one move. Even the playouts' seed comes only from what the seat knew."""
    state = position.state
    assert state.seat is not None
    seat, view, whole = state.seat, state.view(state.seat), state.picture(None)
    verdict = judge_move(position, move, playouts, f"{seat} {own_turn} {view}")
    if (state.seat, state.picture(None)) != (seat, whole):
        raise broken_game(
            position.game.name, "has a State that changes when a copy of it is played"
        )
    return verdict


def _checked_turns(log: Log, game: Game, file: str) -> list[Turn]:
    """Return a log's turns as the rules spell them, having checked that it can be reviewed."""
    turns: list[Turn] = []
    can_redeal = True
    for step in walk(log, game, file):
        turns += step.turns
        if step.number == 0 and step.state.seat is not None:
            if redeal(step.position, Dice("")) is None:
                raise _hides_error(game, "it hides part of the game from the seats")
            can_redeal = step.state.redeal_unseen(Dice("")) is not None
        if not can_redeal and _keeps_a_secret(step):
            raise _hides_error(game, f"turn {step.number} of {file} keeps a secret from a seat")
    return turns


def _keeps_a_secret(step: Step) -> bool:
    """Whether a step hides something, such as a sealed bid, although the deal has no secret."""
    # The last words of a public move, as in Go's `pass ask`, count only if the pictures differ.
    echoes = step.echoes()
    for place, (_, words, secret) in enumerate(step.events):
        if secret and not (place in echoes and words != "play"):
            return True
    state, untold = step.state, (t for t in step.turns if t.move and not step.announces(t))
    return any(untold) and any(
        state.picture(s) != state.picture(None) for s in range(state.players)
    )


def _hides_error(game: Game, reason: str) -> InputError:
    return InputError(
        f"{game.name} cannot be reviewed: {reason}, and it cannot deal that again. A review would"
        " therefore use what a bot could not know. If the game is yours, give its State a"
        " `redeal_unseen`, or set `hidden_information = False` if it hides nothing"
    )
