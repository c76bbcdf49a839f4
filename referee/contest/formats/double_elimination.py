"""A first loss drops a bot to the losers' side, and a second puts it out."""

from dataclasses import dataclass, replace

from referee.contest.formats.bracket import BracketBuilder, Feed, Slot, losers, winners
from referee.contest.formats.knockout import Knockout


@dataclass(frozen=True)
class DoubleElimination(Knockout):
    format = "double-elimination"

    def slots(self, entrants: int) -> list[Slot]:
        builder = BracketBuilder()
        columns = builder.winners_side(entrants, _winners_title)
        champions = [*winners(columns[-1]), _losers_side(builder, columns)]
        final = builder.add("F1", "final", "Grand final", champions)
        reset = builder.add("F2", "final", "Reset", losers([final]) + winners([final]), column=1)
        builder.slots[reset.id] = replace(reset, if_needed=True)
        return list(builder.slots.values())


def _losers_side(builder: BracketBuilder, winners_columns: list[list[Slot]]) -> Feed:
    """Add it, and return where its champion comes from."""
    last = 2 * len(winners_columns) - 3
    feeds = losers(winners_columns[0])
    for column in range(last + 1):
        title = "Losers' final" if column == last else f"Losers' round {column + 1}"
        if column % 2 == 0:
            upper, lower = feeds[::2], feeds[1::2]
        else:
            upper, lower = losers(winners_columns[(column + 1) // 2]), feeds
        if column % 4 == 1:
            upper.reverse()  # away from the bots that they have just beaten
        feeds = winners(builder.add_column("losers", column, title, upper, lower))
    return feeds[0]


def _winners_title(column: int, columns: int) -> str:
    return "Winners' final" if column == columns - 1 else f"Winners' round {column + 1}"
