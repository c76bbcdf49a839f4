"""The names that the author of a game imports, as docs/reference/games.md lists them.

Each built-in game is a package in this folder. Its `__init__.py` has the `Game`, its `rules.py` has
the `State`, and its `display.py` shows that state in a terminal and to its `draw.js`. The catalog
lists every folder that has a `rules.py`, and looks for drawings and sample deals beside the `Game`.
"""

from referee.base.seeds import Dice
from referee.games.interface import (
    Game,
    IllegalMove,
    ImpossibleDeal,
    Scene,
    SimultaneousState,
    State,
    highlight,
)
from referee.games.options import Option
from referee.games.sides import TeamGame

__all__ = [
    "Dice",
    "Game",
    "IllegalMove",
    "ImpossibleDeal",
    "Option",
    "Scene",
    "SimultaneousState",
    "State",
    "TeamGame",
    "highlight",
]
