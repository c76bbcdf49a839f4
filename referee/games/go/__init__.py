"""Go. protocols/go.md has the rules."""

from types import MappingProxyType

from referee.games import Dice, Game, Option
from referee.games.go.display import picture, scene
from referee.games.go.playouts import GoPlayouts
from referee.games.interface import Deal
from referee.games.options import Options


class GoState(GoPlayouts):
    """A game of Go in progress: the rules, with the two ways to display it."""

    picture = picture
    scene = scene


class GoGame(Game):
    """Go with area scoring. It has no chance, so every deal is empty."""

    name = "go"
    description = "Surround more of the board, with area scoring"
    options = (
        Option("board_size", 19, "points along a side", numbers=range(2, 26)),
        Option("komi", 7.5, "points added to White's area", numbers=range(-625, 626)),
    )
    drawing = "draw.js"
    ending_words = MappingProxyType(
        {
            "passes": "both passed, and the area was counted",
            "move_limit": "the moves ran out, and the area was counted",
        }
    )
    hidden_information = False

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        return {}

    def start(self, deal: Deal, players: int, options: Options) -> GoState:
        return GoState(int(options["board_size"]), float(options["komi"]))
