"""Every entrant plays the same baselines on the same deals. The entrants never meet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.base.yaml_node import Node
from referee.contest.formats.interface import Baseline, Format, Lineup, key
from referee.contest.formats.standings import GAME_POINTS, Criterion, Merit, Progress

_MARK = re.compile(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9})\s*(%?)\s*")


def _read_mark(node: Node) -> float | None:
    if node.is_null:
        return None
    if found := isinstance(node.value, str) and _MARK.fullmatch(node.value):
        mark = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if mark <= 1:
            return round(mark, 11)
    raise node.expected("a pass mark from 0% to 100%, such as 60% or 0.6")


def _read_baseline(node: Node) -> Baseline:
    if not isinstance(node.value, dict):
        return Baseline(node.text().strip(), place=node)
    if len(node.value) == 1 and "bot" not in node.value:  # `- random: 60%`
        return _read_against(node)[0]
    fields = node.fields(("bot",), ("name", "mark"))
    name = fields["name"].text().strip() if "name" in fields else ""
    mark = _read_mark(fields["mark"]) if "mark" in fields else None
    return Baseline(fields["bot"].text().strip(), name, mark, node)


def _read_against(node: Node) -> tuple[Baseline, ...]:
    if isinstance(node.value, list):
        return tuple(_read_baseline(item) for item in node.value if item.value != "")
    if isinstance(node.value, str) or "bot" in node.value:
        return (_read_baseline(node),)
    marks = node.value.items()
    return tuple(Baseline(bot.strip(), "", _read_mark(mark), mark) for bot, mark in marks)


@dataclass(frozen=True)
class Benchmark(Format):
    format = "benchmark"
    picture = "marks"
    criteria = (GAME_POINTS, Criterion("score", "Total score", "Score", "total score"))
    shares_deals = True
    names_champion = False
    fewest_entrants = 1

    against: tuple[Baseline, ...] = key((), _read_against)

    @property
    def baselines(self) -> Sequence[Baseline]:
        return self.against

    def with_baselines(self, baselines: Sequence[Baseline]) -> Format:
        return replace(self, against=tuple(baselines))

    def conflict(self) -> str | None:
        if self.against:
            return None
        return "a benchmark needs baselines, as in `against: {random: 60%}`"

    def table_for(self, entrants: int) -> int | None:
        return 2 if entrants else None

    def count(self, entrants: int, table: int) -> tuple[int, int]:
        return 1, entrants * len(self.against)

    def pair(self, progress: Progress, round: int) -> list[Lineup]:
        entrants = progress.entrants if round == 1 else ()
        return [Lineup((name, baseline.bot)) for name in entrants for baseline in self.against]

    def merits(self, progress: Progress) -> dict[str, Merit]:
        return {
            name: Merit(total.points, (total.points, total.tidy_score))
            for name, total in progress.totals.items()
        }

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"against": [baseline.to_json() for baseline in self.against]}
