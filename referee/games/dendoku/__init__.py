"""Dennis Gagnon's Dendoku. protocols/dendoku.md has the rules."""

from types import MappingProxyType

from referee.games import Dice, ImpossibleDeal, Option, TeamGame
from referee.games.dendoku.display import picture, scene
from referee.games.dendoku.knowledge import DendokuKnowledge
from referee.games.dendoku.playouts import DendokuPlayouts
from referee.games.dendoku.rules import NUMBERS, sides_round_table
from referee.games.interface import Deal, check_deal_keys, read_first_seat
from referee.games.options import Options

_BAG = [number for number in NUMBERS for _ in range(9)]
_MOST_SEATS = 8


class DendokuState(DendokuKnowledge, DendokuPlayouts):
    """A game of Dendoku in progress: the rules, with the two ways to display it."""

    picture = picture
    scene = scene


class Dendoku(TeamGame):
    """Dendoku. A deal is the seat that moves `first`, and the order of the tiles in the `bag`."""

    name = "dendoku"
    description = "Lay number tiles by sudoku rules, and score the lines of three you complete"
    players = range(2, _MOST_SEATS + 1)
    options = (
        Option("rack_size", 5, "tiles on a full rack", numbers=range(1, 10)),
        Option("penalty", 20, "points lost per tile left on the rack", numbers=range(1001)),
        Option("diagonals", True, "whether a section's diagonals score"),
        Option(
            "line_score", "sum", "what a line is worth", numbers=range(1_000_001), words=("sum",)
        ),
        Option("team_size", 1, "seats for each bot, with 8 in all at most", numbers=range(1, 5)),
    )
    drawing = "draw.js"
    drawing_lists_moves = True
    ending_words = MappingProxyType({"finished": "no more tiles could be laid"})

    def sides(self, players: int, options: Options) -> list[int]:
        sides = sides_round_table(players, options)
        return sides if len(sides) <= _MOST_SEATS else []

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        seats = len(sides_round_table(players, options))
        # In the board game, whoever draws the highest tile starts. A random seat is equivalent.
        return {"first": dice.below(seats), "bag": dice.shuffled(_BAG)}

    def start(self, deal: Deal, players: int, options: Options) -> DendokuState:
        return DendokuState(deal, players, options)

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        deal = check_deal_keys(deal, ("first", "bag"))
        seats = len(sides_round_table(players, options))
        first, given = read_first_seat(deal, seats), deal["bag"]
        if not isinstance(given, list) or len(given) != len(_BAG):
            raise ImpossibleDeal("bag should be a list of 81 numbers", "bag")
        digits = [str(number) for number in given]
        for number in NUMBERS:
            if (count := digits.count(str(number))) != 9:
                raise ImpossibleDeal(f"the bag should hold nine {number}s, not {count}", "bag")
        return {"first": first, "bag": [int(digit) for digit in digits]}
