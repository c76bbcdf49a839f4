"""Draws a knockout bracket with box-drawing lines."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from referee.base.text import printable
from referee.contest.formats.bracket import Feed, Slot
from referee.output.terminal.standings import show_number
from referee.output.terminal.style import Styler
from referee.output.terminal.tables import clip_name

LONGEST_NAME = 16
MOST_SLOTS_IN_A_COLUMN = 16
_JOINT = 3  # the width of the lines between two columns


class _Label(NamedTuple):
    """A name in the drawing, with the column that it stands in."""

    column: int
    name: str
    points: str = ""
    style: str = ""


def bracket_lines(
    bracket: Sequence[Slot], deciders: Mapping[str, str], styler: Styler, width: int
) -> list[str]:
    """Draw each side of a bracket, cut into as many parts as the width makes necessary."""
    field = {name for slot in bracket for name in slot.players}
    names = [clip_name(name, LONGEST_NAME) for name in field]
    points = [show_number(p) for slot in bracket if slot.match for p in slot.match.points]
    cell = max([*map(cell_len, names), 3]) + 1 + max(map(len, points), default=0)
    cell = max([cell, *(len(slot.title) - _JOINT + 1 for slot in bracket)])
    across = max(1, (width - 2 - cell) // (cell + _JOINT))
    lines, skipped = [], False
    for _, side in groupby(bracket, key=lambda slot: slot.side):
        columns = [list(slots) for _, slots in groupby(side, key=lambda slot: slot.column)]
        shown = [slots for slots in columns if len(slots) <= MOST_SLOTS_IN_A_COLUMN]
        skipped |= len(shown) < len(columns)
        for end in reversed(range(len(shown), 0, -across)):
            lines += [*_Drawing(shown[max(0, end - across) : end]).lines(styler, cell, field), ""]
    if skipped:
        lines.append(styler("  The earliest rounds are too large to draw here.", "dim"))
    lines += _tie_notes(bracket, deciders, styler)
    return lines if lines[-1:] != [""] else lines[:-1]


def _tie_notes(
    bracket: Sequence[Slot], deciders: Mapping[str, str], styler: Styler
) -> Iterator[str]:
    """Yield a line for each match that something other than the points decided."""
    for slot in bracket:
        match = slot.match
        if match and match.winner is not None and (how := deciders.get(match.decided_by or "")):
            winner, loser = printable(match.winner), printable(match.loser)
            yield styler(f"  {slot.title}: {winner} beat {loser} {how}", "dim")


class _Drawing:
    """Neighbouring rounds of a bracket, drawn as trees with a row for each name."""

    def __init__(self, columns: list[list[Slot]]) -> None:
        self.titles = [slots[0].title for slots in columns]
        self.slots = {s.id: (column, s) for column, slots in enumerate(columns) for s in slots}
        self.labels: list[_Label | None] = []
        self.joints: dict[tuple[int, int], str] = {}
        for slot in columns[-1]:
            if slot.seats:
                winner = slot.match.winner if slot.match else None
                self.labels += [None] * bool(self.labels)
                outcome = _Label(len(columns), winner or "", style="bold")
                self._place(slot, len(columns) - 1, outcome)

    def _place(self, slot: Slot, column: int, outcome: _Label) -> int:
        """Lay out a slot and all that leads to it, and return the row of its outcome."""
        top = self._place_feed(slot, slot.feeds[0], column)
        middle = len(self.labels)
        self.labels.append(outcome)
        bottom = self._place_feed(slot, slot.feeds[1], column)
        self.joints |= {(row, column): " │ " for row in range(top, bottom)}
        self.joints |= {(top, column): " ┐ ", (middle, column): " ├ ", (bottom, column): " ┘ "}
        return middle

    def _place_feed(self, slot: Slot, feed: Feed, column: int) -> int:
        """Lay out one player of a slot, with the match it came from, and return its row."""
        if (match := slot.match) and feed.player is not None:
            points = "" if match.is_bye else show_number(match.tallies[feed.player].points)
            style = "bold" if feed.player == match.winner else ""
            label = _Label(column, feed.player, points, style)
        else:
            label = _Label(column, "bye" if feed.empty else feed.player or "", style="dim")
        if feed.outcome == "winner" and not feed.empty and feed.slot in self.slots:
            source_column, source = self.slots[feed.slot]
            return self._place(source, source_column, label)
        self.labels.append(label)
        return len(self.labels) - 1

    def lines(self, styler: Styler, cell: int, field: Collection[str]) -> Iterator[str]:
        """Yield the drawing, with each column `cell` wide. `field` is all the bots' names."""
        if not self.labels:
            return
        heading = "".join(title.ljust(cell + _JOINT) for title in self.titles)
        yield "  " + styler(heading.rstrip(), "dim")
        for row, label in enumerate(self.labels):
            line = "  "
            for column in range(len(self.titles) + 1):
                if label and label.column == column:
                    name = clip_name(label.name, LONGEST_NAME, field)
                    text = name + label.points.rjust(cell - cell_len(name))
                    line += styler(text if column < len(self.titles) else name, label.style)
                else:
                    line += " " * cell
                joint = self.joints.get((row, column))
                line += styler(joint, "dim") if joint else " " * _JOINT
            yield line.rstrip()
