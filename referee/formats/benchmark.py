"""Every entrant plays the same yardsticks on the same deals. The entrants never meet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.base.yamlnode import Node
from referee.formats.interface import Format, Lineup, Yardstick, key
from referee.formats.standings import GAME_POINTS, Criterion, Merit, Progress

_MARK = re.compile(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})\s*(%?)\s*")


def _read_mark(node: Node) -> float | None:
    if node.is_null:
        return None
    if found := isinstance(node.value, str) and _MARK.fullmatch(node.value):
        mark = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if mark <= 1:
            return round(mark, 11)
    raise node.expected("a pass mark from 0% to 100%, such as 60% or 0.6")


def _read_yardstick(node: Node) -> Yardstick:
    if not isinstance(node.value, dict):
        return Yardstick(node.text().strip(), place=node)
    if len(node.value) == 1 and "bot" not in node.value:  # `- random: 60%`
        return _read_against(node)[0]
    fields = node.fields(("bot",), ("name", "mark"))
    name = fields["name"].text().strip() if "name" in fields else ""
    mark = _read_mark(fields["mark"]) if "mark" in fields else None
    return Yardstick(fields["bot"].text().strip(), name, mark, node)


def _read_against(node: Node) -> tuple[Yardstick, ...]:
    if isinstance(node.value, list):
        return tuple(_read_yardstick(item) for item in node.value if item.value != "")
    if isinstance(node.value, str) or "bot" in node.value:
        return (_read_yardstick(node),)
    marks = node.value.items()
    return tuple(Yardstick(bot.strip(), "", _read_mark(mark), mark) for bot, mark in marks)


@dataclass(frozen=True)
class Benchmark(Format):
    format = "benchmark"
    picture = "marks"
    criteria = (GAME_POINTS, Criterion("score", "Total score", "Score", "total score"))
    shares_deals = True
    names_champion = False
    fewest_entrants = 1

    against: tuple[Yardstick, ...] = key((), _read_against)

    @property
    def yardsticks(self) -> Sequence[Yardstick]:
        return self.against

    def with_yardsticks(self, yardsticks: Sequence[Yardstick]) -> Format:
        return replace(self, against=tuple(yardsticks))

    def conflict(self) -> str | None:
        if self.against:
            return None
        return "a benchmark needs yardsticks, as in `against: {random: 60%}`"

    def table_for(self, entrants: int) -> int | None:
        return 2 if entrants else None

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        return 1, entrants * len(self.against)

    def pair(self, progress: Progress, round: int) -> list[Lineup]:
        entrants = progress.entrants if round == 1 else ()
        return [Lineup((name, yardstick.bot)) for name in entrants for yardstick in self.against]

    def merits(self, progress: Progress) -> dict[str, Merit]:
        return {
            name: Merit(total.points, (total.points, total.tidy_score))
            for name, total in progress.totals.items()
        }

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"against": [yardstick.to_json() for yardstick in self.against]}
