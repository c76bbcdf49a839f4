"""What `check-game` finds: how each step went."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from referee.base.text import plural, printable


class GameStep(NamedTuple):
    """How one step of the check went."""

    name: str
    title: str
    status: Literal["pass", "warn", "fail", "skip"]
    detail: str | None = None
    where: str | None = None  # the game in which it went wrong

    def __str__(self) -> str:
        status = self.status.upper() if self.detail else self.status
        lines = (line for text in (self.detail, self.where) if text for line in text.split("\n"))
        details = [f"{'':<6}{printable(line)}" for line in lines]
        return "\n".join([f"{status:<5} {self.name:<9} {self.title}", *details])


@dataclass(frozen=True)
class GameReport:
    """How every step went, over a number of random games."""

    game: str
    games: int
    steps: list[GameStep]

    @property
    def failures(self) -> list[GameStep]:
        """The steps that failed."""
        return [step for step in self.steps if step.status == "fail"]

    @property
    def summary(self) -> str:
        """One sentence that says whether the game passed."""
        failed = len(self.failures)
        outcome = f"failed {plural(failed, 'step')}" if failed else "passed every step"
        if not failed and (warned := sum(step.status == "warn" for step in self.steps)):
            outcome = f"passed with {plural(warned, 'warning')}"
        return f"{self.game} {outcome}, in {plural(self.games, 'random game')}."

    def to_json(self) -> dict[str, Any]:
        """Return what `check-game --json` prints."""
        steps = [step._asdict() for step in self.steps]
        return {"game": self.game, "games": self.games, "ok": not self.failures, "steps": steps}
