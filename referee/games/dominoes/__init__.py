"""Draw dominoes for two. protocols/dominoes.md has the rules."""

from types import MappingProxyType

from referee.base.text import quote
from referee.games import Deal, Dice, Game, ImpossibleDeal, Options
from referee.games.dominoes.picture import picture
from referee.games.dominoes.rules import TILES, DominoesRules, tile_named
from referee.games.dominoes.scene import scene
from referee.games.interface import first_seat, with_keys


class DominoesState(DominoesRules):
    picture = picture
    scene = scene


class Dominoes(Game):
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
        deal = with_keys(deal, ("first", "hands", "opening", "boneyard"))
        first = first_seat(deal, 2)
        if not isinstance(deal["hands"], list) or len(deal["hands"]) != 2:
            raise ImpossibleDeal("hands should be two lists of 7 tiles", "hands")
        hands = [_tiles(hand, 7, "hands") for hand in deal["hands"]]
        boneyard = _tiles(deal["boneyard"], 14, "boneyard")
        (opening,) = _tiles([deal["opening"]], 1, "opening")
        dealt = hands[0] + hands[1] + boneyard
        if missing := sorted(set(TILES) - set(dealt)):
            repeated = next(tile for tile in dealt if dealt.count(tile) > 1)
            raise ImpossibleDeal(f"{repeated} is dealt more than once and {missing[0]} never")
        if opening not in hands[first]:
            raise ImpossibleDeal(f"the opening {opening} is not in seat {first}'s hand", "opening")
        return {"first": first, "hands": hands, "opening": opening, "boneyard": boneyard}


def _tiles(given: object, count: int, key: str) -> list[str]:
    if not isinstance(given, list) or len(given) != count:
        raise ImpossibleDeal(f"{key}: expected a list of {count} tiles", key)
    tiles = []
    for text in given:
        if (tile := tile_named(str(text))) is None:
            shown = "an empty value" if text is None else quote(text)
            raise ImpossibleDeal(f"{key}: {shown} is not a tile from 0-0 to 6-6", key)
        tiles.append(tile)
    return tiles
