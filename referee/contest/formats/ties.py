"""What put one bot above another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.contest.formats.standings import Criterion, Standing

SEED = Criterion("seed", "Seed", "Seed", "seeding, as no tie-break separates them")
_MOST_NAMED = 8


class CutTie(NamedTuple):
    """Bots on both sides of an `advance` cut that only a tie-break, or the seeding, put apart."""

    advancing: Sequence[str]
    eliminated: Sequence[str]
    level_on: Criterion
    decided_by: Criterion  # between the last bot in and the first one out
    group: str | None = None

    @property
    def level(self) -> list[str]:
        return [*self.advancing, *self.eliminated]

    @property
    def in_words(self) -> str:
        names = self.level
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
        where = f" in group {self.group}" if self.group else ""
        return (
            f"Tie at the cut{where}: {', '.join(names[:-1])} and {names[-1]}"
            f" are level on {self.level_on.words}; {self.advancing[-1]} advances"
            f" ahead of {self.eliminated[0]} on {self.decided_by.words}."
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "level": self.level,
            "advancing": list(self.advancing),
            "decided_by": self.decided_by.key,
            "reason": self.in_words,
        }


def separating(above: Standing, below: Standing, criteria: Sequence[Criterion]) -> Criterion:
    """The first criterion on which two bots differ. Neither may be disqualified."""
    compared = zip(criteria, above.values, below.values, strict=True)
    return next((criterion for criterion, own, theirs in compared if own != theirs), SEED)


def tie_at_cut(
    lines: Sequence[Standing], places: int, criteria: Sequence[Criterion]
) -> CutTie | None:
    if places >= len(lines):
        return None
    last_in, first_out = lines[places - 1], lines[places]
    decided_by = separating(last_in, first_out, criteria)
    if decided_by == criteria[0]:
        return None

    def level(side: Sequence[Standing]) -> list[str]:
        return [line.name for line in side if line.values[0] == last_in.values[0]]

    return CutTie(
        level(lines[:places]), level(lines[places:]), criteria[0], decided_by, last_in.group
    )
