"""One loss and a bot is out."""

from dataclasses import dataclass

from referee.base.yaml_node import Node
from referee.contest.formats.bracket import BracketBuilder, Slot, losers
from referee.contest.formats.interface import key
from referee.contest.formats.knockout import Knockout

_TITLES = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}


@dataclass(frozen=True)
class SingleElimination(Knockout):
    format = "single-elimination"

    third_place: bool = key(False, Node.flag)

    def slots(self, entrants: int) -> list[Slot]:
        builder = BracketBuilder()
        columns = builder.winners_side(entrants, _title)
        if self.third_place and entrants >= 4:
            builder.add("T", "third-place", "Third place", losers(columns[-2]))
        return list(builder.slots.values())


def _title(column: int, columns: int) -> str:
    to_go = columns - column
    return _TITLES.get(to_go, f"Round of {1 << to_go}")
