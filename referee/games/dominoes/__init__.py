"""Draw dominoes for two. protocols/dominoes.md has the rules."""

from types import MappingProxyType

from referee.base.text import quote
from referee.games import Dice, Game, ImpossibleDeal
from referee.games.dominoes.display import picture, scene
from referee.games.dominoes.knowledge import DominoesKnowledge
from referee.games.dominoes.rules import TILES, read_tile
from referee.games.interface import Deal, check_deal_keys, read_first_seat
from referee.games.options import Options


class DominoesState(DominoesKnowledge):
    """A game of Dominoes in progress: the rules, with the two ways to display it."""

    picture = picture
    scene = scene


class Dominoes(Game):
    """Draw dominoes for two.

    A deal is the two `hands`, the order of the `boneyard`, and the `opening` tile of the `first`
    seat.
    """

    name = "dominoes"
    description = "Match the ends of the line, and be first to lay all your tiles"
    drawing = "draw.js"
    ending_words = MappingProxyType(
        {
            "out": "the winner laid its last tile",
            "blocked": "neither could lay a tile, so the pips decided",
        }
    )

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        tiles = dice.shuffled(TILES)
        first = dice.below(2)
        hands = [sorted(tiles[:7]), sorted(tiles[7:14])]
        return {"first": first, "hands": hands, "opening": tiles[7 * first], "boneyard": tiles[14:]}

    def start(self, deal: Deal, players: int, options: Options) -> DominoesState:
        return DominoesState(deal)

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        deal = check_deal_keys(deal, ("first", "hands", "opening", "boneyard"))
        first = read_first_seat(deal, 2)
        if not isinstance(deal["hands"], list) or len(deal["hands"]) != 2:
            raise ImpossibleDeal("hands should be two lists of 7 tiles", "hands")
        hands = [_read_tiles(hand, 7, "hands") for hand in deal["hands"]]
        boneyard = _read_tiles(deal["boneyard"], 14, "boneyard")
        (opening,) = _read_tiles([deal["opening"]], 1, "opening")
        dealt = hands[0] + hands[1] + boneyard
        if missing := sorted(set(TILES) - set(dealt)):
            repeated = next(tile for tile in dealt if dealt.count(tile) > 1)
            raise ImpossibleDeal(f"{repeated} is dealt more than once and {missing[0]} never")
        if opening not in hands[first]:
            raise ImpossibleDeal(f"the opening {opening} is not in seat {first}'s hand", "opening")
        return {"first": first, "hands": hands, "opening": opening, "boneyard": boneyard}


def _read_tiles(given: object, count: int, key: str) -> list[str]:
    """Read a list of exactly `count` tiles from the part `key` of a deal."""
    if not isinstance(given, list) or len(given) != count:
        raise ImpossibleDeal(f"{key}: expected a list of {count} tiles", key)
    tiles = []
    for text in given:
        if (tile := read_tile(str(text))) is None:
            shown = "an empty value" if text is None else quote(text)
            raise ImpossibleDeal(f"{key}: {shown} is not a tile from 0-0 to 6-6", key)
        tiles.append(tile)
    return tiles
