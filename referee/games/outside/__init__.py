"""Outside games: those whose rules are another program, which a YAML file describes.

The referee cannot step such a game. `engine.outside` plays it by running the program, and logs what
each seat was sent and what it answered. The `Game` here deals the seed and shows those logs.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NoReturn

from referee.base.text import quote
from referee.errors import InputError
from referee.games import Dice, Game, IllegalMove, ImpossibleDeal, Option, State
from referee.games.identity import Origin, StandIn
from referee.games.interface import Deal, check_deal_keys
from referee.games.options import Options, Value

if TYPE_CHECKING:
    from referee.games.outside.program import Program

Kind = Literal["judge", "runner"]
LARGEST_SEED = 2**31 - 1
MOST_PLAYERS = 32


class OutsideGame(StandIn):
    """An outside game. One that is known only from a log or a run has no `program`."""

    def __init__(
        self,
        name: str,
        kind: Kind,
        defaults: Mapping[str, Value],
        players: Sequence[int] = range(2, MOST_PLAYERS + 1),
    ) -> None:
        self.name, self.kind, self.players = name, kind, players
        self.options = [_option(key, value) for key, value in defaults.items()]
        self.origin = Origin(__name__, Path(__file__), None)
        self.program: Program | None = None

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        return {"seed": 1 + dice.below(LARGEST_SEED)}

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        deal = check_deal_keys(deal, ["seed"])
        if type(deal["seed"]) is not int or not 1 <= deal["seed"] <= LARGEST_SEED:
            raise ImpossibleDeal(f"seed should be a number from 1 to {LARGEST_SEED}", "seed")
        return deal

    def start(self, deal: Deal, players: int, options: Options) -> "Conversation":
        return Conversation(players)


class _TextOption(Option):
    """An option that takes any line of text, since it goes to a command and not to a bot."""

    @property
    def allowed(self) -> str:
        return "a line of text"

    def read(self, given: object) -> str:
        if not (text := str(given)).isprintable():
            raise InputError(f"the option {self.name} takes {self.allowed}, not {quote(text)}")
        return text


def _option(name: str, default: Value) -> Option:
    return (_TextOption if isinstance(default, str) else Option)(name, default)


class Conversation(State):
    """What a replay shows of an outside game. It has no rules, and is set from a log's turns."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.drawn = ""  # the program's latest picture
        self.points: Sequence[float] = [0] * players

    def legal(self) -> Sequence[str]:
        return ()

    def play(self, move: str) -> NoReturn:
        raise IllegalMove("only the game's own program can judge a move")

    def view(self, seat: int) -> str:
        return ""

    def scores(self) -> Sequence[float]:
        return self.points

    def picture(self, seat: int | None) -> str:
        # The program's picture may show any secret, so no seat is given it.
        return self.drawn if seat is None else ""


def require_listed_moves(game: Game, needer: str, advice: str = "") -> None:
    """Refuse an outside game, for something that needs a list of legal moves."""
    if isinstance(game, OutsideGame):
        raise InputError(
            f"{needer} needs a list of legal moves, and {game.name} has none, since its rules are"
            f" another program{'; ' * bool(advice)}{advice}"
        )
