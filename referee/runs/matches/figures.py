"""A match's figures in words, for the terminal and the site alike."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.base.text import plural, show_chance
from referee.runs.matches.result import MatchResult
from referee.runs.matches.verdict import all_level
from referee.stats import Estimate

# With fewer pairs than this that were not split, the normal curve is a poor fit.
_ROUGH_BELOW = 20


class Figure(NamedTuple):
    label: str
    value: str
    remark: str = ""


def figures_of(result: MatchResult) -> Iterator[Figure]:
    """From the first bot's side."""
    shown = result.evidence
    found = shown.bounded_estimate()
    if found.score is None or found.los is None:
        return
    span = (
        "" if found.score_low is None else f"95%: {found.score_low:.1%} to {found.score_high:.1%}"
    )
    if result.field:
        span = f"of the points; the other took {result.scores[result.players[1]]:.1%}"
    yield Figure("Score", f"{found.score:.1%}", span)
    if result.field and found.elo is None:
        yield Figure("Elo", "None", "a bot won or lost every game")
    else:
        yield Figure("Elo", *_elo(found, is_clear=result.verdict.stronger is not None))
    decisive = shown.sets - shown.level
    if decisive == 0:
        remark = all_level(shown)
    elif decisive < _ROUGH_BELOW:
        remark = f"a rough likelihood, from {plural(decisive, shown.unit)} not split"
    else:
        remark = "the likelihood that its true lead is above 0"
    yield Figure("Superiority", show_chance(found.los), remark)
    if test := result.sprt:
        outcome = f"{test.verdict} accepted" if test.verdict else "No verdict"
        yield Figure(
            "SPRT",
            "Both ruled out" if result.sprt_stop == "splits" else outcome,
            f"{test.elo0:g} or {test.elo1:g} Elo:"
            f" LLR {test.llr:.2f}, bounds {test.lower:.2f} and {test.upper:.2f}",
        )


def _elo(found: Estimate, is_clear: bool) -> tuple[str, str]:
    low, high = found.elo_low, found.elo_high
    if low is not None and high is not None:
        span = f"95%: {low:+.1f} to {high:+.1f}"
    elif low is not None:
        span = f"95%: {low:+.1f} or more"
    else:
        span = "" if high is None else f"95%: {high:+.1f} or less"
    leaves_out_0 = (low or 0) > 0 or (high or 0) < 0
    if leaves_out_0 and not is_clear:
        span += "; too narrow to trust yet"
    if found.elo is None:
        return "All won" if found.score else "All lost", span
    return f"{found.elo:+.1f}" if found.elo else "0.0", span
