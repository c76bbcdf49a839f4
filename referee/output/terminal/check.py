"""What `referee check` prints."""

import sys
from collections.abc import Sequence

from referee.base.text import plural, printable
from referee.checks.bot.steps import TITLES, StepReport
from referee.output.terminal.style import Styler

_MARKS = {"pass": ("ok", "good"), "warn": ("warn", "mark"), "fail": ("FAIL", "bad")}
_TITLE_WIDTH = max(map(len, TITLES.values()))
_INDENT = " " * 6
_LINES_SHOWN = 15


def print_finding(finding: StepReport) -> None:
    """Print the outcome of one step, with its evidence and advice if it found a problem."""
    styler, step = Styler(sys.stdout), finding.step
    word, style = _MARKS.get(step.status, ("skip", "dim"))
    mark = styler(word.ljust(len(_INDENT)), style)
    if finding.reproduce is None:
        title = step.title.ljust(_TITLE_WIDTH + 2) if step.detail else step.title
        print(mark + title + styler(step.detail, "dim"), flush=True)
        return
    print(mark + styler(step.title, "bold"))
    print(_INDENT + printable(step.detail))
    # A compiler's first lines matter most, and a crash's last.
    said = step.stderr.decode(errors="replace").rstrip().splitlines()[-_LINES_SHOWN:]
    for line in step.output.splitlines()[: 2 * _LINES_SHOWN] + said:
        print(styler(f"{_INDENT}│ {line[:300]}"))
    rows = {
        "fix": step.fix,
        "reproduce": finding.reproduce,
        "transcript": finding.files.get("wire"),
    }
    for label, text in rows.items():
        if text:
            print(
                _INDENT + styler(f"{label}:".ljust(12), "cool") + printable(str(text)), flush=True
            )


def print_check_summary(name: str, findings: Sequence[StepReport]) -> None:
    """Print the last line, which says whether the bot passed."""
    statuses = [finding.step.status for finding in findings]
    failed, warned = statuses.count("fail"), statuses.count("warn")
    verdict = f"failed {plural(failed, 'step')}" if failed else "passed"
    warnings = f", with {plural(warned, 'warning')}" if warned else ""
    print(
        Styler(sys.stdout)(f"\n{printable(name)} {verdict}{warnings}.", "bad" if failed else "good")
    )
