"""Lays out tables as lines of aligned text, and makes the table of results by deal."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from referee.base.text import printable
from referee.output.terminal.style import Styler
from referee.runs.deals.results import DealResult

LONGEST_NAME = 28
SHORTEST_NAME = 8
MOST_ROWS = 64
_MOST_DEALS = 32

Cell = str | tuple[str, str]  # text, perhaps with a style


def clip_name(name: str, width: int = LONGEST_NAME, among: Iterable[str] = ()) -> str:
    """Shorten a name to `width`.

    It loses its end, or its middle if only the end tells it from another name `among` these.
    """
    name = printable(name)
    if cell_len(name) <= width:
        return name
    others = (other for other in map(printable, among) if other != name)
    alike = max((_letters_alike(name, other) for other in others), default=0)
    if cell_len(name[: alike + 1]) < width:
        return set_cell_size(name, width - 1) + "…"
    start = min(alike, len(name) - 1)
    while cell_len(name[start - 1 :]) <= width // 2:
        start -= 1
    end = clip_name(name[start:], max(width // 2, 2))
    return set_cell_size(name, width - 1 - cell_len(end)) + "…" + end


def _letters_alike(name: str, other: str) -> int:
    """Count the letters at the start that two names share."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(name), len(other)))


def measure(rows: Sequence[Sequence[Cell]]) -> tuple[list[list[tuple[str, str]]], list[int]]:
    """Return every cell as its text and style, and the width of each column."""
    cells = [[(cell, "") if isinstance(cell, str) else cell for cell in row] for row in rows]
    return cells, [max(cell_len(text) for text, _ in column) for column in zip(*cells, strict=True)]


def align(
    rows: Sequence[Sequence[Cell]], left: Sequence[int], styler: Styler, gap: int = 2
) -> list[str]:
    """Lay out a table under a dim heading. Columns are flush right, except those in `left`."""
    cells, widths = measure(rows)
    cells[0] = [(text, "dim") for text, _ in cells[0]]
    lines = []
    for row in cells:
        pieces = []
        for column, (text, style) in enumerate(row):
            padding = " " * (widths[column] - cell_len(text))
            styled = styler(text, style) if text else ""
            pieces.append(styled + padding if column in left else padding + styled)
        lines.append(("  " + (" " * gap).join(pieces)).rstrip())
    return lines


def by_deal_lines(
    deals: Sequence[DealResult], bots: Sequence[str], styler: Styler, width: int
) -> list[str]:
    """Tabulate each bot's record on each deal of a pool.

    There is a line for each deal, or for each bot if only that fits the width.
    """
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
                return align(table, (0,), styler)
    return [styler(f"  The results by deal, for {len(deals):,} of them, are in --json.", "dim")]


def _record(deal: DealResult, bot: str) -> str:
    tally = deal.tallies.get(bot)
    return f"{tally.wins}-{tally.draws}-{tally.losses}" if tally else ""
