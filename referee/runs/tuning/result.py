"""The result of a tuning, in figures and in words."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from referee.base.text import quote
from referee.runs.matches.field import set_size
from referee.runs.matches.result import MatchResult
from referee.runs.matches.verdict import FAILURE_ADVICE, SPRT_ADVICE
from referee.runs.result import Forfeits, RunResult
from referee.runs.tuning.parameter import as_params
from referee.runs.tuning.record import START, TUNED, TuningRecord
from referee.runs.tuning.search import Search

Effect = Literal["clear", "unclear", "ignored"]


class TunedParameter(NamedTuple):
    """One parameter's range and the best value found. It is a row of parameters.csv."""

    key: str
    start: float
    low: float
    high: float
    best: float
    effect: Effect  # on the search's results


class PathPoint(NamedTuple):
    """Where the search stood on one parameter after this many games.

    About two thirds of the values that it was then trying lie between `low` and `high`.
    """

    games: int
    centre: float
    low: float
    high: float


@dataclass(frozen=True)
class TuningResult(RunResult):
    """A tuning's search so far, and the match that tests the best values against the start."""

    record: TuningRecord
    out: Path
    search: Search
    games: int  # of the search
    forfeit_kinds: list[Forfeits]  # in the search
    confirm: MatchResult | None  # once the search is over

    @property
    def bot(self) -> str:
        """The name of the bot that is tuned."""
        return self.record.bot

    @property
    def finished(self) -> bool:
        """Whether both the search and the confirming match are over."""
        return self.confirm is not None and self.confirm.finished

    @property
    def best(self) -> dict[str, float]:
        """The best values so far, by key."""
        return self.search.best()

    @property
    def start(self) -> dict[str, float]:
        """The starting values, by key."""
        return {parameter.key: parameter.start for parameter in self.record.parameters}

    @property
    def improved(self) -> bool:
        """Whether the confirming match showed that the best values are stronger."""
        is_stronger = self.confirm is not None and self.confirm.verdict.stronger == TUNED
        return is_stronger and self.best != self.start

    @property
    def parameters(self) -> list[TunedParameter]:
        """Each parameter, with its best value and whether it was seen to matter."""
        best = self.best
        return [
            TunedParameter(*p, best[p.key], self._effect(p.key)) for p in self.record.parameters
        ]

    def _effect(self, key: str) -> Effect:
        if self.search.seems_ignored(key):
            return "ignored"
        return "clear" if self.search.has_effect(key) else "unclear"

    def path(self, index: int) -> list[PathPoint]:
        """Trace the search for the parameter at `index`, from its start through each round."""
        parameter, games_per_trial = self.record.parameters[index], set_size(self.record.field)
        width, path = parameter.high - parameter.low, []
        for trials, guesses in self.search.history:
            centre, spread = guesses[index]
            shares = (centre, max(centre - spread, 0), min(centre + spread, 1))
            values = (parameter.low + share * width for share in shares)
            path.append(PathPoint(trials * games_per_trial, *values))
        return path

    @property
    def sentences(self) -> list[str]:
        """The conclusion: whether tuning found a gain, and what the confirming match showed."""
        if self.confirm is None:
            return ["The search is not over, and its values so far are untested."]
        verdict = self.confirm.verdict
        if self.best == self.start:
            return ["Tuning found no gain: the best values are those that it started from."]
        if self.improved:
            return ["Tuning found a gain.", *verdict.sentences]
        if not self.finished:
            return ["The confirming match is not over.", *verdict.sentences]
        sure = "" if verdict.stronger == START else " that it could confirm"
        return [f"Tuning found no gain{sure}.", *verdict.sentences]

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt the result or to tune again, once the search is over."""
        if self.confirm is None:
            return []
        # A match's advice on bots that fail or repeat themselves holds here too.
        advice = [line for line in self.confirm.verdict.advice if line != SPRT_ADVICE]
        return advice if FAILURE_ADVICE in advice else [*self._warnings(), *advice]

    def _warnings(self) -> Iterator[str]:
        parameters = self.parameters
        for key, start, low, high, best, effect in parameters:
            if effect == "clear" and best != start and best in (low, high) and high - low != 1:
                yield f"The best {key} is at an end of its range, so a wider one may do better."
        if ignored := [each.key for each in parameters if each.effect == "ignored"]:
            yield (
                f"{self.bot} seems to ignore {', '.join(ignored)}: it made the same moves at both"
                " ends of the range. Check that it reads each key, and how that is spelled."
            )
        if unclear := [each.key for each in parameters if each.effect == "unclear"]:
            # An ignored key shows that the bot does not vary by chance. So if a probe of another
            # key changed its moves, it does read that key.
            is_read = ignored and self.search.keys_read.issuperset(unclear)
            which = "it" if len(unclear) == 1 else "them"
            cause = "" if is_read else f"the bot may ignore {which}, or "
            yield (
                f"No effect of {', '.join(map(quote, unclear))} on the results could be measured:"
                f" {cause}it may take more games."
            )
        if len(unclear) == len(parameters) and not (self.record.fresh or self.improved):
            yield "A bot that reads its parameters only in its first game needs --fresh."
        pool = self.record.settings.deals
        sets = (self.record.games + self.record.confirm_games) // set_size(self.record.field)
        if pool and pool.count < sets:
            yield "The pool has too few deals for the confirming match to have only fresh ones."

    @property
    def flags(self) -> str:
        """The `--set` flags that give the bot the best values in any other command."""
        fixed = self.record.entrants[0].own.params
        settings = {**fixed, **as_params(self.best)}.items()
        return shlex.join(
            w for key, value in settings for w in ("--set", f"{self.bot}:{key}={value}")
        )

    @property
    def advice(self) -> str:
        """What to do next, in words that end by introducing `flags`."""
        if self.improved:
            return "To use the values, make them the bot's defaults, or add to any command:"
        keep = ""
        if self.confirm and self.finished:
            is_ahead = self.confirm.verdict.leader == TUNED and self.best != self.start
            # Extending the confirming match until it looks clear would overstate it.
            more = (
                "test the best with `match --sprt`" if is_ahead else "tune again with more --games"
            )
            keep = f"Keep the starting values, or {more}. "
            if self.best == self.start:
                return f"{keep}These flags give the starting values:"
        return f"{keep}To try the best values that were found, add to any command:"

    def parameter_rows(self) -> list[Sequence[object]]:
        """Return the rows of parameters.csv, header first."""
        return [TunedParameter._fields, *self.parameters]

    def to_json(self) -> dict[str, Any]:
        """Return what `tune --json` prints."""
        keys = ("game", "seed", "bot", "games", "start", "best", "improved", "finished", "digest")
        return {
            **{key: getattr(self, key) for key in (*keys, "sentences", "warnings", "flags")},
            "parameters": [parameter._asdict() for parameter in self.parameters],
            "forfeit_kinds": [forfeits.to_json() for forfeits in self.forfeit_kinds],
            "confirm": self.confirm and self.confirm.to_json(),
            "out": str(self.out),
        }
