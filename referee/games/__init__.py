"""Everything a game's author imports. See docs/games.md."""

from referee.base.seeds import Dice
from referee.games.interface import (
    Deal,
    Game,
    IllegalMove,
    ImpossibleDeal,
    Scene,
    SimultaneousState,
    State,
    highlight,
)
from referee.games.options import Option, Options
from referee.games.sides import TeamGame

__all__ = [
    "Deal",
    "Dice",
    "Game",
    "IllegalMove",
    "ImpossibleDeal",
    "Option",
    "Options",
    "Scene",
    "SimultaneousState",
    "State",
    "TeamGame",
    "highlight",
]
