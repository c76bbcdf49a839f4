"""Light cycles. protocols/lightcycles.md has the rules."""

from collections.abc import Iterable
from types import MappingProxyType

from referee.games import Dice
from referee.games.interface import Deal, LineDealsGame, check_deal_keys
from referee.games.lightcycles.deals import checked_rows, fair_map, read_map
from referee.games.lightcycles.display import picture, scene
from referee.games.lightcycles.rules import LightCyclesRules
from referee.games.options import Options


class LightCyclesState(LightCyclesRules):
    picture = picture
    scene = scene


class LightCycles(LineDealsGame):
    name = "lightcycles"
    description = "All move at once and leave a wall behind; the last to crash wins"
    players = (2, 3, 4)
    drawing = "draw.js"
    ending_words = MappingProxyType({"finished": "fewer than two cycles were left riding"})
    hidden_information = False
    deal_suffixes = (".txt", ".map")
    sample_deals = "maps"

    def deal(self, dice: Dice, players: int, options: Options) -> Deal:
        return {"rows": fair_map(dice, players)}

    def start(self, deal: Deal, players: int, options: Options) -> LightCyclesState:
        return LightCyclesState(deal["rows"], players)

    def read_deal_lines(self, lines: Iterable[str], suffix: str) -> list[tuple[int, Deal]]:
        line, rows = read_map(lines)
        return [(line, {"rows": rows})]

    def check_deal(self, deal: Deal, players: int, options: Options) -> Deal:
        return {"rows": checked_rows(check_deal_keys(deal, ("rows",))["rows"], players)}
