"""Puts into words what an outside game's program finds in its logs."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from referee.base.text import plural
from referee.checks.outside.repeat import Finding, judge_logs
from referee.checks.verification import Verification
from referee.engine.spread import OnProgress
from referee.games.outside import OutsideGame

_WHY_UNJUDGED = {
    "varies": "the {kind} of {game} does not repeat itself from one seed",
    "timed": "the {kind} of {game} keeps the clock, and a timeout cannot be checked",
    "cut": "a log of 16 MB has no room for all that the bots were sent",
}


def verify_by_program(
    game: OutsideGame, files: Sequence[Path], progress: OnProgress | None
) -> Verification:
    """Judge logs by the game's program. They have been counted, and their form checked, already."""
    verdict, timeouts = Verification(), 0
    unjudged: dict[str, list[tuple[Path, Finding]]] = defaultdict(list)
    findings = []
    for judged in judge_logs(game, files):
        findings.append(judged)
        if progress:
            progress(len(findings), len(files))
    for file, finding in sorted(findings):
        timeouts += finding.has_timeout
        if finding.outcome == "wrong":
            verdict.faults.append(f"{file}, {finding.difference}")
        elif finding.outcome != "sound":
            unjudged[finding.outcome].append((file, finding))
    for outcome, found in unjudged.items():
        why = _WHY_UNJUDGED[outcome].format(kind=game.kind, game=game.name)
        file, finding = found[0]
        example = ", ".join(filter(None, (str(file), finding.difference)))
        verdict.unjudged += len(found)
        verdict.warnings[outcome] = (
            f"warning: {plural(len(found), 'log')} could not be judged, since {why}. See {example}"
        )
    if timeouts:
        verdict.notes.append(
            f"A timeout cannot be checked, so it is taken on trust in {plural(timeouts, 'log')}."
        )
    return verdict
