"""The options, limits and deals that a stage is played under."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from referee.base.yaml_node import Node
from referee.engine.limits import Limits
from referee.engine.logs.read import limits_from
from referee.games.options import Value
from referee.runs.deals.pool import DealPool
from referee.runs.record import without_nulls
from referee.runs.settings import RunSettings


class StageConditions(NamedTuple):
    """Where a stage differs from its contest."""

    options: Mapping[str, Value] = {}
    limits: Limits | None = None
    deals: DealPool | None = None

    def applied_to(self, settings: RunSettings) -> RunSettings:
        if not any(self):
            return settings
        options = {**settings.options, **self.options}
        limits = self.limits or settings.limits
        return replace(settings, options=options, limits=limits, deals=self.deals)

    def to_json(self) -> dict[str, Any]:
        data = {
            "options": dict(self.options) or None,
            "limits": self.limits and asdict(self.limits),
            "deals": self.deals and self.deals.to_json(),
        }
        return without_nulls(data)


def stored_conditions(stage: Node, out: Path) -> StageConditions:
    found: Mapping[str, Node] = stage.pairs()
    return StageConditions(
        found["options"].data() if "options" in found and found["options"].pairs() else {},
        limits_from(found["limits"]) if "limits" in found else None,
        DealPool.stored(found["deals"], out) if "deals" in found else None,
    )
