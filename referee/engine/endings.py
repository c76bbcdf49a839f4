"""Says in words how a game ended, for the terminal, the replay and the site alike."""

from collections.abc import Iterable, Sequence

from referee.engine.adjudication import ENDINGS
from referee.engine.logs.model import RESIGN, Turn
from referee.games import Game
from referee.games.sides import Sides

_FAULTS = {
    "timeout": "ran out of time",
    "illegal": "made an illegal move",
    "crash": "crashed",
    "protocol": "broke the protocol",
    "flood": "wrote too much",
    "memory": "used too much memory",
}


def fault_in_words(kind: str) -> str:
    """Say what a bot did to forfeit. Another program's log may have kinds of its own."""
    return _FAULTS.get(kind, f"was at fault ({kind})")


def departures_in(turns: Iterable[Turn], sides: Sides) -> list[str | None]:
    """Return how each side left the game: the kind of its forfeit, `resign`, or None."""
    departures: list[str | None] = [None] * len(set(sides))
    for turn in turns:
        side = sides[turn.seat]
        if departures[side] in (None, RESIGN) and (turn.forfeit or turn.resigned):
            departures[side] = turn.forfeit or RESIGN
    return departures


def ending_in_words(
    game: Game | None, reason: str, names: Sequence[str], departures: Sequence[str | None]
) -> str:
    """Say why a game ended, as a clause with no full stop. `names` and `departures` are by side."""
    if reason == "forfeit" and any(departures):
        return "; ".join(
            f"{name} resigned" if kind == RESIGN else f"{name} {fault_in_words(kind)} and forfeited"
            for name, kind in zip(names, departures, strict=True)
            if kind
        )
    if reason in ENDINGS:
        return ENDINGS[reason]
    if game and reason in game.ending_words:
        return game.ending_words[reason]
    return "the game was played to its end" if reason == "finished" else reason.replace("_", " ")
