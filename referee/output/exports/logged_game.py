"""What an exporter is given, and what the exporters of chess and Go have in common."""

from typing import Generic, NamedTuple, TypeVar

from referee.base.text import printable
from referee.engine.adjudication import ENDINGS
from referee.engine.logs.model import RESIGN, Log, Turn
from referee.engine.position import Position
from referee.engine.replay import GameFinder, judge
from referee.errors import InputError
from referee.games import State

S = TypeVar("S", bound=State)


class LoggedGame(NamedTuple):
    """One log to export."""

    name: str  # its log's path from the folder that is exported
    path: str
    log: Log
    finder: GameFinder

    def verify(self) -> Position:
        """Check the log by the rules of its game, and return its last position."""
        return judge(self.log, self.finder.game_of(self.log, self.path), self.path)


class Duel(NamedTuple, Generic[S]):
    """A board game between two players, as PGN and SGF record it."""

    state: S  # at the end
    moves: list[Turn]
    departures: list[Turn]  # forfeits and resignations. With two, nobody has won or drawn.
    winner: int | None
    event: str
    round: str

    @property
    def is_adjudicated(self) -> bool:
        """Whether adjudication ended the game."""
        return self.state.reason in ENDINGS

    def departures_in_words(self, colours: tuple[str, str]) -> str:
        """Say who resigned or forfeited, naming each seat by its colour."""
        return "; ".join(f"{colours[turn.seat]} {_departure(turn)}" for turn in self.departures)


def read_duel(game: LoggedGame, kind: type[S], name: str, form: str) -> Duel[S]:
    """Verify a log of the built-in game `name`, and return it as a duel.

    A log of any other game is refused, in a message that names the file format `form`.
    """
    log = game.log
    state = game.verify().state if log.game == name else None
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
