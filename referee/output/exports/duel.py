"""What the records of a board game for two have in common."""

from typing import Generic, NamedTuple, TypeVar

from referee.base.text import printable
from referee.engine.logs.model import RESIGN, Turn
from referee.engine.replay import position_after
from referee.errors import InputError
from referee.games import State
from referee.output.exports.logged_game import LoggedGame

S = TypeVar("S", bound=State)


class Duel(NamedTuple, Generic[S]):
    state: S  # at the end
    moves: list[Turn]
    departures: list[Turn]  # forfeits and resignations. With two, nobody has won or drawn.
    winner: int | None
    event: str
    round: str

    def departures_in_words(self, colours: tuple[str, str]) -> str:
        return "; ".join(f"{colours[turn.seat]} {_departure(turn)}" for turn in self.departures)


def duel_in(game: LoggedGame, kind: type[S], name: str, form: str) -> Duel[S]:
    """Once the rules have passed the log, which must be one of the built-in game `name`."""
    log = game.log
    state = position_after(log, game.judged(), len(log.turns)).state if log.game == name else None
    if not isinstance(state, kind):
        raise InputError(
            f"{game.path} is a game of {printable(log.game)}, and {form} is only for the built-in"
            f" {name}; export to a .csv"
        )
    moves = [turn for turn in log.turns if turn.move not in (None, RESIGN)]
    departures = [turn for turn in log.turns if turn.move in (None, RESIGN)]
    ranks = log.result.ranks
    winner = None if ranks[0] == ranks[1] else ranks.index(1)
    round = ".".join(str(log.place[key]) for key in ("round", "match", "set") if key in log.place)
    return Duel(state, moves, departures, winner, str(log.place.get("stage", "")), round)


def _departure(turn: Turn) -> str:
    if not turn.forfeit:
        return "resigns"
    return f"forfeits ({turn.forfeit})" + (f": {turn.detail}" if turn.detail else "")
