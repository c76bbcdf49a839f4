"""Results on each deal of a pool."""

from collections.abc import Sequence

from referee.output.terminal.style import Styler
from referee.output.terminal.tables import MOST_ROWS, Cell, align, clip_name, measure
from referee.runs.deals.results import DealResult

_MOST_DEALS = 32


def by_deal_lines(
    deals: Sequence[DealResult], bots: Sequence[str], ink: Styler, width: int
) -> list[str]:
    """A line for each deal, or for each bot if only that fits."""
    if not deals:
        return []
    bots = [bot for bot in bots if any(bot in deal.tallies for deal in deals)]
    if len(deals) <= _MOST_DEALS and len(bots) <= MOST_ROWS:
        rows: list[list[Cell]] = [["W-D-L by deal", *(clip_name(bot, among=bots) for bot in bots)]]
        names = [deal.name for deal in deals]
        rows += (
            [clip_name(deal.name, among=names), *(_record(deal, bot) for bot in bots)]
            for deal in deals
        )
        for table in (rows, list(zip(*rows, strict=True))):
            _, widths = measure(table)
            if sum(widths) + 2 * len(widths) <= width:
                return align(table, (0,), ink)
    return [ink(f"  The results by deal, for {len(deals):,} of them, are in --json.", "dim")]


def _record(deal: DealResult, bot: str) -> str:
    tally = deal.tallies.get(bot)
    return f"{tally.wins}-{tally.draws}-{tally.losses}" if tally else ""
